// The life of an actor's state in the water, its keys, and the order in which water acts.
#include "water/water.h"

#include "water/model.h"

// The actor's bounds and velocities are those of the last tick. This covers what a node can do since.
#define FALL_MARGIN 0.5f // m

static const rigsim_key_info keys[] = {
    RS_SIGNAL(RIGSIM_SIGNAL_DRAUGHT, "draught", "m", 0, "water over the deepest node"),
    RS_SIGNAL(RIGSIM_SIGNAL_SUNK, "sunk", "", RS_WHOLE, "the hull is breached"),
    RS_SIGNAL(RIGSIM_SIGNAL_DROWNED, "drowned", "", RS_WHOLE, "the engine's intake is under water"),
    RS_SIGNAL(RIGSIM_SIGNAL_SCREW_THROTTLE, "screw_throttle", "", RS_INDEXED, "-1 astern to 1 ahead"),
    RS_SIGNAL(RIGSIM_SIGNAL_SCREW_RUDDER, "screw_rudder", "", RS_INDEXED, "-1 left to 1 right"),
    RS_SIGNAL(RIGSIM_SIGNAL_SCREW_THRUST, "screw_thrust", "N", RS_INDEXED, "a screw's thrust"),
    RS_SIGNAL(RIGSIM_SIGNAL_KEEL_CLEARANCE, "keel_clearance", "m", 0,
              "the least height of a node above the ground"),
};

static void compile(rigsim_rig *rig, rs_log *log) {
    (void)log;
    bool has_hull = rs_desc_count(rig->desc, RIGSIM_TABLE_HULL_TRIANGLES) > 0;
    rs_water_model *model = RS_TAKE(&rig->pool, rs_water_model, 1);
    if (!model)
        return;
    model->screws = rs_desc_rows(rig->desc, RIGSIM_TABLE_SCREWS);
    model->screw_count = rs_desc_count(rig->desc, RIGSIM_TABLE_SCREWS);
    model->intakes = rs_desc_rows(rig->desc, RIGSIM_TABLE_INTAKES);
    model->intake_count = rs_desc_count(rig->desc, RIGSIM_TABLE_INTAKES);
    model->occupied = RS_TAKE(&rig->pool, uint8_t, rig->layout.row_count);
    if (has_hull)
        rs_hull_compile(rig, model);
    else
        model->buoyancy = RS_TAKE(&rig->pool, rs_floats, rig->layout.row_count);
    if (rig->pool.failed)
        return;
    for (uint32_t node = 0; node < rig->node_count; node++) {
        uint32_t quad = rs_node_quad(rig, node), lane = rs_lane_of_quad(quad);
        model->occupied[quad / RS_LANES] |= (uint8_t)(1u << lane);
        if (!has_hull)
            model->buoyancy[quad / RS_LANES].lane[lane] = rig->nodes[node].buoyancy;
    }
    rig->water = model;
}

static uint32_t count_key(const rigsim_rig *rig, uint32_t key) {
    switch (key) {
    case RIGSIM_SIGNAL_DRAUGHT:
    case RIGSIM_SIGNAL_KEEL_CLEARANCE:
        return 1;
    case RIGSIM_SIGNAL_SUNK:
        return rig->water->hull != NULL;
    case RIGSIM_SIGNAL_DROWNED:
        return rig->water->intake_count > 0;
    default:
        return rig->water->screw_count;
    }
}

static double read_signal(const rs_actor *actor, uint32_t key, uint32_t index) {
    switch (key) {
    case RIGSIM_SIGNAL_DRAUGHT:
        return rs_draught(actor);
    case RIGSIM_SIGNAL_KEEL_CLEARANCE:
        return rs_keel_clearance(actor);
    case RIGSIM_SIGNAL_SUNK:
        return actor->water->sunk;
    case RIGSIM_SIGNAL_DROWNED:
        return actor->bus.drowned;
    case RIGSIM_SIGNAL_SCREW_THROTTLE:
        return actor->water->throttle;
    case RIGSIM_SIGNAL_SCREW_RUDDER:
        return actor->water->rudder;
    default:
        return rs_screw_thrust(actor, index);
    }
}

static void lay_out(rs_actor *actor, rs_carver *carver) {
    const rs_water_model *model = actor->rig->water;
    size_t rows = actor->rig->layout.row_count;
    rs_water water = {0};
    water.hull_forces = model->hull ? RS_CARVE(carver, rs_quad, rows * RS_LANES) : NULL;
    water.hull_drags = model->hull ? RS_CARVE(carver, rs_quad, rows * RS_LANES) : NULL;
    water.flows = RS_CARVE(carver, rs_vecs, rows);
    water.screws = RS_CARVE(carver, rs_screw_state, model->screw_count);
    water.wet = RS_CARVE(carver, uint8_t, rows);
    actor->water = rs_carve_copy(carver, &water, sizeof water);
}

