// The torque of drive and brakes on each wheel, eight wheels at a time.
#include "base/simd/wide.h"
#include "powertrain/state.h"

static const float SLOW_SPEED_KEPT = 0.99f, SLOW_SPEED_GAINED = 0.1f; // in a step
static const float LEAST_SPEED = 1e-12f;                              // m/s
static const float MAX_SKID_STEERING_SPEED = 20;                      // m/s

// One of the actor's arrays by wheel, as blocks.
RS_INLINE rs_floats *blocks_of(float *values) {
    return (rs_floats *)(void *)values;
}

// The torque that would stop each wheel. It cancels the speed summed over the last hundred steps, which is
// what holds a vehicle on a slope, and the outside force that the last change of speed reveals.
RS_INLINE wide stopping_torque(const rs_wheel_block *block, const rs_brake_block *brakes, wide speed) {
    wide mass_rate = w_load(&brakes->mass_rate);
    wide outside = w_sub(w_mul(mass_rate, w_sub(speed, w_load(&block->last_speed))),
                         w_mul(w_load(&block->last_torque), w_load(&brakes->per_radius)));
    return w_negate(
        w_add_product(outside, w_load(&block->slow_speed), w_mul(mass_rate, w_load(&brakes->radius))));
}

// Notes what the last step did, and gives each driven wheel its share of the clutch's torque.
RS_INLINE void begin_wheels(rs_actor *actor, const rs_powertrain *state, bool braking) {
    rs_floats *torques = blocks_of(actor->wheels.torque), *speeds = blocks_of(actor->wheels.speed);
    const rs_floats *shares = state->drive.shares;
    rs_wheel_block *block = state->wheels;
    wide clutch = w_all(state->clutch.torque);
    for (size_t i = 0, count = state->model->block_count; i < count; i++, block++) {
        wide speed = w_load(&speeds[i]);
        wide slow = w_add_product(w_mul(w_load(&block->slow_speed), w_all(SLOW_SPEED_KEPT)), speed,
                                  w_all(SLOW_SPEED_GAINED));
        w_store(&block->slow_speed, w_keep(w_less(w_all(LEAST_SPEED), w_abs(slow)), slow));
        if (braking)
            w_store(&block->stopping_torque, stopping_torque(block, &state->model->brakes[i], speed));
        w_store(&block->last_speed, speed);
        w_store(&block->last_torque, w_load(&torques[i]));
        w_store(&torques[i], w_mul(clutch, w_load(&shares[i])));
    }
}

RS_INLINE void demand_service_brakes(rs_actor *actor, const rs_powertrain *state) {
    const rs_powertrain_model *model = state->model;
    float steering = actor->bus.steering;
    for (uint32_t i = 0; i < model->block_count; i++) {
        const rs_brake_block *brakes = &model->brakes[i];
        wide torque = w_mul(w_load(&brakes->service), w_all(actor->bus.brake));
        if (model->has_skid_steering) {
            wide_mask slow =
                w_less(w_load(&blocks_of(actor->wheels.speed)[i]), w_all(MAX_SKID_STEERING_SPEED));
            wide inner = w_load(steering > 0 ? &brakes->turning_right : &brakes->turning_left);
            torque = w_add_product(torque, w_keep(slow, inner), w_all(fabsf(steering)));
        }
        w_store(&state->wheels[i].service_torque, torque);
    }
}

// Once a wheel has passed through rest, the sum of the speeds it had before would leave it to coast
// backwards, so no more of that sum is kept than the brake could use.
RS_INLINE void unwind(rs_wheel_block *block, const rs_brake_block *brakes, wide speed, wide most_torque) {
    wide slow = w_load(&block->slow_speed), most = w_mul(most_torque, w_load(&brakes->mobility));
    wide_mask reversed = w_less(w_mul(slow, speed), w_all(0));
    w_store(&block->slow_speed, w_select(reversed, w_limit(slow, most), slow));
}

// A brake gives as much of the stopping torque as it can, and only against the wheel's turning.
RS_INLINE void apply_brakes(rs_actor *actor, const rs_powertrain *state) {
    rs_floats *torques = blocks_of(actor->wheels.torque), *speeds = blocks_of(actor->wheels.speed);
    wide parking = w_all(state->parking_brake ? 1 : 0), scale = w_all(state->brake_scale), zero = w_all(0);
    for (uint32_t i = 0; i < state->model->block_count; i++) {
        rs_wheel_block *block = &state->wheels[i];
        wide most = w_mul(scale, w_add_product(w_load(&block->service_torque),
                                               w_load(&state->model->brakes[i].parking), parking));
        wide_mask forwards = w_less(zero, w_load(&speeds[i]));
        wide torque = w_clamp(w_load(&block->stopping_torque), w_keep(forwards, w_negate(most)),
                              w_select(forwards, zero, most));
        w_store(&torques[i], w_add(w_load(&torques[i]), torque));
        unwind(block, &state->model->brakes[i], w_load(&speeds[i]), most);
    }
}

RS_INLINE bool is_braking(const rs_actor *actor) {
    const rs_powertrain *state = actor->powertrain;
    return actor->bus.brake > 0 || state->parking_brake || state->model->has_skid_steering;
}

RS_APART static void drive_with_brakes_and_aids(rs_actor *actor) {
    const rs_powertrain *state = actor->powertrain;
    bool braking = is_braking(actor);
    begin_wheels(actor, state, braking);
    if (state->model->shaft_count)
        rs_shafts_drive(actor);
    if (state->model->differential_count)
        rs_differentials_step(actor);
    if (state->traction.on)
        rs_traction_step(actor);
    bool has_wheel_brakes = state->model->wheel_brake_count;
    if (!braking) {
        if (has_wheel_brakes)
            rs_wheel_brakes_release(actor);
        return;
    }
    demand_service_brakes(actor, state);
    if (has_wheel_brakes)
        rs_wheel_brakes_demand(actor);
    if (state->anti_lock.on)
        rs_anti_lock_step(actor);
    if (has_wheel_brakes)
        rs_wheel_brakes_apply(actor);
    apply_brakes(actor, state);
}

void RS_KERNEL(rs_drive_wheels)(rs_actor *actor) {
    const rs_powertrain *state = actor->powertrain;
    rs_bus *bus = &actor->bus;
    bus->brake = bus->foot_brake.active ? rs_clamp(bus->foot_brake.value, 0, 1) : state->brake;
    if (is_braking(actor) || state->traction.on || state->model->has_own_parts) {
        drive_with_brakes_and_aids(actor);
        return;
    }
    begin_wheels(actor, state, false);
    if (state->model->differential_count)
        rs_differentials_step(actor);
}
