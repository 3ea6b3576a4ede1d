import sys
from collections import deque

read = sys.stdin.readline
R, C = map(int, read().split())
maze = [list(read().rstrip()) for _ in range(R)]

q = deque()
for i in range(R):
    for j in range(C):
        if maze[i][j] == "F":
            q.appendleft((i, j, -1))
        elif maze[i][j] == "J":
            q.append((i, j, 0))


def bfs():
    while q:
        x, y, t = q.popleft()
        if t >= 0 and (x in (0, R - 1) or y in (0, C - 1)):
            print(t + 1)
            sys.exit(0)
        for nx, ny in ((x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)):
            if 0 <= nx < R and 0 <= ny < C and maze[nx][ny] == ".":
                maze[nx][ny] = "#"
                q.append((nx, ny, t + 1 if t >= 0 else -1))


bfs()
print("IMPOSSIBLE")
