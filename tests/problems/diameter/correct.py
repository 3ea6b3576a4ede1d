"""A tree: the number of edges on its longest path."""

n = int(input())
near: dict[int, list[int]] = {v: [] for v in range(1, n + 1)}
for _ in range(n - 1):
    u, v = map(int, input().split())
    near[u].append(v)
    near[v].append(u)


def height(vertex: int, parent: int) -> int:
    return max((1 + height(child, vertex) for child in near[vertex] if child != parent), default=0)


print(max(height(root, 0) for root in near))
