(async () => {
  for await (const line of require("node:readline").createInterface({ input: process.stdin })) {
    await new Promise((resolve) => setTimeout(resolve, 1));
    console.log(line.slice(-9));
  }
})();
