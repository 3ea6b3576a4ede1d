# Settles a vertex when it is pushed, not when it is popped.
import heapq

n, m = map(int, input().split())
near = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, w = map(int, input().split())
    near[u].append((v, w))
    near[v].append((u, w))
distance = {1: 0}
heap = [(0, 1)]
while heap:
    d, u = heapq.heappop(heap)
    for v, w in near[u]:
        if v not in distance:
            distance[v] = d + w
            heapq.heappush(heap, (d + w, v))
print(*(distance[v] for v in range(1, n + 1)))
