#include <stdio.h>

char s[1005][1005], seen[1005][1005];
int fire[1005][1005], qy[1000005], qx[1000005];
int n, m, best = 1 << 30;
int dy[] = {0, 1, 0, -1}, dx[] = {1, 0, -1, 0};

void go(int y, int x, int t) {
    if (y < 0 || x < 0 || y >= n || x >= m) {
        if (t < best) best = t;
        return;
    }
    if (s[y][x] == '#' || seen[y][x] || (fire[y][x] && fire[y][x] - 1 <= t)) return;
    seen[y][x] = 1;
    for (int d = 0; d < 4; d++) go(y + dy[d], x + dx[d], t + 1);
}

int main() {
    int front = 0, rear = 0, jy = 0, jx = 0;
    scanf("%d%d", &n, &m);
    for (int i = 0; i < n; i++) {
        scanf("%s", s[i]);
        for (int j = 0; j < m; j++) {
            if (s[i][j] == 'J') jy = i, jx = j;
            if (s[i][j] == 'F') fire[i][j] = 1, qy[rear] = i, qx[rear++] = j;
        }
    }
    for (; front < rear; front++)
        for (int d = 0; d < 4; d++) {
            int y = qy[front] + dy[d], x = qx[front] + dx[d];
            if (y < 0 || x < 0 || y >= n || x >= m || s[y][x] == '#' || fire[y][x]) continue;
            fire[y][x] = fire[qy[front]][qx[front]] + 1;
            qy[rear] = y, qx[rear++] = x;
        }
    go(jy, jx, 0);
    if (best == 1 << 30) printf("IMPOSSIBLE");
    else printf("%d", best);
    return 0;
}
