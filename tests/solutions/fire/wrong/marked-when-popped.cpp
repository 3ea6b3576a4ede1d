#include <cstdio>
#include <queue>
using namespace std;

struct Node {
    int r, c, time;
};
char maze[1001][1001];
bool visited[1001][1001];
int dr[4] = {0, 0, 1, -1}, dc[4] = {1, -1, 0, 0};

int main() {
    int R, C;
    scanf("%d %d", &R, &C);
    queue<Node> fire, man;
    for (int r = 0; r < R; r++) {
        scanf("%s", maze[r]);
        for (int c = 0; c < C; c++) {
            if (maze[r][c] == 'F') fire.push({r, c, 0});
            if (maze[r][c] == 'J') man.push({r, c, 0});
        }
    }
    while (!man.empty()) {
        for (int n = fire.size(); n > 0; n--) {
            Node f = fire.front();
            fire.pop();
            for (int d = 0; d < 4; d++) {
                int r = f.r + dr[d], c = f.c + dc[d];
                if (r < 0 || c < 0 || r >= R || c >= C) continue;
                if (maze[r][c] == '#' || maze[r][c] == 'F') continue;
                maze[r][c] = 'F';
                fire.push({r, c, 0});
            }
        }
        for (int n = man.size(); n > 0; n--) {
            Node p = man.front();
            man.pop();
            visited[p.r][p.c] = true;
            for (int d = 0; d < 4; d++) {
                int r = p.r + dr[d], c = p.c + dc[d];
                if (r < 0 || c < 0 || r >= R || c >= C) {
                    printf("%d\n", p.time + 1);
                    return 0;
                }
                if (maze[r][c] == '.' && !visited[r][c]) man.push({r, c, p.time + 1});
            }
        }
    }
    puts("IMPOSSIBLE");
}
