// What jets and propellers share: ignition, warm-up, throttle, reverse and failure.
#include "actor/surroundings.h"
#include "aero/model.h"

#include <rigsim/water.h>

#define STOPPED_SPOOL 0.01f // of full speed
#define STOPPED_SPIN 0.5f   // rad/s: more than a parked propeller trembles by
// m of water over an engine. Files use jets and propellers for water jets too, which sit less deep.
#define FLOODING_DEPTH 1.0

static void start(rs_air_engine *engine, float warmth) {
    engine->warmth = engine->running ? rs_max(engine->warmth, warmth) : warmth;
    engine->running = !engine->failed;
}

// Switches are compared with what this state last saw, so that a repaired engine lights again.
static void follow_controls(rs_actor *actor, uint32_t index, bool reversible, float warm_up) {
    rs_air_engine *engine = &actor->aero->engines[index];
    bool master = rs_control_on(actor, RIGSIM_CONTROL_ENGINE);
    bool ignition = rs_control(actor, RIGSIM_CONTROL_AIR_IGNITION, index) != 0;
    if ((actor->aero->master && !master) || (engine->ignition && !ignition))
        engine->running = false;
    if (ignition && !engine->ignition)
        start(engine, 0);
    if (master && !actor->aero->master)
        start(engine, 1);
    engine->ignition = ignition;
    if (engine->running)
        engine->warmth =
            warm_up > RS_TICK_SECONDS ? rs_min(engine->warmth + RS_TICK_SECONDS / warm_up, 1) : 1;

    bool reversed = reversible && rs_control(actor, RIGSIM_CONTROL_AIR_REVERSE, index) != 0;
    if (reversed != engine->reversed)
        engine->pitch = 0;
    engine->reversed = reversed;
    engine->throttle = rs_max(rs_control(actor, RIGSIM_CONTROL_THROTTLE, 0),
                              rs_control(actor, RIGSIM_CONTROL_AIR_THROTTLE, index));
}

// It stays out until it is switched on again. A rig with screws is built to run wet.
static void flood(rs_actor *actor, rs_air_engine *engine, uint32_t intake) {
    rs_point place = rs_node_place(actor, intake);
    rs_water_hit water;
    if (engine->running && !rs_desc_count(actor->rig->desc, RIGSIM_TABLE_SCREWS) &&
        rs_probe_water(actor, place, &water) && water.height - place.y > FLOODING_DEPTH)
        engine->running = false;
}

static void fail(rs_actor *actor, uint32_t index, uint32_t node) {
    rs_air_engine *engine = &actor->aero->engines[index];
    engine->failed = true;
    engine->running = false;
    engine->spool = 0;
    rs_actor_event(actor, RIGSIM_EVENT_AIR_ENGINE_FAILED, index, rs_node_position(actor, node));
}

void rs_air_engines_tick(rs_actor *actor, const rs_breeze *breeze) {
    const rs_aero_model *model = actor->rig->aero;
    rs_aero *aero = actor->aero;
    for (uint32_t i = 0; i < model->jet_count; i++) {
        const rigsim_jet *jet = &model->jets[i];
        if (!aero->engines[i].failed && rs_jet_is_bent(actor, i))
            fail(actor, i, jet->back_node);
        follow_controls(actor, i, jet->flags & RIGSIM_JET_REVERSIBLE, jet->warm_up);
        flood(actor, &aero->engines[i], jet->front_node);
        rs_jet_tick(jet, &aero->engines[i]);
    }
    for (uint32_t i = 0; i < model->propeller_count; i++) {
        if (!aero->propellers[i].failed && rs_propeller_is_bent(actor, i))
            fail(actor, model->jet_count + i, model->propellers[i].hub);
        follow_controls(actor, model->jet_count + i, true, model->propellers[i].warm_up);
        flood(actor, &aero->propellers[i], model->propellers[i].hub);
        rs_propeller_tick(actor, i, breeze);
    }
    aero->master = rs_control_on(actor, RIGSIM_CONTROL_ENGINE);
    // An aircraft held on its brakes must not fall asleep half way through its warm-up, or while it runs
    // down.
    for (uint32_t i = 0; i < model->jet_count + model->propeller_count; i++)
        if (aero->engines[i].running || aero->engines[i].spool > STOPPED_SPOOL ||
            aero->engines[i].spin > STOPPED_SPIN)
            rs_actor_keep_awake(actor);
}

static void transfer_engine(rs_air_engine *engine, rs_archive *archive) {
    bool *switches[] = {&engine->running, &engine->failed, &engine->reversed, &engine->ignition};
    float *values[] = {&engine->warmth, &engine->throttle, &engine->thrust,
                       &engine->spool,  &engine->power,    &engine->pitch,
                       &engine->spin,   &engine->energy,   &engine->thrust_sum};
    for (uint32_t k = 0; k < RS_COUNT_OF(switches); k++)
        rs_archive_bool(archive, switches[k]);
    for (uint32_t k = 0; k < RS_COUNT_OF(values); k++)
        rs_archive_floats(archive, values[k], 1);
    rs_transfer_local_air(archive, &engine->air);
    rs_archive_vec(archive, &engine->wash);
}

void rs_air_engines_transfer(rs_actor *actor, rs_archive *archive) {
    RS_ROWS(archive, "jets", 1, RIGSIM_TABLE_JETS, actor->rig->aero->jet_count, i)
        transfer_engine(&actor->aero->engines[i], archive);
    RS_ROWS(archive, "propellers", 1, RIGSIM_TABLE_PROPELLERS, actor->rig->aero->propeller_count, i)
        transfer_engine(&actor->aero->propellers[i], archive);
}
