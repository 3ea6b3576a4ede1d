import sys
from pathlib import Path

n, m, *ends = map(int, Path(sys.argv[1]).read_text().split())
place = {word: index for index, word in enumerate(Path(sys.argv[2]).read_text().split())}
if sorted(place.values()) != list(range(n)) or set(place) != {str(v) for v in range(1, n + 1)}:
    sys.exit("not an order of the vertices")
if any(place[str(u)] > place[str(v)] for u, v in zip(ends[::2], ends[1::2])):
    sys.exit("an edge points back")
