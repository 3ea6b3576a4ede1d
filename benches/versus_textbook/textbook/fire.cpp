// The fastest of the usual solutions: one queue with the fires put in first, marking in the grid.
#include <queue>

#include "harness.h"

struct Cell {
    int row, column, minute;
};

static char grid[1000][1001];

void solve(Reader &in, std::string &out) {
    const int rows = in.number();
    const int columns = in.number();
    const int down[] = {-1, 1, 0, 0};
    const int right[] = {0, 0, -1, 1};
    std::queue<Cell> queue;
    Cell start{};
    for (int row = 0; row < rows; ++row) {
        const std::string_view line = in.word(columns);
        for (int column = 0; column < columns; ++column) {
            grid[row][column] = line[column];
            if (line[column] == 'F') {
                queue.push({row, column, 0});
            } else if (line[column] == 'J') {
                start = {row, column, 0};
            }
        }
    }
    queue.push(start);
    while (!queue.empty()) {
        const Cell cell = queue.front();
        queue.pop();
        const char owner = grid[cell.row][cell.column];
        for (int way = 0; way < 4; ++way) {
            const int row = cell.row + down[way];
            const int column = cell.column + right[way];
            if (row < 0 || row >= rows || column < 0 || column >= columns) {
                if (owner == 'J') {
                    out = std::to_string(cell.minute + 1) + "\n";
                    return;
                }
            } else if (grid[row][column] == '.') {
                grid[row][column] = owner;
                queue.push({row, column, cell.minute + 1});
            }
        }
    }
    out = "IMPOSSIBLE\n";
}
