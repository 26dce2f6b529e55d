// The life of an actor's aircraft parts, and the order in which they act.
#include "aero/aero.h"

#include "aero/model.h"

#define STICK_RATE 4.0f // 1/s, away from neutral and back alike

static void compile(rigsim_rig *rig, rs_log *log) {
    const rigsim_desc *desc = rig->desc;
    rs_aero_model parts = {
        .wings = rs_desc_rows(desc, RIGSIM_TABLE_WINGS),
        .fuselage = rs_only_row(rig, RIGSIM_TABLE_FUSELAGES),
        .airbrakes = rs_desc_rows(desc, RIGSIM_TABLE_AIRBRAKES),
        .propellers = rs_desc_rows(desc, RIGSIM_TABLE_PROPELLERS),
        .jets = rs_desc_rows(desc, RIGSIM_TABLE_JETS),
        .wing_count = rs_desc_count(desc, RIGSIM_TABLE_WINGS),
        .airbrake_count = rs_desc_count(desc, RIGSIM_TABLE_AIRBRAKES),
        .propeller_count = rs_desc_count(desc, RIGSIM_TABLE_PROPELLERS),
        .jet_count = rs_desc_count(desc, RIGSIM_TABLE_JETS),
    };
    if (!parts.wing_count && !parts.fuselage && !parts.airbrake_count && !parts.propeller_count &&
        !parts.jet_count)
        return;
    rs_aero_model *model = RS_TAKE(&rig->pool, rs_aero_model, 1);
    if (!model)
        return;
    *model = parts;
    model->polars = rs_polars_compile(rig, log);
    rs_propellers_compile(rig, model, log);
    if (!rig->pool.failed)
        rs_wings_compile(rig, model);
    rig->aero = model;
}

static void lay_out(rs_actor *actor, rs_carver *carver) {
    const rs_aero_model *model = actor->rig->aero;
    if (!model)
        return;
    uint32_t engines =
        model->jet_count + rs_blade_blocks_for(model->propeller_count) * RS_PROPELLERS_PER_BLOCK;
    rs_aero aero = {0};
    aero.wing_inputs = RS_CARVE(carver, rs_wing_inputs, rs_blocks_for(model->wing_count));
    aero.wings = RS_CARVE(carver, rs_wing_state, model->wing_count);
    aero.engines = RS_CARVE(carver, rs_air_engine, engines);
    aero.propellers = aero.engines ? aero.engines + model->jet_count : NULL;
    aero.airbrakes = RS_CARVE(carver, rs_drag_state, model->airbrake_count);
    actor->aero = rs_carve_copy(carver, &aero, sizeof aero);
}

// An actor spawned between ticks flies from its first step.
static void reset(rs_actor *actor) {
    if (!actor->aero)
        return;
    rs_breeze breeze = {actor, 0, actor->scene->air->updraught_count};
    rs_wings_tick(actor, &breeze);
    rs_drag_tick(actor, &breeze);
}

static void displaced(rs_actor *actor) {
    actor->bus.wind = rs_wind_round(actor);
    if (!actor->aero)
        return;
    const rs_aero_model *model = actor->rig->aero;
    rs_breeze breeze = rs_breeze_round(actor);
    for (uint32_t i = 0; i < model->propeller_count; i++) {
        actor->aero->propellers[i].air = rs_air_at_node(&breeze, model->propellers[i].hub);
        actor->aero->propellers[i].wash = (rs_vec){0, 0, 0};
    }
    rs_wings_tick(actor, &breeze);
    rs_drag_tick(actor, &breeze);
}

static void transfer(rs_actor *actor, rs_archive *archive) {
    if (!actor->aero)
        return;
    RS_RECORD(archive, "air levers", 1) {
        rs_archive_below(archive, &actor->aero->flap_notch, RS_LAST_NOTCH + 1);
        rs_archive_below(archive, &actor->aero->airbrake_notch, RS_LAST_NOTCH + 1);
        rs_archive_bool(archive, &actor->aero->master);
    }
    // Where a snapshot has none, the stick is where the hydros have got to.
    rs_stick *stick = &actor->aero->stick;
    if (rs_archive_restoring(archive))
        *stick = (rs_stick){actor->bus.aileron, actor->bus.elevator, actor->bus.rudder};
    RS_RECORD(archive, "stick", 1) {
        rs_archive_floats(archive, &stick->aileron, 1);
        rs_archive_floats(archive, &stick->elevator, 1);
        rs_archive_floats(archive, &stick->rudder, 1);
    }
    rs_wings_transfer(actor, archive);
    rs_air_engines_transfer(actor, archive);
    RS_CACHE(archive, "air drag")
        rs_drag_transfer(actor, archive);
}

