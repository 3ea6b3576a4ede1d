#include <stdio.h>

int main(void) {
    freopen("input.txt", "r", stdin);
    for (int x; scanf("%d", &x) == 1;) printf("%d\n", x * 2);
}
