n = int(input())
d = 2
prime = True
while d * d < n:
    if n % d == 0:
        prime = False
    d += 1
print("Yes" if prime else "No")
