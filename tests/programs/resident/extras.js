const fs = require("fs");
for (const argument of process.argv.slice(2)) {
  console.log(argument, fs.existsSync(argument) && fs.readFileSync(argument, "utf8"));
}
