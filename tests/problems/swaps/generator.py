import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(50, 70)
print(n)
print(*random.sample(range(1, n + 1), n))
