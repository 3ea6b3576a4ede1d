// Puts a statically linked program's memory back as it was before its first constructor ran.
#ifndef BANRYE_SNAPSHOT_H
#define BANRYE_SNAPSHOT_H

#include "channel.h"

struct span {
    unsigned char *start;
    size_t bytes;
};

struct snapshot;

// Covers the globals, thread-local storage, heap and `stack`. Stores the snapshot in `*slot`
// before it copies anything, so that `slot` may be a global.
INTERNAL void banrye_take_snapshot(struct snapshot **slot, struct span stack);

// False, with nothing restored, if the heap has outgrown the snapshot.
INTERNAL bool banrye_restore(struct snapshot *snapshot);

// Fills whole pages without touching them. False if the caller must fill them itself.
INTERNAL bool banrye_fill_lazily(struct snapshot *snapshot, struct span pages, unsigned char byte);

// The stack that the program runs on, from resident.c. Memory below it cannot be accessed.
struct span banrye_program_stack(void);

#endif
