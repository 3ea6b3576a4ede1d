// Works until its process has used 20 ms.
#include <stdio.h>
#include <time.h>

int main(void) {
    const char *result = "no time left";
    struct timespec now;
    while (clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now) == 0 && now.tv_nsec < 20000000) result = "worked";
    puts(result);
}
