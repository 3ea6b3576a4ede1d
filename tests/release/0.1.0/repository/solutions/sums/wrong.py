"""A fast solution with a bug, to hunt."""

input()
best = current = 0
for word in input().split():
    current = max(current, 0) + int(word)
    best = max(best, current)
print(best)
