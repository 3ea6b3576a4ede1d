MOD = 998244353
n = int(input())
count = 0
for _ in range(n):
    count = 2 * count + 1
print(count)
