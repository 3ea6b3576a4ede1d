import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(50, 70)
print(n)
print(*(random.randint(1, 1000) for _ in range(n)))
