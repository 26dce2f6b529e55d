#include "base/archive.h"

#include <rigsim/base.h>
#include <string.h>

// Passes one word through. Returns whether *word is a restored value that the caller should keep.
static inline bool transfer(rs_archive *archive, uint32_t *word) {
    size_t at = archive->used;
    archive->used += sizeof *word;
    if (archive->mode == RS_ARCHIVE_HASH) {
        archive->hash = rs_hash_word(archive->hash, *word);
        return false;
    }
    archive->failed |= archive->used > archive->size;
    if (archive->failed)
        return false;
    if (archive->mode == RS_ARCHIVE_SAVE) {
        unsigned char bytes[4] = {*word & 0xff, *word >> 8 & 0xff, *word >> 16 & 0xff, *word >> 24};
        memcpy(archive->out + at, bytes, sizeof bytes);
        return false;
    }
    const unsigned char *in = archive->in + at;
    *word = in[0] | (uint32_t)in[1] << 8 | (uint32_t)in[2] << 16 | (uint32_t)in[3] << 24;
    return true;
}

static bool accept(rs_archive *archive, bool valid) {
    archive->failed |= !valid;
    return valid;
}

void rs_archive_words(rs_archive *archive, void *words, size_t count) {
    for (uint32_t *word = words; count--; word++)
        transfer(archive, word);
}

void rs_archive_floats(rs_archive *archive, float *values, size_t count) {
    static const uint32_t EXPONENT = 0x7f800000;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        if (transfer(archive, &bits) && accept(archive, (bits & EXPONENT) != EXPONENT))
            memcpy(&values[i], &bits, sizeof bits);
    }
}

void rs_archive_u64(rs_archive *archive, uint64_t *value) {
    uint32_t low = (uint32_t)*value, high = (uint32_t)(*value >> 32);
    transfer(archive, &low);
    if (transfer(archive, &high))
        *value = (uint64_t)high << 32 | low;
}

void rs_archive_doubles(rs_archive *archive, double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        double value;
        memcpy(&bits, &values[i], sizeof bits);
        rs_archive_u64(archive, &bits);
        memcpy(&value, &bits, sizeof bits);
        if (rs_archive_restoring(archive) && accept(archive, rs_is_finite(value)))
            values[i] = value;
    }
}

void rs_archive_bool(rs_archive *archive, bool *value) {
    uint32_t word = *value;
    if (transfer(archive, &word) && accept(archive, word <= 1))
        *value = word;
}

void rs_archive_vec(rs_archive *archive, rs_vec *value) {
    rs_archive_floats(archive, &value->x, 1);
    rs_archive_floats(archive, &value->y, 1);
    rs_archive_floats(archive, &value->z, 1);
}

void rs_archive_point(rs_archive *archive, rs_point *value) {
    rs_archive_doubles(archive, &value->x, 1);
    rs_archive_doubles(archive, &value->y, 1);
    rs_archive_doubles(archive, &value->z, 1);
}

void rs_archive_below(rs_archive *archive, uint32_t *value, uint32_t limit) {
    uint32_t word = *value;
    if (transfer(archive, &word) && accept(archive, word < limit))
        *value = word;
}

void rs_archive_index(rs_archive *archive, uint32_t *value, uint32_t limit) {
    uint32_t word = *value;
    if (transfer(archive, &word) && accept(archive, word < limit || word == RIGSIM_NONE))
        *value = word;
}
