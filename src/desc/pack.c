// The description as bytes. Inside the envelope:
//
//   for each table with rows: its number, its row's size in bytes, its row count, the rows;  then RIGSIM_NONE
//   the count of indices, the indices;  the count of numbers, the numbers;  the text's length, the text
//   padded to words;  from format 2 on, the count of marks, the marks
//
// Rows only ever grow at the end, so an older, shorter row is read over today's defaults.
#include "base/envelope.h"
#include "desc/desc.h"

#include <rigsim/snapshot.h>
#include <string.h>

static const rs_envelope PACKED_RIG = {"RIGSIM\0P", 2, "a packed rig"};

enum {
    WORD = sizeof(uint32_t),
};

static void pack_text(const rs_array *text, rs_archive *archive) {
    rs_archive_words(archive, &(uint32_t){text->count}, 1);
    for (uint32_t at = 0; at < text->count; at += WORD) {
        uint32_t word = 0;
        for (uint32_t i = 0; i < WORD && at + i < text->count; i++)
            word |= (uint32_t)((const unsigned char *)text->items)[at + i] << 8 * i;
        rs_archive_words(archive, &word, 1);
    }
}

rigsim_status rigsim_desc_pack(const rigsim_desc *desc, void *buffer, uint64_t capacity, uint64_t *size) {
    if (!desc || !size)
        return RIGSIM_ERROR_ARGUMENT;
    rs_archive archive = rs_envelope_start(&PACKED_RIG, buffer, capacity);
    for (uint32_t table = 0; table < RS_TABLE_COUNT; table++) {
        if (!rs_desc_count(desc, table))
            continue;
        uint32_t header[3] = {table, rs_table_of(table)->row_size, rs_desc_count(desc, table)};
        rs_archive_words(&archive, header, 3);
        rs_archive_words(&archive, rs_desc_rows(desc, table), (size_t)header[1] / WORD * header[2]);
    }
    rs_archive_words(&archive, &(uint32_t){RIGSIM_NONE}, 1);
    const rs_array *pools[] = {&desc->indices, &desc->numbers};
    for (int i = 0; i < 2; i++) {
        rs_archive_words(&archive, &(uint32_t){pools[i]->count}, 1);
        rs_archive_words(&archive, pools[i]->items, pools[i]->count);
    }
    pack_text(&desc->text, &archive);
    rs_archive_words(&archive, &(uint32_t){desc->marks.count}, 1);
    rs_archive_words(&archive, desc->marks.items, desc->marks.count * (sizeof(rs_mark) / WORD));
    return rs_envelope_seal(&archive, size);
}

// Reads a count of items and replaces an array by room for them, unless there are too few bytes left.
static void *unpack_room(rigsim_desc *desc, rs_archive *archive, rs_array *array, size_t stored_size,
                         size_t size) {
    uint32_t count = 0;
    rs_archive_words(archive, &count, 1);
    archive->failed = archive->failed || archive->used > archive->size ||
                      count > (archive->size - archive->used) / stored_size;
    if (archive->failed || desc->failure || !count)
        return NULL;
    array->count = 0;
    void *items = rs_array_push(array, &desc->allocator, size, count);
    desc->failure = items ? RIGSIM_OK : RIGSIM_ERROR_MEMORY;
    return items;
}

// False after the last table.
static bool unpack_table(rigsim_desc *desc, rs_archive *archive, bool *newer) {
    uint32_t number = RIGSIM_NONE, row_size = 0;
    rs_archive_words(archive, &number, 1);
    if (number == RIGSIM_NONE)
        return false;
    rs_archive_words(archive, &row_size, 1);
    const rs_table *table = rs_table_of(number);
    *newer = !archive->failed && (!table || row_size > table->row_size);
    archive->failed |= *newer || row_size < sizeof(rigsim_source) || row_size % WORD;
    if (archive->failed || !table)
        return false;
    char *rows = unpack_room(desc, archive, &desc->tables[number], row_size, table->row_size);
    archive->failed |= rs_desc_count(desc, number) > table->max_rows;
    for (size_t i = 0; rows && i < rs_desc_count(desc, number); i++) {
        memcpy(rows + i * table->row_size, table->defaults, table->row_size);
        rs_archive_words(archive, rows + i * table->row_size, row_size / WORD);
    }
    return !archive->failed && !desc->failure;
}

static void unpack_pools(rigsim_desc *desc, rs_archive *archive) {
    rs_array *pools[] = {&desc->indices, &desc->numbers};
    for (int i = 0; i < 2; i++)
        if (unpack_room(desc, archive, pools[i], WORD, WORD))
            rs_archive_words(archive, pools[i]->items, pools[i]->count);
    char *text = unpack_room(desc, archive, &desc->text, 1, 1);
    if (!text)
        return;
    memcpy(text, archive->in + archive->used, desc->text.count);
    archive->used += (desc->text.count + (size_t)WORD - 1) / WORD * WORD;
    archive->failed |= text[0] || text[desc->text.count - 1];
}

// They are checked where they are used.
static void unpack_marks(rigsim_desc *desc, rs_archive *archive) {
    if (archive->version > 1 && unpack_room(desc, archive, &desc->marks, sizeof(rs_mark), sizeof(rs_mark)))
        rs_archive_words(archive, desc->marks.items, desc->marks.count * (sizeof(rs_mark) / WORD));
}

bool rs_is_packed(const void *bytes, uint64_t size) {
    return rs_envelope_is(&PACKED_RIG, bytes, size);
}

rigsim_status rs_desc_unpack(const void *bytes, uint64_t size, const char *file, rs_log *log,
                             rigsim_desc **result) {
    rs_archive archive;
    rigsim_desc *desc = NULL;
    if (!rs_envelope_open(&PACKED_RIG, bytes, size, file, log, &archive))
        return rs_log_status(log);
    if (rigsim_desc_create(&log->allocator, &desc))
        return RIGSIM_ERROR_MEMORY;
    bool newer = false;
    while (unpack_table(desc, &archive, &newer))
        continue;
    unpack_pools(desc, &archive);
    unpack_marks(desc, &archive);
    rigsim_status status = desc->failure;
    if (!status && newer)
        rs_log_error(log, (rs_place){file, 0, 0}, "newer-format",
                     "this rig was packed by a newer library; update this one");
    else if (!status && (archive.failed || archive.used != archive.size))
        rs_log_error(log, (rs_place){file, 0, 0}, "corrupt",
                     "this packed rig's tables do not add up; pack it again");
    status = status ? status : rs_log_status(log);
    if (status)
        rigsim_desc_destroy(desc);
    else
        *result = desc;
    return status;
}

rigsim_status rigsim_desc_unpack(const void *bytes, uint64_t size, const rigsim_allocator *allocator,
                                 rigsim_desc **desc, rigsim_report **report) {
    if (!desc || (size && !bytes))
        return RIGSIM_ERROR_ARGUMENT;
    rs_log log = {.report = report, .allocator = allocator ? *allocator : (rigsim_allocator){0}};
    return rs_desc_unpack(bytes, size, "", &log, desc);
}
