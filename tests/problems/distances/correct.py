"""A connected simple graph with weights: the distance from vertex 1 to every vertex."""

n, m = map(int, input().split())
edges = [[int(word) for word in input().split()] for _ in range(m)]
distance = [0, 0] + [10**9] * (n - 1)
before: list[int] = []
while distance != before:
    before = distance[:]
    for u, v, w in edges:
        distance[u] = min(distance[u], distance[v] + w)
        distance[v] = min(distance[v], distance[u] + w)
print(*distance[1:])
