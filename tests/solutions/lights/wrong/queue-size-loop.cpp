#include <iostream>
#include <queue>
using namespace std;

int n, m;
queue<int> sw[10000];
bool on[10000], reach[10000];

int main() {
    cin >> n >> m;
    for (int i = 0; i < m; i++) {
        int x, y, a, b;
        cin >> x >> y >> a >> b;
        sw[(x - 1) * n + y - 1].push((a - 1) * n + b - 1);
    }
    queue<int> q;
    q.push(0);
    on[0] = reach[0] = true;
    int cnt = 1;
    while (!q.empty()) {
        int cur = q.front();
        q.pop();
        for (int i = 0; i < sw[cur].size(); i++) {
            int to = sw[cur].front();
            sw[cur].pop();
            if (on[to]) continue;
            on[to] = true;
            cnt++;
            if (reach[to]) q.push(to);
        }
        for (int to : {cur - n, cur + n, cur - 1, cur + 1}) {
            if (to < 0 || to >= n * n || reach[to]) continue;
            if (to / n != cur / n && to % n != cur % n) continue;
            reach[to] = true;
            if (on[to]) q.push(to);
        }
    }
    cout << cnt << '\n';
}
