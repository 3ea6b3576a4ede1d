# How often does the commonest value occur?
from collections import Counter

input()
print(max(Counter(map(int, input().split())).values()))
