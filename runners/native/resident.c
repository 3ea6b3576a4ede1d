// Runs a statically linked C or C++ program over and over in one process.
//
// It takes over just before the first constructor, so every run goes through the program's own
// static initializers, `main`, exit handlers and the C library's flush. The linker's --wrap turns
// the final `_exit` into a jump back here.
#include "snapshot.h"

#include <signal.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <ucontext.h>
#include <unistd.h>

typedef void initializer(int argc, char **argv, char **environment);

extern initializer *const first_constructor[] __asm__("__init_array_start");
extern initializer *const last_constructor[] __asm__("__init_array_end");
int program_main(int argc, char **argv, char **environment) __asm__("main");
void *cpp_classic_locale(void) __asm__("_ZNSt6locale7classicEv") __attribute__((weak));

void *real_memset(void *target, int byte, size_t length) __asm__("__real_memset");
void *real_mmap(void *at, size_t bytes, int access, int flags, int file, off_t offset) __asm__("__real_mmap");
int real_munmap(void *at, size_t bytes) __asm__("__real_munmap");
void *wrap_memset(void *target, int byte, size_t length) __asm__("__wrap_memset");
void *wrap_mmap(void *at, size_t bytes, int access, int flags, int file, off_t offset) __asm__("__wrap_mmap");
int wrap_munmap(void *at, size_t bytes) __asm__("__wrap_munmap");
_Noreturn void wrap_exit(int status) __asm__("__wrap__exit");
_Noreturn void wrap_c99_exit(int status) __asm__("__wrap__Exit");
_Noreturn void wrap_pthread_create(void) __asm__("__wrap_pthread_create");
_Noreturn void wrap_fork(void) __asm__("__wrap_fork");

enum { KEPT_STANDARD_FD = 210, MAX_MAPPINGS = 64 };
enum { MAX_STACK_BYTES = 1 << 30, GUARD_BYTES = 64 << 20, SIGNAL_STACK_BYTES = 1 << 16 };
enum { LITTERED_STACK_BYTES = 4096, LITTER = 0x5b };
// A large fill is lazy but for its start, where small inputs work, and its ragged end.
enum { LAZY_FILL_BYTES = 512 << 10, EAGER_FILL_BYTES = 64 << 10, LARGEST_PAGE = 64 << 10 };

struct server {
    struct channel *channel;
    struct snapshot *snapshot;
    struct span stack;
    ucontext_t serving;
    ucontext_t running;
    bool is_running;
    struct end end;
    struct span mappings[MAX_MAPPINGS];
    size_t mapping_count;
};

// The stub's one global. It is restored with the program's, always to the same value.
static struct server *server;

static _Noreturn void finish(enum end_kind kind, int code) {
    if (server != NULL && server->is_running) {
        server->is_running = false;
        server->end = (struct end){kind, code};
        setcontext(&server->serving);
    }
    banrye_leave(REPLY_UNSUPPORTED);
}

void wrap_exit(int status) { finish(END_EXITED, status & 0xff); }

void wrap_c99_exit(int status) { wrap_exit(status); }

void wrap_pthread_create(void) { banrye_leave(REPLY_UNSUPPORTED); }

void wrap_fork(void) { banrye_leave(REPLY_UNSUPPORTED); }

void *wrap_mmap(void *at, size_t bytes, int access, int flags, int file, off_t offset) {
    void *start = real_mmap(at, bytes, access, flags, file, offset);
    if (start != MAP_FAILED && server != NULL && server->is_running) {
        if (server->mapping_count == MAX_MAPPINGS || (flags & MAP_FIXED)) {
            banrye_leave(REPLY_UNSUPPORTED);
        }
        server->mappings[server->mapping_count++] = (struct span){start, bytes};
    }
    return start;
}

// The program's mappings all go at the end of its run, when nothing can have taken their place.
int wrap_munmap(void *at, size_t bytes) {
    return server != NULL && server->is_running ? 0 : real_munmap(at, bytes);
}

static __attribute__((noinline)) void fill_large(unsigned char *start, int byte, size_t length) {
    unsigned char *end = start + length;
    unsigned char *lazy_start = start + EAGER_FILL_BYTES;
    lazy_start += -(uintptr_t)lazy_start % LARGEST_PAGE;
    unsigned char *lazy_end = end - (uintptr_t)end % (size_t)getpagesize();
    server->is_running = false;
    const struct span pages = {lazy_start, (size_t)(lazy_end - lazy_start)};
    const bool filled = banrye_fill_lazily(server->snapshot, pages, (unsigned char)byte);
    server->is_running = true;
    real_memset(start, byte, filled ? (size_t)(lazy_start - start) : length);
    real_memset(lazy_end, byte, (size_t)(end - lazy_end));
}

