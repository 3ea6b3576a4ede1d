#include <stdio.h>

char map[1001][1002];
int queue[100001];
int dist[1001][1001];
int dy[4] = {-1, 1, 0, 0};
int dx[4] = {0, 0, -1, 1};

int main(void) {
    int r, c, head = 0, tail = 0, start = 0;
    if (scanf("%d %d", &r, &c) != 2) return 1;
    for (int i = 0; i < r; i++) {
        if (scanf("%s", map[i]) != 1) return 1;
        for (int j = 0; j < c; j++) {
            if (map[i][j] == 'F') queue[tail++] = i * c + j;
            if (map[i][j] == 'J') start = i * c + j;
        }
    }
    queue[tail++] = start;
    while (head < tail) {
        int y = queue[head] / c, x = queue[head] % c;
        head++;
        for (int d = 0; d < 4; d++) {
            int ny = y + dy[d], nx = x + dx[d];
            if (ny < 0 || ny >= r || nx < 0 || nx >= c) {
                if (map[y][x] == 'J') {
                    printf("%d\n", dist[y][x] + 1);
                    return 0;
                }
                continue;
            }
            if (map[ny][nx] != '.') continue;
            map[ny][nx] = map[y][x];
            dist[ny][nx] = dist[y][x] + 1;
            queue[tail++] = ny * c + nx;
        }
    }
    puts("IMPOSSIBLE");
    return 0;
}
