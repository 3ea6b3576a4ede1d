# The sum of the greatest value so far, over the positions at which the next value is higher.
n = int(input())
p = list(map(int, input().split()))
total = best = 0
for i in range(n - 1):
    best = max(best, p[i])
    if p[i] < p[i + 1]:
        total += best
print(total)
