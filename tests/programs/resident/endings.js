const word = require("fs").readFileSync(0, "utf8").trim();
console.log(word);
if (word === "exit") process.exitCode = 3;
if (word === "quit") {
  setInterval(() => console.log("never"), 1);
  process.exit(0);
}
if (word === "crash") Promise.reject(new Error(word));
if (word === "throw") null.field;
if (word === "sleep") setTimeout(() => {}, 1e6);
while (word === "hang");
while (word === "flood") console.log(word.repeat(100));
const hoard = [];
while (word === "hoard") hoard.push(Buffer.alloc(1 << 20, 1));
