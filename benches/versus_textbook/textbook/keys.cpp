// Keys as it is usually taught: a ring of floor, one queue, and a list of waiting doors per letter.

#include <cstring>
#include <queue>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "harness.h"

namespace {

const int dr[] = {-1, 1, 0, 0};
const int dc[] = {0, 0, -1, 1};

char grid[102][102];
bool seen[102][102];

int documents(int h, int w, bool *held) {
    std::vector<std::pair<int, int>> waiting[26];
    std::queue<std::pair<int, int>> queue;
    std::memset(seen, 0, sizeof seen);
    seen[0][0] = true;
    queue.emplace(0, 0);
    int count = 0;
    while (!queue.empty()) {
        const auto [row, column] = queue.front();
        queue.pop();
        for (int d = 0; d < 4; d++) {
            const int r = row + dr[d];
            const int c = column + dc[d];
            if (r < 0 || c < 0 || r > h + 1 || c > w + 1 || seen[r][c] || grid[r][c] == '*') {
                continue;
            }
            seen[r][c] = true;
            const char cell = grid[r][c];
            if (cell >= 'A' && cell <= 'Z' && !held[cell - 'A']) {
                waiting[cell - 'A'].emplace_back(r, c);
                continue;
            }
            if (cell == '$') {
                count++;
            } else if (cell >= 'a' && cell <= 'z' && !held[cell - 'a']) {
                held[cell - 'a'] = true;
                for (const auto &door : waiting[cell - 'a']) {
                    queue.push(door);
                }
            }
            queue.emplace(r, c);
        }
    }
    return count;
}

} // namespace

void solve(Reader &in, std::string &out) {
    for (int cases = in.number(); cases > 0; cases--) {
        const int h = in.number();
        const int w = in.number();
        std::memset(grid, '.', sizeof grid);
        for (int r = 1; r <= h; r++) {
            const std::string_view row = in.word(w);
            std::memcpy(&grid[r][1], row.data(), row.size());
        }
        bool held[26] = {};
        for (const char key : in.word()) {
            if (key != '0') {
                held[key - 'a'] = true;
            }
        }
        out += std::to_string(documents(h, w, held)) + "\n";
    }
}
