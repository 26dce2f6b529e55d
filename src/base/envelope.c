// Writes and checks the header and the checksum of a stored format.
#include "base/envelope.h"

#include <string.h>

enum {
    MAGIC_BYTES = 8,
    REVISION_OFFSET = 12,
    SIZE_OFFSET = 16,
    HEADER_BYTES = 24,
    CHECKSUM_BYTES = 8,
};

static inline uint64_t u64_at(const unsigned char *bytes) {
    return (uint64_t)rs_word_at(bytes + 4) << 32 | rs_word_at(bytes);
}

static void put_u64(unsigned char *bytes, uint64_t value) {
    rs_archive_u64(&(rs_archive){.mode = RS_ARCHIVE_SAVE, .out = bytes, .size = sizeof value}, &value);
}

// Each stir can be undone, so any change within eight bytes shows.
static uint64_t stir(uint64_t hash, uint64_t bytes) {
    hash = (hash ^ bytes) * 0x9e3779b97f4a7c15u;
    return hash << 31 | hash >> 33;
}

// Four chains, which the processor runs side by side.
static uint64_t checksum(const unsigned char *bytes, size_t size) {
    uint64_t a = 1, b = 2, c = 3, d = 4;
    size_t at = 0;
    for (; at + 4 * sizeof a <= size; at += 4 * sizeof a) {
        a = stir(a, u64_at(bytes + at));
        b = stir(b, u64_at(bytes + at + 8));
        c = stir(c, u64_at(bytes + at + 16));
        d = stir(d, u64_at(bytes + at + 24));
    }
    for (; at < size; at++)
        a = stir(a, bytes[at]);
    return stir(stir(stir(stir(size, a), b), c), d);
}

rs_archive rs_envelope_start(const rs_envelope *kind, void *buffer, uint64_t capacity) {
    rs_archive archive = {.mode = RS_ARCHIVE_SAVE, .out = buffer, .version = kind->version};
    if (buffer)
        archive.size = capacity < SIZE_MAX ? (size_t)capacity : SIZE_MAX;
    const unsigned char *magic = (const unsigned char *)kind->magic;
    uint32_t header[] = {
        rs_word_at(magic), rs_word_at(magic + 4), kind->version, rigsim_simulation_revision(), 0, 0};
    rs_archive_words(&archive, header, RS_COUNT_OF(header));
    return archive;
}

void rs_envelope_reseal(void *bytes, size_t size) {
    if (size < HEADER_BYTES + CHECKSUM_BYTES)
        return;
    put_u64((unsigned char *)bytes + SIZE_OFFSET, size);
    put_u64((unsigned char *)bytes + size - CHECKSUM_BYTES, checksum(bytes, size - CHECKSUM_BYTES));
}

rigsim_status rs_envelope_seal(rs_archive *archive, uint64_t *size) {
    *size = archive->used + CHECKSUM_BYTES;
    if (*size > archive->size)
        return RIGSIM_ERROR_CAPACITY;
    rs_envelope_reseal(archive->out, (size_t)*size);
    return RIGSIM_OK;
}

bool rs_envelope_is(const rs_envelope *kind, const void *bytes, uint64_t size) {
    return size >= MAGIC_BYTES && memcmp(bytes, kind->magic, MAGIC_BYTES) == 0;
}

bool rs_envelope_open(const rs_envelope *kind, const void *data, uint64_t size, const char *file, rs_log *log,
                      rs_archive *archive) {
    const unsigned char *bytes = data;
    rs_place place = {file, 0, 0};
    if (!rs_envelope_is(kind, bytes, size)) {
        rs_log_error(log, place, "wrong-format", "this is not %s", kind->name);
        return false;
    }
    uint64_t stated = size >= HEADER_BYTES ? u64_at(bytes + SIZE_OFFSET) : UINT64_MAX;
    uint32_t version = size >= HEADER_BYTES ? rs_word_at(bytes + MAGIC_BYTES) : kind->version;
    if (version > kind->version) {
        rs_log_error(log, place, "newer-format",
                     "this is %s of format %u, and this library reads up to %u; update it", kind->name,
                     (unsigned)version, (unsigned)kind->version);
        return false;
    }
    if (stated > size) {
        rs_log_error(log, place, "truncated", "this is only the start of %s; copy it again", kind->name);
        return false;
    }
    size_t end = (size_t)stated - CHECKSUM_BYTES;
    if (!version || stated < HEADER_BYTES + CHECKSUM_BYTES || stated % sizeof(uint32_t) ||
        u64_at(bytes + end) != checksum(bytes, end)) {
        rs_log_error(log, place, "corrupt", "this is %s whose checksum is wrong; use another copy",
                     kind->name);
        return false;
    }
    *archive = (rs_archive){
        .mode = RS_ARCHIVE_RESTORE, .in = bytes, .size = end, .used = HEADER_BYTES, .version = version};
    return true;
}

uint32_t rs_envelope_revision(const rs_archive *archive) {
    return rs_word_at(archive->in + REVISION_OFFSET);
}
