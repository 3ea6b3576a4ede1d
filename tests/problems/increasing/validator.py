import sys

rows = [[int(word) for word in line.split(" ")] for line in sys.stdin.read().splitlines()]
(n,), a = rows
assert 1 <= n == len(a) <= 1000
assert all(1 <= value <= 1000 for value in a)
