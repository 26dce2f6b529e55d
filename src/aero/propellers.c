// Propellers outside the step: their layout, power, pitch governor and wash.
#include "aero/model.h"

#define LEAST_RADIUS 1e-3f  // m
#define STATIONS 6          // a blade is cut into sixths, of which the innermost is hub
#define FAILING_OFFSET 0.4f // m from the hub to the middle of the tips
#define IDLE_POWER 0.0575f  // of full power
#define IDLE_THROTTLE 0.01f // below it the governor only prevents overspeed
#define MAX_WASH_SPEED 1e4f // m/s

#define PITCH_RATE (5 * RS_DEGREE) // per second
#define GOVERNOR_GAIN RS_DEGREE    // per second, for each rpm of error
#define COARSE_PITCH (45 * RS_DEGREE)
#define REVERSE_PITCH (-4 * RS_DEGREE)
#define FEATHERED (90 * RS_DEGREE)
// As multiples of the governed speed.
#define IDLE_OVERSPEED 1.4f
#define REVERSE_SPEED 1.1f
#define REVERSE_OVERSPEED 1.11f

// ---- compiling

static rs_rotor measure_rotor(const rigsim_rig *rig, const rigsim_propeller *propeller) {
    rs_rotor rotor = {0};
    while (rotor.blades < RS_MAX_BLADES && propeller->tips[rotor.blades] != RIGSIM_NONE)
        rotor.blades++;
    if (rotor.blades < 2)
        return (rs_rotor){0};
    rs_vec hub = rs_described_position(rig, propeller->hub);
    rs_vec shaft = rs_sub(hub, rs_described_position(rig, propeller->axis_node));
    rotor.radius = rs_distance(rs_described_position(rig, propeller->tips[0]), hub);
    if (!(rotor.radius >= LEAST_RADIUS && rs_length(shaft) >= LEAST_RADIUS))
        return (rs_rotor){0};
    rotor.inertia = (float)rotor.blades * rig->nodes[propeller->tips[0]].mass * rotor.radius * rotor.radius;
    rotor.per_arm = 1 / ((float)rotor.blades * rotor.radius);
    if (propeller->couple_node != RIGSIM_NONE) {
        rs_vec offset = rs_sub(rs_described_position(rig, propeller->couple_node), hub);
        float distance = rs_length(rs_across(offset, rs_unit(shaft)));
        rotor.couple_radius = distance >= LEAST_RADIUS ? distance : 0;
    }
    return rotor;
}

static void fill_lane(const rigsim_rig *rig, const rs_aero_model *model, uint32_t slot) {
    rs_blade_block *block = &model->blade_blocks[slot / RS_LANES];
    uint32_t lane = slot % RS_LANES, blade = slot % RS_MAX_BLADES, index = slot / RS_MAX_BLADES;
    bool spare = index == model->propeller_count;
    const rigsim_propeller *propeller = &model->propellers[index - spare];
    const rs_rotor *rotor = &model->rotors[index - spare];
    bool present = !spare && blade < rotor->blades;
    uint32_t stand_in = rotor->blades ? propeller->tips[0] : propeller->hub;
    uint32_t tip = present ? propeller->tips[blade] : stand_in;

    block->hubs.offset[lane] = rs_node_pick(rig, propeller->hub);
    block->axis_nodes.offset[lane] = rs_node_pick(rig, propeller->axis_node);
    block->tips.offset[lane] = rs_node_pick(rig, tip);
    block->polars.offset[lane] = rs_polar_pick(propeller->airfoil);
    if (!present)
        return;
    block->present.lane[lane] = 1;
    block->area.lane[lane] = propeller->blade_chord * rotor->radius / STATIONS;
    block->induced.lane[lane] = propeller->blade_chord / (RS_HALF_TURN * rotor->radius);
    block->mass.lane[lane] = rig->nodes[tip].mass;
}

