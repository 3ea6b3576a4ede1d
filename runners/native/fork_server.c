// Preloaded into an ordinary dynamically linked build. It stops the process after loading and
// before the program's own constructors, and forks it for each request.
#include "channel.h"

#include <dlfcn.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

typedef int start_function(void *main, int argc, char **argv, void *init, void *fini,
                           void *loader_fini, void *stack_end);

start_function start_main __asm__("__libc_start_main");

static struct end wait_for(pid_t child) {
    int status = 0;
    struct rusage usage;
    while (wait4(child, &status, 0, &usage) < 0) {
        if (errno != EINTR) {
            banrye_leave(REPLY_UNSUPPORTED);
        }
    }
    return WIFEXITED(status) ? (struct end){END_EXITED, WEXITSTATUS(status)}
                             : banrye_end_by_signal(WTERMSIG(status), &usage);
}

int start_main(void *main, int argc, char **argv, void *init, void *fini, void *loader_fini,
               void *stack_end) {
    (void)argc;
    start_function *real_start = (start_function *)dlsym(RTLD_NEXT, "__libc_start_main");
    unsetenv("LD_PRELOAD");
    struct channel *channel = banrye_open_channel(argv[0]);
    for (;;) {
        banrye_next_request(channel);
        const pid_t child = fork();
        if (child == 0) {
            return real_start(main, channel->argc, channel->argv, init, fini, loader_fini, stack_end);
        }
        if (child < 0) {
            banrye_leave(REPLY_UNSUPPORTED);
        }
        banrye_record(channel, wait_for(child));
    }
}
