# How many of the words name a season?
input()
seasons = ("spring", "summer", "autumn")
print(sum(word in seasons for word in input().split()))
