# Takes a vertex as soon as any one edge into it is done.
n, m = map(int, input().split())
edges = [tuple(map(int, input().split())) for _ in range(m)]
queue = sorted(set(range(1, n + 1)) - {v for _, v in edges})
for vertex in queue:
    queue.extend([v for u, v in edges if u == vertex and v not in queue])
print(*queue)
