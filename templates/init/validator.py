"""Exits with 0 if the input is legal. It is for the rules that the spec cannot say."""

import sys

lines = sys.stdin.read().splitlines()
assert len(lines) == 2, "there must be two lines"
n = int(lines[0])
numbers = [int(word) for word in lines[1].split(" ")]
assert 1 <= n <= 100, "n is out of range"
assert len(numbers) == n, "there must be n integers"
assert all(-100 <= number <= 100 for number in numbers), "an integer is out of range"
