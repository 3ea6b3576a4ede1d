#include <stdio.h>
#include <string.h>

static char map[104][104];
static char seen[104][104];
static int h, w, keys, documents;

static void fill(int y, int x) {
    if (y < 0 || x < 0 || y > h + 1 || x > w + 1 || seen[y][x]) return;
    char c = map[y][x];
    if (c == '*') return;
    if (c >= 'A' && c <= 'Z' && !(keys >> (c - 'A') & 1)) return;
    seen[y][x] = 1;
    if (c >= 'a' && c <= 'z') keys |= 1 << (c - 'a');
    if (c == '$') documents++;
    fill(y + 1, x);
    fill(y - 1, x);
    fill(y, x + 1);
    fill(y, x - 1);
}

int main(void) {
    int t;
    if (scanf("%d", &t) != 1) return 1;
    while (t--) {
        char held[128];
        memset(map, 0, sizeof map);
        if (scanf("%d %d", &h, &w) != 2) return 1;
        for (int i = 1; i <= h; i++)
            if (scanf("%s", map[i] + 1) != 1) return 1;
        if (scanf("%127s", held) != 1) return 1;
        keys = 0;
        for (char *p = held; *p; p++)
            if (*p != '0') keys |= 1 << (*p - 'a');
        for (int pass = 0; pass < 5; pass++) {
            documents = 0;
            memset(seen, 0, sizeof seen);
            fill(0, 0);
        }
        printf("%d\n", documents);
    }
    return 0;
}
