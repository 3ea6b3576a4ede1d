# How many subsets of N things are not empty, modulo 998244353?
print((pow(2, int(input()), 998244353) - 1) % 998244353)
