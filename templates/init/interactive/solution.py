"""A solution with a bug, to hunt."""

low, high = 1, int(input())
while high - low > 1:
    middle = (low + high) // 2
    print("?", middle, flush=True)
    if input() == ">":
        low = middle + 1
    else:
        high = middle
print("!", low, flush=True)
