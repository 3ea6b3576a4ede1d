"""The right answer, by trying everything. Keep it plain rather than fast."""

n = int(input())
numbers = [int(word) for word in input().split()]
print(max(sum(numbers[start:end]) for start in range(n) for end in range(start + 1, n + 1)))
