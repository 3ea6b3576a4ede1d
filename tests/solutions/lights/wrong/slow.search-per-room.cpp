// Searches again from the first room until a search lights nothing.
#include <iostream>
#include <map>
#include <queue>
#include <set>
#include <vector>
using namespace std;
using Room = pair<int, int>;

int main() {
    int n, m;
    cin >> n >> m;
    map<Room, vector<Room>> switches;
    for (int x, y, a, b; m-- && cin >> x >> y >> a >> b;) switches[{x, y}].push_back({a, b});
    set<Room> lit = {{1, 1}};
    for (size_t before = 0; before != lit.size();) {
        before = lit.size();
        set<Room> visited = {{1, 1}};
        queue<Room> q;
        for (q.push({1, 1}); !q.empty(); q.pop()) {
            auto [x, y] = q.front();
            for (Room room : switches[{x, y}]) lit.insert(room);
            for (Room room : {Room{x + 1, y}, Room{x - 1, y}, Room{x, y + 1}, Room{x, y - 1}})
                if (lit.count(room) && visited.insert(room).second) q.push(room);
        }
    }
    cout << lit.size();
}
