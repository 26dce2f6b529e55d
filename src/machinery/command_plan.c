// Sorts commands and rotators by the keys that move them, and lists those keys for the host.
#include "machinery/actuators.h"

// What commands and rotators have in common.
typedef struct mover {
    rigsim_source source;
    rigsim_text description;
    int32_t keys[2]; // minus, plus
    uint32_t flags, inertia;
    rs_ram ram;
} mover;

enum {
    AUTOMATIC = RIGSIM_COMMAND_SELF_CENTRING | RIGSIM_COMMAND_ONE_PRESS | RIGSIM_COMMAND_STOPS_AT_CENTRE,
};

static uint32_t count_movers(const rigsim_rig *rig, uint32_t kind) {
    return rs_desc_count(rig->desc,
                         kind == RS_COMMAND_VISITS ? RIGSIM_TABLE_COMMANDS : RIGSIM_TABLE_ROTATORS);
}

static mover mover_at(const rigsim_rig *rig, uint32_t kind, uint32_t index) {
    if (kind == RS_COMMAND_VISITS) {
        const rigsim_command *row =
            (const rigsim_command *)rs_desc_rows(rig->desc, RIGSIM_TABLE_COMMANDS) + index;
        return (mover){row->source, row->description, {row->shorten_key, row->lengthen_key},
                       row->flags,  row->inertia,     rs_ram_of(rig, row->beam)};
    }
    const rigsim_rotator *row =
        (const rigsim_rotator *)rs_desc_rows(rig->desc, RIGSIM_TABLE_ROTATORS) + index;
    return (mover){row->source, row->description, {row->left_key, row->right_key}, 0, row->inertia, {0, 0}};
}

void rs_check_key(int32_t key, rs_place place, rs_log *log) {
    if (key && !rs_is_key(key))
        rs_log_warning(log, place, "key-out-of-range", "key %d never acts: use a key from 1 to %d", (int)key,
                       RIGSIM_MAX_COMMAND_KEY);
}

static uint32_t key_or_none(int32_t key) {
    return rs_is_key(key) ? (uint32_t)key : 0;
}

static void note_pair(rs_command_model *model, rigsim_command_info *pairs, const rigsim_rig *rig,
                      const mover *part) {
    rigsim_command_info pair = {rigsim_desc_text(rig->desc, part->description), key_or_none(part->keys[0]),
                                key_or_none(part->keys[1])};
    if (!pair.minus_key && !pair.plus_key)
        return;
    uint32_t at = 0;
    while (at < model->pair_count &&
           (pairs[at].minus_key != pair.minus_key || pairs[at].plus_key != pair.plus_key))
        at++;
    if (at == model->pair_count)
        pairs[model->pair_count++] = pair;
    else if (!*pairs[at].description)
        pairs[at] = pair;
}

static void note_key(rs_command_model *model, int32_t key) {
    if (key_or_none(key) && key_or_none(key) >= model->key_count)
        model->key_count = key_or_none(key) + 1;
}

static void survey_keys(rs_command_model *model, rigsim_command_info *pairs, const rigsim_rig *rig,
                        rs_log *log) {
    for (uint32_t kind = 0; kind < RS_VISIT_KINDS; kind++) {
        for (uint32_t i = 0; i < count_movers(rig, kind); i++) {
            mover part = mover_at(rig, kind, i);
            note_pair(model, pairs, rig, &part);
            for (uint32_t side = 0; side < 2; side++) {
                note_key(model, part.keys[side]);
                rs_check_key(part.keys[side], rs_desc_place(rig->desc, part.source), log);
            }
        }
    }
    // A key that only triggers hold can still be forwarded.
    const rigsim_trigger *triggers = rs_desc_rows(rig->desc, RIGSIM_TABLE_TRIGGERS);
    for (uint32_t i = 0; i < rs_desc_count(rig->desc, RIGSIM_TABLE_TRIGGERS); i++) {
        if (rs_trigger_names_keys(&triggers[i])) {
            note_key(model, triggers[i].short_target);
            note_key(model, triggers[i].long_target);
        }
    }
}

typedef struct planner {
    const rigsim_rig *rig;
    rs_visit *visits;
    uint32_t visit_count;
    bool governed; // a governed command has been passed
} planner;

static void plan_visits(planner *so_far, rs_key_plan *plan, uint32_t kind) {
    for (uint32_t i = 0; i < count_movers(so_far->rig, kind); i++) {
        mover part = mover_at(so_far->rig, kind, i);
        for (uint32_t side = 0; side < 2; side++) {
            if (key_or_none(part.keys[side]) != plan->key)
                continue;
            so_far->governed |= (part.flags & RIGSIM_COMMAND_GOVERNED) != 0;
            so_far->visits[so_far->visit_count++] =
                (rs_visit){i, side ? 1.0f : -1.0f, so_far->governed, part.ram};
            plan->automatic |= (part.flags & AUTOMATIC) != 0;
            if (part.inertia != RIGSIM_NONE)
                plan->inertia[kind] = rs_inertia_of(so_far->rig, part.inertia);
        }
    }
    plan->first_visit[kind + 1] = so_far->visit_count;
}

void rs_commands_compile(rs_command_model *model, rigsim_rig *rig, rs_log *log) {
    model->rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_COMMANDS);
    model->count = count_movers(rig, RS_COMMAND_VISITS);
    uint32_t movers = model->count + count_movers(rig, RS_ROTATOR_VISITS);
    planner so_far = {.rig = rig, .visits = RS_TAKE(&rig->pool, rs_visit, 2 * (size_t)movers)};
    rigsim_command_info *pairs = RS_TAKE(&rig->pool, rigsim_command_info, movers);
    rs_key_plan *plans =
        RS_TAKE(&rig->pool, rs_key_plan, 2 * movers < RS_KEY_SLOTS ? 2 * movers : RS_KEY_SLOTS);
    if (rig->pool.failed)
        return;
    survey_keys(model, pairs, rig, log);
    for (uint32_t key = 1; key < model->key_count; key++) {
        rs_key_plan plan = {.key = key, .first_visit = {so_far.visit_count}};
        for (uint32_t kind = 0; kind < RS_VISIT_KINDS; kind++)
            plan_visits(&so_far, &plan, kind);
        if (so_far.visit_count > plan.first_visit[0])
            plans[model->plan_count++] = plan;
    }
    model->visits = so_far.visits;
    model->plans = plans;
    model->pairs = pairs;
}

rigsim_status rigsim_rig_command_at(const rigsim_rig *rig, uint32_t n, rigsim_command_info *info,
                                    uint32_t size) {
    if (!rig || !info)
        return RIGSIM_ERROR_ARGUMENT;
    if (!rig->machinery || n >= rig->machinery->commands.pair_count)
        return RIGSIM_ERROR_NOT_FOUND;
    rs_copy_sized(info, size, &rig->machinery->commands.pairs[n], sizeof *info);
    return RIGSIM_OK;
}
