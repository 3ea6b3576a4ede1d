import sys

header, *rows = sys.stdin.read().splitlines()
h, w = map(int, header.split(" "))
assert len(rows) == h and all(len(row) == w for row in rows)
assert sorted("".join(rows).replace(".", "").replace("#", "")) == ["E", "S"]
