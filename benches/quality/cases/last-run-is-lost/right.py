for _ in range(int(input())):
    input()
    print(max(map(len, input().split("R"))))
