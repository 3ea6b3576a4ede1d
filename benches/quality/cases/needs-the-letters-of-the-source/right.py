# Each p opens a block and each q closes one. How long is the longest part made of whole blocks?
s = input()
best = 0
for start in range(len(s)):
    depth = 0
    for end in range(start, len(s)):
        depth += 1 if s[end] == "p" else -1 if s[end] == "q" else -len(s)
        if depth < 0:
            break
        if depth == 0:
            best = max(best, end - start + 1)
print(best)
