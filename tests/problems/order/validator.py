import sys

rows = [[int(word) for word in line.split(" ")] for line in sys.stdin.read().splitlines()]
(n, m), *edges = rows
assert 1 <= m == len({(u, v) for u, v in edges}) == len(edges)
assert all(1 <= u <= n and 1 <= v <= n for u, v in edges)
for _ in range(m):
    entered = {v for _, v in edges}
    edges = [[u, v] for u, v in edges if u in entered]
assert not edges, "a cycle"
