# How many subsequences spell "cat", modulo 998244353?
c = ca = cat = 0
for letter in input():
    if letter == "c":
        c += 1
    elif letter == "a":
        ca += c
    else:
        cat += ca
print(cat % 998244353)
