#include <bits/stdc++.h>
using namespace std;

int main() {
    int tc;
    cin >> tc;
    while (tc--) {
        int n, m, cnt = 0;
        cin >> n >> m;
        vector<string> a(n);
        for (auto &s : a) cin >> s;
        string keys;
        cin >> keys;
        vector<vector<bool>> chk(n, vector<bool>(m));
        map<char, vector<array<int, 2>>> wait;
        queue<array<int, 2>> q;
        auto push = [&](int x, int y) {
            if (a[x][y] == '*') return;
            chk[x][y] = true;
            q.push({x, y});
        };
        for (int i = 0; i < n; i++) push(i, 0), push(i, m - 1);
        for (int j = 0; j < m; j++) push(0, j), push(n - 1, j);
        while (!q.empty()) {
            auto [x, y] = q.front();
            q.pop();
            char c = a[x][y];
            if (isupper(c) && keys.find(tolower(c)) == string::npos) {
                wait[tolower(c)].push_back({x, y});
                continue;
            }
            if (islower(c) && keys.find(c) == string::npos) {
                keys += c;
                for (auto p : wait[c]) q.push(p);
            }
            cnt += c == '$';
            for (int d = 0; d < 4; d++) {
                int nx = x + "2101"[d] - '1', ny = y + "1210"[d] - '1';
                if (nx >= 0 && ny >= 0 && nx < n && ny < m && !chk[nx][ny]) push(nx, ny);
            }
        }
        cout << cnt << '\n';
    }
}
