import io
import sys

sys.stdin = io.TextIOWrapper(sys.stdin.detach(), encoding="utf-8")
sys.stdout = io.TextIOWrapper(sys.stdout.detach(), encoding="utf-8")
print("합", int(input()) + sum(map(int, input().split())))
