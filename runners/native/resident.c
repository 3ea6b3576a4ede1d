// Runs a statically linked C, C++ or Rust program over and over in one process.
//
// It takes over just before the first constructor, so every run goes through the program's own
// static initializers, `main`, exit handlers and the C library's flush. The linker's --wrap turns
// the final `_exit` into a jump back here.
//
// Usage: resident [in-memory]. With the argument, reading descriptor 0 and writing descriptor 1
// stay in the process, which is right for a program that does nothing else with descriptors.
#include "snapshot.h"

#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <time.h>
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
clock_t real_clock(void) __asm__("__real_clock");
clock_t wrap_clock(void) __asm__("__wrap_clock");
void *wrap_memset(void *target, int byte, size_t length) __asm__("__wrap_memset");
void *wrap_mmap(void *at, size_t bytes, int access, int flags, int file, off_t offset) __asm__("__wrap_mmap");
int wrap_munmap(void *at, size_t bytes) __asm__("__wrap_munmap");
ssize_t wrap_read(int file, void *target, size_t most) __asm__("__wrap_read");
ssize_t wrap_write(int file, const void *bytes, size_t length) __asm__("__wrap_write");
ssize_t wrap_writev(int file, const struct iovec *parts, int count) __asm__("__wrap_writev");
__typeof__(wrap_read) wrap_stdio_read __asm__("__wrap___read") __attribute__((alias("__wrap_read")));
__typeof__(wrap_write) wrap_stdio_write __asm__("__wrap___write") __attribute__((alias("__wrap_write")));
_Noreturn void wrap_exit(int status) __asm__("__wrap__exit");
_Noreturn void wrap_c99_exit(int status) __asm__("__wrap__Exit");
// rust_start.c replaces this one.
_Noreturn void wrap_pthread_create(void) __asm__("__wrap_pthread_create") __attribute__((weak));
_Noreturn void wrap_fork(void) __asm__("__wrap_fork");

enum { KEPT_STANDARD_FD = 210, MAX_MAPPINGS = 64 };
enum { MAX_STACK_BYTES = 1 << 30, GUARD_BYTES = 64 << 20, SIGNAL_STACK_BYTES = 1 << 16 };
enum { GARBAGE_STACK_BYTES = 4096, GARBAGE = 0x5b };
// A large fill is lazy but for its start, where small inputs work, and its ragged end.
enum { LAZY_FILL_BYTES = 512 << 10, EAGER_FILL_BYTES = 64 << 10, LARGEST_PAGE = 64 << 10 };

struct server {
    struct channel *channel;
    struct snapshot *snapshot;
    struct span stack;
    jmp_buf serving;
    jmp_buf running;
    bool is_running;
    // Once the program has called `clock`, each run notes its start, which costs a system call.
    bool uses_clock;
    clock_t run_start;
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
        _longjmp(server->serving, 1);
    }
    banrye_leave(REPLY_UNSUPPORTED);
}

void wrap_exit(int status) { finish(END_EXITED, status & 0xff); }

void wrap_c99_exit(int status) { wrap_exit(status); }

void wrap_pthread_create(void) { banrye_leave(REPLY_UNSUPPORTED); }

void wrap_fork(void) { banrye_leave(REPLY_UNSUPPORTED); }

struct span banrye_program_stack(void) { return server->stack; }

clock_t wrap_clock(void) {
    if (!server->uses_clock) {
        server->uses_clock = true;
        server->run_start = real_clock();
    }
    return real_clock() - server->run_start;
}

static bool is_in_memory(void) { return server != NULL && server->channel->in_memory; }

ssize_t wrap_read(int file, void *target, size_t most) {
    if (file != STDIN_FILENO || !is_in_memory()) {
        return syscall(SYS_read, file, target, most);
    }
    struct channel *channel = server->channel;
    const size_t length = most < channel->unread ? most : channel->unread;
    memcpy(target, channel->input, length);
    channel->input += length;
    channel->unread -= length;
    return (ssize_t)length;
}