void *wrap_memset(void *target, int byte, size_t length) {
    if (length < LAZY_FILL_BYTES || length > PTRDIFF_MAX || server == NULL || !server->is_running) {
        return real_memset(target, byte, length);
    }
    fill_large(target, byte, length);
    return target;
}

static void on_signal(int number) {
    if (number != SIGXFSZ) {
        struct rusage usage;
        getrusage(RUSAGE_SELF, &usage);
        const struct end end = banrye_end_by_signal(number, &usage);
        finish(end.kind, end.code);
    }
    if (banrye_output_is_over_limit(server->channel)) {
        finish(END_TOO_MUCH_OUTPUT, 0);
    }
}

static void catch_signals(void) {
    const stack_t stack = {.ss_sp = banrye_reserve(SIGNAL_STACK_BYTES), .ss_size = SIGNAL_STACK_BYTES};
    sigaltstack(&stack, NULL);
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK};
    const int numbers[] = {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGABRT, SIGTRAP, SIGXFSZ};
    for (size_t index = 0; index < sizeof numbers / sizeof *numbers; index++) {
        sigaction(numbers[index], &action, NULL);
    }
}

static struct span make_stack(void) {
    struct rlimit limit;
    getrlimit(RLIMIT_STACK, &limit);
    size_t bytes = limit.rlim_cur < MAX_STACK_BYTES ? limit.rlim_cur : MAX_STACK_BYTES;
    bytes -= bytes % LARGEST_PAGE;
    unsigned char *guard = banrye_reserve(GUARD_BYTES + bytes + LARGEST_PAGE);
    mprotect(guard, GUARD_BYTES, PROT_NONE);
    // The loader leaves litter on a new stack. Zeros there would hide an uninitialised variable.
    real_memset(guard + GUARD_BYTES + bytes - LITTERED_STACK_BYTES, LITTER, LITTERED_STACK_BYTES);
    return (struct span){guard + GUARD_BYTES, bytes};
}

static void run_program(void) {
    struct channel *channel = server->channel;
    server->is_running = true;
    for (initializer *const *constructor = first_constructor; constructor < last_constructor; constructor++) {
        (*constructor)(channel->argc, channel->argv, environ);
    }
    exit(program_main(channel->argc, channel->argv, environ));
}

static void release_resources(struct server *self) {
    while (self->mapping_count > 0) {
        const struct span mapping = self->mappings[--self->mapping_count];
        real_munmap(mapping.start, mapping.bytes);
    }
    if (syscall(SYS_close_range, STDERR_FILENO + 1, REQUESTS_FD - 1, 0) != 0) {
        banrye_leave(REPLY_UNSUPPORTED);
    }
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++) {
        dup2(KEPT_STANDARD_FD + descriptor, descriptor);
    }
}

static void serve(int argc, char **argv, char **environment) {
    (void)argc;
    (void)environment;
    struct server *self = banrye_reserve(sizeof *self);
    server = self;
    self->channel = banrye_open_channel(argv[0]);
    self->stack = make_stack();
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++) {
        dup2(descriptor, KEPT_STANDARD_FD + descriptor);
    }
    catch_signals();
    if (cpp_classic_locale != NULL) {
        cpp_classic_locale(); // Most of the cost of setting up iostreams, paid once.
    }
    getcontext(&self->running);
    banrye_take_snapshot(&self->snapshot, self->stack);

    for (;;) {
        banrye_next_request(self->channel);
        self->running.uc_stack = (stack_t){.ss_sp = self->stack.start, .ss_size = self->stack.bytes};
        makecontext(&self->running, run_program, 0);
        swapcontext(&self->serving, &self->running);
        release_resources(self);
        const bool restored = self->end.kind != END_OUT_OF_MEMORY && banrye_restore(self->snapshot);
        banrye_record(self->channel, self->end);
        if (!restored) {
            banrye_leave(REPLY_RETIRE);
        }
    }
}

__attribute__((used, section(".preinit_array"))) static initializer *const take_over = serve;
