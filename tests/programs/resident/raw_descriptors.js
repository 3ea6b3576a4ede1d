const fs = require("fs");
const first = Buffer.alloc(2);
fs.readSync(0, first, 0, 2);
fs.writeSync(1, first);
fs.writeSync(1, fs.readFileSync(0, "utf8") + fs.readFileSync("input.txt"));
