#include <cstdio>
#include <vector>
using namespace std;

struct Switch {
    int x, y, a, b;
};
bool lit[102][102], in[102][102];

int main() {
    int n, m, total = 1;
    scanf("%d %d", &n, &m);
    vector<Switch> all(m);
    for (Switch &s : all) scanf("%d %d %d %d", &s.x, &s.y, &s.a, &s.b);
    lit[1][1] = in[1][1] = true;
    while (true) {
        bool changed = false;
        for (Switch &s : all)
            if (in[s.x][s.y] && !lit[s.a][s.b]) {
                lit[s.a][s.b] = changed = true;
                total++;
            }
        for (int i = 1; i <= n; i++)
            for (int j = 1; j <= n; j++)
                if (lit[i][j] && (in[i - 1][j] || in[i + 1][j] || in[i][j - 1] || in[i][j + 1]))
                    in[i][j] = true;
        if (!changed) break;
    }
    printf("%d\n", total);
}
