// Waits for ten minutes, and so does a child that tries to leave the process group.
#include <unistd.h>

int main(void) {
    if (fork() == 0) setsid();
    sleep(600);
}
