import random
import sys

random.seed(int(sys.argv[1]))
h, w = random.randint(8, 12), random.randint(8, 12)
cells = random.choices(".#", [3, 1], k=h * w)
start, end = random.sample(range(h * w), 2)
cells[start], cells[end] = "S", "E"
print(h, w)
for y in range(h):
    print("".join(cells[y * w : (y + 1) * w]))
