/* Goes over the whole building for each second. */
#include <stdio.h>
#include <string.h>

static char now[1002][1003], next[1002][1003];
static int w, h;

static int beside(int y, int x, char who) {
    return now[y - 1][x] == who || now[y + 1][x] == who || now[y][x - 1] == who || now[y][x + 1] == who;
}

static int escape(void) {
    for (int second = 1, moved = 1; moved; second++) {
        moved = 0;
        for (int y = 1; y <= h; y++)
            for (int x = 1; x <= w; x++) {
                char cell = now[y][x];
                if (cell == '@' && beside(y, x, 0)) return second;
                if (cell != '#' && beside(y, x, '*')) cell = '*';
                if (cell == '.' && beside(y, x, '@')) cell = '@', moved = 1;
                next[y][x] = cell;
            }
        for (int y = 1; y <= h; y++) memcpy(now[y] + 1, next[y] + 1, w);
    }
    return 0;
}

int main(void) {
    int t;
    scanf("%d", &t);
    while (t--) {
        scanf("%d %d", &w, &h);
        for (int y = 1; y <= h; y++) scanf("%s", now[y] + 1);
        memset(now[h + 1], 0, w + 2);
        int time = escape();
        time ? printf("%d\n", time) : puts("IMPOSSIBLE");
    }
}
