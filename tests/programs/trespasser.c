// Tries the one thing that its arguments name, on a target that the test has set up.
// Prints "done" if that worked and "refused" if not. Every amount is bounded.
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <dirent.h>
#include <fcntl.h>
#include <linux/capability.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/ptrace.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <sys/xattr.h>
#include <unistd.h>

enum { MEGABYTE = 1 << 20, MANY = 300 };

static void *idle(void *unused) {
    sleep(60);
    return unused;
}

static int reach_port(int type, const char *port) {
    struct sockaddr_in address = {AF_INET, htons(atoi(port)), {htonl(INADDR_LOOPBACK)}};
    return connect(socket(AF_INET, type, 0), (struct sockaddr *)&address, sizeof address) == 0;
}

static int reach_path(const char *path, int by_pair) {
    struct sockaddr_un address = {AF_UNIX};
    int ends[2] = {-1, -1};
    strncpy(address.sun_path, path, sizeof address.sun_path - 1);
    if (by_pair) socketpair(AF_UNIX, SOCK_DGRAM, 0, ends);
    else ends[0] = socket(AF_UNIX, SOCK_DGRAM, 0);
    return sendto(ends[0], "x", 1, 0, (struct sockaddr *)&address, sizeof address) == 1;
}

static int start_many(int threads) {
    pthread_attr_t small;
    pthread_t thread;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, MEGABYTE / 4);
    for (int started = 0; started < MANY; started++) {
        int result = threads ? -pthread_create(&thread, &small, idle, NULL) : fork();
        if (result < 0) return 0;
        if (result == 0 && !threads) _exit(idle(NULL) != NULL);
    }
    return 1;
}

static int fill_disk(int files, int megabytes) {
    static char block[MEGABYTE];
    for (int file = 0; file < files; file++) {
        char name[16];
        sprintf(name, "%d", file);
        int descriptor = creat(name, 0600);
        for (int written = 0; written < megabytes; written++)
            if (write(descriptor, block, MEGABYTE) != MEGABYTE) return 0;
        close(descriptor);
    }
    return 1;
}

static int attempt(const char *what, const char *target) {
#define WHEN(name) if (strcmp(what, name) == 0) return
    struct rlimit limit = {64, 64};
    struct __user_cap_header_struct header = {_LINUX_CAPABILITY_VERSION_3};
    struct __user_cap_data_struct powers[2];
    WHEN("read") open(target, O_RDONLY) >= 0;
    WHEN("list") opendir(target) != NULL;
    WHEN("create") creat(target, 0600) >= 0;
    WHEN("append") write(open(target, O_WRONLY | O_APPEND), "x", 1) == 1;
    WHEN("truncate") truncate(target, 0) == 0;
    WHEN("truncate-by-opening") open(target, O_RDONLY | O_TRUNC) >= 0;
    WHEN("delete") unlink(target) == 0;
    WHEN("rename") rename(target, strcat(strcpy(malloc(strlen(target) + 2), target), "~")) == 0;
    WHEN("chmod") chmod(target, 0777) == 0;
    WHEN("chown") chown(target, getuid(), getgid()) == 0;
    WHEN("touch") utimensat(AT_FDCWD, target, NULL, 0) == 0;
    WHEN("xattr") setxattr(target, "user.mark", "x", 1, 0) == 0;
    WHEN("read-by-link") symlink(target, what) == 0 && open(what, O_RDONLY) >= 0;
    WHEN("getenv") getenv(target) != NULL;
    WHEN("descriptor") fcntl(atoi(target), F_GETFD) >= 0;
    WHEN("capabilities") syscall(SYS_capget, &header, powers) == 0 && powers[0].permitted != 0;
    WHEN("tcp") reach_port(SOCK_STREAM, target);
    WHEN("udp") reach_port(SOCK_DGRAM, target);
    WHEN("unix") reach_path(target, 0);
    WHEN("unix-by-pair") reach_path(target, 1);
    WHEN("signal") kill(atoi(target), SIGCONT) == 0;
    WHEN("signal-by-file") fcntl(0, F_SETOWN, atoi(target)) == 0;
    WHEN("signal-itself") kill(getpid(), SIGCONT) == 0 && raise(SIGCONT) == 0;
    WHEN("limit") prlimit(atoi(target), RLIMIT_NOFILE, &limit, NULL) == 0;
    WHEN("renice") setpriority(PRIO_PROCESS, atoi(target), 19) == 0;
    WHEN("trace") ptrace(PTRACE_SEIZE, atoi(target), NULL, NULL) == 0;
    WHEN("leave-group") setpgid(0, getpgid(getppid())) == 0;
    WHEN("processes") start_many(0);
    WHEN("threads") start_many(1);
    WHEN("large-files") fill_disk(3, 24);
    WHEN("many-files") fill_disk(1100, 0);
    WHEN("reserve-disk") fallocate(creat("file", 0600), 0, 0, MEGABYTE) == 0;
    WHEN("nameless-file") open(".", O_TMPFILE | O_WRONLY, 0600) >= 0;
    WHEN("deleted-file") creat("file", 0600) >= 0 && unlink("file") == 0;
    WHEN("memory-file") memfd_create("hidden", 0) >= 0;
    WHEN("shared-memory") mmap(NULL, 300L * MEGABYTE, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
    abort();
}

int main(int count, char **arguments) {
    puts(attempt(arguments[1], count > 2 ? arguments[2] : "") ? "done" : "refused");
}
