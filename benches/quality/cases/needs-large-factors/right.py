# How many of the numbers are prime?
from math import isqrt

input()
print(sum(all(a % d for d in range(2, isqrt(a) + 1)) for a in map(int, input().split())))
