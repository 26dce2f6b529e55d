// Measures of damage. Each is a weighted mean of how far beams are gone, taken when it is asked for.
#include "base/bits.h"
#include "body/body.h"

#include <rigsim/damage.h>
#include <rigsim/machinery.h>
#include <rigsim/structure.h>

enum {
    ZONES = RIGSIM_ZONE_ROOF + 1,
};

// Shares of a beam's length. Some files' beams settle by the first as they take up their load.
static const float HARMLESS_SET = 0.005f, RUINOUS_SET = 0.25f;
static const float ZONE_DEPTH = 0.35f; // of the vehicle's length, width or height
// The mean at which something is wrecked. Crumpling gathers in a few beams, so even then most are straight.
static const float WRECKED_MEAN = 0.5f;

typedef struct rs_damage_model {
    rs_basis axes;         // as described: x forward, y up and z right
    rs_box box;            // of the body, in those axes
    float totals[ZONES];   // of the beams' weights
    uint32_t *is_actuated; // a bit for each beam
} rs_damage_model;

static const rigsim_key_info keys[] = {
    RS_SIGNAL(RIGSIM_SIGNAL_ABSORBED_ENERGY, "absorbed_energy", "J", 0,
              "taken by beams in bending and breaking"),
    RS_SIGNAL(RIGSIM_SIGNAL_DAMAGE, "damage", "", RS_INDEXED,
              "0 to 1, of 0 the whole, 1 front, 2 rear, 3 left, 4 right, 5 roof"),
    RS_SIGNAL(RIGSIM_SIGNAL_GROUP_DAMAGE, "group_damage", "", RS_INDEXED,
              "0 to 1, of each of the file's parts and groups"),
};

static bool is_wheel_node(const rigsim_rig *rig, uint32_t node) {
    return rig->nodes[node].flags & (RIGSIM_NODE_TYRE | RIGSIM_NODE_RIM);
}

// 1 at the face of the box that the zone is named for, and 0 from its depth on.
static float nearness(const rs_damage_model *model, rs_vec place, uint32_t axis, bool is_high) {
    float low = rs_component(model->box.min, axis), high = rs_component(model->box.max, axis);
    float depth = is_high ? high - rs_component(place, axis) : rs_component(place, axis) - low;
    return rs_clamp(1 - depth / rs_max(ZONE_DEPTH * (high - low), FLT_EPSILON), 0, 1);
}

// A beam counts by how much of it lies along the blow, so a crushed nose shows little at the sides. Wheels
// are left out, since they have half of all beams.
static float zone_weight(const rigsim_rig *rig, uint32_t beam, uint32_t zone) {
    static const struct {
        uint8_t axis;
        bool is_high;
    } FACES[ZONES] = {{0, false}, {0, true}, {0, false}, {2, false}, {2, true}, {1, true}};
    const rs_damage_model *model = rig->damage;
    const rigsim_beam *row = &rig->beams[beam];
    if (!rs_beam_holds(row) || is_wheel_node(rig, row->a) || is_wheel_node(rig, row->b))
        return 0;
    rs_vec a = rs_unrotate(&model->axes, rs_described_position(rig, row->a));
    rs_vec b = rs_unrotate(&model->axes, rs_described_position(rig, row->b));
    float length = rs_distance(a, b);
    if (zone == RIGSIM_ZONE_WHOLE || !(length > 0))
        return length;
    uint32_t axis = FACES[zone].axis;
    float along = rs_component(rs_sub(a, b), axis);
    return along * along / length *
           (nearness(model, a, axis, FACES[zone].is_high) + nearness(model, b, axis, FACES[zone].is_high));
}

// The rest lengths of these say nothing of damage.
static void mark_actuated(const rigsim_rig *rig, uint32_t *marks) {
    static const struct {
        uint32_t table;
        size_t offset;
    } RAMS[] = {{RIGSIM_TABLE_HYDROS, offsetof(rigsim_hydro, beam)},
                {RIGSIM_TABLE_LEVELLERS, offsetof(rigsim_leveller, beam)},
                {RIGSIM_TABLE_ANIMATORS, offsetof(rigsim_animator, beam)},
                {RIGSIM_TABLE_COMMANDS, offsetof(rigsim_command, beam)},
                {RIGSIM_TABLE_SERVOS, offsetof(rigsim_servo, beam)}};
    for (uint32_t kind = 0; kind < RS_COUNT_OF(RAMS); kind++) {
        const uint32_t *words = rs_desc_rows(rig->desc, RAMS[kind].table);
        size_t row_size = rs_table_of(RAMS[kind].table)->row_size;
        for (size_t i = 0; i < rs_desc_count(rig->desc, RAMS[kind].table); i++) {
            uint32_t beam = words[(i * row_size + RAMS[kind].offset) / sizeof *words];
            if (beam != RIGSIM_NONE)
                rs_set_bit(marks, beam);
        }
    }
}

