import sys
import threading
from collections import defaultdict

sys.setrecursionlimit(10**6)
switches = defaultdict(list)
lit = {(1, 1)}
near = {(1, 1)}
entered = set()


def enter(room):
    if room in entered or room not in lit or room not in near:
        return
    entered.add(room)
    x, y = room
    around = [(x + 1, y), (x - 1, y), (x, y + 1), (x, y - 1)]
    lit.update(switches[room])
    near.update(around)
    for other in switches[room] + around:
        enter(other)


def main():
    _, m = map(int, input().split())
    for _ in range(m):
        x, y, a, b = map(int, input().split())
        switches[x, y].append((a, b))
    enter((1, 1))
    print(len(lit))


threading.stack_size(64 * 1024 * 1024)
threading.Thread(target=main).start()
