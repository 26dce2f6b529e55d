// Pairs the rows of a description with those of a saved one, by their keys, and judges whether the two are
// one vehicle.
#include "base/sort.h"
#include "desc/identity.h"

// Each pass pairs rows that those before it left over.
typedef enum pass {
    NODES_IN_FULL,
    NODES_BY_NAME,
    NODES_BY_POSITION,
    NODES_BY_LINE,
    // Where both rigs have as many rows that are alike, their order is a better guide than their values.
    ROWS_IF_AS_MANY,
    ROWS_IN_FULL,
    ROWS_BY_ORDER,
    PASS_COUNT,
} pass;

// One rig's rows of a table.
typedef struct side {
    const uint32_t *keys;
    uint32_t *partners;
    uint64_t *unpaired; // the pass's key above the row's number, sorted
    uint32_t count, unpaired_count;
} side;

// False if the pass is not for this row.
static bool key_in_pass(const uint32_t *keys, uint32_t row, pass now, uint32_t *key) {
    if (now >= ROWS_IF_AS_MANY) {
        *key = now == ROWS_IN_FULL ? keys[row] : keys[row] >> RS_KEY_HINT_BITS;
        return true;
    }
    uint32_t label = keys[2 * (size_t)row], position = keys[2 * (size_t)row + 1];
    bool has_name = label & 1;
    *key = now == NODES_IN_FULL ? label ^ position : now == NODES_BY_POSITION ? position : label;
    return now == NODES_BY_NAME ? has_name : now != NODES_BY_LINE || !has_name;
}

static void list_unpaired(side *rows, pass now) {
    rows->unpaired_count = 0;
    for (uint32_t row = 0, key; row < rows->count; row++)
        if (rows->partners[row] == RIGSIM_NONE && key_in_pass(rows->keys, row, now, &key))
            rows->unpaired[rows->unpaired_count++] = (uint64_t)key << 32 | row;
    rs_sort(rows->unpaired, rows->unpaired_count);
}

static uint32_t run_length(const side *rows, uint32_t first, uint64_t key) {
    uint32_t end = first;
    while (end < rows->unpaired_count && rows->unpaired[end] >> 32 == key)
        end++;
    return end - first;
}

static void pair_up(side *own, side *saved, pass now) {
    list_unpaired(own, now);
    list_unpaired(saved, now);
    for (uint32_t i = 0, j = 0; i < own->unpaired_count && j < saved->unpaired_count;) {
        uint64_t key = (own->unpaired[i] < saved->unpaired[j] ? own->unpaired[i] : saved->unpaired[j]) >> 32;
        uint32_t own_run = run_length(own, i, key), saved_run = run_length(saved, j, key);
        for (uint32_t k = 0; k < own_run && k < saved_run && (now != ROWS_IF_AS_MANY || own_run == saved_run);
             k++) {
            uint32_t row = (uint32_t)own->unpaired[i + k], saved_row = (uint32_t)saved->unpaired[j + k];
            own->partners[row] = saved_row;
            saved->partners[saved_row] = row;
        }
        i += own_run;
        j += saved_run;
    }
}

void rs_row_map_start(rs_row_map *map, uint32_t saved_count, uint32_t count, rs_pool *pool) {
    uint32_t *both = RS_TAKE(pool, uint32_t, (size_t)saved_count + count);
    for (size_t i = 0; both && i < (size_t)saved_count + count; i++)
        both[i] = RIGSIM_NONE;
    *map = both ? (rs_row_map){both, both + saved_count, saved_count} : (rs_row_map){0};
}

static void match_table(const rigsim_desc *desc, uint32_t table, rs_row_map *maps, side saved,
                        rs_pool *pool) {
    side own = {.count = rs_desc_count(desc, table)};
    uint32_t *keys = RS_TAKE(pool, uint32_t, (size_t)own.count * rs_key_words(table));
    own.unpaired = RS_TAKE(pool, uint64_t, own.count);
    saved.unpaired = RS_TAKE(pool, uint64_t, saved.count);
    rs_row_map_start(&maps[table], saved.count, own.count, pool);
    if (pool->failed || !maps[table].row_of_saved)
        return;
    rs_write_keys(desc, table, maps, keys);
    own.keys = keys;
    own.partners = maps[table].saved_of_row;
    saved.partners = maps[table].row_of_saved;
    bool of_nodes = table == RIGSIM_TABLE_NODES;
    for (int now = of_nodes ? 0 : ROWS_IF_AS_MANY; now < (of_nodes ? ROWS_IF_AS_MANY : PASS_COUNT); now++)
        pair_up(&own, &saved, (pass)now);
}

