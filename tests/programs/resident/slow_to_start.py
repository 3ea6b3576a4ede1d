import sys

name = sys.implementation.name
for _ in range(0 if name == "pypy" else 10**6):
    pass
print(name)
