// Every kind of memory, read before it is written.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int zeroed[2000][1000];
int initialised[1000][1000] = {{7}};
int filled[1500][1000];
_Thread_local int per_thread = 3;

static void farewell(void) { printf("bye %d\n", per_thread); }

int main(void) {
    static int calls;
    int n, x, local[100000];
    long sum = ++calls + rand() + initialised[0][0]++;
    int *cleared = calloc(3000000, sizeof *cleared), *raw = malloc(8000000);
    atexit(farewell);
    scanf("%d", &n);
    sum += filled[700][1] + filled[1][1];
    memset(filled, n % 2 ? -1 : n, sizeof filled);
    while (scanf("%d", &x) == 1) {
        sum += zeroed[x * 17 % 2000][5]++ + initialised[x * 31 % 1000][9]++ + filled[x * 97 % 1500][1]++;
        sum += cleared[x * 9973 % 3000000]++ + raw[x * 7919 % 2000000]++;
        sum += ((volatile int *)local)[x * 1031 % 50000]++;
        per_thread += x;
    }
    memset(zeroed, 0, sizeof zeroed);
    printf("%ld %d %d\n", sum, ((volatile int *)zeroed)[7 * 17 * 1000 + 5], filled[1499][999]);
}
