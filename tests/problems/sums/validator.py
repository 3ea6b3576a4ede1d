import sys

rows = [[int(word) for word in line.split(" ")] for line in sys.stdin.read().splitlines()]
(n, q), a, *queries = rows
assert 1 <= n == len(a) and 1 <= q == len(queries)
assert all(abs(value) <= 500 for value in a)
for kind, first, second in queries:
    assert 1 <= first <= n
    assert (kind == 1 and abs(second) <= 500) or (kind == 2 and first <= second <= n)
