// Jets: their spool, thrust and afterburner.
#include "aero/model.h"

#define IDLE_SPOOL 0.2f
#define SPOOL_RATE 0.3f // 1/s: how fast the spool closes on its demand
#define AFTERBURNER_THROTTLE 0.95f
#define AFTERBURNER_SPOOL 0.8f
#define FAILING_STRETCH 0.1f // m between the front and back nodes

bool rs_jet_is_bent(const rs_actor *actor, uint32_t jet) {
    const rigsim_rig *rig = actor->rig;
    uint32_t front = rig->aero->jets[jet].front_node, back = rig->aero->jets[jet].back_node;
    float length = rs_node_distance(actor, front, back);
    return fabsf(length - rs_described_distance(rig, front, back)) > FAILING_STRETCH;
}

bool rs_jet_is_afterburning(const rigsim_jet *jet, const rs_air_engine *engine) {
    return engine->running && jet->wet_thrust > 0 && engine->throttle > AFTERBURNER_THROTTLE &&
           engine->spool > AFTERBURNER_SPOOL;
}

void rs_jet_tick(const rigsim_jet *jet, rs_air_engine *engine) {
    float demand = engine->running ? engine->warmth * rs_mix(IDLE_SPOOL, 1, engine->throttle) : 0;
    engine->spool = rs_snap(rs_mix(engine->spool, demand, SPOOL_RATE * RS_TICK_SECONDS));
    float thrust = engine->running ? jet->dry_thrust * engine->spool : 0;
    if (rs_jet_is_afterburning(jet, engine))
        thrust += jet->wet_thrust - jet->dry_thrust;
    engine->thrust = rs_holdable(engine->reversed ? -thrust : thrust);
}

void rs_jets_step(rs_actor *actor) {
    const rs_aero_model *model = actor->rig->aero;
    for (uint32_t i = 0; i < model->jet_count; i++) {
        const rigsim_jet *jet = &model->jets[i];
        float thrust = actor->aero->engines[i].thrust;
        if (thrust == 0)
            continue;
        rs_vec ahead = rs_node_span(actor, jet->back_node, jet->front_node);
        rs_node_push(actor, jet->back_node, rs_scale(rs_unit(ahead), thrust));
    }
}
