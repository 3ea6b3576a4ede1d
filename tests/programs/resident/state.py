import atexit
import builtins
import decimal
import math
import random
import sys

print("left" in globals(), hasattr(builtins, "mark"), math.pi, decimal.getcontext().prec, __name__)
print(sys.getrecursionlimit() < 2000)
left = builtins.mark = math.pi = 3
decimal.getcontext().prec = 5
sys.setrecursionlimit(5000)
random.seed(int(input("n? ")))
atexit.register(print, "bye", end="!\n")
sys.stdout.write(f"{random.random()} {[line.split()[-1] for line in sys.stdin]}\n")
