"""An array and queries: `1 i x` sets an element, and `2 l r` asks for the sum from l to r."""

n, q = map(int, input().split())
a = [int(word) for word in input().split()]
for _ in range(q):
    kind, first, second = map(int, input().split())
    if kind == 1:
        a[first - 1] = second
    else:
        print(sum(a[first - 1 : second]))
