# Believes that a swap can always put two elements in place.
input()
print((sum(int(x) != i for i, x in enumerate(input().split(), 1)) + 1) // 2)
