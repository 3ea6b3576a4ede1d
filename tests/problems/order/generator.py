import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(50, 60)
name = random.sample(range(1, n + 1), n)
pairs = {tuple(sorted(random.sample(range(n), 2))) for _ in range(random.randint(30, 90))}
print(n, len(pairs))
for u, v in random.sample(sorted(pairs), len(pairs)):
    print(name[u], name[v])
