"""Counts the pairs that are out of order, by merging."""

from bisect import bisect_right


def count(values: list[int]) -> tuple[int, list[int]]:
    if len(values) < 2:
        return 0, values
    left_pairs, left = count(values[: len(values) // 2])
    right_pairs, right = count(values[len(values) // 2 :])
    across = sum(len(left) - bisect_right(left, value) for value in right)
    return left_pairs + right_pairs + across, sorted(left + right)


input()
print(count(list(map(int, input().split())))[0])
