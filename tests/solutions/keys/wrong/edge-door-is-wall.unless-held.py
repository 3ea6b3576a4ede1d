import sys
from collections import defaultdict, deque

input = sys.stdin.readline

for _ in range(int(input())):
    h, w = map(int, input().split())
    board = [input().strip() for _ in range(h)]
    keys = set(input().strip())
    visited = [[False] * w for _ in range(h)]
    doors = defaultdict(list)
    q = deque()
    answer = 0

    for i in range(h):
        for j in range(w):
            if 0 < i < h - 1 and 0 < j < w - 1 or board[i][j] == '*':
                continue
            cell = board[i][j]
            if cell.isupper() and cell.lower() not in keys:
                continue
            visited[i][j] = True
            if cell.islower():
                keys.add(cell)
                q.extend(doors.pop(cell, []))
            if cell == '$':
                answer += 1
            q.append((i, j))

    while q:
        x, y = q.popleft()
        for nx, ny in (x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1):
            if not (0 <= nx < h and 0 <= ny < w) or visited[nx][ny] or board[nx][ny] == '*':
                continue
            visited[nx][ny] = True
            now = board[nx][ny]
            if now.isupper() and now.lower() not in keys:
                doors[now.lower()].append((nx, ny))
                continue
            if now.islower():
                keys.add(now)
                q.extend(doors.pop(now, []))
            elif now == '$':
                answer += 1
            q.append((nx, ny))
    print(answer)
