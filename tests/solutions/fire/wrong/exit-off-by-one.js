const input = require("fs").readFileSync("/dev/stdin").toString().trim().split("\n");
const [R, C] = input[0].split(" ").map(Number);
const maze = input.slice(1).map((line) => line.split(""));
const moves = [[0, 1], [1, 0], [0, -1], [-1, 0]];

let fires = [];
let places = [];
maze.forEach((row, r) => {
  row.forEach((cell, c) => {
    if (cell === "F") fires.push([r, c]);
    if (cell === "J") places.push([r, c]);
  });
});

function spread(cells) {
  const next = [];
  for (const [r, c] of cells) {
    for (const [dr, dc] of moves) {
      if (maze[r + dr]?.[c + dc] === ".") {
        maze[r + dr][c + dc] = "#";
        next.push([r + dr, c + dc]);
      }
    }
  }
  return next;
}

for (let time = 0; places.length > 0; time++) {
  if (places.some(([r, c]) => r === 0 || c === 0 || r === R - 1 || c === C - 1)) {
    console.log(time);
    process.exit(0);
  }
  fires = spread(fires);
  places = spread(places);
}
console.log("IMPOSSIBLE");
