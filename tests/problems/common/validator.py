import sys

a, b = sys.stdin.read().splitlines()
assert a and b and set(a + b) <= set("abcdefgh")
