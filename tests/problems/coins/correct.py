"""Many cases, each a sum and different coins in rising order: the fewest coins that make the sum, or -1."""

for _ in range(int(input())):
    n, total = map(int, input().split())
    coins = [int(word) for word in input().split()]
    fewest = [0]
    for amount in range(1, total + 1):
        fewest.append(min((fewest[amount - coin] + 1 for coin in coins if coin <= amount), default=999))
    print(fewest[total] if fewest[total] < 999 else -1)
