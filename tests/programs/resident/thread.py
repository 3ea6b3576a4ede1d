import sys
import threading


def depth(n):
    return n and 1 + depth(n - 1)


sys.setrecursionlimit(10**6)
threading.stack_size(1 << 26)
threading.Thread(target=lambda: print(depth(int(input()) + 20000))).start()
