n = int(input())
values = list(map(int, input().split()))
print(sum(values[j] > values[i] for i in range(n) for j in range(i)))
