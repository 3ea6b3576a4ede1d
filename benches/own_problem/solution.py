"""The problem that `banrye init` writes, solved rightly."""

input()
best = current = -100
for word in input().split():
    current = max(current, 0) + int(word)
    best = max(best, current)
print(best)
