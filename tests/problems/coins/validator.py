import sys

rows = [[int(word) for word in line.split(" ")] for line in sys.stdin.read().splitlines()]
assert len(rows[0]) == 1 and len(rows) == 1 + 2 * rows[0][0] > 1
for (n, total), coins in zip(rows[1::2], rows[2::2]):
    assert 1 <= n == len(coins) and 1 <= total <= 40
    assert coins == sorted(set(coins)) and coins[0] >= 1 and coins[-1] <= 60
