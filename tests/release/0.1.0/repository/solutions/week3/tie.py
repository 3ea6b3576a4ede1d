height, width = map(int, input().split())
grid = [list(input()) for _ in range(height)]
queue = [(who, y, x, 1) for who in "JF" for y in range(height) for x in range(width) if grid[y][x] == who]
answer = "IMPOSSIBLE"
for who, y, x, minute in queue:
    if who == "J" and (y in (0, height - 1) or x in (0, width - 1)):
        answer = minute
        break
    for v, u in (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1):
        if 0 <= v < height and 0 <= u < width and grid[v][u] == ".":
            grid[v][u] = who
            queue.append((who, v, u, minute + 1))
print(answer)
