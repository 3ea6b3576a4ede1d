# Is N the square of a prime?
from math import isqrt

n = int(input())
root = isqrt(n)
is_square = root * root == n
print("Yes" if is_square and all(root % d for d in range(2, isqrt(root) + 1)) else "No")
