#include "ledger.h"

#include <stdlib.h>
#include <string.h>

enum {
    HEADER_BYTES = 64, // holds the size, and keeps the largest alignment
    RUBBISH = 0xa5,
};

static void *allocate(void *user, uint64_t size, uint32_t alignment) {
    ledger *book = user;
    if (alignment > HEADER_BYTES)
        abort();
    if (++book->requests == book->refuse_at || (book->byte_limit && book->bytes + size > book->byte_limit)) {
        book->refused = true;
        return NULL;
    }
    unsigned char *block =
        aligned_alloc(HEADER_BYTES, (size + 2 * HEADER_BYTES - 1) / HEADER_BYTES * HEADER_BYTES);
    if (!block)
        abort();
    memcpy(block, &size, sizeof size);
    book->blocks++, book->bytes += size;
    return memset(block + HEADER_BYTES, RUBBISH, size);
}

static void release(void *user, void *block, uint64_t size) {
    ledger *book = user;
    unsigned char *start = (unsigned char *)block - HEADER_BYTES;
    if (memcmp(start, &size, sizeof size) != 0)
        abort();
    book->blocks--, book->bytes -= size;
    free(start);
}

rigsim_allocator ledger_allocator(ledger *book) {
    return (rigsim_allocator){allocate, release, book};
}
