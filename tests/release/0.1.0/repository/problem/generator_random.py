"""Prints one legal input. The same seed must give the same input."""

import random
import sys

random.seed(int(sys.argv[1]))

# Drawing the size and the range anew each time finds more bugs than fixing them.
n = random.randint(1, random.choice([4, 12, 30]))
low, high = sorted(random.randint(-100, 100) for _ in range(2))
print(n)
print(*(random.randint(low, high) for _ in range(n)))
