"""The largest sum of one or more neighbouring integers, by trying everything."""

n = int(input())
numbers = [int(word) for word in input().split()]
print(max(sum(numbers[start:end]) for start in range(n) for end in range(start + 1, n + 1)))
