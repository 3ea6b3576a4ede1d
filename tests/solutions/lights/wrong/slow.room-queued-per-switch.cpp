// Queues a room once for each switch that lights it, and walks its switches each time.
#include <cstdio>
#include <queue>
#include <vector>
using namespace std;

const int ROW = 102, STEPS[] = {1, -1, ROW, -ROW};
vector<int> switches[ROW * ROW];
bool lit[ROW * ROW], beside[ROW * ROW], entered[ROW * ROW];

int main() {
    int n, m, total = 1;
    scanf("%d %d", &n, &m);
    for (int x, y, a, b; m-- && scanf("%d %d %d %d", &x, &y, &a, &b);) switches[x * ROW + y].push_back(a * ROW + b);
    queue<int> q;
    lit[ROW + 1] = true;
    for (q.push(ROW + 1); !q.empty(); q.pop()) {
        int room = q.front();
        entered[room] = true;
        for (int step : STEPS) {
            if (lit[room + step] && !beside[room + step]) q.push(room + step);
            beside[room + step] = true;
        }
        for (int other : switches[room]) {
            total += !lit[other];
            lit[other] = true;
            if (beside[other] && !entered[other]) q.push(other);
        }
    }
    printf("%d\n", total);
}
