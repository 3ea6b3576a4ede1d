import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(50, 60)
name = random.sample(range(1, n + 1), n)
pairs = {(random.randrange(v), v) for v in range(1, n)}
for _ in range(random.randint(5, 40)):
    v = random.randrange(1, n)
    pairs.add((random.randrange(v), v))
print(n, len(pairs))
for u, v in random.sample(sorted(pairs), len(pairs)):
    print(name[u], name[v], random.randint(1, 100))
