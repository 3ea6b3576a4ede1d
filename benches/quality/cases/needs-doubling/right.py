# Do three of the sticks make a triangle?
n = int(input())
a = sorted(map(int, input().split()))
found = any(a[i] + a[i + 1] > a[i + 2] for i in range(n - 2))
print("Yes" if found else "No")
