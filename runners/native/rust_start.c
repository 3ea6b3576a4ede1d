// Answers the system calls with which Rust's runtime starts, which would cost more than a small
// input does. Only Rust programs are linked with these wrappers.
#include "channel.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>

int real_sigaction(int number, const struct sigaction *action, struct sigaction *old) __asm__("__sigaction");
int wrap_sigaction(int number, const struct sigaction *action, struct sigaction *old) __asm__("__wrap_sigaction");
sighandler_t wrap_signal(int number, sighandler_t handler) __asm__("__wrap_signal");
int wrap_poll(const struct pollfd *files, nfds_t count, int timeout) __asm__("__wrap_poll");
int wrap_getattr(void) __asm__("__wrap_pthread_getattr_np");

// It asks where the stack ends, only to word an overflow. The C library would read /proc for that.
int wrap_getattr(void) { return ENOSYS; }

// It asks whether a bad access has a handler already, as it has in the stub.
int wrap_sigaction(int number, const struct sigaction *action, struct sigaction *old) {
    if (action != NULL || old == NULL || (number != SIGSEGV && number != SIGBUS)) {
        return real_sigaction(number, action, old);
    }
    *old = (struct sigaction){.sa_handler = SIG_IGN};
    return 0;
}

// It ignores a broken pipe, and has none.
sighandler_t wrap_signal(int number, sighandler_t handler) {
    if (number != SIGPIPE || handler != SIG_IGN) {
        banrye_leave(REPLY_UNSUPPORTED);
    }
    return SIG_DFL;
}

// It checks that the three standard descriptors are open.
int wrap_poll(const struct pollfd *files, nfds_t count, int timeout) {
    if (count != 3 || timeout != 0 || files[0].events != 0) {
        banrye_leave(REPLY_UNSUPPORTED);
    }
    return 0;
}
