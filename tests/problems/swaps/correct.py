"""A permutation: the fewest swaps that sort it."""

n = int(input())
p = [int(word) - 1 for word in input().split()]
swaps = 0
for i in range(n):
    if p[i] != i:
        j = p.index(i)
        p[i], p[j] = p[j], p[i]
        swaps += 1
print(swaps)
