# Lowers only the last tail.
input()
tails = []
for x in map(int, input().split()):
    if not tails or x > tails[-1]:
        tails.append(x)
    elif len(tails) == 1 or x > tails[-2]:
        tails[-1] = x
print(len(tails))
