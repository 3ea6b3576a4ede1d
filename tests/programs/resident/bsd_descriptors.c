// Makes /dev/fd behave as on macOS and the BSDs, where opening it duplicates the descriptor, and
// takes /proc/self/fd away. It is preloaded into a runner.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

int open64(const char *path, int flags, ...) {
    va_list rest;
    va_start(rest, flags);
    int mode = va_arg(rest, int), descriptor;
    va_end(rest);
    if (sscanf(path, "/dev/fd/%d", &descriptor) == 1) return dup(descriptor);
    if (strncmp(path, "/proc/self/fd/", 14) == 0) {
        errno = ENOENT;
        return -1;
    }
    return syscall(SYS_openat, AT_FDCWD, path, flags, mode);
}

int open(const char *path, int flags, ...) __attribute__((alias("open64")));
