// Answers the system calls with which Rust's runtime starts, which would cost more than a small
// input does, and runs its one thread without starting one. Only Rust programs are linked with this.
#include "snapshot.h"

#include <errno.h>
#include <link.h>
#include <poll.h>
#include <pthread.h>
#include <signal.h>
#include <string.h>
#include <ucontext.h>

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

int wrap_create(pthread_t *id, const pthread_attr_t *attributes, void *(*start)(void *), void *argument)
    __asm__("__wrap_pthread_create");
int wrap_join(void) __asm__("__wrap_pthread_join");
int wrap_detach(void) __asm__("__wrap_pthread_detach");
void run_thread_destructors(void) __asm__("__call_tls_dtors");

enum { MAX_LOCAL_BYTES = 4096 };

// Like all globals, this is back at zero for each run.
static struct {
    // Thread-local storage, and how it was before the program's `main`.
    struct span locals;
    unsigned char new_locals[MAX_LOCAL_BYTES];
    void *(*start)(void *);
    void *argument;
} thread;

static int find_locals(struct dl_phdr_info *program, size_t size, void *unused) {
    (void)size, (void)unused;
    for (size_t index = 0; index < program->dlpi_phnum; index++) {
        const size_t bytes = program->dlpi_phdr[index].p_memsz;
        if (program->dlpi_phdr[index].p_type == PT_TLS && program->dlpi_tls_data != NULL && bytes <= MAX_LOCAL_BYTES) {
            thread.locals = (struct span){program->dlpi_tls_data, bytes};
            memcpy(thread.new_locals, thread.locals.start, bytes);
        }
    }
    return 1;
}

__attribute__((constructor)) static void save_new_locals(void) { dl_iterate_phdr(find_locals, NULL); }

static void run_thread(void) {
    unsigned char main_locals[MAX_LOCAL_BYTES];
    memcpy(main_locals, thread.locals.start, thread.locals.bytes);
    memcpy(thread.locals.start, thread.new_locals, thread.locals.bytes);
    thread.start(thread.argument);
    run_thread_destructors();
    memcpy(thread.locals.start, main_locals, thread.locals.bytes);
}

// A thread that is started for its stack runs to its end at once, with new thread-local storage. Its
// stack is the low end of the program's, so it overflows where a real one would.
int wrap_create(pthread_t *id, const pthread_attr_t *attributes, void *(*start)(void *), void *argument) {
    size_t bytes = 0;
    if (thread.start != NULL || thread.locals.start == NULL || pthread_attr_getstacksize(attributes, &bytes) != 0) {
        banrye_leave(REPLY_UNSUPPORTED);
    }
    thread.start = start;
    thread.argument = argument;
    *id = pthread_self();
    const struct span stack = banrye_program_stack();
    if (bytes > stack.bytes / 2) {
        run_thread();
        return 0;
    }
    ucontext_t caller;
    ucontext_t own;
    getcontext(&own);
    own.uc_stack = (stack_t){.ss_sp = stack.start, .ss_size = bytes};
    own.uc_link = &caller;
    makecontext(&own, run_thread, 0);
    return swapcontext(&caller, &own);
}

int wrap_join(void) { return 0; }

int wrap_detach(void) { return 0; }
