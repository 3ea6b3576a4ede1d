"""Several right answers: any order of the vertices of an acyclic graph in which every edge points forward."""

n, m = map(int, input().split())
edges = [[int(word) for word in input().split()] for _ in range(m)]
left = set(range(1, n + 1))
while left:
    vertex = max(left - {v for u, v in edges if u in left})
    left.remove(vertex)
    print(vertex)