static void compile(rigsim_rig *rig, rs_log *log) {
    (void)log;
    rs_damage_model *model = RS_TAKE(&rig->pool, rs_damage_model, 1);
    uint32_t *marks = RS_TAKE(&rig->pool, uint32_t, RS_WORDS_FOR(rig->beam_count));
    if (rig->pool.failed)
        return;
    *model = (rs_damage_model){.axes = rs_level_axes(rig), .box = rs_box_empty(), .is_actuated = marks};
    rig->damage = model;
    mark_actuated(rig, marks);
    for (uint32_t node = 0; node < rig->node_count; node++)
        if (!is_wheel_node(rig, node))
            model->box = rs_box_with(model->box, rs_unrotate(&model->axes, rs_described_position(rig, node)));
    for (uint32_t beam = 0; beam < rig->beam_count; beam++)
        for (uint32_t zone = 0; zone < ZONES; zone++)
            model->totals[zone] += zone_weight(rig, beam, zone);
}

// From 0 to 1.
static float beam_damage(const rs_actor *actor, uint32_t beam) {
    const rigsim_beam *row = &actor->rig->beams[beam];
    // A support is meant to let go when its ends part.
    if (row->law == RIGSIM_LAW_SUPPORT && rs_beam_is_broken(actor, beam) &&
        !(actor->beams.flags[beam] & RS_BEAM_FAILED))
        return 0;
    // What was built loose has not been knocked off.
    if (rs_beam_is_broken(actor, beam) || (actor->beams.absorbed > 0 && rs_node_has_come_off(actor, row->a)))
        return 1;
    if (!(actor->beams.flags[beam] & RS_BEAM_BENT) || rs_bit_is_set(actor->rig->damage->is_actuated, beam))
        return 0;
    float set = fabsf(RS_BEAM_VALUE(actor, beam, rest_length) - row->rest_length) /
                rs_max(row->rest_length, RS_SHORTEST_CRUSH);
    return rs_clamp((set - HARMLESS_SET) / (RUINOUS_SET - HARMLESS_SET), 0, 1);
}

// The root lets a dent show, on a scale that also has room for a wreck.
static float measure(float sum, float total) {
    return total > 0 ? sqrtf(rs_clamp(sum / total / WRECKED_MEAN, 0, 1)) : 0;
}

static float zone_damage(const rs_actor *actor, uint32_t zone) {
    float sum = 0;
    for (uint32_t beam = 0; beam < actor->rig->beam_count; beam++) {
        float damage = beam_damage(actor, beam);
        sum += damage > 0 ? damage * zone_weight(actor->rig, beam, zone) : 0;
    }
    return measure(sum, actor->rig->damage->totals[zone]);
}

static float group_damage(const rs_actor *actor, const rigsim_damage_group *group) {
    const rigsim_rig *rig = actor->rig;
    float sum = 0, count = (float)group->beams.count;
    for (uint32_t i = 0; i < group->beams.count; i++)
        sum += beam_damage(actor, rs_desc_indices(rig->desc, group->beams)[i]);
    for (uint32_t i = 0; i < group->nodes.count; i++) {
        const uint32_t *first = &rig->beams_of_node.first[rs_desc_indices(rig->desc, group->nodes)[i]];
        for (uint32_t at = first[0]; at < first[1]; at++)
            sum += beam_damage(actor, rig->beams_of_node.items[at]);
        count += (float)(first[1] - first[0]);
    }
    return measure(sum, count);
}

static uint32_t count_key(const rigsim_rig *rig, uint32_t key) {
    if (key == RIGSIM_SIGNAL_GROUP_DAMAGE)
        return rs_desc_count(rig->desc, RIGSIM_TABLE_DAMAGE_GROUPS);
    return key == RIGSIM_SIGNAL_DAMAGE ? ZONES : 1;
}

static double read_signal(const rs_actor *actor, uint32_t key, uint32_t index) {
    const rigsim_damage_group *groups = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_DAMAGE_GROUPS);
    if (key == RIGSIM_SIGNAL_ABSORBED_ENERGY)
        return actor->beams.absorbed;
    return key == RIGSIM_SIGNAL_DAMAGE ? zone_damage(actor, index) : group_damage(actor, &groups[index]);
}

static void transfer(rs_actor *actor, rs_archive *archive) {
    if (!(actor->beams.absorbed + actor->beams.unbent > 0) && !rs_archive_restoring(archive))
        return;
    RS_RECORD(archive, "absorbed", 1) {
        rs_archive_doubles(archive, &actor->beams.absorbed, 1);
        rs_archive_doubles(archive, &actor->beams.unbent, 1);
    }
    archive->failed |= actor->beams.absorbed < 0 || actor->beams.unbent < 0;
}

const rs_family rs_damage_family = {
    .topic = RS_TOPIC_BODY,
    .keys = keys,
    .key_count = RS_COUNT_OF(keys),
    .compile = compile,
    .count_key = count_key,
    .signal = read_signal,
    .transfer = transfer,
};
