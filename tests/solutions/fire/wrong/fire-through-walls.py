from collections import deque

dx = [0, 0, 1, -1]
dy = [1, -1, 0, 0]

r, c = map(int, input().split())
graph = [input() for _ in range(r)]
fire = [[-1] * c for _ in range(r)]
dist = [[-1] * c for _ in range(r)]
fq, jq = deque(), deque()
for i in range(r):
    for j in range(c):
        if graph[i][j] == 'F':
            fq.append((i, j))
            fire[i][j] = 0
        if graph[i][j] == 'J':
            jq.append((i, j))
            dist[i][j] = 0


def bfs():
    while fq:
        x, y = fq.popleft()
        for k in range(4):
            nx, ny = x + dx[k], y + dy[k]
            if 0 <= nx < r and 0 <= ny < c and fire[nx][ny] == -1:
                fire[nx][ny] = fire[x][y] + 1
                fq.append((nx, ny))
    while jq:
        x, y = jq.popleft()
        for k in range(4):
            nx, ny = x + dx[k], y + dy[k]
            if not (0 <= nx < r and 0 <= ny < c):
                return dist[x][y] + 1
            if graph[nx][ny] == '#' or dist[nx][ny] != -1:
                continue
            if fire[nx][ny] == -1 or fire[nx][ny] > dist[x][y] + 1:
                dist[nx][ny] = dist[x][y] + 1
                jq.append((nx, ny))
    return 'IMPOSSIBLE'


print(bfs())
