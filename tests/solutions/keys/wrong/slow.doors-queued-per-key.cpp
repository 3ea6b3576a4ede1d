// Never empties the list of waiting doors, so every key of a letter queues them all again.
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
    vector<Cell> waiting[26];
    queue<Cell> q;
    for (q.push({0, 0}); !q.empty(); q.pop())
        for (int d = 0; d < 4; d++) {
            int y = q.front().first + dy[d], x = q.front().second + dx[d];
            if (y < 0 || x < 0 || y >= h || x >= w || seen[y][x] || map[y][x] == '*') continue;
            seen[y][x] = true;
            char cell = map[y][x];
            if (isupper(cell) && !held[cell - 'A']) {
                waiting[cell - 'A'].push_back({y, x});
                continue;
            }
            if (islower(cell)) {
                held[cell - 'a'] = true;
                for (Cell door : waiting[cell - 'a']) q.push(door);
            }
            documents += cell == '$';
            q.push({y, x});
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
