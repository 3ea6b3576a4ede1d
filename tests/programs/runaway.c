// Misbehaves in the way that its input names.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { MEGABYTE = 1 << 20 };
static char *volatile kept;

static void take(int megabytes) {
    while (megabytes--) memset(kept = malloc(MEGABYTE), 1, MEGABYTE);
}

static int descend(volatile char *above) {
    volatile char frame[256] = {*above};
    return descend(frame) + frame[1];
}

int main(void) {
    char what[32] = "";
    scanf("%31s", what);
#define WHEN(name) if (strcmp(what, name) == 0)
    WHEN("loop") for (;;);
    WHEN("sleep") sleep(600);
    WHEN("doze") for (;;) usleep(20000);
    WHEN("print") for (;;) puts("on and on");
    WHEN("allocate") take(1024);
    WHEN("take-40") take(40);
    WHEN("recurse") return descend(what);
    WHEN("crash") *kept = 1;
    WHEN("fail") return 3;
    WHEN("loop-in-child") fork() ? sleep(600) : ({ for (;;); 0; });
    WHEN("allocate-in-children") fork(), fork(), fork(), take(20), sleep(600);
    WHEN("complain") for (int line = 0; line < 50000; line++) fprintf(stderr, "line %d\n", line);
    WHEN("leave-file") puts(open("mark", O_WRONLY | O_CREAT | O_EXCL, 0600) >= 0 ? "new" : "old");
    WHEN("fill-page-tables") {
        const long bytes = 1L << 37;
        volatile char *zeroes = mmap(NULL, bytes, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        for (long at = 0; at < bytes; at += 2 * MEGABYTE) zeroes[at];
        sleep(600);
    }
    WHEN("daemon") {
        int id = fork();
        if (id == 0) setsid(), sleep(600);
        printf("%d\n", id);
        usleep(20000);
    }
    return 0;
}
