// Records, into which a walk puts its values so that they outlive changes to the rig and to the library.
//
// A record has a name, a version and rows of one size. A *lasting* record holds what a player would miss, and
// every later release reads it. Its rows may grow at the end: what an older row lacks keeps the value of a
// fresh spawn, as does all of a record that is missing. Any other change raises its version, and the walk
// then asks `archive->version` which it is reading. No row's size may depend on a parameter's value.
//
// A *cache* holds whatever else the same bits need, in any layout. It is restored only into the revision and
// the physics that saved it, so it can change freely, but the actor must be sound without it.
//
// Each macro heads a block, which `continue` may leave but `break` and `return` may not. They do not nest. A
// name has up to 12 characters, and is unique among an actor's.
#ifndef RS_BASE_RECORD_H
#define RS_BASE_RECORD_H

#include "base/archive.h"
#include "base/log.h"

// One row.
#define RS_RECORD(archive, name, version)                                                                    \
    RS_WALK_ROWS(archive, rs_record_open_rows(archive, RS_RECORD_ID(name, version), RIGSIM_NONE, 1), only_)

// A row for each of the `count` rows of one of the description's tables. When restoring, `row` passes over
// those that the snapshot lacks.
#define RS_ROWS(archive, name, version, table, count, row)                                                   \
    RS_WALK_ROWS(archive, rs_record_open_rows(archive, RS_RECORD_ID(name, version), table, count), row)

// A row for each item below *count, unless the block writes nothing of it. Restoring sets *count if the
// record is there, and refuses more than `capacity`.
#define RS_LIST(archive, name, version, count, capacity, item)                                               \
    RS_WALK_ROWS(archive, rs_record_open_list(archive, RS_RECORD_ID(name, version), count, capacity), item)

#define RS_CACHE(archive, name) RS_RECORD(archive, name, RS_CACHE_VERSION)

#define RS_WALK_ROWS(archive, first, row)                                                                    \
    for (uint32_t row = (first); (row) != RIGSIM_NONE; (row) = rs_record_next(archive))
#define RS_RECORD_ID(name, version) (&(const rs_record_id){name, version})

enum {
    RS_RECORD_NAME_BYTES = 12,
    RS_CACHE_VERSION = 0,
};

typedef struct rs_record_id {
    char name[RS_RECORD_NAME_BYTES + 1];
    uint32_t version;
} rs_record_id;

// Which of a table's rows are which of the saved rig's. Without the arrays, they are the same by number.
typedef struct rs_row_map {
    uint32_t *row_of_saved, *saved_of_row; // RIGSIM_NONE for one that the other rig lacks
    uint32_t saved_count;
} rs_row_map;

// How a rig stands to the one that an actor was saved with.
typedef struct rs_fit {
    const rs_row_map *maps; // by table; NULL if it has the same rows
    bool exact;             // the same physics, in the same revision
} rs_fit;

typedef struct rs_actor_fit {
    uint64_t handle;
    rs_fit fit;
} rs_actor_fit;

// A run of records that is being restored. Places are in bytes from the archive's `in`.
typedef struct rs_record_reader {
    size_t first, end;
    size_t next;     // where the search for a record starts: after the last one found
    uint32_t unread; // lasting records, and values within them, that have found no place
    rs_fit fit;
    const rs_actor_fit *refitted; // the snapshot's actors whose fit is not exact
    uint32_t refitted_count;
    // The scene cannot be rebuilt on the side, so its walk runs twice. The trial makes every check and
    // allocation, logs, and changes nothing that shows. The second run cannot fail.
    bool trial;
    rs_log *log;
    rs_pool *scratch; // fails the restore with MEMORY
} rs_record_reader;

// ---- for walks

// Restoring on to other physics or in another revision, and so without the caches.
static inline bool rs_archive_refitting(const rs_archive *archive) {
    return rs_archive_restoring(archive) && !archive->reading->fit.exact;
}

// Whether the rig that is being restored has gained this row since the save.
bool rs_row_is_new(const rs_archive *archive, uint32_t table, uint32_t row);

// The present number of a saved row, or RIGSIM_NONE. Without a map it is not checked against the table.
uint32_t rs_present_row(rs_fit fit, uint32_t table, uint32_t saved);

// How another actor of the snapshot is being restored.
rs_fit rs_fit_of_actor(const rs_archive *archive, uint64_t handle);

// Names one of a table's `count` rows. False if it is gone, and then *row is left alone.
bool rs_archive_row(rs_archive *archive, uint32_t table, uint32_t count, uint32_t *row);

// RS_ROWS at speed, for a large table of floats. `copy` moves `count` rows between the state and `values`.
typedef void (*rs_copy_rows)(void *state, uint32_t first, uint32_t count, float *values, bool into_state);
void rs_archive_table(rs_archive *archive, const rs_record_id *id, uint32_t table, uint32_t count,
                      uint32_t row_floats, rs_copy_rows copy, void *state);

// Writes a record without a macro. What is written in between must make `rows` rows of one size.
void rs_record_begin(rs_archive *archive, const rs_record_id *id);
void rs_record_end(rs_archive *archive, uint32_t rows);

// What the macros call. Each gives a row, or RIGSIM_NONE after the last.
uint32_t rs_record_open_rows(rs_archive *archive, const rs_record_id *id, uint32_t table, uint32_t count);
uint32_t rs_record_open_list(rs_archive *archive, const rs_record_id *id, uint32_t *count, uint32_t capacity);
uint32_t rs_record_next(rs_archive *archive);

// ---- for whatever reads a snapshot

// Records that lie end to end, and have been checked to do so.
typedef struct rs_record_run {
    const unsigned char *bytes;
    size_t size;
    uint32_t lasting; // how many of them are lasting and have rows
} rs_record_run;

// Takes records off the front of an archive: one, and then all up to the next that has one of these names.
// The archive fails if they do not fit it.
rs_record_run rs_records_take(rs_archive *archive, const rs_record_id *stops, uint32_t stop_count);

bool rs_records_start_with(rs_record_run run, const rs_record_id *id);

// An archive that restores from them. This fills in the places and the count of `reading`.
rs_archive rs_records_read(rs_record_run run, rs_record_reader *reading);

#endif
