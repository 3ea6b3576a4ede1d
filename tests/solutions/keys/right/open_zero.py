def steal(h, w, rows, keys):
    cells = list("".join(rows))
    stack = [
        r * w + c
        for r in range(h)
        for c in range(w)
        if r in (0, h - 1) or c in (0, w - 1)
    ]
    waiting = {}
    documents = 0
    while stack:
        at = stack.pop()
        cell = cells[at]
        if cell == "*":
            continue
        if cell.isupper() and cell.lower() not in keys:
            waiting.setdefault(cell.lower(), []).append(at)
            continue
        cells[at] = "*"
        if cell == "$":
            documents += 1
        elif cell.islower():
            keys.add(cell)
            stack += waiting.pop(cell, [])
        if at >= w:
            stack.append(at - w)
        if at + w < h * w:
            stack.append(at + w)
        if at % w:
            stack.append(at - 1)
        if (at + 1) % w:
            stack.append(at + 1)
    return documents


def main():
    with open(0) as stdin:
        words = iter(stdin.read().split())
    for _ in range(int(next(words))):
        h, w = int(next(words)), int(next(words))
        rows = [next(words) for _ in range(h)]
        print(steal(h, w, rows, set(next(words))))


if __name__ == "__main__":
    main()
