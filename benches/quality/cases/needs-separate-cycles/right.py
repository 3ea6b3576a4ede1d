# In how many ways can each vertex be given one of its edges, with none left over?
n, m = map(int, input().split())
leader, spare = list(range(n + 1)), [-1] * (n + 1)


def find(v):
    while leader[v] != v:
        leader[v] = leader[leader[v]]
        v = leader[v]
    return v


for _ in range(m):
    u, v = (find(int(word)) for word in input().split())
    if u != v:
        leader[u] = v
        spare[v] += spare[u]
    spare[v] += 1
parts = [spare[v] for v in range(1, n + 1) if leader[v] == v]
print(0 if any(parts) else 2 ** len(parts) % 998244353)
