input()
first, *rest = map(int, input().split())
best = ending_here = first
for x in rest:
    ending_here = max(x, ending_here + x)
    best = max(best, ending_here)
print(best)
