#include <cstdio>
#include <queue>
#include <vector>
using namespace std;
typedef pair<int, int> pii;

vector<pii> switches[102][102];
bool lit[102][102], visited[102][102];
int dx[] = {-1, 0, 1, 0};
int dy[] = {0, 1, 0, -1};

bool touchesVisited(int x, int y) {
    for (int d = 0; d < 4; d++)
        if (visited[x + dx[d]][y + dy[d]]) return true;
    return false;
}

int main() {
    int n, m;
    if (scanf("%d %d", &n, &m) != 2) return 1;
    while (m--) {
        int x, y, a, b;
        if (scanf("%d %d %d %d", &x, &y, &a, &b) != 4) return 1;
        switches[x][y].push_back(pii(a, b));
    }
    queue<pii> q;
    q.push(pii(1, 1));
    lit[1][1] = visited[1][1] = true;
    int answer = 1;
    while (!q.empty()) {
        int x = q.front().first, y = q.front().second;
        q.pop();
        for (pii room : switches[x][y]) {
            if (lit[room.first][room.second]) continue;
            lit[room.first][room.second] = true;
            answer++;
            if (touchesVisited(room.first, room.second)) {
                visited[room.first][room.second] = true;
                q.push(room);
            }
        }
        for (int d = 0; d < 4; d++) {
            int nx = x + dx[d], ny = y + dy[d];
            if (!lit[nx][ny] || visited[nx][ny]) continue;
            visited[nx][ny] = true;
            q.push(pii(nx, ny));
        }
    }
    printf("%d", answer);
}
