import os, sys, time


def escape():
    cells = [(r, c) for r in range(rows) for c in range(columns)]
    front = [cell for mark in "FJ" for cell in cells if grid[cell[0]][cell[1]] == mark]
    minute = 0
    while front:
        minute += 1
        reached = []
        for r, c in front:
            for y, x in (r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1):
                if not (0 <= y < rows and 0 <= x < columns):
                    if grid[r][c] == "J":
                        return minute
                elif grid[y][x] == ".":
                    grid[y][x] = grid[r][c]
                    reached.append((y, x))
        front = reached
    return "IMPOSSIBLE"


rows, columns = map(int, input().split())
grid = [list(input()) for _ in range(rows)]
answer = escape()
