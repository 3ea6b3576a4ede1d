def height(u, parent):
    return max((height(v, u) + 1 for v in edges[u] if v != parent), default=0)


n = int(input())
edges = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    edges[u].append(v)
    edges[v].append(u)
print(height(1, 0))
