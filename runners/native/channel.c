#include "channel.h"

#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>

enum { SLICE_NANOSECONDS = 25000000, SLICE_BYTES = 1 << 20, STDERR_BYTES = 1 << 13 };

// The program may define `read`, `write` or `open` for itself, so these go straight to the kernel.
static void send_reply(enum reply reply) {
    const char byte = (char)reply;
    syscall(SYS_write, REPLIES_FD, &byte, 1);
}

void banrye_leave(enum reply reply) {
    send_reply(reply);
    for (;;) {
        syscall(SYS_exit_group, 0);
    }
}

static void require(bool condition) {
    if (!condition) {
        banrye_leave(REPLY_UNSUPPORTED);
    }
}

void *banrye_reserve(size_t bytes) {
    void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    require(pages != MAP_FAILED);
    return pages;
}

struct channel *banrye_open_channel(char *program_name) {
    struct channel *channel = banrye_reserve(sizeof *channel);
    channel->argv[0] = program_name;
    return channel;
}

static int64_t nanoseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000000000 + now.tv_nsec;
}

static void empty_output(struct channel *channel, int descriptor) {
    require(ftruncate(descriptor, 0) == 0);
    channel->taken[descriptor] = 0;
}

static void begin_slice(struct channel *channel) {
    struct {
        uint32_t length, output_limit;
    } command;
    send_reply(REPLY_READY);
    require(syscall(SYS_read, COMMANDS_FD, &command, sizeof command) == sizeof command);
    if (command.length > channel->batch_capacity) {
        if (channel->batch != NULL) {
            munmap(channel->batch, channel->batch_capacity);
        }
        channel->batch_capacity = (size_t)command.length * 2;
        channel->batch = banrye_reserve(channel->batch_capacity);
    }
    if (channel->output == NULL) {
        channel->output_limit = command.output_limit;
        channel->output = banrye_reserve(channel->output_limit + 1 + STDERR_BYTES);
    }
    require(pread(REQUESTS_FD, channel->batch, command.length, 0) == command.length);
    empty_output(channel, STDOUT_FILENO);
    empty_output(channel, STDERR_FILENO);
    channel->next = channel->batch;
    channel->batch_end = channel->batch + command.length;
    channel->slice_deadline = nanoseconds() + SLICE_NANOSECONDS;
    channel->slice_bytes = 0;
}

static uint32_t take_number(struct channel *channel) {
    uint32_t number = 0;
    memcpy(&number, channel->next, sizeof number);
    channel->next += sizeof number;
    return number;
}

// Copies the next text to `target` with a terminator, and returns the bytes used.
static size_t take_text(struct channel *channel, char *target, size_t room) {
    const size_t length = take_number(channel);
    require(length < room);
    memcpy(target, channel->next, length);
    target[length] = '\0';
    channel->next += length;
    return length + 1;
}

static void take_contents(struct channel *channel, int descriptor, uint32_t length) {
    require(pwrite(descriptor, channel->next, length, 0) == length);
    require(ftruncate(descriptor, length) == 0);
    channel->next += length;
}

static void take_arguments(struct channel *channel, uint32_t count) {
    require(count <= MAX_ARGUMENTS);
    size_t used = 0;
    for (uint32_t index = 1; index <= count; index++) {
        channel->argv[index] = channel->argument_text + used;
        used += take_text(channel, channel->argv[index], ARGUMENT_BYTES - used);
    }
    channel->argc = (int)count + 1;
    channel->argv[channel->argc] = NULL;
}

static void take_file(struct channel *channel) {
    char name[NAME_MAX + 1];
    take_text(channel, name, sizeof name);
    const int file = (int)syscall(SYS_openat, AT_FDCWD, name, O_WRONLY | O_CREAT, 0600);
    take_contents(channel, file, take_number(channel));
    syscall(SYS_close, file);
}

void banrye_next_request(struct channel *channel) {
    if (channel->next == channel->batch_end || channel->slice_bytes > SLICE_BYTES ||
        nanoseconds() > channel->slice_deadline) {
        begin_slice(channel);
    }
    const uint32_t input_length = take_number(channel);
    const uint32_t arguments = take_number(channel);
    const uint32_t files = take_number(channel);
    if (channel->in_memory) {
        channel->input = channel->next;
        channel->unread = input_length;
        channel->next += input_length;
        channel->printed = 0;
        channel->has_logged = false;
    } else {
        take_contents(channel, STDIN_FILENO, input_length);
        lseek(STDIN_FILENO, 0, SEEK_SET);
    }
    take_arguments(channel, arguments);
    for (uint32_t index = 0; index < files; index++) {
        take_file(channel);
    }
}

struct end banrye_end_by_signal(int number, const struct rusage *usage) {
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    const bool filled = number == SIGSEGV && (rlim_t)usage->ru_maxrss * 1024 > stack.rlim_cur / 32 * 31;
    return filled ? (struct end){END_OUT_OF_MEMORY, 0} : (struct end){END_SIGNALED, number};
}

bool banrye_output_is_over_limit(const struct channel *channel) {
    const size_t size = (size_t)lseek(STDOUT_FILENO, 0, SEEK_END);
    return size > channel->taken[STDOUT_FILENO] + channel->output_limit;
}

// Output piles up during a slice, as emptying a file costs more than a small program does.
static size_t take_output(struct channel *channel, int descriptor, void *target, size_t room) {
    const ssize_t length = pread(descriptor, target, room, (off_t)channel->taken[descriptor]);
    require(length >= 0);
    channel->taken[descriptor] += (size_t)length;
    if ((size_t)length == room) {
        empty_output(channel, descriptor);
    }
    return (size_t)length;
}

void banrye_record(struct channel *channel, struct end end) {
    size_t printed = channel->in_memory
                         ? channel->printed
                         : take_output(channel, STDOUT_FILENO, channel->output, channel->output_limit + 1);
    if (printed > channel->output_limit) {
        end = (struct end){END_TOO_MUCH_OUTPUT, 0};
        printed = 0;
    }
    const bool is_quiet = channel->in_memory && !channel->has_logged && end.kind == END_EXITED;
    const size_t logged = is_quiet ? 0 : take_output(channel, STDERR_FILENO, channel->output + printed, STDERR_BYTES);
    uint32_t header[] = {end.kind, (uint32_t)end.code, (uint32_t)printed, (uint32_t)logged};
    const struct iovec parts[] = {{header, sizeof header}, {channel->output, printed + logged}};
    require(syscall(SYS_writev, RECORDS_FD, parts, 2) == (ssize_t)(sizeof header + printed + logged));
    channel->slice_bytes += printed + logged;
}
