# Keeps the table from one case to the next.
fewest = [0] + [999] * 40
for _ in range(int(input())):
    n, total = map(int, input().split())
    for coin in map(int, input().split()):
        for amount in range(coin, total + 1):
            fewest[amount] = min(fewest[amount], fewest[amount - coin] + 1)
    print(fewest[total] if fewest[total] < 999 else -1)
