// First fit. Compiling a rig gives back most of what it takes, so reusing gaps saves much memory.
#include "arena.h"

#include <string.h>

static void *allocate(void *user, uint64_t size, uint32_t alignment) {
    arena *from = user;
    size_t start = 0, index = 0;
    if (from->block_count == ARENA_BLOCKS || size > from->size)
        return NULL;
    size = size ? size : 1; // blocks are told apart by their starts
    for (; index < from->block_count && start + size > from->blocks[index].start; index++)
        start = (from->blocks[index].end + alignment - 1) / alignment * alignment;
    size_t end = start + (size_t)size;
    if (end > from->size)
        return NULL;
    memmove(from->blocks + index + 1, from->blocks + index,
            (from->block_count++ - index) * sizeof *from->blocks);
    from->blocks[index].start = start, from->blocks[index].end = end;
    from->held += end - start;
    from->reach = end > from->reach ? end : from->reach;
    return from->memory + start;
}

static void release(void *user, void *block, uint64_t size) {
    (void)size;
    arena *from = user;
    size_t index = 0;
    while (from->memory + from->blocks[index].start != block)
        index++;
    from->held -= from->blocks[index].end - from->blocks[index].start;
    memmove(from->blocks + index, from->blocks + index + 1,
            (--from->block_count - index) * sizeof *from->blocks);
}

rigsim_allocator arena_allocator(arena *from) {
    return (rigsim_allocator){allocate, release, from};
}
