import sys
from collections import deque

input = sys.stdin.readline
n, m = map(int, input().split())
board = [list(input().strip()) for _ in range(n)]
q = deque((i, j, 'J', 0) for i in range(n) for j in range(m) if board[i][j] == 'J')
q.extend((i, j, 'F', 0) for i in range(n) for j in range(m) if board[i][j] == 'F')

while q:
    i, j, who, t = q.popleft()
    for a, b in (i - 1, j), (i + 1, j), (i, j - 1), (i, j + 1):
        if a < 0 or b < 0 or a >= n or b >= m:
            if who == 'J':
                print(t + 1)
                exit()
        elif board[a][b] == '.' or (who == 'F' and board[a][b] == 'J'):
            board[a][b] = who
            q.append((a, b, who, t + 1))
print('IMPOSSIBLE')
