# The greatest distance from vertex 1 in a tree.
n = int(input())
edges = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    edges[u].append(v)
    edges[v].append(u)
depth = {1: 0}
queue = [1]
for u in queue:
    for v in edges[u]:
        if v not in depth:
            depth[v] = depth[u] + 1
            queue.append(v)
print(max(depth.values()))
