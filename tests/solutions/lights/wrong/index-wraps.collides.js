const [[n], ...rows] = require('fs').readFileSync('/dev/stdin', 'utf8').trim().split('\n')
  .map((line) => line.split(' ').map(Number));
const id = (x, y) => `${x}${y}`;

const switches = {};
for (const [x, y, a, b] of rows) (switches[id(x, y)] ??= []).push([a, b]);

const lit = new Set([id(1, 1)]);
const near = new Set([id(1, 1)]);
const queue = [[1, 1]];
for (const [x, y] of queue) {
  for (const [a, b] of switches[id(x, y)] ?? []) {
    if (lit.has(id(a, b))) continue;
    lit.add(id(a, b));
    if (near.has(id(a, b))) queue.push([a, b]);
  }
  for (const [a, b] of [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]) {
    if (a < 1 || b < 1 || a > n || b > n || near.has(id(a, b))) continue;
    near.add(id(a, b));
    if (lit.has(id(a, b))) queue.push([a, b]);
  }
}
console.log(lit.size);
