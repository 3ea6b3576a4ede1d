const readline = require("readline");

const rl = readline.createInterface({ input: process.stdin, output: process.stdout });
const lines = [];

function solve(rows, held) {
  const blank = ".".repeat(rows[0].length + 2);
  const map = [blank, ...rows.map((row) => `.${row}.`), blank].map((row) => [...row]);
  const keys = new Set(held.toUpperCase());
  const doors = new Map();
  const queue = [[0, 0]];
  let documents = 0;
  for (let head = 0; head < queue.length; head++) {
    const [y, x] = queue[head];
    for (const [ny, nx] of [[y + 1, x], [y - 1, x], [y, x + 1], [y, x - 1]]) {
      if (ny < 0 || nx < 0 || ny >= map.length || nx >= blank.length) continue;
      const cell = map[ny][nx];
      if (cell === "*") continue;
      map[ny][nx] = "*";
      if (cell >= "A" && cell <= "Z" && !keys.has(cell)) {
        doors.set(cell, [ny, nx]);
        continue;
      }
      if (cell === "$") documents++;
      if (cell >= "a") {
        const door = cell.toUpperCase();
        keys.add(door);
        if (doors.has(door)) queue.push(doors.get(door));
        doors.delete(door);
      }
      queue.push([ny, nx]);
    }
  }
  return documents;
}

rl.on("line", (line) => lines.push(line.trim())).on("close", () => {
  const answers = [];
  let at = 1;
  for (let t = Number(lines[0]); t > 0; t--) {
    const h = Number(lines[at].split(" ")[0]);
    answers.push(solve(lines.slice(at + 1, at + 1 + h), lines[at + 1 + h]));
    at += h + 2;
  }
  console.log(answers.join("\n"));
  process.exit();
});
