// What moves rest lengths and twists, or pushes: settling after a spawn, servos and thrusters.
#include "structure/model.h"

#include <rigsim/machinery.h>

static const float LONGEST_SETTLING = 1e3f; // s

// Moves a value whose nominal part changes. What yielding has added to it is kept, and without that the
// result is exact, so rounding does not gather.
static void shift(float *value, float before, float after) {
    *value = rs_limit(after + (*value - before), RIGSIM_UNLIMITED);
}

static float *rest_twist(const rs_actor *actor, uint32_t bar) {
    return &RS_FIELD_LANE(actor->structure->bars, rest_twist, bar);
}

static uint32_t steps_to_settle(float seconds) {
    return (uint32_t)ceilf(rs_min(seconds, LONGEST_SETTLING) * RIGSIM_STEPS_PER_SECOND);
}

// From `start` at age 0, to exactly `end`.
static float settled(float start, float end, uint32_t steps, uint32_t age) {
    return age >= steps ? end : rs_mix(start, end, (float)age / (float)steps);
}

static void settle(float *value, float start, float end, float seconds, uint32_t age) {
    uint32_t steps = steps_to_settle(seconds);
    if (age < steps)
        shift(value, settled(start, end, steps, age), settled(start, end, steps, age + 1));
}

static bool settles(const rigsim_rig *rig, const rigsim_beam *beam) {
    return beam->settle_time > 0 && beam->rest_length != rs_described_distance(rig, beam->a, beam->b);
}

void rs_settling_compile(rs_structure_model *model, rigsim_rig *rig) {
    const rigsim_torsion_bar *bars = rs_desc_rows(rig->desc, RIGSIM_TABLE_TORSION_BARS);
    uint32_t count = 0;
    float longest = 0;
    for (uint32_t i = 0; i < rig->beam_count; i++)
        count += settles(rig, &rig->beams[i]);
    model->settling_beams = RS_TAKE(&rig->pool, uint32_t, count);
    for (uint32_t i = 0; model->settling_beams && i < rig->beam_count; i++) {
        if (!settles(rig, &rig->beams[i]))
            continue;
        model->settling_beams[model->settling_count++] = i;
        longest = rs_max(longest, rig->beams[i].settle_time);
    }
    for (uint32_t i = 0; i < model->bar_count; i++)
        longest = rs_max(longest, bars[i].settle_time);
    model->settling_steps = steps_to_settle(longest);
}

void rs_settling_reset(rs_actor *actor) {
    const rigsim_rig *rig = actor->rig;
    const rigsim_torsion_bar *bars = rs_desc_rows(rig->desc, RIGSIM_TABLE_TORSION_BARS);
    for (uint32_t i = 0; i < rig->structure->settling_count; i++) {
        uint32_t beam = rig->structure->settling_beams[i];
        RS_BEAM_VALUE(actor, beam, rest_length) =
            rs_described_distance(rig, rig->beams[beam].a, rig->beams[beam].b);
    }
    for (uint32_t i = 0; i < rig->structure->bar_count; i++)
        *rest_twist(actor, i) = settled(0, bars[i].rest_twist, steps_to_settle(bars[i].settle_time), 0);
}

void rs_settling_step(rs_actor *actor) {
    const rigsim_rig *rig = actor->rig;
    const rigsim_torsion_bar *bars = rs_desc_rows(rig->desc, RIGSIM_TABLE_TORSION_BARS);
    uint32_t age = actor->structure->age++;
    for (uint32_t i = 0; i < rig->structure->settling_count; i++) {
        uint32_t index = rig->structure->settling_beams[i];
        const rigsim_beam *beam = &rig->beams[index];
        settle(&RS_BEAM_VALUE(actor, index, rest_length), rs_described_distance(rig, beam->a, beam->b),
               beam->rest_length, beam->settle_time, age);
    }
    for (uint32_t i = 0; i < rig->structure->bar_count; i++)
        settle(rest_twist(actor, i), 0, bars[i].rest_twist, bars[i].settle_time, age);
}

// Steering comes by way of the driver's hands, so that the steering modes apply.
static float read_input(const rs_actor *actor, uint32_t key, uint32_t index) {
    double value = 0;
    if (key != RIGSIM_CONTROL_STEER || !rs_actor_signal(actor, RIGSIM_SIGNAL_STEERING, index, &value))
        rs_actor_signal(actor, key, index, &value);
    return rs_limit((float)value, RIGSIM_UNLIMITED);
}

// A move that could end early is spread over the tick, so that following an input does not shake the rig.
static void aim(rs_servo *servo, const rigsim_servo *row, float input) {
    float middle = row->min_input / 2 + row->max_input / 2, reach = row->max_input - middle;
    float share = reach != 0 ? rs_limit((input - middle) / reach, 1) : 0;
    servo->target = share < 0 ? -share * row->at_min : share * row->at_max;
    float rate = servo->target < servo->output ? row->fall_rate : row->rise_rate;
    if (share == 0)
        rate = row->centring_rate;
    servo->pace = rs_min(rate * RS_STEP_SECONDS,
                         rs_max(fabsf(servo->target - servo->output) / RIGSIM_STEPS_PER_TICK, FLT_EPSILON));
}

void rs_servos_tick(rs_actor *actor) {
    const rigsim_servo *servos = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_SERVOS);
    const rigsim_thruster *thrusters = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_THRUSTERS);
    for (uint32_t i = 0; i < actor->rig->structure->servo_count; i++)
        aim(&actor->structure->servos[i], &servos[i], read_input(actor, servos[i].key, servos[i].index));
    for (uint32_t i = 0; i < actor->rig->structure->thruster_count; i++) {
        float thrust = thrusters[i].gain * read_input(actor, thrusters[i].key, thrusters[i].index);
        actor->structure->thrusts[i] = rs_clamp(thrust, -RIGSIM_UNLIMITED, thrusters[i].max_thrust);
    }
}

static void move(rs_actor *actor, rs_servo *servo, const rigsim_servo *row) {
    float before = servo->output;
    servo->output = rs_towards(before, servo->target, servo->pace);
    if (row->beam != RIGSIM_NONE) {
        float length = actor->rig->beams[row->beam].rest_length;
        shift(&RS_BEAM_VALUE(actor, row->beam, rest_length), length * (1 + before),
              length * (1 + servo->output));
    }
    if (row->torsion_bar != RIGSIM_NONE)
        shift(rest_twist(actor, row->torsion_bar), before, servo->output);
}

void rs_servos_step(rs_actor *actor) {
    const rigsim_servo *servos = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_SERVOS);
    const rigsim_thruster *thrusters = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_THRUSTERS);
    const rs_structure *state = actor->structure;
    for (uint32_t i = 0; i < actor->rig->structure->servo_count; i++)
        if (state->servos[i].output != state->servos[i].target)
            move(actor, &state->servos[i], &servos[i]);
    for (uint32_t i = 0; i < actor->rig->structure->thruster_count; i++) {
        if (state->thrusts[i] == 0)
            continue;
        rs_vec line = rs_node_span(actor, thrusters[i].node, thrusters[i].towards);
        rs_node_push(actor, thrusters[i].node, rs_scale(rs_unit(line), state->thrusts[i]));
    }
}
