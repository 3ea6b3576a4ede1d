n, *numbers = map(int, open(0).read().split())
open(1, "w").write(f"{n} {sum(numbers)}\n")
