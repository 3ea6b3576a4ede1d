#include <cstdio>

int main() {
    int n;
    if (scanf("%d", &n) != 1) return 1;
    int sum = 0;
    for (int a; n-- && scanf("%d", &a) == 1;) sum += a;
    printf("%lld\n", (long long)sum);
}
