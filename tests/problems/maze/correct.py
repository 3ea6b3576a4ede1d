"""A grid with one S and one E: the fewest steps from S to E round the walls (#), or -1."""

h, w = map(int, input().split())
cells = {(y, x): cell for y in range(h) for x, cell in enumerate(input())}
frontier = {place for place, cell in cells.items() if cell == "S"}
steps = 0
while frontier and all(cells[place] != "E" for place in frontier):
    cells.update(dict.fromkeys(frontier, "#"))
    around = {(y + dy, x + dx) for y, x in frontier for dy, dx in ((0, 1), (1, 0), (0, -1), (-1, 0))}
    frontier = {place for place in around if cells.get(place, "#") != "#"}
    steps += 1
print(steps if frontier else -1)
