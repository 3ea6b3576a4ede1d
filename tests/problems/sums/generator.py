import random
import sys

random.seed(int(sys.argv[1]))
n, q = random.randint(50, 60), random.randint(50, 80)
print(n, q)
print(*(random.randint(-500, 500) for _ in range(n)))
for _ in range(q):
    if random.random() < 0.5:
        print(1, random.randint(1, n), random.randint(-500, 500))
    else:
        print(2, *sorted(random.choices(range(1, n + 1), k=2)))
