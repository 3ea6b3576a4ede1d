import os

print(input())
os._exit(0)
