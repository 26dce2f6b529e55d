// The migration from format 1, which release 1.0 wrote. It turns bytes into the lasting records of format 2,
// at their first versions, and knows no family's state, so it does not change when they do.
//
//   a world:   the step (2 words), spare nanoseconds, spawn count, actor count;  its sections;  each actor
//   an actor:  its handle, its rig's fingerprint and digest (2 each);  its spawn options;  its sections
//   sections:  for each topic with state, its number, its size in bytes and its words;  then RIGSIM_NONE
//
// A section holds no counts, but a row of words for each row that the rig's tables then had. Which rows those
// are, the description's marks say. What format 2 would call a cache is left behind.
#ifndef RS_WORLD_FORMAT1_H
#define RS_WORLD_FORMAT1_H

#include "world/snapshot.h"

enum {
    RS_OLD_BODY,
    RS_OLD_POWERTRAIN,
    RS_OLD_MACHINERY,
    RS_OLD_AERO,
    RS_OLD_WATER,
    RS_OLD_COLLISION,
    RS_OLD_VISUALS,
    RS_OLD_STRUCTURE,
    RS_OLD_HOVER,
    RS_OLD_TOPICS,
};

// A run of stored words. Cutting off more than it has marks it as short, and gives none.
typedef struct rs_words {
    const unsigned char *bytes;
    size_t count;
    bool is_short;
} rs_words;

// 0 past the end.
static inline uint32_t rs_word(rs_words words, size_t at) {
    return at < words.count ? rs_word_at(words.bytes + at * sizeof(uint32_t)) : 0;
}

rs_words rs_cut_front(rs_words *words, uint64_t count);
rs_words rs_cut_back(rs_words *words, uint64_t count);

// Writes some words of a row, given as ranges: RS_PICK(out, row, {0, 2}, {5, 1}) writes words 0, 1 and 5.
typedef struct rs_range {
    uint32_t first, count;
} rs_range;
void rs_write_ranges(rs_archive *out, rs_words row, const rs_range *ranges, uint32_t count);
#define RS_PICK(out, row, ...)                                                                               \
    rs_write_ranges(out, row, (const rs_range[]){__VA_ARGS__}, RS_COUNT_OF(((const rs_range[]){__VA_ARGS__})))

// Writes a record with one range of each row of `stride` words.
void rs_write_rows(rs_archive *out, const rs_record_id *id, rs_words rows, uint32_t stride, rs_range range);

// The body's section, taken apart.
typedef struct rs_old_body {
    rs_words whole, bus, loads, controls;
    rs_words motion; // the nodes, two counts of failed beams, and the stresses; a rig tells where each ends
    rs_words changes, wheels;
    uint32_t broken_count, failed_count;
} rs_old_body;

enum {
    RS_OLD_NODE_WORDS = 12,
    RS_OLD_WHEEL_WORDS = 4,
};

typedef struct rs_old_actor {
    uint64_t fingerprint, digest;
    uint64_t world_step; // 0 if it was saved alone
    rs_words sections[RS_OLD_TOPICS];
    rs_old_body body;

    // Once it has found its rig.
    const rigsim_rig *rig;
    const rs_row_map *maps;
    bool has_same_numbers;
} rs_old_actor;

// How many rows a table had.
static inline uint32_t rs_old_count(const rs_old_actor *old, uint32_t table) {
    return old->maps[table].row_of_saved ? old->maps[table].saved_count
                                         : rs_desc_count(old->rig->desc, table);
}

// ---- body.c

// False if it does not add up.
bool rs_split_old_body(rs_words section, rs_old_body *body);
// What was taken for the first change may be the end of the motion, such as its two counts and six stresses.
// This hands it back, if there is one.
bool rs_uncut_first_change(rs_old_body *body);
// Whether so many nodes leave the rest in its place, and if so how many beams there are.
bool rs_old_body_has_nodes(const rs_old_body *body, uint32_t node_count, uint32_t *beam_count);
// 0 for another vehicle. Otherwise it is more the more of the rig's beams have their lengths in the saved
// shape, and the stresses that go with them, which tells apart two tunings of one vehicle.
uint32_t rs_old_shape_fit(const rs_old_body *body, const rigsim_rig *rig, const rs_row_map *maps);
void rs_migrate_body(const rs_old_actor *old, rs_archive *out);

// ---- rows.c

// Which of a rig's rows the actor had, from the pool; NULL for another vehicle. `likeness` is more for a
// surer match.
const rs_row_map *rs_map_old_rows(const rs_old_actor *old, const rigsim_rig *rig, rs_pool *pool,
                                  uint32_t *likeness);
// The hash of a description's numbers, as 1.0 made it.
uint64_t rs_old_digest(const rigsim_desc *desc);

// ---- parts.c

// Every other section. Gives the name of one that does not add up, and is left out, or NULL.
const char *rs_migrate_parts(const rs_old_actor *old, rs_archive *out);

#endif
