# Updates the tree, but not the array that the next difference is taken from.
n, q = map(int, input().split())
a = [0] + list(map(int, input().split()))
tree = [0] * (n + 1)


def add(i, x):
    while i <= n:
        tree[i] += x
        i += i & -i


def prefix(i):
    return tree[i] + prefix(i & (i - 1)) if i else 0


for i in range(1, n + 1):
    add(i, a[i])
for _ in range(q):
    kind, x, y = map(int, input().split())
    if kind == 1:
        add(x, y - a[x])
    else:
        print(prefix(y) - prefix(x - 1))
