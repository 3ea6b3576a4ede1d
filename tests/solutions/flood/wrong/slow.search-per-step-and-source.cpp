// Before each step, searches from every water source to see when it reaches that cell.
#include <iostream>
#include <map>
#include <queue>
#include <string>
#include <vector>
using namespace std;
using Cell = pair<int, int>;

int r, c;
vector<string> forest;
vector<Cell> sources;

// `may_enter` takes a cell and the minute.
template <class Test> map<Cell, int> search(Cell start, Test may_enter) {
    map<Cell, int> minute = {{start, 0}};
    queue<Cell> q;
    for (q.push(start); !q.empty(); q.pop()) {
        auto [y, x] = q.front();
        int time = minute[{y, x}] + 1;
        for (Cell next : {Cell{y + 1, x}, Cell{y - 1, x}, Cell{y, x + 1}, Cell{y, x - 1}}) {
            if (next.first < 0 || next.second < 0 || next.first >= r || next.second >= c) continue;
            if (forest[next.first][next.second] == 'X' || minute.count(next) || !may_enter(next, time)) continue;
            minute[next] = time;
            q.push(next);
        }
    }
    return minute;
}

int main() {
    cin >> r >> c;
    forest.resize(r);
    Cell start, den;
    for (int y = 0; y < r; y++) {
        cin >> forest[y];
        for (int x = 0; x < c; x++) {
            if (forest[y][x] == '*') sources.push_back({y, x});
            if (forest[y][x] == 'S') start = {y, x};
            if (forest[y][x] == 'D') den = {y, x};
        }
    }
    auto is_dry = [&](Cell cell, int time) {
        for (Cell source : sources) {
            auto water = search(source, [&](Cell next, int) { return next != den; });
            if (water.count(cell) && water[cell] <= time) return false;
        }
        return true;
    };
    auto minute = search(start, is_dry);
    cout << (minute.count(den) ? to_string(minute[den]) : "KAKTUS") << '\n';
}
