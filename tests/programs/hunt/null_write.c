#include <stdio.h>

int *volatile nowhere;

int main(void) {
    int rows, columns;
    scanf("%d %d", &rows, &columns);
    *nowhere = rows;
    puts("1");
}
