#include <cstring>
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

char board[102][102];
bool visited[102][102];
const int dy[] = {0, 0, 1, -1};
const int dx[] = {1, -1, 0, 0};

int solve() {
    int h, w;
    cin >> h >> w;
    memset(board, '.', sizeof(board));
    memset(visited, false, sizeof(visited));
    for (int i = 1; i <= h; i++)
        for (int j = 1; j <= w; j++) cin >> board[i][j];
    string held;
    cin >> held;
    bool key[26] = {};
    if (held != "0")
        for (char c : held) key[c - 'a'] = true;

    vector<pair<int, int>> doors[26];
    for (int i = 1; i <= h; i++)
        for (int j = 1; j <= w; j++)
            if (isupper(board[i][j])) doors[board[i][j] - 'A'].push_back({i, j});
    queue<pair<int, int>> q;
    q.push({0, 0});
    visited[0][0] = true;
    int count = 0;
    while (!q.empty()) {
        auto [y, x] = q.front();
        q.pop();
        for (int d = 0; d < 4; d++) {
            int ny = y + dy[d], nx = x + dx[d];
            if (ny < 0 || nx < 0 || ny > h + 1 || nx > w + 1) continue;
            char c = board[ny][nx];
            if (visited[ny][nx] || c == '*') continue;
            visited[ny][nx] = true;
            if ('A' <= c && c <= 'Z' && !key[c - 'A']) {
                continue;
            }
            if ('a' <= c && c <= 'z' && !key[c - 'a']) {
                key[c - 'a'] = true;
                for (auto door : doors[c - 'a']) q.push(door);
            }
            if (c == '$') count++;
            q.push({ny, nx});
        }
    }
    return count;
}

int main() {
    ios_base::sync_with_stdio(false);
    cin.tie(NULL);
    int t;
    cin >> t;
    while (t--) cout << solve() << "\n";
    return 0;
}