ssize_t wrap_write(int file, const void *bytes, size_t length) {
    if (!is_in_memory()) {
        return syscall(SYS_write, file, bytes, length);
    }
    struct channel *channel = server->channel;
    if (file != STDOUT_FILENO) {
        channel->has_logged = true;
        return syscall(SYS_write, file, bytes, length);
    }
    if (length > channel->output_limit - channel->printed) {
        finish(END_TOO_MUCH_OUTPUT, 0);
    }
    memcpy(channel->output + channel->printed, bytes, length);
    channel->printed += length;
    return (ssize_t)length;
}

ssize_t wrap_writev(int file, const struct iovec *parts, int count) {
    if (file != STDOUT_FILENO || !is_in_memory()) {
        return syscall(SYS_writev, file, parts, count);
    }
    ssize_t written = 0;
    for (int index = 0; index < count; index++) {
        written += wrap_write(file, parts[index].iov_base, parts[index].iov_len);
    }
    return written;
}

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
    const struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_ONSTACK | SA_NODEFER};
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
    // The loader leaves garbage on a new stack. Zeros there would hide an uninitialised variable.
    real_memset(guard + GUARD_BYTES + bytes - GARBAGE_STACK_BYTES, GARBAGE, GARBAGE_STACK_BYTES);
    return (struct span){guard + GUARD_BYTES, bytes};
}

// The first call only leaves a frame on the program's stack. It is part of the snapshot, and each
// run starts by jumping to it, which unlike a change of context needs no system call.
static void run_program(void) {
    if (_setjmp(server->running) == 0) {
        _longjmp(server->serving, 1);
    }
    struct channel *channel = server->channel;
    server->is_running = true;
    if (server->uses_clock) {
        server->run_start = real_clock();
    }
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
    if (self->channel->in_memory) {
        return;
    }
    if (syscall(SYS_close_range, STDERR_FILENO + 1, REQUESTS_FD - 1, 0) != 0) {
        banrye_leave(REPLY_UNSUPPORTED);
    }
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++) {
        dup2(KEPT_STANDARD_FD + descriptor, descriptor);
    }
}

static void prepare_stack(struct server *self) {
    ucontext_t context;
    getcontext(&context);
    context.uc_stack = (stack_t){.ss_sp = self->stack.start, .ss_size = self->stack.bytes};
    makecontext(&context, run_program, 0);
    if (_setjmp(self->serving) == 0) {
        setcontext(&context);
    }
}

static void run_once(struct server *self) {
    if (_setjmp(self->serving) == 0) {
        _longjmp(self->running, 1);
    }
}

// Does once what each run would do first, and in the same way.
static void warm_up(void) {
    (void)setvbuf(stdin, NULL, _IOFBF, 0);
    (void)setvbuf(stdout, NULL, _IOFBF, 0);
    if (cpp_classic_locale != NULL) {
        cpp_classic_locale();
    }
}

static void serve(int argc, char **argv, char **environment) {
    (void)environment;
    struct server *self = banrye_reserve(sizeof *self);
    self->channel = banrye_open_channel(argv[0]);
    self->channel->in_memory = argc > 1;
    server = self;
    self->stack = make_stack();
    for (int descriptor = 0; descriptor <= STDERR_FILENO; descriptor++) {
        dup2(descriptor, KEPT_STANDARD_FD + descriptor);
    }
    catch_signals();
    warm_up();
    prepare_stack(self);
    banrye_take_snapshot(&self->snapshot, self->stack);

    for (;;) {
        banrye_next_request(self->channel);
        run_once(self);
        release_resources(self);
        const bool restored = self->end.kind != END_OUT_OF_MEMORY && banrye_restore(self->snapshot);
        banrye_record(self->channel, self->end);
        if (!restored) {
            banrye_leave(REPLY_RETIRE);
        }
    }
}

__attribute__((used, section(".preinit_array"))) static initializer *const take_over = serve;
