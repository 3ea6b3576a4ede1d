# How many divisors has N?
from math import isqrt

n = int(input())
print(sum(1 if d * d == n else 2 for d in range(1, isqrt(n) + 1) if n % d == 0))
