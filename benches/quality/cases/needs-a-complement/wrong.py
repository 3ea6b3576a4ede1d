# How far from vertex 1 is the furthest vertex, along the edges that are absent?
n, m = map(int, input().split())
edges = {tuple(map(int, input().split())) for _ in range(m)}
left, level, depth = set(range(2, n + 1)), {1}, -1
while level and depth < 200:
    level = {v for v in left if any((min(u, v), max(u, v)) not in edges for u in level)}
    left -= level
    depth += 1
print(depth)
