import sys

sys.stdin = open("input.txt", "r")
print(input(), open("/dev/stdin", "rb").read()[-4:])
