# How many pairs of the strings both start with P?
n, prefix = input().split()
count = sum(input().startswith(prefix) for _ in range(int(n)))
print(count * (count - 1) // 2)
