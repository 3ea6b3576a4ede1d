import random
import sys

random.seed(int(sys.argv[1]))
print(random.randint(1, 9), random.randint(1, 9))
