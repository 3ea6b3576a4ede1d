# How many divisors has N?
n = int(input())
count = 1
for prime in range(2, 999900):
    if n == 1:
        break
    exponent = 0
    while n % prime == 0:
        n //= prime
        exponent += 1
    count *= exponent + 1
print(count * (2 if n > 1 else 1))