bool rs_keys_are_sound(const rs_identity *saved) {
    uint64_t at = 0;
    while (at + 2 <= saved->key_words)
        at += 2 + (uint64_t)saved->keys[at + 1] * rs_key_words(saved->keys[at]);
    return at == saved->key_words;
}

static side side_of(const rs_identity *identity, uint32_t table) {
    const uint32_t *at = identity->keys, *end = at + identity->key_words;
    for (; at < end; at += 2 + (size_t)at[1] * rs_key_words(at[0]))
        if (at[0] == table)
            return (side){.keys = at + 2, .count = at[1]};
    return (side){.count = 0};
}

static bool is_numbered_alike(uint32_t table, const rs_identity *own, const rs_identity *saved) {
    if (table == RIGSIM_TABLE_NODES || table == RIGSIM_TABLE_BEAMS)
        return own->fingerprint == saved->fingerprint;
    return own->physics == saved->physics && !rs_table_is_drawn(table);
}

rs_row_map *rs_match_rows(const rigsim_desc *desc, const rs_identity *own, const rs_identity *saved,
                          rs_pool *pool) {
    rs_row_map *maps = RS_TAKE(pool, rs_row_map, RS_TABLE_COUNT);
    for (uint32_t table = 0; table < RS_TABLE_COUNT && !pool->failed; table++)
        if (rs_table_has_keys(table) && !is_numbered_alike(table, own, saved))
            match_table(desc, table, maps, side_of(saved, table), pool);
    return pool->failed ? NULL : maps;
}

uint32_t rs_rows_found(const rs_row_map *map) {
    uint32_t found = 0;
    for (uint32_t i = 0; i < map->saved_count; i++)
        found += map->row_of_saved[i] != RIGSIM_NONE;
    return found;
}

static float share(uint32_t part, uint32_t whole) {
    return whole ? (float)part / (float)whole : 1;
}

// The mean over the saved tables of the share of rows that have kept their values, as far as their keys show.
// It tells apart two tunings of one vehicle.
static float share_of_like_values(const rs_identity *own, const rs_identity *saved, const rs_row_map *maps) {
    float sum = 0, tables = 0;
    for (uint32_t table = 0; table < RS_TABLE_COUNT; table++) {
        side then = side_of(saved, table), now = side_of(own, table);
        uint32_t words = rs_key_words(table), alike = 0;
        for (uint32_t i = 0; i < then.count; i++) {
            uint32_t row = rs_present_row((rs_fit){.maps = maps}, table, i);
            if (row >= now.count)
                continue;
            uint32_t differences = then.keys[(i + 1) * words - 1] ^ now.keys[(row + 1) * words - 1];
            alike += differences % (1u << RS_KEY_HINT_BITS) == 0;
        }
        sum += then.count ? share(alike, then.count) : 0;
        tables += (float)(then.count > 0);
    }
    return sum / rs_max(tables, 1);
}

float rs_likeness(const rigsim_desc *desc, const rs_identity *own, const rs_identity *saved,
                  const rs_row_map *maps) {
    // Shares of the nodes, and of the beams. A vehicle of the same name may have gained as much again, such
    // as wheels that a parser used to leave out. One of another name must be all but the same.
    static const float MOST = 0.75f, HALF = 0.5f, NEARLY_ALL = 0.98f;
    static const float TIE_BREAK = 1.0f / 1024;
    float bonus = TIE_BREAK * ((float)(own->name == saved->name) + share_of_like_values(own, saved, maps));
    if (own->fingerprint == saved->fingerprint)
        return 1.5f + bonus;
    float of_saved = 1, of_own = 1;
    for (uint32_t table = RIGSIM_TABLE_NODES; table <= RIGSIM_TABLE_BEAMS; table++) {
        uint32_t found = rs_rows_found(&maps[table]);
        of_saved = rs_min(of_saved, share(found, maps[table].saved_count));
        of_own = rs_min(of_own, share(found, rs_desc_count(desc, table)));
    }
    bool renamed = own->name != saved->name;
    if (of_saved < (renamed ? NEARLY_ALL : MOST) || of_own < (renamed ? NEARLY_ALL : own->name ? HALF : MOST))
        return 0;
    return of_saved * of_own + bonus;
}
