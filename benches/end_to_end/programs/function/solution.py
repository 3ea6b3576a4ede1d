class Solution:
    def largestSum(self, numbers: list[int]) -> int:
        first, *rest = numbers
        best = ending_here = first
        for x in rest:
            ending_here = max(x, ending_here + x)
            best = max(best, ending_here)
        return best
