// The stub's end of the protocol in docs/runners.md.
// Nothing here touches the heap or a global, both of which belong to the program.
#ifndef BANRYE_CHANNEL_H
#define BANRYE_CHANNEL_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <sys/resource.h>

#define INTERNAL __attribute__((visibility("hidden")))

enum { REQUESTS_FD = 200, RECORDS_FD, COMMANDS_FD, REPLIES_FD, SPARE_FD };
enum reply { REPLY_READY = 'D', REPLY_RETIRE = 'R', REPLY_UNSUPPORTED = 'U' };
enum end_kind { END_EXITED, END_SIGNALED, END_OUT_OF_MEMORY, END_TOO_MUCH_OUTPUT };

struct end {
    enum end_kind kind;
    int code;
};

enum { MAX_ARGUMENTS = 256, ARGUMENT_BYTES = 1 << 16 };

struct channel {
    unsigned char *batch;
    size_t batch_capacity;
    const unsigned char *next;
    const unsigned char *batch_end;
    int64_t slice_deadline;
    size_t slice_bytes;
    size_t output_limit;
    unsigned char *output;
    // Whether standard input and output are the fields below and not descriptors 0 and 1.
    bool in_memory;
    const unsigned char *input;
    size_t unread;
    size_t printed;
    bool has_logged;
    size_t taken[3];
    int argc;
    char *argv[MAX_ARGUMENTS + 2];
    char argument_text[ARGUMENT_BYTES];
};

// Zeroed private pages that cost nothing until they are touched.
INTERNAL void *banrye_reserve(size_t bytes);

INTERNAL struct channel *banrye_open_channel(char *program_name);

// Waits for a request and lays out its standard input, arguments and files.
INTERNAL void banrye_next_request(struct channel *channel);

// Records how the request ended, with what it wrote.
INTERNAL void banrye_record(struct channel *channel, struct end end);

// A stack that has taken nearly all the memory counts as out of memory, as in a fresh process.
INTERNAL struct end banrye_end_by_signal(int number, const struct rusage *usage);

INTERNAL bool banrye_output_is_over_limit(const struct channel *channel);

// Sends a last reply and ends the process.
INTERNAL _Noreturn void banrye_leave(enum reply reply);

#endif
