#include <iostream>
#include <map>
#include <queue>
#include <set>
#include <vector>
using namespace std;
using Room = pair<int, int>;

map<Room, vector<Room>> switches;
set<Room> lit = {{1, 1}};

bool lightOneMore() {
    set<Room> visited = {{1, 1}};
    queue<Room> q;
    q.push({1, 1});
    while (!q.empty()) {
        auto [x, y] = q.front();
        q.pop();
        for (Room room : switches[{x, y}])
            if (lit.insert(room).second) return true;
        for (Room room : {Room{x + 1, y}, Room{x - 1, y}, Room{x, y + 1}, Room{x, y - 1}})
            if (lit.count(room) && visited.insert(room).second) q.push(room);
    }
    return false;
}

int main() {
    int n, m;
    cin >> n >> m;
    while (m--) {
        int x, y, a, b;
        cin >> x >> y >> a >> b;
        switches[{x, y}].push_back({a, b});
    }
    while (lightOneMore()) {}
    cout << lit.size();
}
