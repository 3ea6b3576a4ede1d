#include <deque>
#include <iostream>
#include <string>
#include <vector>
using namespace std;

struct Step {
    int y, x, time;
};

int escape(vector<string> &map, int h, int w) {
    const int dy[] = {0, 0, 1, -1}, dx[] = {1, -1, 0, 0};
    deque<Step> q;
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++) {
            if (map[y][x] == '*') q.push_front({y, x, 0});
            if (map[y][x] == '@') q.push_back({y, x, 0});
        }
    for (; !q.empty(); q.pop_front()) {
        Step now = q.front();
        char who = map[now.y][now.x];
        for (int d = 0; d < 4; d++) {
            int y = now.y + dy[d], x = now.x + dx[d];
            if (y < 0 || x < 0 || y >= h || x >= w) {
                if (who == '@') return now.time + 1;
            } else if (map[y][x] == '.') {
                map[y][x] = who;
                q.push_back({y, x, now.time + 1});
            }
        }
    }
    return -1;
}

int main() {
    ios::sync_with_stdio(false);
    int t;
    cin >> t;
    while (t--) {
        int w, h;
        cin >> w >> h;
        vector<string> map(h);
        for (string &row : map) cin >> row;
        int time = escape(map, h, w);
        cout << (time < 0 ? "IMPOSSIBLE" : to_string(time)) << '\n';
    }
}
