// A rigsim allocator over a fixed array.
#ifndef FIRMWARE_ARENA_H
#define FIRMWARE_ARENA_H

#include <rigsim/rigsim.h>
#include <stddef.h>

enum {
    ARENA_BLOCKS = 256,
};

typedef struct arena {
    unsigned char *memory; // at a multiple of 64
    size_t size;
    size_t held, reach; // bytes: in use now, and the farthest that any block has reached
    size_t block_count;
    struct {
        size_t start, end;
    } blocks[ARENA_BLOCKS]; // in order of address
} arena;

rigsim_allocator arena_allocator(arena *from);

#endif
