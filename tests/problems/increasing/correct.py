"""An array: the length of its longest strictly increasing subsequence."""

n = int(input())
a = [int(word) for word in input().split()]
longest: list[int] = []
for i in range(n):
    longest.append(1 + max((longest[j] for j in range(i) if a[j] < a[i]), default=0))
print(max(longest))
