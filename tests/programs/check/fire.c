#include <stdio.h>
#include <string.h>

static char text[4096], grid[16][17];
static int height, width, queue[512][4], end;

static void push(int who, int row, int column, int minute) {
    grid[row][column] = who;
    memcpy(queue[end++], (int[]){who, row, column, minute}, sizeof queue[0]);
}

static int escape(void) {
    for (const char *who = "FJ"; *who; who++)
        for (int row = 0; row < height; row++)
            for (int column = 0; column < width; column++)
                if (grid[row][column] == *who) push(*who, row, column, 0);
    for (int next = 0; next < end; next++) {
        int *at = queue[next];
        for (int side = 0; side < 4; side++) {
            int row = at[1] + (side == 0) - (side == 1), column = at[2] + (side == 2) - (side == 3);
            if (row < 0 || row >= height || column < 0 || column >= width) {
                if (at[0] == 'J') return at[3] + 1;
            } else if (grid[row][column] == '.') {
                push(at[0], row, column, at[3] + 1);
            }
        }
    }
    return 0;
}

int main(void) {
    int read, length;
    fread(text, 1, sizeof text - 1, stdin);
    sscanf(text, "%d %d%n", &height, &width, &read);
    for (int row = 0; row < height; row++, read += length) sscanf(text + read, "%s%n", grid[row], &length);
    int answer = escape();
    // A test's own lines go here.
    answer ? printf("%d\n", answer) : puts("IMPOSSIBLE");
}
