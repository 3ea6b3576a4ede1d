R, C = map(int, input().split())
forest = [input() for _ in range(R)]


def cells(kind):
    return {(r, c) for r in range(R) for c in range(C) if forest[r][c] == kind}


def around(places):
    steps = ((0, 1), (1, 0), (0, -1), (-1, 0))
    return {(r + dr, c + dc) for r, c in places for dr, dc in steps}


free, water, hedgehog, den = cells("."), cells("*"), cells("S"), cells("D")
minutes = 1
while hedgehog and not around(hedgehog) & den:
    water = around(water) & free
    free -= water
    hedgehog = around(hedgehog) & free
    free -= hedgehog
    minutes += 1
print(minutes if hedgehog else "KAKTUS")
