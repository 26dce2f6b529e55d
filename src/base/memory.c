#include "base/memory.h"

#include <string.h>

#ifndef RS_NO_HEAP
#include <stdlib.h>

// aligned_alloc is missing on Windows, so align by hand and keep the shift in the byte before the block.
static void *heap_allocate(size_t size) {
    unsigned char *raw = calloc(1, size + RS_ALIGNMENT);
    if (!raw)
        return NULL;
    size_t shift = RS_ALIGNMENT - (uintptr_t)raw % RS_ALIGNMENT;
    raw[shift - 1] = (unsigned char)shift;
    return raw + shift;
}

static void heap_release(unsigned char *block) {
    free(block - block[-1]);
}
#else
#define heap_allocate(size) NULL
#define heap_release(block) ((void)(block))
#endif

static const size_t LARGEST_BLOCK = SIZE_MAX / 4; // bytes; keeps every sum of sizes from wrapping
static const size_t LARGEST_OPTIONS = 4096;       // bytes; a larger size was never initialised
static const size_t CHUNK_BYTES = 8192;
static const size_t FIRST_ARRAY_BYTES = 128;

void *rs_allocate(const rigsim_allocator *allocator, size_t size) {
    if (size > LARGEST_BLOCK)
        return NULL;
    if (!allocator->allocate)
        return heap_allocate(size);
    void *block = allocator->allocate(allocator->user, size, RS_ALIGNMENT);
    return block ? memset(block, 0, size) : NULL;
}

void rs_release(const rigsim_allocator *allocator, void *block, size_t size) {
    if (block && !allocator->allocate)
        heap_release(block);
    else if (block && allocator->release)
        allocator->release(allocator->user, block, size);
}

// An item's alignment divides its size, so the size's lowest set bit is always enough.
static size_t align_for(size_t offset, size_t item_size) {
    size_t alignment = item_size & (~item_size + 1);
    if (alignment == 0 || alignment > RS_ALIGNMENT)
        alignment = RS_ALIGNMENT;
    return (offset + alignment - 1) & ~(alignment - 1);
}

struct rs_chunk {
    struct rs_chunk *next;
    size_t size, used;
};

static struct rs_chunk *add_chunk(rs_pool *pool, size_t needed) {
    size_t size = needed + RS_ALIGNMENT;
    bool own_chunk = size > CHUNK_BYTES / 4;
    size = own_chunk ? size : CHUNK_BYTES;
    struct rs_chunk *chunk = rs_allocate(&pool->allocator, size);
    if (!chunk)
        return NULL;
    // A large block goes behind the open chunk, whose room would otherwise be lost.
    struct rs_chunk **link = own_chunk && pool->chunks ? &pool->chunks->next : &pool->chunks;
    *chunk = (struct rs_chunk){*link, size, RS_ALIGNMENT};
    *link = chunk;
    pool->bytes += size;
    return chunk;
}

void *rs_pool_take(rs_pool *pool, size_t count, size_t item_size) {
    struct rs_chunk *chunk = pool->chunks;
    size_t size = count * item_size;
    if (item_size && count > LARGEST_BLOCK / item_size)
        chunk = NULL;
    else if (!chunk || align_for(chunk->used, item_size) + size > chunk->size)
        chunk = add_chunk(pool, size);
    if (!chunk) {
        pool->failed = true;
        return NULL;
    }
    size_t start = align_for(chunk->used, item_size);
    chunk->used = start + size;
    return (unsigned char *)chunk + start;
}

char *rs_pool_string(rs_pool *pool, const char *text, size_t length) {
    char *copy = rs_pool_take(pool, length + 1, 1);
    return copy && length ? memcpy(copy, text, length) : copy;
}

void rs_pool_release(rs_pool *pool) {
    // The pool itself may live in one of its chunks.
    rs_pool held = *pool;
    *pool = (rs_pool){.allocator = held.allocator};
    for (struct rs_chunk *chunk = held.chunks, *next; chunk; chunk = next) {
        next = chunk->next;
        rs_release(&held.allocator, chunk, chunk->size);
    }
}

void *rs_array_push(rs_array *array, const rigsim_allocator *allocator, size_t item_size, uint32_t count) {
    uint64_t total = (uint64_t)array->count + count;
    if (total >= UINT32_MAX || total * item_size > LARGEST_BLOCK)
        return NULL;
    size_t used = array->count * item_size, needed = (size_t)total * item_size;
    if (!array->items || needed > array->bytes) {
        size_t bytes = array->items ? 2 * array->bytes : FIRST_ARRAY_BYTES;
        bytes = bytes < needed ? needed : bytes;
        void *items = rs_allocate(allocator, bytes);
        if (!items)
            return NULL;
        if (array->items)
            memcpy(items, array->items, used);
        rs_release(allocator, array->items, array->bytes);
        array->items = items;
        array->bytes = bytes;
    }
    array->count += count;
    return memset((unsigned char *)array->items + used, 0, needed - used);
}

void rs_array_release(rs_array *array, const rigsim_allocator *allocator) {
    rs_release(allocator, array->items, array->bytes);
    *array = (rs_array){0};
}

void *rs_carve(rs_carver *carver, size_t count, size_t item_size) {
    size_t start = align_for(carver->used, item_size);
    carver->used = start + count * item_size;
    return carver->block ? carver->block + start : NULL;
}

void *rs_carve_copy(rs_carver *carver, const void *item, size_t size) {
    void *place = rs_carve(carver, 1, size);
    return place ? memcpy(place, item, size) : NULL;
}

void rs_copy_sized(void *to, size_t to_size, const void *from, size_t from_size) {
    memcpy(to, from, to_size < from_size ? to_size : from_size);
}

void rs_options_init(void *options, uint32_t size, const void *defaults, size_t defaults_size) {
    if (!options || size < sizeof size)
        return;
    memset(options, 0, size);
    rs_copy_sized(options, size, defaults, defaults_size);
    memcpy(options, &size, sizeof size);
}

bool rs_options_read(void *defaults, size_t defaults_size, const void *options) {
    uint32_t size;
    if (!options)
        return true;
    memcpy(&size, options, sizeof size);
    if (size < sizeof size || size % sizeof size || size > LARGEST_OPTIONS)
        return false;
    // A program built for a later release has set an option that this one would ignore.
    for (size_t at = defaults_size; at < size; at++)
        if (((const unsigned char *)options)[at])
            return false;
    rs_copy_sized(defaults, defaults_size, options, size);
    return true;
}
