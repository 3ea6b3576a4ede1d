from collections import deque


def explore(sy, sx, keys):
    seen = {(sy, sx)}
    q = deque(seen)
    blocked = []
    while q:
        y, x = q.popleft()
        ch = plan[y][x]
        if ch == '*':
            continue
        if 'A' <= ch <= 'Z' and ch.lower() not in keys:
            blocked.append((y, x))
            continue
        if ch == '$':
            stolen.add((y, x))
        if 'a' <= ch <= 'z' and ch not in keys:
            keys.add(ch)
            q.extend(blocked)
            blocked = []
        for p in (y - 1, x), (y + 1, x), (y, x - 1), (y, x + 1):
            if 0 <= p[0] < h and 0 <= p[1] < w and p not in seen:
                seen.add(p)
                q.append(p)


for _ in range(int(input())):
    h, w = map(int, input().split())
    plan = [input() for _ in range(h)]
    held = input()
    stolen = set()
    for y in range(h):
        for x in range(w):
            if y in (0, h - 1) or x in (0, w - 1):
                explore(y, x, set(held))
    print(len(stolen))
