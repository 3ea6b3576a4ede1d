import random
import sys

random.seed(int(sys.argv[1]))
for _ in range(2):
    print("".join(random.choices("abcdefgh", k=random.randint(50, 60))))