static void transfer_quad(rs_archive *archive, rs_quad *held) {
    rs_archive_floats(archive, &held->x, 1);
    rs_archive_floats(archive, &held->y, 1);
    rs_archive_floats(archive, &held->z, 1);
}

static void transfer_node(rs_actor *actor, rs_archive *archive, uint32_t node) {
    uint32_t quad = rs_node_quad(actor->rig, node);
    bool wet = rs_node_is_wet(actor, node);
    rs_archive_bool(archive, &wet);
    if (rs_archive_restoring(archive))
        actor->water->wet[quad / RS_LANES] |= (uint8_t)((uint32_t)wet << rs_lane_of_quad(quad));
    rs_vecs *flows = &actor->water->flows[quad / RS_LANES];
    rs_archive_measure(archive, &flows->x.lane[rs_lane_of_quad(quad)]);
    rs_archive_measure(archive, &flows->y.lane[rs_lane_of_quad(quad)]);
    rs_archive_measure(archive, &flows->z.lane[rs_lane_of_quad(quad)]);
    if (!actor->water->hull_forces)
        return;
    transfer_quad(archive, &actor->water->hull_forces[quad]);
    transfer_quad(archive, &actor->water->hull_drags[quad]);
}

static void transfer(rs_actor *actor, rs_archive *archive) {
    rs_water *water = actor->water;
    if (rs_archive_restoring(archive))
        rs_water_dry(actor);
    RS_RECORD(archive, "boat", 1) {
        rs_archive_bool(archive, &water->sunk);
        rs_archive_floats(archive, &water->throttle, 1);
        rs_archive_floats(archive, &water->rudder, 1);
    }
    RS_ROWS(archive, "screws", 1, RIGSIM_TABLE_SCREWS, actor->rig->water->screw_count, i) {
        rs_archive_floats(archive, &water->screws[i].cosine, 1);
        rs_archive_floats(archive, &water->screws[i].sine, 1);
    }
    RS_CACHE(archive, "wetting") {
        rs_archive_bool(archive, &water->any_wet);
        rs_archive_words(archive, &water->failures, 1);
        rs_archive_words(archive, &water->quiet_ticks, 1);
        rs_archive_floats(archive, &water->sheltered, 1);
        archive->failed |= water->sheltered < 0 || water->sheltered > 1;
        for (uint32_t node = 0; water->any_wet && node < actor->rig->node_count; node++)
            transfer_node(actor, archive, node);
    }
}

static bool may_be_wet(const rs_actor *actor, const rs_sea *sea) {
    float lowest = actor->bounds.min.y + rs_min(actor->velocities.min.y, 0) * RS_TICK_SECONDS - FALL_MARGIN;
    return actor->origin.y + lowest < sea->level + sea->reach;
}

static void sound(rs_actor *actor, bool may_splash) {
    if (actor->scene->sea->present && may_be_wet(actor, actor->scene->sea))
        rs_water_sound(actor, may_splash);
    else
        rs_water_dry(actor);
}

static void displaced(rs_actor *actor) {
    sound(actor, false);
}

const rs_family rs_water_family = {
    .topic = RS_TOPIC_WATER,
    .keys = keys,
    .key_count = RS_COUNT_OF(keys),
    .compile = compile,
    .count_key = count_key,
    .signal = read_signal,
    .lay_out = lay_out,
    .displaced = displaced,
    .transfer = transfer,
    .open_scene = rs_sea_open,
    .close_scene = rs_sea_close,
    .transfer_scene = rs_sea_transfer,
};

void rs_water_tick(rs_actor *actor) {
    const rs_water_model *model = actor->rig->water;
    rs_water *water = actor->water;
    if (!actor->scene->sea->present)
        rs_water_dry(actor);
    water->quiet_ticks -= water->quiet_ticks > 0;
    if (water->failures != actor->beams.failures)
        rs_hull_watch_seams(actor);
    if (model->screw_count)
        rs_screws_tick(actor);
    actor->bus.drowned = false;
    for (uint32_t i = 0; water->any_wet && i < model->intake_count; i++)
        actor->bus.drowned |= rs_node_is_wet(actor, model->intakes[i].node);
}

void rs_water_step(rs_actor *actor) {
    const rs_sea *sea = actor->scene->sea;
    if (!sea->present)
        return;
    // Deep water crushes a hull within a step or two, and its pressure must not be held on the pieces.
    bool breached = actor->water->failures != actor->beams.failures && rs_hull_watch_seams(actor);
    if (breached || actor->step % RS_STEPS_PER_SOUNDING == 0)
        sound(actor, true);
    if (actor->water->any_wet)
        rs_screws_step(actor);
}

void rs_water_push(rs_actor *actor) {
    if (!actor->scene->sea->present || !actor->water->any_wet)
        return;
    if (actor->water->hull_forces)
        RS_DISPATCH(actor->width, rs_hull_push)(actor);
    // A cushion has its own buoyancy and drag.
    if (actor->water->hull_forces ? actor->water->sunk : !actor->hover)
        RS_DISPATCH(actor->width, rs_float_nodes)(actor);
}
