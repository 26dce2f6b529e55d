// The life of a cushion's state, its keys and its jets.
#include "hover/hover.h"

#include "hover/model.h"

static const float IDLE_VOLUME = 0.25f;

static const rigsim_key_info keys[] = {
    RS_CONTROL(RIGSIM_CONTROL_STRAFE, "strafe", "", 0, -1, 1, 0, "a hover craft's thrust to the right"),
    RS_CONTROL(RIGSIM_CONTROL_JET, "jet", "", RS_WHOLE, 0, 1, 0, "a hover craft jets while it has energy"),
    RS_SIGNAL(RIGSIM_SIGNAL_HOVER_VOLUME, "hover_volume", "", 0, "of a hover craft's engine, 0.25 to 1"),
    RS_SIGNAL(RIGSIM_SIGNAL_JETTING, "jetting", "", RS_WHOLE, "its jets are lit"),
    RS_SIGNAL(RIGSIM_SIGNAL_JET_ENERGY, "jet_energy", "", 0, "what is left for them"),
    RS_SIGNAL(RIGSIM_SIGNAL_FLOATING, "floating", "", RS_WHOLE, "neither stabiliser is compressed"),
    RS_SIGNAL(RIGSIM_SIGNAL_AIRBORNE, "airborne", "", RS_WHOLE, "neither stabiliser finds anything"),
    RS_SIGNAL(RIGSIM_SIGNAL_RIDE_HEIGHT, "ride_height", "m", 0, "over ground or water; -1 out of range"),
    RS_SIGNAL(RIGSIM_SIGNAL_DUST_TRAIL, "dust_trail", "", 0, "the rate of its trail of dust"),
    RS_SIGNAL(RIGSIM_SIGNAL_DUST_TRAIL_POSITION, "dust_trail_position", "m", RS_INDEXED,
              "x, y and z of that trail"),
    RS_SIGNAL(RIGSIM_SIGNAL_LIFT_DUST, "lift_dust", "", RS_WHOLE, "it is low enough to raise dust"),
};

static void compile(rigsim_rig *rig, rs_log *log) {
    const rigsim_cushion *cushion = rs_only_row(rig, RIGSIM_TABLE_CUSHION);
    if (!cushion)
        return;
    rs_hover_model *model = RS_TAKE(&rig->pool, rs_hover_model, 1);
    rs_axis_weights *weights = RS_TAKE(&rig->pool, rs_axis_weights, rig->node_count);
    if (rig->pool.failed)
        return;
    if (!rs_weigh_axes(rig, weights))
        rs_log_error(log, rs_desc_place(rig->desc, cushion->source), "flat-hull",
                     "a cushion needs a hull with length, width and height, but the nodes lie in one plane");
    *model = (rs_hover_model){*cushion, weights};
    rig->hover = model;
}

static uint32_t count_key(const rigsim_rig *rig, uint32_t key) {
    if (!rig->hover)
        return 0;
    return key == RIGSIM_SIGNAL_DUST_TRAIL_POSITION ? 3 : 1;
}

static float volume(const rs_actor *actor) {
    const rigsim_cushion *cushion = &actor->rig->hover->cushion;
    float used = fabsf(rs_forward_thrust(actor)) + fabsf(rs_strafe_thrust(actor));
    float full = cushion->forward_thrust + cushion->strafe_thrust;
    if (used == 0)
        return IDLE_VOLUME;
    return rs_mix(IDLE_VOLUME, 1, used < full ? used / full : 1);
}

static double read_signal(const rs_actor *actor, uint32_t key, uint32_t index) {
    const rs_hover *hover = actor->hover;
    switch (key) {
    case RIGSIM_SIGNAL_HOVER_VOLUME:
        return volume(actor);
    case RIGSIM_SIGNAL_JETTING:
        return hover->jetting;
    case RIGSIM_SIGNAL_JET_ENERGY:
        return hover->energy;
    case RIGSIM_SIGNAL_FLOATING:
        return hover->floating;
    case RIGSIM_SIGNAL_AIRBORNE:
        return hover->airborne;
    case RIGSIM_SIGNAL_RIDE_HEIGHT:
        return hover->ride_height;
    case RIGSIM_SIGNAL_DUST_TRAIL:
        return hover->trail_rate;
    case RIGSIM_SIGNAL_DUST_TRAIL_POSITION: {
        double place[3];
        rs_point_store(place, hover->trail_place);
        return place[index];
    }
    default:
        return hover->lift_dust;
    }
}

static void lay_out(rs_actor *actor, rs_carver *carver) {
    actor->hover = actor->rig->hover ? RS_CARVE(carver, rs_hover, 1) : NULL;
}

static void reset(rs_actor *actor) {
    if (!actor->hover)
        return;
    actor->hover->energy = actor->rig->hover->cushion.max_energy;
    actor->hover->ride_height = -1;
}

static void transfer(rs_actor *actor, rs_archive *archive) {
    rs_hover *hover = actor->hover;
    if (!hover)
        return;
    RS_RECORD(archive, "hover", 1) {
        for (uint32_t i = 0; i < RS_STABILISERS; i++) {
            rs_archive_point(archive, &hover->footings[i].place);
            rs_archive_vec(archive, &hover->footings[i].normal);
            rs_archive_bool(archive, &hover->footings[i].submerged);
        }
        rs_archive_floats(archive, &hover->immersion, 1);
        rs_archive_floats(archive, &hover->ride_height, 1);
        rs_archive_floats(archive, &hover->energy, 1);
        rs_archive_floats(archive, &hover->trail_rate, 1);
        rs_archive_point(archive, &hover->trail_place);
        rs_archive_bool(archive, &hover->jetting);
        rs_archive_bool(archive, &hover->floating);
        rs_archive_bool(archive, &hover->airborne);
        rs_archive_bool(archive, &hover->lift_dust);
        rs_archive_vec(archive, &hover->current);
    }
}

static void displaced(rs_actor *actor) {
    if (actor->hover)
        rs_hover_sense(actor);
}

const rs_family rs_hover_family = {
    .topic = RS_TOPIC_HOVER,
    .keys = keys,
    .key_count = RS_COUNT_OF(keys),
    .compile = compile,
    .count_key = count_key,
    .signal = read_signal,
    .lay_out = lay_out,
    .reset = reset,
    .displaced = displaced,
    .transfer = transfer,
};

static void run_jets(rs_actor *actor) {
    const rigsim_cushion *cushion = &actor->rig->hover->cushion;
    rs_hover *hover = actor->hover;
    float energy =
        rs_clamp(hover->energy + cushion->energy_recharge * RS_TICK_SECONDS, 0, cushion->max_energy);
    hover->jetting =
        rs_control_on(actor, RIGSIM_CONTROL_JET) && (hover->jetting || energy >= cushion->start_energy);
    if (hover->jetting)
        energy -= cushion->energy_drain * RS_TICK_SECONDS;
    hover->jetting &= energy >= 0;
    hover->energy = rs_snap(rs_max(energy, 0));
}

void rs_hover_tick(rs_actor *actor) {
    // A craft that stays in one place may still be turning or recharging, or have the ground move under it.
    rs_actor_keep_awake(actor);
    run_jets(actor);
    rs_hover_sense(actor);
}
