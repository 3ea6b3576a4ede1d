# 1 + R + ... + R^(K-1), modulo 10^9 + 7.
MOD = 10**9 + 7
r, k = map(int, input().split())
if r % MOD == 1:
    print(k % MOD)
else:
    print((pow(r, k, MOD) - 1) * pow(r - 1, MOD - 2, MOD) % MOD)
