#include <bits/stdc++.h>
using namespace std;
#define X first
#define Y second

string board[1002];
int fireTime[1002][1002];
int myTime[1002][1002];
int n, m;
int dx[4] = {1, 0, -1, 0};
int dy[4] = {0, 1, 0, -1};

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
    cin >> n >> m;
    queue<pair<int, int>> fires, me;
    for (int i = 0; i < n; i++) {
        cin >> board[i];
        for (int j = 0; j < m; j++) {
            fireTime[i][j] = myTime[i][j] = -1;
            if (board[i][j] == 'F') {
                fires.push({i, j});
                fireTime[i][j] = 0;
            } else if (board[i][j] == 'J') {
                me.push({i, j});
                myTime[i][j] = 0;
            }
        }
    }
    while (!fires.empty()) {
        auto cur = fires.front();
        fires.pop();
        for (int d = 0; d < 4; d++) {
            int x = cur.X + dx[d], y = cur.Y + dy[d];
            if (x < 0 || x >= n || y < 0 || y >= m) continue;
            if (board[x][y] == '#' || fireTime[x][y] >= 0) continue;
            fireTime[x][y] = fireTime[cur.X][cur.Y] + 1;
            fires.push({x, y});
        }
    }
    while (!me.empty()) {
        auto cur = me.front();
        me.pop();
        int next = myTime[cur.X][cur.Y] + 1;
        for (int d = 0; d < 4; d++) {
            int x = cur.X + dx[d], y = cur.Y + dy[d];
            if (x < 0 || x >= n || y < 0 || y >= m) {
                cout << next << '\n';
                return 0;
            }
            if (board[x][y] == '#' || myTime[x][y] >= 0) continue;
            if (fireTime[x][y] != -1 && fireTime[x][y] <= next) continue;
            myTime[x][y] = next;
            me.push({x, y});
        }
    }
    cout << "IMPOSSIBLE\n";
}
