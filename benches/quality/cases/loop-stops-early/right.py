# Is N prime?
import math

n = int(input())
print("No" if any(n % d == 0 for d in range(2, math.isqrt(n) + 1)) else "Yes")
