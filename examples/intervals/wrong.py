"""The length that N intervals cover, by a sweep that has a bug."""

intervals = sorted(tuple(map(int, input().split())) for _ in range(int(input())))
covered = end = 0
for left, right in intervals:
    covered += max(0, right - max(left, end))
    end = right
print(covered)
