// Works until its clock shows 20 ms.
#include <stdio.h>
#include <time.h>

int main(void) {
    const char *result = "no time left";
    while (clock() < CLOCKS_PER_SEC / 50) result = "worked";
    puts(result);
}
