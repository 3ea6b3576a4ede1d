# How many paths have exactly three edges, modulo 998244353?
n = int(input())
edges = [tuple(map(int, input().split())) for _ in range(n - 1)]
degree = [0] * (n + 1)
for u, v in edges:
    degree[u] += 1
    degree[v] += 1
print(sum((degree[u] - 1) * (degree[v] - 1) for u, v in edges))
