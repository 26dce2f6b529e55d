// One walk over mutable state serves to hash it, save it and restore it, so the three cannot drift apart.
//
// A walk names each value once, in the description's numbering, and leaves out what it can rebuild. Values
// are stored as little-endian 32-bit words, within the records of record.h.
#ifndef RS_BASE_ARCHIVE_H
#define RS_BASE_ARCHIVE_H

#include "base/vec.h"

#include <stddef.h>

typedef enum rs_archive_mode {
    RS_ARCHIVE_HASH,
    RS_ARCHIVE_SAVE, // goes on counting bytes when the buffer is full
    RS_ARCHIVE_RESTORE,
} rs_archive_mode;

// The record that a walk is in.
typedef struct rs_open_record {
    size_t start;                // of its rows
    size_t row_start, row_bytes; // when writing, and when restoring
    uint32_t rows, next, count, table;
} rs_open_record;

typedef struct rs_archive {
    rs_archive_mode mode;
    unsigned char *out;      // when saving
    const unsigned char *in; // when restoring
    size_t size, used;       // bytes
    uint64_t hash;
    rs_open_record record;
    struct rs_record_reader *reading; // when restoring records
    uint32_t version;                 // of the record, or outside one of the format
    bool rows_may_be_short;           // values past `size` are left alone, and that is no failure
    bool failed; // it ran out of bytes, or restored a value that cannot be; later values are left alone
} rs_archive;

static inline bool rs_archive_restoring(const rs_archive *archive) {
    return archive->mode == RS_ARCHIVE_RESTORE;
}

// These write to the values only when restoring.
void rs_archive_words(rs_archive *archive, void *words, size_t count);    // of uint32_t or int32_t
void rs_archive_floats(rs_archive *archive, float *values, size_t count); // refuses what is not finite
void rs_archive_doubles(rs_archive *archive, double *values, size_t count);
void rs_archive_u64(rs_archive *archive, uint64_t *value);
void rs_archive_bool(rs_archive *archive, bool *value);
void rs_archive_vec(rs_archive *archive, rs_vec *value);
void rs_archive_point(rs_archive *archive, rs_point *value);

// For a value that a blow-up may have left not finite, which is stored as 0.
static inline void rs_archive_measure(rs_archive *archive, float *value) {
    float finite = rs_is_finite(*value) ? *value : 0;
    rs_archive_floats(archive, &finite, 1);
    if (rs_archive_restoring(archive))
        *value = finite;
}

// For anything used as an index or a count: refuses a value from `limit` up.
void rs_archive_below(rs_archive *archive, uint32_t *value, uint32_t limit);
// The same, but allows RIGSIM_NONE.
void rs_archive_index(rs_archive *archive, uint32_t *value, uint32_t limit);

static inline uint32_t rs_word_at(const unsigned char *bytes) {
    return bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 | (uint32_t)bytes[3] << 24;
}

static inline void rs_put_word(unsigned char *bytes, uint32_t word) {
    bytes[0] = (unsigned char)word, bytes[1] = (unsigned char)(word >> 8);
    bytes[2] = (unsigned char)(word >> 16), bytes[3] = (unsigned char)(word >> 24);
}

// Folds one word into a running hash.
static inline uint64_t rs_hash_word(uint64_t hash, uint32_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15u + 1;
    return hash ^ hash >> 32;
}

#endif
