const fs = require("fs");

const [n, m, ...numbers] = fs.readFileSync(0, "utf8").trim().split(/\s+/).map(Number);
const side = n + 2;
const LIT = 1;
const NEAR = 2;
const state = new Uint8Array(side * side);
const switches = Array.from({ length: side * side }, () => []);
for (let i = 0; i < m; i++) {
  const [x, y, a, b] = numbers.slice(4 * i, 4 * i + 4);
  switches[x * side + y].push(a * side + b);
}

const stack = [];
const mark = (room, flag) => {
  if (state[room] & flag) return;
  state[room] |= flag;
  if (state[room] === (LIT | NEAR)) stack.push(room);
};
mark(side + 1, LIT);
mark(side + 1, NEAR);
while (stack.length) {
  const room = stack.pop();
  switches[room].forEach((other) => mark(other, LIT));
  [1, -1, side, -side].forEach((step) => mark(room + step, NEAR));
}
process.stdout.write(`${state.filter((flags) => flags === (LIT | NEAR)).length}\n`);
