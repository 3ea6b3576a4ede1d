import sys

rows = [[int(word) for word in line.split(" ")] for line in sys.stdin.read().splitlines()]
(n,), *edges = rows
assert n >= 2 and len(edges) == n - 1
assert all(1 <= u <= n and 1 <= v <= n for u, v in edges)
group = list(range(n + 1))
for u, v in edges:
    group = [group[u] if member == group[v] else member for member in group]
assert len(set(group[1:])) == 1, "not connected"
