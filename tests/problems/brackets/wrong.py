# Takes the longest run of opening brackets.
print(max(map(len, input().split(")"))))
