#include <stdio.h>

#define SIDE 102

static char buffer[1 << 19];
static char *cursor = buffer;
static int first[SIDE * SIDE], next[20001], target[20001];
static char lit[SIDE * SIDE], near[SIDE * SIDE], entered[SIDE * SIDE];
static int count = 1;

static int number(void) {
    int value = 0;
    while (*cursor && *cursor < '0') cursor++;
    while (*cursor >= '0') value = value * 10 + *cursor++ - '0';
    return value;
}

static int room(void) {
    int x = number();
    return x * SIDE + number();
}

static void enter(int at) {
    static const int step[4] = {1, -1, SIDE, -SIDE};
    if (entered[at] || !lit[at] || !near[at]) return;
    entered[at] = 1;
    for (int e = first[at]; e; e = next[e]) {
        count += !lit[target[e]];
        lit[target[e]] = 1;
        enter(target[e]);
    }
    for (int d = 0; d < 4; d++) {
        near[at + step[d]] = 1;
        enter(at + step[d]);
    }
}

int main(void) {
    if (fread(buffer, 1, sizeof buffer - 1, stdin) == 0) return 1;
    number();
    int m = number();
    for (int e = 1; e <= m; e++) {
        int from = room();
        target[e] = room();
        next[e] = first[from];
        first[from] = e;
    }
    lit[SIDE + 1] = near[SIDE + 1] = 1;
    enter(SIDE + 1);
    printf("%d\n", count);
    return 0;
}
