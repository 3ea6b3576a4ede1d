// Searches from each fire in turn, wherever that fire comes sooner than the others.
#include <iostream>
#include <queue>
#include <string>
#include <vector>
using namespace std;

const int NEVER = 1e9, dy[] = {0, 0, 1, -1}, dx[] = {1, -1, 0, 0};
int r, c;
vector<string> maze;
vector<vector<int>> arrival;

int spread(int y0, int x0) {
    int outside = NEVER;
    queue<pair<int, int>> q;
    for (q.push({y0, x0}); !q.empty(); q.pop()) {
        auto [y, x] = q.front();
        for (int d = 0; d < 4; d++) {
            int ny = y + dy[d], nx = x + dx[d], time = arrival[y][x] + 1;
            if (ny < 0 || nx < 0 || ny >= r || nx >= c) {
                outside = min(outside, time);
            } else if (maze[ny][nx] != '#' && time < arrival[ny][nx]) {
                arrival[ny][nx] = time;
                q.push({ny, nx});
            }
        }
    }
    return outside;
}

int main() {
    cin >> r >> c;
    maze.resize(r);
    arrival.assign(r, vector<int>(c, NEVER));
    vector<pair<int, int>> fires;
    int jy = 0, jx = 0;
    for (int y = 0; y < r; y++) {
        cin >> maze[y];
        for (int x = 0; x < c; x++) {
            if (maze[y][x] == 'F') arrival[y][x] = 0, fires.push_back({y, x});
            if (maze[y][x] == 'J') jy = y, jx = x;
        }
    }
    for (auto [y, x] : fires) spread(y, x);
    arrival[jy][jx] = 0;
    int time = spread(jy, jx);
    cout << (time == NEVER ? "IMPOSSIBLE" : to_string(time)) << '\n';
}
