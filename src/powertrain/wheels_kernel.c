// The torque of drive and brakes on each wheel, eight wheels at a time.
#include "base/simd/wide.h"
#include "powertrain/parts.h"

static const float MAX_SKID_STEERING_SPEED = 20; // m/s
// m at the tread. A spring creeps only beyond this, or a parked wheel would turn for ever under the least
// torque.
static const float FIRM_TRAVEL = 5e-4f;

// One of the actor's arrays by wheel, as blocks.
RS_INLINE rs_floats *blocks_of(float *values) {
    return (rs_floats *)(void *)values;
}

RS_INLINE wide wound_spring(const rs_wheel_block *block, const rs_brake_block *brakes, wide slip) {
    wide held = w_load(&block->held), winding = w_load(&brakes->winding);
    wide excess = w_sub(held, w_limit(held, w_mul(winding, w_all(FIRM_TRAVEL * RIGSIM_STEPS_PER_SECOND))));
    return w_snap(
        w_add_product(w_sub(held, w_mul(excess, w_sub(w_all(1), w_load(&brakes->kept)))), slip, winding));
}

// Notes what the last step did. A spring that creeps is wound even while its brake is off.
RS_INLINE void begin_wheels(rs_actor *actor, const rs_powertrain *state, bool braking) {
    rs_floats *torques = blocks_of(actor->wheels.torque), *speeds = blocks_of(actor->wheels.speed);
    for (size_t i = 0, count = state->model->block_count; i < count; i++) {
        rs_wheel_block *block = &state->wheels[i];
        const rs_brake_block *brakes = &state->model->brakes[i];
        wide speed = w_load(&speeds[i]);
        if (braking)
            w_store(&block->outside,
                    w_sub(w_mul(w_load(&brakes->mass_rate), w_sub(speed, w_load(&block->last_speed))),
                          w_mul(w_load(&block->last_torque), w_load(&brakes->per_radius))));
        else
            w_store(&block->held,
                    w_keep(w_at_most(w_load(&brakes->holds), w_all(0)), wound_spring(block, brakes, speed)));
        w_store(&block->last_speed, speed);
        w_store(&block->last_torque, w_load(&torques[i]));
    }
}

RS_INLINE void demand_service_brakes(rs_actor *actor, const rs_powertrain *state) {
    const rs_powertrain_model *model = state->model;
    float steering = actor->bus.steering;
    for (uint32_t i = 0; i < model->block_count; i++) {
        const rs_brake_block *brakes = &model->brakes[i];
        wide pedal = w_all(actor->bus.brake), below_knee = w_min(pedal, w_load(&brakes->knee));
        wide torque = w_mul(w_load(&brakes->service),
                            w_add_product(below_knee, w_sub(pedal, below_knee), w_load(&brakes->knee_gain)));
        if (model->has_skid_steering) {
            wide_mask slow =
                w_less(w_load(&blocks_of(actor->wheels.speed)[i]), w_all(MAX_SKID_STEERING_SPEED));
            wide inner = w_load(steering > 0 ? &brakes->turning_right : &brakes->turning_left);
            torque = w_add_product(torque, w_keep(slow, inner), w_all(fabsf(steering)));
        }
        w_store(&state->wheels[i].demand, torque);
    }
    if (state->aids.brake_torque > 0)
        RS_FIELD_LANE(state->wheels, demand, state->aids.braked_wheel) += state->aids.brake_torque;
}

// The most that each brake can give. Of a brake that holds, the greater of its two torques acts.
RS_INLINE wide press_brakes(const rs_powertrain *state, rs_wheel_block *block, const rs_brake_block *brakes) {
    wide before = w_load(&block->pressure);
    wide service = w_clamp(w_load(&block->demand), w_sub(before, w_load(&brakes->most_fall)),
                           w_add(before, w_load(&brakes->most_rise)));
    w_store(&block->pressure, service);
    wide parking = w_mul(w_load(&brakes->parking), w_all(state->parking_brake ? 1 : 0));
    wide shared = w_mul(w_min(service, parking), w_load(&brakes->holds));
    return w_mul(w_all(state->brake_scale), w_sub(w_add(service, parking), shared));
}

// A spring that holds slips at the brake's torque. So does one that creeps, once its wheel has passed through
// rest, or the speeds that it has summed would leave the wheel to coast backwards. That kind only ever acts
// against the wheel's turning.
RS_INLINE wide brake_torque(rs_wheel_block *block, const rs_brake_block *brakes, wide slip, wide most) {
    wide zero = w_all(0), held = wound_spring(block, brakes, slip);
    wide_mask holds = w_less(zero, w_load(&brakes->holds)), forwards = w_less(zero, slip);
    held = w_select(w_either(holds, w_less(w_mul(held, slip), zero)), w_limit(held, most), held);
    w_store(&block->held, held);
    wide pull = w_add_product(w_add(held, w_load(&block->outside)), slip, w_load(&brakes->damping));
    return w_clamp(w_negate(pull), w_keep(w_either(holds, forwards), w_negate(most)),
                   w_select(w_and_not(forwards, holds), zero, most));
}

RS_INLINE void apply_brakes(rs_actor *actor, rs_powertrain *state) {
    rs_floats *torques = blocks_of(actor->wheels.torque), *speeds = blocks_of(actor->wheels.speed);
    state->has_pressure = false;
    for (uint32_t i = 0; i < state->model->block_count; i++) {
        rs_wheel_block *block = &state->wheels[i];
        const rs_brake_block *brakes = &state->model->brakes[i];
        wide most = press_brakes(state, block, brakes),
             slip = w_sub(w_load(&speeds[i]), w_load(&block->arm_speed));
        w_store(&torques[i], w_add(w_load(&torques[i]), brake_torque(block, brakes, slip, most)));
        state->has_pressure |= w_bits(w_less(w_all(0), w_load(&block->pressure))) != 0;
    }
}

RS_APART static void brake(rs_actor *actor, rs_powertrain *state) {
    demand_service_brakes(actor, state);
    if (state->aids.anti_lock.on)
        rs_anti_lock_step(actor);
    if (state->model->has_brake_arms)
        rs_arms_sense(actor);
    apply_brakes(actor, state);
}

void RS_KERNEL(rs_drive_wheels)(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    rs_bus *bus = &actor->bus;
    bus->brake = bus->foot_brake.active ? rs_clamp(bus->foot_brake.value, 0, 1) : state->brake;
    bool braking = bus->brake > 0 || state->parking_brake || state->has_pressure ||
                   state->aids.brake_torque > 0 || state->model->has_skid_steering;
    begin_wheels(actor, state, braking);
    rs_driveline_drive(actor);
    if (state->aids.traction.on && state->model->traction.target_slip == 0)
        rs_traction_step(actor);
    if (state->model->mount_count)
        rs_mounts_react(actor);
    if (braking)
        brake(actor, state);
}
