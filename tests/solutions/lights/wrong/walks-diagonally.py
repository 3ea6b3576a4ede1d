import sys
from collections import deque

input = sys.stdin.readline
N, M = map(int, input().split())
switch = [[[] for _ in range(N)] for _ in range(N)]
for _ in range(M):
    x, y, a, b = map(int, input().split())
    switch[x - 1][y - 1].append((a - 1, b - 1))


def neighbours(x, y):
    for nx in range(max(x - 1, 0), min(x + 2, N)):
        for ny in range(max(y - 1, 0), min(y + 2, N)):
            yield nx, ny


light = [[0] * N for _ in range(N)]
visited = [[0] * N for _ in range(N)]
light[0][0] = visited[0][0] = 1
q = deque([(0, 0)])
while q:
    x, y = q.popleft()
    for a, b in switch[x][y]:
        light[a][b] = 1
        if not visited[a][b] and any(visited[i][j] for i, j in neighbours(a, b)):
            visited[a][b] = 1
            q.append((a, b))
    for nx, ny in neighbours(x, y):
        if light[nx][ny] and not visited[nx][ny]:
            visited[nx][ny] = 1
            q.append((nx, ny))
print(sum(map(sum, light)))
