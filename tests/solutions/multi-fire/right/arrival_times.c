#include <stdio.h>

#define NEVER 1000000000

static char maze[1000][1001];
static int arrival[1000][1000];
static int queue[1000000];
static int rows, cols;

/* Lowers the arrival times, starting from every `source`. Returns the first minute outside. */
static int spread(char source) {
    static const int dr[4] = {1, -1, 0, 0}, dc[4] = {0, 0, 1, -1};
    int head = 0, tail = 0, outside = NEVER;
    for (int r = 0; r < rows; r++)
        for (int c = 0; c < cols; c++)
            if (maze[r][c] == source) {
                arrival[r][c] = 0;
                queue[tail++] = r * 1000 + c;
            }
    for (; head < tail; head++) {
        int r = queue[head] / 1000, c = queue[head] % 1000, time = arrival[r][c] + 1;
        for (int d = 0; d < 4; d++) {
            int nr = r + dr[d], nc = c + dc[d];
            if (nr < 0 || nc < 0 || nr >= rows || nc >= cols) {
                if (time < outside) outside = time;
            } else if (maze[nr][nc] != '#' && time < arrival[nr][nc]) {
                arrival[nr][nc] = time;
                queue[tail++] = nr * 1000 + nc;
            }
        }
    }
    return outside;
}

int main(void) {
    int cases;
    if (scanf("%d", &cases) != 1) return 1;
    while (cases-- && scanf("%d %d", &rows, &cols) == 2) {
        for (int r = 0; r < rows; r++) {
            if (scanf("%s", maze[r]) != 1) return 1;
            for (int c = 0; c < cols; c++) arrival[r][c] = NEVER;
        }
        spread('F');
        int time = spread('J');
        if (time == NEVER)
            puts("IMPOSSIBLE");
        else
            printf("%d\n", time);
    }
    return 0;
}
