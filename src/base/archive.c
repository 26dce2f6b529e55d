#include "base/archive.h"

#include <rigsim/base.h>
#include <string.h>

static const uint32_t FLOAT_EXPONENT = 0x7f800000, FLOAT_SIGN = 0x80000000, LARGEST_FLOAT = 0x7f7fffff;

static bool is_little_endian(void) {
    const uint32_t one = 1;
    return *(const unsigned char *)&one;
}

static inline void copy_words(void *to, const void *from, size_t count) {
    if (is_little_endian()) {
        memcpy(to, from, count * sizeof(uint32_t));
        return;
    }
    for (size_t i = 0; i < count * sizeof(uint32_t); i++)
        ((unsigned char *)to)[i] = ((const unsigned char *)from)[i ^ 3];
}

// Passes words through. Returns whether they now hold restored values.
static inline bool transfer(rs_archive *archive, void *words, size_t count) {
    size_t at = archive->used;
    archive->used += count * sizeof(uint32_t);
    if (archive->mode == RS_ARCHIVE_HASH) {
        for (size_t i = 0; i < count; i++) {
            uint32_t word;
            memcpy(&word, (const char *)words + i * sizeof word, sizeof word);
            archive->hash = rs_hash_word(archive->hash, word);
        }
        return false;
    }
    bool fits = archive->used <= archive->size;
    if (archive->mode == RS_ARCHIVE_SAVE) {
        if (fits && count)
            copy_words(archive->out + at, words, count);
        return false;
    }
    if (!fits || archive->failed) {
        archive->failed |= !archive->rows_may_be_short;
        return false;
    }
    if (count)
        copy_words(words, archive->in + at, count);
    return true;
}

static bool accept(rs_archive *archive, bool valid) {
    archive->failed |= !valid;
    return valid;
}

// Most calls are for one value, and a constant count spares those a loop and a call to memcpy.
void rs_archive_words(rs_archive *archive, void *words, size_t count) {
    if (count == 1)
        transfer(archive, words, 1);
    else
        transfer(archive, words, count);
}

static inline bool all_finite(const float *values, size_t count) {
    uint32_t overflow = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits;
        memcpy(&bits, &values[i], sizeof bits);
        overflow |= (bits & FLOAT_EXPONENT) + (FLOAT_SIGN - FLOAT_EXPONENT);
    }
    return !(overflow & FLOAT_SIGN);
}

static inline void transfer_floats(rs_archive *archive, float *values, size_t count) {
    if (rs_archive_restoring(archive)) {
        if (transfer(archive, values, count) && !accept(archive, all_finite(values, count)))
            memset(values, 0, count * sizeof *values);
    } else if (all_finite(values, count)) {
        transfer(archive, values, count);
    } else {
        // An actor that is blowing up can hold NaN, whose bits differ between processors.
        for (size_t i = 0; i < count; i++)
            transfer(archive, all_finite(&values[i], 1) ? (void *)&values[i] : &(uint32_t){LARGEST_FLOAT}, 1);
    }
}

void rs_archive_floats(rs_archive *archive, float *values, size_t count) {
    if (count == 1)
        transfer_floats(archive, values, 1);
    else
        transfer_floats(archive, values, count);
}

void rs_archive_u64(rs_archive *archive, uint64_t *value) {
    uint32_t halves[2] = {(uint32_t)*value, (uint32_t)(*value >> 32)};
    if (transfer(archive, halves, 2))
        *value = (uint64_t)halves[1] << 32 | halves[0];
}

void rs_archive_doubles(rs_archive *archive, double *values, size_t count) {
    for (size_t i = 0; i < count; i++) {
        uint64_t bits;
        double value = rs_is_finite(values[i]) ? values[i] : DBL_MAX;
        memcpy(&bits, &value, sizeof bits);
        rs_archive_u64(archive, &bits);
        memcpy(&value, &bits, sizeof bits);
        if (rs_archive_restoring(archive) && accept(archive, rs_is_finite(value)))
            values[i] = value;
    }
}

void rs_archive_bool(rs_archive *archive, bool *value) {
    uint32_t word = *value;
    if (transfer(archive, &word, 1) && accept(archive, word <= 1))
        *value = word;
}

void rs_archive_vec(rs_archive *archive, rs_vec *value) {
    float xyz[3] = {value->x, value->y, value->z};
    transfer_floats(archive, xyz, 3);
    if (rs_archive_restoring(archive))
        *value = rs_vec_of(xyz);
}

void rs_archive_point(rs_archive *archive, rs_point *value) {
    static const double FARTHEST = 1e12; // m
    double xyz[3] = {value->x, value->y, value->z};
    rs_archive_doubles(archive, xyz, 3);
    if (rs_archive_restoring(archive) && accept(archive, rs_all_within(xyz, 3, FARTHEST)))
        *value = rs_point_of(xyz);
}

void rs_archive_below(rs_archive *archive, uint32_t *value, uint32_t limit) {
    uint32_t word = *value;
    if (transfer(archive, &word, 1) && accept(archive, word < limit))
        *value = word;
}

void rs_archive_index(rs_archive *archive, uint32_t *value, uint32_t limit) {
    uint32_t word = *value;
    if (transfer(archive, &word, 1) && accept(archive, word < limit || word == RIGSIM_NONE))
        *value = word;
}
