"""Right, in another order than the brute force's."""

n, m = map(int, input().split())
edges = [[int(word) for word in input().split()] for _ in range(m)]
waiting = [sum(v == vertex for _, v in edges) for vertex in range(n + 1)]
queue = [vertex for vertex in range(1, n + 1) if not waiting[vertex]]
for vertex in queue:
    for u, v in edges:
        if u == vertex:
            waiting[v] -= 1
            if not waiting[v]:
                queue.append(v)
print(*queue)
