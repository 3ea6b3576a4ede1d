// Nearly all of a new process's pages are zero and stay untouched. So the snapshot copies the few
// that are not zero, and finds the touched ones by asking the kernel which are resident. That is
// asked again only after a page fault, so a steady run of small inputs costs one system call.
#include "snapshot.h"

#include <limits.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

extern unsigned char data_start[] __asm__("__data_start"), edata[] __asm__("_edata"), bss_end[] __asm__("_end");
void *real_memset(void *target, int byte, size_t length) __asm__("__real_memset");

enum { GLOBALS, HEAP, STACK, REGIONS };
enum { HEAP_BYTES = 256 << 20, MAX_OVERLAYS = 32, PATTERN_BYTES = 4 << 20, MAX_PATTERNS = 2 };
// Touched pages are zeroed in place, which is far cheaper than faulting them in again. They go
// back to the kernel when there are very many, and now and then in case they are out of use.
enum { FEW_BYTES = 256 << 10, MANY_BYTES = 32 << 20, RUNS_BETWEEN_RELEASES = 512 };

struct spans {
    struct span *items;
    size_t count;
    size_t bytes;
};

struct snapshot {
    size_t page;
    struct span regions[REGIONS];
    bool *is_saved[REGIONS];
    unsigned char *residency;
    struct spans saved;
    unsigned char *copy;
    struct spans touched;
    void *heap_end;
    long faults;
    unsigned runs_since_release;
    struct span overlays[MAX_OVERLAYS];
    size_t overlay_count;
    unsigned char patterns[MAX_PATTERNS];
    size_t pattern_count;
};

static void add_page(struct spans *spans, struct span page) {
    spans->bytes += page.bytes;
    if (spans->count > 0) {
        struct span *last = &spans->items[spans->count - 1];
        if (last->start + last->bytes == page.start) {
            last->bytes += page.bytes;
            return;
        }
    }
    spans->items[spans->count++] = page;
}

static void replace_with_zeros(struct span span) {
    if (mmap(span.start, span.bytes, PROT_READ | PROT_WRITE,
             MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE | MAP_FIXED, -1, 0) == MAP_FAILED) {
        banrye_leave(REPLY_UNSUPPORTED);
    }
}

static void release(struct spans *spans) {
    for (size_t index = 0; index < spans->count; index++) {
        replace_with_zeros(spans->items[index]);
    }
    spans->count = 0;
    spans->bytes = 0;
}

static struct span whole_pages(unsigned char *start, const unsigned char *end, size_t page) {
    start -= (uintptr_t)start % page;
    return (struct span){start, ((size_t)(end - start) + page - 1) / page * page};
}

// Makes the heap one large block, which malloc neither grows, trims nor bypasses. The C library
// keeps thread-local storage at its start.
static struct span grow_heap(struct span globals, size_t page) {
    unsigned char *start = sbrk(0);
    start -= (uintptr_t)start % page;
    unsigned char resident = 0;
    while (start > globals.start + globals.bytes && mincore(start - page, page, &resident) == 0) {
        start -= page;
    }
    mallopt(M_MMAP_MAX, 0);
    mallopt(M_TRIM_THRESHOLD, INT_MAX);
    void *volatile block = malloc(HEAP_BYTES);
    if (block == NULL) {
        banrye_leave(REPLY_UNSUPPORTED);
    }
    free(block);
    return whole_pages(start, sbrk(0), page);
}

static size_t read_residency(struct snapshot *snapshot, struct span region) {
    if (mincore(region.start, region.bytes, snapshot->residency) != 0) {
        banrye_leave(REPLY_UNSUPPORTED);
    }
    return region.bytes / snapshot->page;
}

static void choose_saved_pages(struct snapshot *snapshot, int region) {
    const size_t pages = read_residency(snapshot, snapshot->regions[region]);
    snapshot->is_saved[region] = banrye_reserve(pages);
    for (size_t index = 0; index < pages; index++) {
        unsigned char *start = snapshot->regions[region].start + index * snapshot->page;
        const struct span page = {start, snapshot->page};
        const bool from_file = region == GLOBALS && start < edata;
        if (!from_file && !(snapshot->residency[index] & 1)) {
            continue;
        }
        if (start[0] != 0 || memcmp(start, start + 1, page.bytes - 1) != 0) {
            snapshot->is_saved[region][index] = true;
            add_page(&snapshot->saved, page);
        } else if (from_file) {
            // A file's pages count as resident even if untouched, so these must stop being such.
            add_page(&snapshot->touched, page);
        }
    }
}

