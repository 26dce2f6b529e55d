// A record is its name, its version, its count of rows and the words in each, and then the rows.
#include "base/record.h"

#include "base/assert.h"

#include <string.h>

enum {
    WORD = sizeof(uint32_t),
    VERSION_AT = RS_RECORD_NAME_BYTES,
    ROWS_AT = VERSION_AT + WORD,
    WORDS_AT = ROWS_AT + WORD,
    HEADER_BYTES = WORDS_AT + WORD,
    FLOATS_AT_ONCE = 384,
};

static size_t record_bytes(const unsigned char *header) {
    return HEADER_BYTES + (size_t)rs_word_at(header + ROWS_AT) * rs_word_at(header + WORDS_AT) * WORD;
}

static bool is_named(const unsigned char *header, const rs_record_id *id) {
    return memcmp(header, id->name, RS_RECORD_NAME_BYTES) == 0;
}

static bool is_lasting(const unsigned char *header) {
    return rs_word_at(header + VERSION_AT) != RS_CACHE_VERSION && rs_word_at(header + ROWS_AT) > 0;
}

// ---- writing

void rs_record_begin(rs_archive *archive, const rs_record_id *id) {
    size_t at = archive->used;
    archive->used += HEADER_BYTES;
    archive->version = id->version;
    archive->record.start = archive->record.row_start = archive->used;
    archive->record.rows = 0;
    if (archive->mode == RS_ARCHIVE_SAVE && archive->used <= archive->size) {
        memcpy(archive->out + at, id->name, RS_RECORD_NAME_BYTES);
        rs_put_word(archive->out + at + VERSION_AT, id->version);
    }
}

void rs_record_end(rs_archive *archive, uint32_t rows) {
    size_t start = archive->record.start;
    uint32_t words = (uint32_t)((archive->used - start) / WORD);
    RS_ASSERT(rows ? words && words % rows == 0 : !words);
    if (archive->mode == RS_ARCHIVE_HASH) {
        archive->hash = rs_hash_word(archive->hash, rows);
    } else if (start <= archive->size) {
        rs_put_word(archive->out + start - HEADER_BYTES + ROWS_AT, rows);
        rs_put_word(archive->out + start - HEADER_BYTES + WORDS_AT, rows > 1 ? words / rows : words);
    }
}

static uint32_t next_to_write(rs_archive *archive) {
    rs_open_record *record = &archive->record;
    record->rows += archive->used != record->row_start;
    record->row_start = archive->used;
    if (record->next < record->count)
        return record->next++;
    rs_record_end(archive, record->rows);
    return RIGSIM_NONE;
}

static uint32_t open_to_write(rs_archive *archive, const rs_record_id *id, uint32_t count) {
    rs_record_begin(archive, id);
    archive->record.next = 0;
    archive->record.count = count;
    return next_to_write(archive);
}

// ---- reading

// Walks mostly ask in the order that they wrote, so the first header that is tried is the one.
static const unsigned char *find(const rs_archive *archive, const rs_record_id *id) {
    const rs_record_reader *reading = archive->reading;
    for (size_t at = reading->next; at < reading->end; at += record_bytes(archive->in + at))
        if (is_named(archive->in + at, id))
            return archive->in + at;
    for (size_t at = reading->first; at < reading->next; at += record_bytes(archive->in + at))
        if (is_named(archive->in + at, id))
            return archive->in + at;
    return NULL;
}

// False if there is no such record that this release can use.
static bool open_to_read(rs_archive *archive, const rs_record_id *id, uint32_t table, uint32_t count) {
    bool is_cache = id->version == RS_CACHE_VERSION;
    const unsigned char *header =
        archive->failed || (is_cache && !archive->reading->fit.exact) ? NULL : find(archive, id);
    uint32_t version = header ? rs_word_at(header + VERSION_AT) : 0;
    if (!header || version > id->version || (version == RS_CACHE_VERSION) != is_cache)
        return false;
    size_t at = (size_t)(header - archive->in);
    archive->reading->next = at + record_bytes(header);
    archive->reading->unread -= is_lasting(header) && archive->reading->unread;
    archive->version = version;
    archive->rows_may_be_short = !is_cache;
    archive->used = archive->size = at + HEADER_BYTES;
    archive->record = (rs_open_record){.start = archive->used,
                                       .row_bytes = (size_t)rs_word_at(header + WORDS_AT) * WORD,
                                       .rows = rs_word_at(header + ROWS_AT),
                                       .table = table,
                                       .count = count};
    return true;
}

static uint32_t next_to_read(rs_archive *archive) {
    rs_open_record *record = &archive->record;
    archive->failed |= !archive->rows_may_be_short && archive->used != archive->size;
    while (record->next < record->rows && !archive->failed) {
        uint32_t saved = record->next++, row = rs_present_row(archive->reading->fit, record->table, saved);
        if (row >= record->count)
            continue;
        archive->used = record->start + saved * record->row_bytes;
        archive->size = archive->used + record->row_bytes;
        return row;
    }
    return RIGSIM_NONE;
}

// ---- either

uint32_t rs_record_open_rows(rs_archive *archive, const rs_record_id *id, uint32_t table, uint32_t count) {
    if (!count)
        return RIGSIM_NONE;
    if (!rs_archive_restoring(archive))
        return open_to_write(archive, id, count);
    return open_to_read(archive, id, table, count) ? next_to_read(archive) : RIGSIM_NONE;
}

