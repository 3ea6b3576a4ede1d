import random
import sys

random.seed(int(sys.argv[1]))
cases = random.randint(10, 14)
print(cases)
for _ in range(cases):
    n = random.randint(5, 8)
    print(n, random.randint(1, 40))
    print(*sorted(random.sample(range(1, 61), n)))
