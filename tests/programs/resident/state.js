const numbers = require("fs").readFileSync("/dev/stdin").toString().trim().split(/\s+/).map(Number);
console.log(typeof implicit, typeof [].last, Math.max(1, 2), require.main === module);
implicit = 1;
Array.prototype.last = function () {
  return this[this.length - 1];
};
Math.max = Math.min;
console.log("%d!", numbers.last(), numbers.slice(0, 200), new Map([[1, -0]]), 5n);
if (numbers[0] === 1) return;
process.stdout.write("on\n");