void rs_propellers_compile(rigsim_rig *rig, rs_aero_model *model, rs_log *log) {
    uint32_t blocks = rs_blade_blocks_for(model->propeller_count);
    model->rotors = RS_TAKE(&rig->pool, rs_rotor, (size_t)blocks * RS_PROPELLERS_PER_BLOCK);
    model->blade_blocks = RS_TAKE(&rig->pool, rs_blade_block, blocks);
    if (rig->pool.failed)
        return;
    for (uint32_t i = 0; i < model->propeller_count; i++) {
        model->rotors[i] = measure_rotor(rig, &model->propellers[i]);
        if (!model->rotors[i].blades)
            rs_log_warning(log, rs_desc_place(rig->desc, model->propellers[i].source), "unusable-propeller",
                           "this propeller will not run: give it at least two blade tips and an axis node, "
                           "all apart from its hub");
    }
    for (uint32_t slot = 0; slot < blocks * RS_LANES; slot++)
        fill_lane(rig, model, slot);
}

// ---- the tick

bool rs_propeller_is_bent(const rs_actor *actor, uint32_t propeller) {
    const rigsim_propeller *row = &actor->rig->aero->propellers[propeller];
    uint32_t blades = actor->rig->aero->rotors[propeller].blades;
    rs_vec hub = rs_node_position(actor, row->hub), offsets = {0, 0, 0};
    for (uint32_t i = 0; i < blades; i++)
        offsets = rs_add(offsets, rs_sub(rs_node_position(actor, row->tips[i]), hub));
    return !blades || rs_length(offsets) > FAILING_OFFSET * (float)blades;
}

static float governed_pitch(const rs_air_engine *engine, float target_rpm) {
    const float most = PITCH_RATE * RS_TICK_SECONDS;
    float rpm = engine->spin * RIGSIM_RPM_PER_RADIAN, pitch = engine->pitch;
    if (engine->reversed) {
        if (rpm < REVERSE_SPEED * target_rpm)
            return rs_towards(pitch, REVERSE_PITCH, most);
        return rpm > REVERSE_OVERSPEED * target_rpm ? rs_towards(pitch, -FEATHERED, most) : pitch;
    }
    if (engine->throttle < IDLE_THROTTLE)
        return rs_towards(pitch, rpm > IDLE_OVERSPEED * target_rpm ? FEATHERED : 0, most);
    float change = rs_limit((rpm - target_rpm) * (GOVERNOR_GAIN * RS_TICK_SECONDS), most);
    return rs_clamp(pitch + change, 0, rs_max(pitch, COARSE_PITCH));
}

// By momentum theory, the speed that the air has gained far behind the disc.
static rs_vec wash_of(const rs_actor *actor, uint32_t propeller) {
    const rigsim_propeller *row = &actor->rig->aero->propellers[propeller];
    const rs_air_engine *engine = &actor->aero->propellers[propeller];
    float radius = actor->rig->aero->rotors[propeller].radius;
    float loading = engine->air.density / 2 * RS_HALF_TURN * radius * radius;
    if (!(engine->thrust > 0 && loading > 0))
        return (rs_vec){0, 0, 0};
    float airspeed = rs_distance(rs_node_velocity(actor, row->hub), engine->air.wind);
    float gain =
        rs_clamp(sqrtf(engine->thrust / loading + airspeed * airspeed) - airspeed, 0, MAX_WASH_SPEED);
    rs_vec aft = rs_unit(rs_node_span(actor, row->hub, row->axis_node));
    return rs_vec_is_finite(aft) ? rs_scale(aft, gain) : (rs_vec){0, 0, 0};
}

void rs_propeller_tick(rs_actor *actor, uint32_t propeller, const rs_breeze *breeze) {
    const rigsim_propeller *row = &actor->rig->aero->propellers[propeller];
    rs_air_engine *engine = &actor->aero->propellers[propeller];
    float throttle = engine->reversed ? engine->throttle / 2 : engine->throttle;
    float output = engine->warmth * rs_mix(IDLE_POWER, 1, throttle);
    engine->air = rs_air_at_node(breeze, row->hub);
    engine->power = engine->running ? row->power * output : 0;
    engine->pitch = row->fixed_pitch > 0 ? row->fixed_pitch : governed_pitch(engine, row->governed_rpm);
    engine->thrust = engine->running ? engine->thrust_sum / RIGSIM_STEPS_PER_TICK : 0;
    engine->thrust_sum = 0;
    engine->wash = wash_of(actor, propeller);
}
