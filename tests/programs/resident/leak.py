import sys

vars(sys).setdefault("hoard", []).append("x" * (8 << 20))
print(input())
