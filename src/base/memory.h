// Memory, always through the host's allocator: single blocks, pools, growing arrays and carved blocks.
#ifndef RS_BASE_MEMORY_H
#define RS_BASE_MEMORY_H

#include <rigsim/base.h>
#include <stdbool.h>
#include <stddef.h>

#define RS_COUNT_OF(array) ((uint32_t)(sizeof(array) / sizeof *(array)))

enum {
    RS_ALIGNMENT = 32, // bytes: eight lanes of floats
};

// Zeroed and aligned, or NULL. An allocator without `allocate` is the C library's heap.
void *rs_allocate(const rigsim_allocator *allocator, size_t size);
void rs_release(const rigsim_allocator *allocator, void *block, size_t size);

// Many blocks that are released together. Start from {.allocator = ...}.
typedef struct rs_pool {
    rigsim_allocator allocator;
    struct rs_chunk *chunks;
    size_t bytes; // held from the allocator
    bool failed;  // some take gave NULL, so a run of takes needs only one test
} rs_pool;

// Zeroed and aligned for its items, or NULL. A count of 0 is not a failure.
void *rs_pool_take(rs_pool *pool, size_t count, size_t item_size);
char *rs_pool_string(rs_pool *pool, const char *text, size_t length);
void rs_pool_release(rs_pool *pool);
#define RS_TAKE(pool, type, count) ((type *)rs_pool_take((pool), (count), sizeof(type)))

// An array that grows by doubling. Start from all zero.
typedef struct rs_array {
    void *items;
    uint32_t count;
    size_t bytes; // of room
} rs_array;

// Appends `count` zeroed items and returns the first, or NULL with nothing changed. Items may move.
void *rs_array_push(rs_array *array, const rigsim_allocator *allocator, size_t item_size, uint32_t count);
void rs_array_release(rs_array *array, const rigsim_allocator *allocator);
#define RS_PUSH(array, allocator, type) ((type *)rs_array_push((array), (allocator), sizeof(type), 1))

// Cuts one block into parts. The same code runs twice: without a block to measure, and then with one.
typedef struct rs_carver {
    unsigned char *block;
    size_t used;
} rs_carver;

// NULL while measuring.
void *rs_carve(rs_carver *carver, size_t count, size_t item_size);
// Carves room for a struct, and copies it there unless measuring.
void *rs_carve_copy(rs_carver *carver, const void *item, size_t size);
#define RS_CARVE(carver, type, count) ((type *)rs_carve((carver), (count), sizeof(type)))

// Copies between the caller's version of a struct and ours. What only the target has is left alone.
void rs_copy_sized(void *to, size_t to_size, const void *from, size_t from_size);

// For option structs, which begin with their size: the body of an _init call, and the reverse, which lays
// the caller's options (or NULL) over defaults and says whether they were ever initialised.
void rs_options_init(void *options, uint32_t size, const void *defaults, size_t defaults_size);
bool rs_options_read(void *defaults, size_t defaults_size, const void *options);

// Whether no bit above `last` is set. Refusing the others keeps them free to be given a meaning.
static inline bool rs_flags_known(uint32_t flags, uint32_t last) {
    return flags / 2 < last;
}

#endif
