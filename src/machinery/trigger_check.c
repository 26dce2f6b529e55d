// Finds triggers that cannot do what their author meant: bad keys, and chains that loop.
//
// A key leads to another if it drives a command that moves a trigger on the same two nodes past the bound
// at which that trigger holds the other key. A chain of such keys that comes back to its start keeps itself
// going. A trigger that drives its own beam back inside its bounds ends a chain.
#include "machinery/actuators.h"

enum {
    KEY_WORDS = RS_WORDS_FOR(RS_KEY_SLOTS),
};

typedef struct key_set {
    uint32_t words[KEY_WORDS];
} key_set;

static bool has_key(const key_set *set, int32_t key) {
    return rs_bit_is_set(set->words, (uint32_t)key);
}

static void add_key(key_set *set, int32_t key) {
    rs_set_bit(set->words, (uint32_t)key);
}

static void add_keys(key_set *set, const key_set *more) {
    for (uint32_t i = 0; i < KEY_WORDS; i++)
        set->words[i] |= more->words[i];
}

// The key that a trigger holds when short (side 0) or long (side 1); 0 for none.
static int32_t key_held(const rigsim_trigger *row, uint32_t side) {
    int32_t key = side ? row->long_target : row->short_target;
    if (row->flags & RIGSIM_TRIGGER_CONTINUOUS)
        key = side ? row->short_target : 0;
    return row->action == RIGSIM_TRIGGER_PRESS && rs_is_key(key) ? key : 0;
}

// Whether a command's travel goes far enough to pass one of a sensor's bounds.
static bool reaches(const rigsim_command *command, const rigsim_beam *ram, const rigsim_beam *sensor,
                    uint32_t side) {
    return side ? command->max_ratio * ram->rest_length > (1 + sensor->long_bound) * sensor->rest_length
                : command->min_ratio * ram->rest_length < (1 - sensor->short_bound) * sensor->rest_length;
}

// The keys of commands that move a trigger towards one of its bounds, or that can take it `past` that.
static key_set keys_driving(const rigsim_rig *rig, const rs_adjacency *commands,
                            const rigsim_trigger *trigger, uint32_t side, bool past) {
    const rigsim_beam *sensor = &rig->beams[trigger->beam];
    const rigsim_command *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_COMMANDS);
    const uint32_t *first = commands->first;
    bool a_has_fewer = first[sensor->a + 1] - first[sensor->a] < first[sensor->b + 1] - first[sensor->b];
    uint32_t node = a_has_fewer ? sensor->a : sensor->b;
    key_set keys = {{0}};
    for (uint32_t i = first[node]; i < first[node + 1]; i++) {
        const rigsim_command *row = &rows[commands->items[i]];
        const rigsim_beam *ram = &rig->beams[row->beam];
        int32_t key = side ? row->lengthen_key : row->shorten_key;
        if (rs_is_key(key) && (!past || reaches(row, ram, sensor, side)) &&
            rs_beam_joins(ram, sensor->a, sensor->b))
            add_key(&keys, key);
    }
    return keys;
}

// The keys that lead to the one that a trigger holds on one side.
static key_set keys_leading(const rigsim_rig *rig, const rs_adjacency *commands,
                            const rigsim_trigger *trigger, uint32_t side) {
    key_set returning = keys_driving(rig, commands, trigger, !side, false);
    return has_key(&returning, key_held(trigger, side)) ? (key_set){{0}}
                                                        : keys_driving(rig, commands, trigger, side, true);
}

// For each key, all those that lead to it, directly or through others.
static void trace_causes(key_set causes[RS_KEY_SLOTS], const rigsim_rig *rig, const rs_adjacency *commands) {
    const rigsim_trigger *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_TRIGGERS);
    for (uint32_t i = 0; i < rs_desc_count(rig->desc, RIGSIM_TABLE_TRIGGERS); i++) {
        for (uint32_t side = 0; side < 2; side++) {
            key_set drivers = keys_leading(rig, commands, &rows[i], side);
            add_keys(&causes[key_held(&rows[i], side)], &drivers);
        }
    }
    for (int32_t via = 1; via < RS_KEY_SLOTS; via++) {
        for (int32_t key = 1; key < RS_KEY_SLOTS; key++) {
            if (has_key(&causes[key], via))
                add_keys(&causes[key], &causes[via]);
        }
    }
}