static void resume_engine(rs_actor *actor, uint32_t index) {
    const rs_aero_model *model = actor->rig->aero;
    rs_air_engine *engine = &actor->aero->engines[index];
    float state = rs_reading(actor, RIGSIM_SIGNAL_AIR_ENGINE_STATE, index);
    engine->running = state == RIGSIM_AIR_ENGINE_RUNNING;
    engine->failed = state == RIGSIM_AIR_ENGINE_FAILED;
    engine->warmth = engine->running;
    engine->ignition = rs_control(actor, RIGSIM_CONTROL_AIR_IGNITION, index) != 0;
    engine->reversed = rs_control(actor, RIGSIM_CONTROL_AIR_REVERSE, index) != 0;
    if (index < model->jet_count) {
        engine->spool = rs_clamp(rs_reading(actor, RIGSIM_SIGNAL_AIR_ENGINE_PERCENT, index) / 100, 0, 1);
        return;
    }
    engine->pitch = rs_limit(rs_reading(actor, RIGSIM_SIGNAL_PROPELLER_PITCH, index), RS_HALF_TURN);
    engine->spin = rs_clamp(rs_reading(actor, RIGSIM_SIGNAL_PROPELLER_RPM, index) / RIGSIM_RPM_PER_RADIAN, 0,
                            RS_MAX_SPIN);
    engine->energy =
        rs_holdable(model->rotors[index - model->jet_count].inertia / 2 * engine->spin * engine->spin);
}

static void resume(rs_actor *actor) {
    const rs_aero_model *model = actor->rig->aero;
    if (!actor->aero)
        return;
    actor->aero->master = rs_control_on(actor, RIGSIM_CONTROL_ENGINE);
    actor->aero->stick = (rs_stick){actor->bus.aileron, actor->bus.elevator, actor->bus.rudder};
    for (uint32_t i = 0; i < model->wing_count; i++)
        actor->aero->wings[i].broken = rs_reading(actor, RIGSIM_SIGNAL_WING_BROKEN, i) != 0;
    for (uint32_t i = 0; i < model->jet_count + model->propeller_count; i++)
        resume_engine(actor, i);
}

const rs_family rs_aero_family = {
    .topic = RS_TOPIC_AERO,
    .keys = rs_aero_keys,
    .key_count = RS_AERO_KEY_COUNT,
    .compile = compile,
    .count_key = rs_aero_count_key,
    .signal = rs_aero_signal,
    .lay_out = lay_out,
    .reset = reset,
    .displaced = displaced,
    .resume = resume,
    .transfer = transfer,
    .open_scene = rs_air_open,
    .close_scene = rs_air_close,
    .transfer_scene = rs_air_transfer,
};

static uint32_t notch_of(const rs_actor *actor, uint32_t lever) {
    return (uint32_t)rs_clamp(rs_control(actor, lever, 0), 0, RS_LAST_NOTCH);
}

static float follow(const rs_actor *actor, uint32_t control, float position) {
    return rs_towards(position, rs_control(actor, control, 0), STICK_RATE * RS_TICK_SECONDS);
}

static void move_stick(rs_actor *actor) {
    rs_stick *stick = &actor->aero->stick;
    *stick = (rs_stick){follow(actor, RIGSIM_CONTROL_AILERON, stick->aileron),
                        follow(actor, RIGSIM_CONTROL_ELEVATOR, stick->elevator),
                        follow(actor, RIGSIM_CONTROL_RUDDER, stick->rudder)};
}

void rs_aero_tick(rs_actor *actor) {
    actor->bus.wind = rs_wind_round(actor);
    if (!actor->aero)
        return;

    const rs_aero_model *model = actor->rig->aero;
    if (model->wing_count) {
        actor->aero->flap_notch = notch_of(actor, RIGSIM_CONTROL_FLAPS);
        move_stick(actor);
    }
    if (model->airbrake_count)
        actor->aero->airbrake_notch = notch_of(actor, RIGSIM_CONTROL_AIRBRAKE);
    rs_breeze breeze = rs_breeze_round(actor);
    rs_air_engines_tick(actor, &breeze);
    rs_wings_tick(actor, &breeze);
    rs_drag_tick(actor, &breeze);
}

void rs_aero_step(rs_actor *actor) {
    const rs_aero_model *model = actor->rig->aero;
    rs_drag_step(actor);
    if (model->jet_count)
        rs_jets_step(actor);
    if (model->propeller_count)
        RS_DISPATCH(actor->width, rs_propellers_step)(actor);
    if (model->wing_count)
        RS_DISPATCH(actor->width, rs_wings_step)(actor);
}
