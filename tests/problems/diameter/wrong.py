# Takes for granted that the longest path goes through vertex 1.
n = int(input())
near = [[] for _ in range(n + 1)]
for _ in range(n - 1):
    u, v = map(int, input().split())
    near[u].append(v)
    near[v].append(u)


def depth(u, parent):
    return 1 + max((depth(v, u) for v in near[u] if v != parent), default=0)


print(sum(sorted(depth(v, 1) for v in near[1])[-2:]))
