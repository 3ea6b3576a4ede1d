// Lights as it is usually taught: a list of switches per room, one queue, and no restart.

#include <queue>
#include <string>
#include <utility>
#include <vector>

#include "harness.h"

namespace {

const int dx[] = {-1, 1, 0, 0};
const int dy[] = {0, 0, -1, 1};

} // namespace

void solve(Reader &in, std::string &out) {
    const int n = in.number();
    std::vector<std::vector<std::vector<std::pair<int, int>>>> switches(n + 2);
    for (auto &row : switches) {
        row.resize(n + 2);
    }
    for (int m = in.number(); m > 0; m--) {
        const int x = in.number();
        const int y = in.number();
        const int a = in.number();
        const int b = in.number();
        switches[x][y].emplace_back(a, b);
    }

    bool lit[102][102] = {};
    bool adjacent[102][102] = {};
    std::queue<std::pair<int, int>> queue;
    lit[1][1] = adjacent[1][1] = true;
    queue.emplace(1, 1);
    int count = 1;
    while (!queue.empty()) {
        const auto [x, y] = queue.front();
        queue.pop();
        for (const auto &[a, b] : switches[x][y]) {
            if (!lit[a][b]) {
                lit[a][b] = true;
                count++;
                if (adjacent[a][b]) {
                    queue.emplace(a, b);
                }
            }
        }
        for (int d = 0; d < 4; d++) {
            const int a = x + dx[d];
            const int b = y + dy[d];
            if (!adjacent[a][b]) {
                adjacent[a][b] = true;
                if (lit[a][b]) {
                    queue.emplace(a, b);
                }
            }
        }
    }
    out += std::to_string(count) + "\n";
}
