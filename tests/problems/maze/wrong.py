# Never steps away from the exit.
h, w = map(int, input().split())
grid = [input() for _ in range(h)]
(sy, sx), (ey, ex) = (divmod("".join(grid).index(cell), w) for cell in "SE")
distance = {(sy, sx): 0}
queue = [(sy, sx)]
for y, x in queue:
    for ny, nx in ((y + (ey > y) - (ey < y), x), (y, x + (ex > x) - (ex < x))):
        if grid[ny][nx] != "#" and (ny, nx) not in distance:
            distance[ny, nx] = distance[y, x] + 1
            queue.append((ny, nx))
print(distance.get((ey, ex), -1))