uint32_t rs_record_open_list(rs_archive *archive, const rs_record_id *id, uint32_t *count,
                             uint32_t capacity) {
    if (!rs_archive_restoring(archive))
        return open_to_write(archive, id, *count);
    if (!open_to_read(archive, id, RIGSIM_NONE, capacity))
        return RIGSIM_NONE;
    archive->failed |= archive->record.rows > capacity;
    if (!archive->failed)
        *count = archive->record.rows;
    return next_to_read(archive);
}

uint32_t rs_record_next(rs_archive *archive) {
    return rs_archive_restoring(archive) ? next_to_read(archive) : next_to_write(archive);
}

static const rs_row_map *map_of(rs_fit fit, uint32_t table) {
    return fit.maps && table != RIGSIM_NONE && fit.maps[table].row_of_saved ? &fit.maps[table] : NULL;
}

uint32_t rs_present_row(rs_fit fit, uint32_t table, uint32_t saved) {
    const rs_row_map *map = map_of(fit, table);
    return !map ? saved : saved < map->saved_count ? map->row_of_saved[saved] : RIGSIM_NONE;
}

bool rs_row_is_new(const rs_archive *archive, uint32_t table, uint32_t row) {
    const rs_row_map *map = rs_archive_restoring(archive) ? map_of(archive->reading->fit, table) : NULL;
    return map && map->saved_of_row[row] == RIGSIM_NONE;
}

rs_fit rs_fit_of_actor(const rs_archive *archive, uint64_t handle) {
    for (uint32_t i = 0; i < archive->reading->refitted_count; i++)
        if (archive->reading->refitted[i].handle == handle)
            return archive->reading->refitted[i].fit;
    return (rs_fit){.exact = true};
}

bool rs_archive_row(rs_archive *archive, uint32_t table, uint32_t count, uint32_t *row) {
    uint32_t number = rs_archive_restoring(archive) ? RIGSIM_NONE : *row;
    rs_archive_words(archive, &number, 1);
    if (!rs_archive_restoring(archive))
        return true;
    number = rs_present_row(archive->reading->fit, table, number);
    if (number < count)
        *row = number;
    return number < count;
}

static void pass_in_bulk(rs_archive *archive, uint32_t count, uint32_t row_floats, rs_copy_rows copy,
                         void *state) {
    float values[FLOATS_AT_ONCE];
    const uint32_t most = FLOATS_AT_ONCE / row_floats;
    for (uint32_t first = 0; first < count; first += most) {
        uint32_t rows = count - first < most ? count - first : most;
        if (!rs_archive_restoring(archive))
            copy(state, first, rows, values, false);
        rs_archive_floats(archive, values, (size_t)rows * row_floats);
        if (rs_archive_restoring(archive) && !archive->failed)
            copy(state, first, rows, values, true);
    }
}

static void restore_row_by_row(rs_archive *archive, uint32_t row_floats, rs_copy_rows copy, void *state) {
    float values[FLOATS_AT_ONCE];
    size_t stored = archive->record.row_bytes / WORD;
    RS_WALK_ROWS(archive, next_to_read(archive), row) {
        copy(state, row, 1, values, false);
        rs_archive_floats(archive, values, stored < row_floats ? stored : row_floats);
        copy(state, row, 1, values, true);
    }
}

void rs_archive_table(rs_archive *archive, const rs_record_id *id, uint32_t table, uint32_t count,
                      uint32_t row_floats, rs_copy_rows copy, void *state) {
    RS_ASSERT(row_floats > 0 && row_floats <= FLOATS_AT_ONCE);
    if (!rs_archive_restoring(archive)) {
        rs_record_begin(archive, id);
        pass_in_bulk(archive, count, row_floats, copy, state);
        rs_record_end(archive, count);
        return;
    }
    if (!open_to_read(archive, id, table, count))
        return;
    if (map_of(archive->reading->fit, table) || archive->record.rows != count ||
        archive->record.row_bytes != (size_t)row_floats * WORD) {
        restore_row_by_row(archive, row_floats, copy, state);
        return;
    }
    archive->size = archive->reading->next;
    pass_in_bulk(archive, count, row_floats, copy, state);
}

// ---- runs

// A row has at least a word, so the size of a snapshot bounds the time that it takes to read.
static bool fits(const unsigned char *header, size_t room) {
    if (room < HEADER_BYTES)
        return false;
    uint64_t rows = rs_word_at(header + ROWS_AT), words = rs_word_at(header + WORDS_AT);
    return !rows == !words && rows * words <= (room - HEADER_BYTES) / WORD;
}

static bool is_stop(const unsigned char *header, const rs_record_id *stops, uint32_t stop_count) {
    for (uint32_t i = 0; i < stop_count; i++)
        if (is_named(header, &stops[i]))
            return true;
    return false;
}

rs_record_run rs_records_take(rs_archive *archive, const rs_record_id *stops, uint32_t stop_count) {
    rs_record_run run = {.bytes = archive->in + archive->used};
    while (archive->used < archive->size && !archive->failed) {
        const unsigned char *header = archive->in + archive->used;
        archive->failed = !fits(header, archive->size - archive->used);
        if (archive->failed || (run.size && is_stop(header, stops, stop_count)))
            break;
        run.lasting += is_lasting(header);
        run.size += record_bytes(header);
        archive->used += record_bytes(header);
    }
    return run;
}

bool rs_records_start_with(rs_record_run run, const rs_record_id *id) {
    return run.size && is_named(run.bytes, id);
}

rs_archive rs_records_read(rs_record_run run, rs_record_reader *reading) {
    reading->first = reading->next = 0;
    reading->end = run.size;
    reading->unread = run.lasting;
    return (rs_archive){.mode = RS_ARCHIVE_RESTORE, .in = run.bytes, .reading = reading};
}
