// At every key, looks at all doors of its letter for one beside a cell that it has reached.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;
using Cell = pair<int, int>;

const int dy[] = {0, 0, 1, -1}, dx[] = {1, -1, 0, 0};

int steal(vector<string> map, vector<bool> held) {
    int h = map.size(), w = map[0].size(), documents = 0;
    vector<vector<char>> seen(h, vector<char>(w));
    vector<Cell> doors[26];
    for (int y = 0; y < h; y++)
        for (int x = 0; x < w; x++)
            if (isupper(map[y][x])) doors[map[y][x] - 'A'].push_back({y, x});
    queue<Cell> q;
    auto enter = [&](int y, int x) {
        if (y < 0 || x < 0 || y >= h || x >= w || seen[y][x]) return;
        if (map[y][x] == '*' || (isupper(map[y][x]) && !held[map[y][x] - 'A'])) return;
        seen[y][x] = true;
        q.push({y, x});
    };
    for (enter(0, 0); !q.empty(); q.pop()) {
        auto [y, x] = q.front();
        documents += map[y][x] == '$';
        if (islower(map[y][x])) {
            held[map[y][x] - 'a'] = true;
            for (auto [row, column] : doors[map[y][x] - 'a'])
                for (int d = 0; d < 4; d++)
                    if (seen[row + dy[d]][column + dx[d]]) enter(row, column);
        }
        for (int d = 0; d < 4; d++) enter(y + dy[d], x + dx[d]);
    }
    return documents;
}

int main() {
    int t, h, w;
    for (cin >> t; t--;) {
        cin >> h >> w;
        vector<string> map(h + 2, string(w + 2, '.'));
        string line;
        for (int y = 1; y <= h; y++) cin >> line, map[y] = "." + line + ".";
        cin >> line;
        vector<bool> held(26);
        for (char key : line)
            if (key != '0') held[key - 'a'] = true;
        cout << steal(map, held) << '\n';
    }
}
