import sys

rows = [[int(word) for word in line.split(" ")] for line in sys.stdin.read().splitlines()]
(n, m), *edges = rows
assert n >= 2 and m == len(edges)
assert all(1 <= u <= n and 1 <= v <= n and u != v and 1 <= w <= 100 for u, v, w in edges)
assert len({frozenset(edge[:2]) for edge in edges}) == m, "parallel edges"
group = list(range(n + 1))
for u, v, _ in edges:
    group = [group[u] if member == group[v] else member for member in group]
assert len(set(group[1:])) == 1, "not connected"
