import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(50, 60)
name = random.sample(range(1, n + 1), n)
print(n)
for v in random.sample(range(1, n), n - 1):
    print(name[random.randrange(v)], name[v])
