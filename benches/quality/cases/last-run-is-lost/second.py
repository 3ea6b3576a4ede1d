for _ in range(int(input())):
    n = int(input())
    best = run = 0
    for day in input():
        if day == "S":
            run += 1
        else:
            best = max(best, run)
            run = 0
    print(max(best, run))
