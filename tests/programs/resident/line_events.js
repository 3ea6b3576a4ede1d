const lines = [];
require("readline")
  .createInterface({ input: process.stdin, output: process.stdout })
  .on("line", (line) => lines.push(line.length))
  .on("close", () => {
    console.log(lines.join());
    process.exit();
  });