void banrye_take_snapshot(struct snapshot **slot, struct span stack) {
    prctl(PR_SET_THP_DISABLE, 1, 0, 0, 0);
    struct snapshot *snapshot = banrye_reserve(sizeof *snapshot);
    *slot = snapshot;
    snapshot->page = (size_t)sysconf(_SC_PAGESIZE);
    snapshot->regions[GLOBALS] = whole_pages(data_start, bss_end, snapshot->page);
    snapshot->regions[HEAP] = grow_heap(snapshot->regions[GLOBALS], snapshot->page);
    snapshot->regions[STACK] = stack;
    snapshot->heap_end = sbrk(0);

    size_t pages = 0;
    for (int region = 0; region < REGIONS; region++) {
        pages += snapshot->regions[region].bytes / snapshot->page;
    }
    snapshot->residency = banrye_reserve(pages);
    snapshot->saved.items = banrye_reserve(pages * sizeof(struct span));
    snapshot->touched.items = banrye_reserve(pages * sizeof(struct span));
    for (int region = 0; region < REGIONS; region++) {
        choose_saved_pages(snapshot, region);
    }
    release(&snapshot->touched);

    snapshot->copy = banrye_reserve(snapshot->saved.bytes);
    unsigned char *copy = snapshot->copy;
    for (size_t index = 0; index < snapshot->saved.count; index++) {
        const struct span span = snapshot->saved.items[index];
        copy = mempcpy(copy, span.start, span.bytes);
    }
}

static void find_touched_pages(struct snapshot *snapshot) {
    snapshot->touched.count = 0;
    snapshot->touched.bytes = 0;
    for (int region = 0; region < REGIONS; region++) {
        const size_t pages = read_residency(snapshot, snapshot->regions[region]);
        const unsigned char *found = NULL;
        for (size_t index = 0; (found = memchr(snapshot->residency + index, 1, pages - index)); index++) {
            index = (size_t)(found - snapshot->residency);
            if (!snapshot->is_saved[region][index]) {
                unsigned char *start = snapshot->regions[region].start + index * snapshot->page;
                add_page(&snapshot->touched, (struct span){start, snapshot->page});
            }
        }
    }
}

static void clear_touched_pages(struct snapshot *snapshot) {
    struct spans *touched = &snapshot->touched;
    const bool stale = ++snapshot->runs_since_release > RUNS_BETWEEN_RELEASES;
    if (touched->bytes > (stale ? FEW_BYTES : MANY_BYTES)) {
        snapshot->runs_since_release = 0;
        release(touched);
    }
    for (size_t index = 0; index < touched->count; index++) {
        real_memset(touched->items[index].start, 0, touched->items[index].bytes);
    }
}

bool banrye_restore(struct snapshot *snapshot) {
    if (sbrk(0) != snapshot->heap_end) {
        return false;
    }
    while (snapshot->overlay_count > 0) {
        replace_with_zeros(snapshot->overlays[--snapshot->overlay_count]);
    }
    struct rusage usage;
    getrusage(RUSAGE_THREAD, &usage);
    if (usage.ru_minflt + usage.ru_majflt != snapshot->faults) {
        snapshot->faults = usage.ru_minflt + usage.ru_majflt;
        find_touched_pages(snapshot);
    }
    clear_touched_pages(snapshot);
    const unsigned char *copy = snapshot->copy;
    for (size_t index = 0; index < snapshot->saved.count; index++) {
        const struct span span = snapshot->saved.items[index];
        memcpy(span.start, copy, span.bytes);
        copy += span.bytes;
    }
    return true;
}

// Where the spare file holds a long run of `byte`, or -1 if it has no room for another.
static off_t find_pattern(struct snapshot *snapshot, unsigned char byte) {
    const unsigned char *known = memchr(snapshot->patterns, byte, snapshot->pattern_count);
    if (known != NULL) {
        return (known - snapshot->patterns) * PATTERN_BYTES;
    }
    if (snapshot->pattern_count == MAX_PATTERNS) {
        return -1;
    }
    const off_t offset = (off_t)snapshot->pattern_count * PATTERN_BYTES;
    void *pattern = real_memset(banrye_reserve(PATTERN_BYTES), byte, PATTERN_BYTES);
    const ssize_t written = pwrite(SPARE_FD, pattern, PATTERN_BYTES, offset);
    munmap(pattern, PATTERN_BYTES);
    if (written != PATTERN_BYTES) {
        return -1;
    }
    snapshot->patterns[snapshot->pattern_count++] = byte;
    return offset;
}

static bool covers(const struct snapshot *snapshot, struct span pages) {
    for (int index = 0; index < REGIONS; index++) {
        const struct span region = snapshot->regions[index];
        const size_t offset = (uintptr_t)pages.start - (uintptr_t)region.start;
        if (offset < region.bytes && pages.bytes <= region.bytes - offset) {
            return true;
        }
    }
    return false;
}

bool banrye_fill_lazily(struct snapshot *snapshot, struct span pages, unsigned char byte) {
    if (!covers(snapshot, pages) || snapshot->overlay_count == MAX_OVERLAYS) {
        return false;
    }
    const off_t pattern = byte == 0 ? 0 : find_pattern(snapshot, byte);
    if (pattern < 0) {
        return false;
    }
    if (byte == 0) {
        replace_with_zeros(pages);
        return true;
    }
    snapshot->overlays[snapshot->overlay_count++] = pages;
    for (size_t done = 0; done < pages.bytes; done += PATTERN_BYTES) {
        const size_t bytes = pages.bytes - done < PATTERN_BYTES ? pages.bytes - done : PATTERN_BYTES;
        if (mmap(pages.start + done, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_FIXED,
                 SPARE_FD, pattern) == MAP_FAILED) {
            return false;
        }
    }
    return true;
}