static bool is_in_loop(const key_set causes[RS_KEY_SLOTS], const rigsim_rig *rig,
                       const rs_adjacency *commands, const rigsim_trigger *row, uint32_t side) {
    int32_t held = key_held(row, side);
    if (!held || !has_key(&causes[held], held))
        return false;
    key_set drivers = keys_leading(rig, commands, row, side);
    for (int32_t key = 1; key < RS_KEY_SLOTS; key++) {
        if (has_key(&drivers, key) && has_key(&causes[key], held))
            return true;
    }
    return false;
}

static void check_targets(const rigsim_trigger *row, uint32_t following, rs_place place, rs_log *log) {
    const int32_t targets[] = {row->short_target, row->long_target};
    bool counts = row->action == RIGSIM_TRIGGER_DISABLE || row->action == RIGSIM_TRIGGER_ENABLE;
    int32_t reach = targets[0] > targets[1] ? targets[0] : targets[1];
    if (counts && reach > (int32_t)following)
        rs_log_warning(log, place, "trigger-count",
                       "this trigger switches the next %d triggers, but only %u follow it: lower the count",
                       (int)reach, (unsigned)following);
    uint32_t used = row->action == RIGSIM_TRIGGER_BLOCK_KEY ? 1 : 2;
    for (uint32_t side = 0; rs_trigger_names_keys(row) && side < used; side++)
        rs_check_key(targets[side], place, log);
}

static void check_triggers(const rigsim_rig *rig, const rs_adjacency *commands, rs_log *log) {
    const rigsim_trigger *row = rs_desc_rows(rig->desc, RIGSIM_TABLE_TRIGGERS);
    uint32_t count = rs_desc_count(rig->desc, RIGSIM_TABLE_TRIGGERS);
    key_set causes[RS_KEY_SLOTS] = {{{0}}};
    trace_causes(causes, rig, commands);
    for (uint32_t i = 0; i < count; i++, row++) {
        rs_place place = rs_desc_place(rig->desc, row->source);
        check_targets(row, count - 1 - i, place, log);
        for (uint32_t side = 0; side < 2; side++) {
            if (is_in_loop(causes, rig, commands, row, side))
                rs_log_warning(
                    log, place, "trigger-loop",
                    "this chain of triggers loops: key %d, held here when %s, leads back to making this "
                    "trigger %s, so it never comes to rest; exchange the keys, or add a trigger that blocks "
                    "it",
                    (int)key_held(row, side), side ? "long" : "short", side ? "long" : "short");
        }
    }
}

static void visit_command_ends(const rigsim_desc *desc, rs_adjacency *adjacency) {
    const rigsim_command *rows = rs_desc_rows(desc, RIGSIM_TABLE_COMMANDS);
    const rigsim_beam *beams = rs_desc_rows(desc, RIGSIM_TABLE_BEAMS);
    for (uint32_t i = 0; i < rs_desc_count(desc, RIGSIM_TABLE_COMMANDS); i++) {
        rs_adjacency_note(adjacency, beams[rows[i].beam].a, i);
        rs_adjacency_note(adjacency, beams[rows[i].beam].b, i);
    }
}

void rs_triggers_check(rigsim_rig *rig, rs_log *log) {
    if (!rs_desc_count(rig->desc, RIGSIM_TABLE_TRIGGERS))
        return;
    rs_pool scratch = {.allocator = rig->pool.allocator};
    rs_adjacency commands = rs_adjacency_build(&scratch, rig->desc, rig->node_count, visit_command_ends);
    if (!scratch.failed)
        check_triggers(rig, &commands, log);
    rig->pool.failed |= scratch.failed;
    rs_pool_release(&scratch);
}
