#include <iostream>
#include <queue>
#include <vector>
using namespace std;

const int INF = 987654321;
int R, C, sy, sx;
char a[1004][1004];
int burn[1004][1004], dist[1004][1004];
int dy[] = {-1, 0, 1, 0}, dx[] = {0, 1, 0, -1};

bool inside(int y, int x) { return 0 <= y && y < R && 0 <= x && x < C; }
bool edge(int y, int x) { return y == 0 || x == 0 || y == R - 1 || x == C - 1; }

int main() {
    ios::sync_with_stdio(0);
    cin >> R >> C;
    queue<pair<int, int>> q;
    for (int i = 0; i < R; i++) {
        for (int j = 0; j < C; j++) {
            cin >> a[i][j];
            burn[i][j] = INF;
            if (a[i][j] == 'F') burn[i][j] = 1, q.push({i, j});
            if (a[i][j] == 'J') sy = i, sx = j;
        }
    }
    while (q.size()) {
        auto [y, x] = q.front();
        q.pop();
        for (int i = 0; i < 4; i++) {
            int ny = y + dy[i], nx = x + dx[i];
            if (!inside(ny, nx) || a[ny][nx] == '#' || burn[ny][nx] != INF) continue;
            burn[ny][nx] = burn[y][x] + 1;
            q.push({ny, nx});
        }
    }
    dist[sy][sx] = 1;
    q.push({sy, sx});
    while (q.size()) {
        auto [y, x] = q.front();
        q.pop();
        if (edge(y, x)) {
            cout << dist[y][x];
            return 0;
        }
        for (int i = 0; i < 4; i++) {
            int ny = y + dy[i], nx = x + dx[i];
            if (!inside(ny, nx) || a[ny][nx] == '#' || dist[ny][nx]) continue;
            if (burn[ny][nx] <= dist[y][x] + 1) continue;
            dist[ny][nx] = dist[y][x] + 1;
            q.push({ny, nx});
        }
    }
    cout << "IMPOSIBLE";
}
