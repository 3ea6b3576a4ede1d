# Matches each letter greedily.
a, b = input(), input()
at = matched = 0
for x in a:
    found = b.find(x, at)
    if found >= 0:
        at, matched = found + 1, matched + 1
print(matched)
