import sys

sys.stdout.buffer.write(sys.stdin.buffer.readline() + sys.stdin.buffer.read()[::-1])
