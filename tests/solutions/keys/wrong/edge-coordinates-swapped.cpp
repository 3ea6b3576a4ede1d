#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

int h, w, ans;
string grid[100];
bool vis[100][100], has[26];
vector<pair<int, int>> locked[26];
queue<pair<int, int>> q;

void step(int r, int c) {
    if (r < 0 || c < 0 || r >= h || c >= w || vis[r][c] || grid[r][c] == '*') return;
    vis[r][c] = true;
    char ch = grid[r][c];
    if (isupper(ch) && !has[ch - 'A']) {
        locked[ch - 'A'].push_back({r, c});
        return;
    }
    if (islower(ch)) {
        has[ch - 'a'] = true;
        for (auto door : locked[ch - 'a']) q.push(door);
        locked[ch - 'a'].clear();
    }
    if (ch == '$') ans++;
    q.push({r, c});
}

int main() {
    int T;
    cin >> T;
    while (T--) {
        cin >> h >> w;
        for (int i = 0; i < h; i++) cin >> grid[i];
        ans = 0;
        for (int i = 0; i < h; i++)
            for (int j = 0; j < w; j++) vis[i][j] = false;
        for (int i = 0; i < 26; i++) has[i] = false, locked[i].clear();
        string keys;
        cin >> keys;
        if (keys != "0")
            for (char k : keys) has[k - 'a'] = true;
        for (int i = 0; i < h; i++) step(i, 0), step(i, h - 1);
        for (int j = 0; j < w; j++) step(0, j), step(w - 1, j);
        while (!q.empty()) {
            auto [r, c] = q.front();
            q.pop();
            step(r + 1, c);
            step(r - 1, c);
            step(r, c + 1);
            step(r, c - 1);
        }
        cout << ans << endl;
    }
}
