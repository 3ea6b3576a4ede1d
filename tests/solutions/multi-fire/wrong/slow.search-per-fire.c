/* Searches from each fire in turn, wherever that fire comes sooner than the others. */
#include <stdio.h>

#define NEVER 1000000000

static char maze[1000][1001];
static int arrival[1000][1000], queue[1000000], rows, cols;

static int spread(int start) {
    static const int dr[4] = {1, -1, 0, 0}, dc[4] = {0, 0, 1, -1};
    int tail = 0, outside = NEVER;
    queue[tail++] = start;
    for (int head = 0; head < tail; head++) {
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
    int cases, joe = 0;
    scanf("%d", &cases);
    while (cases--) {
        scanf("%d %d", &rows, &cols);
        for (int r = 0; r < rows; r++) {
            scanf("%s", maze[r]);
            for (int c = 0; c < cols; c++) {
                arrival[r][c] = maze[r][c] == 'F' ? 0 : NEVER;
                if (maze[r][c] == 'J') joe = r * 1000 + c;
            }
        }
        for (int r = 0; r < rows; r++)
            for (int c = 0; c < cols; c++)
                if (maze[r][c] == 'F') spread(r * 1000 + c);
        arrival[joe / 1000][joe % 1000] = 0;
        int time = spread(joe);
        time == NEVER ? puts("IMPOSSIBLE") : printf("%d\n", time);
    }
}
