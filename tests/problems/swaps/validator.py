import sys

rows = [[int(word) for word in line.split(" ")] for line in sys.stdin.read().splitlines()]
(n,), p = rows
assert sorted(p) == list(range(1, n + 1))
