// Servos, which move a rest length or a twist after an input, and thrusters.
#include "machinery/machinery.h"

#include <rigsim/machinery.h>
#include <rigsim/structure.h>

static const float LEAST_BRAKED_SPEED = 0.3f; // m/s

typedef struct rs_servo {
    float output, target;
    float pace; // of the output, in a step
} rs_servo;

typedef struct rs_servos {
    rs_servo *servos;
    float *thrusts; // N
    uint32_t servo_count, thruster_count;
} rs_servos;

// Steering comes by way of the driver's hands, so that the steering modes apply.
static float read_input(const rs_actor *actor, uint32_t key, uint32_t index) {
    double value = 0;
    if (key != RIGSIM_CONTROL_STEER || !rs_actor_signal(actor, RIGSIM_SIGNAL_STEERING, index, &value))
        rs_actor_signal(actor, key, index, &value);
    return rs_limit((float)value, RIGSIM_UNLIMITED);
}

// A move that could end early is spread over the tick, so that following an input does not shake the rig.
static void aim(rs_servo *servo, const rigsim_servo *row, float input) {
    float middle =
        rs_clamp(row->min_input / 2 + row->max_input / 2 + row->input_offset, row->min_input, row->max_input);
    float reach = input < middle ? middle - row->min_input : row->max_input - middle;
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
    for (uint32_t i = 0; i < actor->servos->servo_count; i++)
        aim(&actor->servos->servos[i], &servos[i], read_input(actor, servos[i].key, servos[i].index));
    for (uint32_t i = 0; i < actor->servos->thruster_count; i++) {
        float thrust = thrusters[i].gain * read_input(actor, thrusters[i].key, thrusters[i].index);
        actor->servos->thrusts[i] = rs_clamp(thrust, -RIGSIM_UNLIMITED, thrusters[i].max_thrust);
    }
}

// The change of output that would bring its load down to what it bears.
static float give_of(const rs_actor *actor, const rigsim_servo *row) {
    float load = 0, stiffness = 0;
    if (row->beam != RIGSIM_NONE) {
        load = -RS_BEAM_VALUE(actor, row->beam, stress);
        stiffness = actor->rig->beams[row->beam].spring * actor->rig->beams[row->beam].rest_length;
    } else if (row->torsion_bar != RIGSIM_NONE) {
        const rigsim_torsion_bar *bars = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_TORSION_BARS);
        load = RS_FIELD_LANE(actor->bars, torque, row->torsion_bar);
        stiffness = bars[row->torsion_bar].spring;
    }
    return fabsf(load) > row->max_force && stiffness > 0
               ? (load - copysignf(row->max_force, load)) / stiffness
               : 0;
}

static float next_output(const rs_actor *actor, const rs_servo *servo, const rigsim_servo *row) {
    float give = row->max_force < RIGSIM_UNLIMITED ? give_of(actor, row) : 0;
    if (give == 0)
        return rs_towards(servo->output, servo->target, servo->pace);
    float least = rs_min(rs_min(row->at_min, row->at_max), 0),
          most = rs_max(rs_max(row->at_min, row->at_max), 0);
    return rs_clamp(servo->output + give, least, most);
}

static void move(rs_actor *actor, rs_servo *servo, const rigsim_servo *row) {
    float before = servo->output;
    servo->output = next_output(actor, servo, row);
    if (row->beam != RIGSIM_NONE) {
        float length = actor->rig->beams[row->beam].rest_length;
        rs_shift_rest(&RS_BEAM_VALUE(actor, row->beam, rest_length), length * (1 + before),
                      length * (1 + servo->output));
    }
    if (row->torsion_bar != RIGSIM_NONE)
        rs_shift_rest(&RS_FIELD_LANE(actor->bars, rest_twist, row->torsion_bar), before, servo->output);
}

// It never does more than stop its node.
static float braking_thrust(const rs_actor *actor, const rigsim_thruster *row, rs_vec line) {
    float speed = -rs_dot(rs_node_velocity(actor, row->node), line);
    if (!(speed > LEAST_BRAKED_SPEED))
        return 0;
    return speed * rs_min(row->braking * speed, rs_node_mass(actor, row->node) * RIGSIM_STEPS_PER_SECOND);
}

void rs_servos_step(rs_actor *actor) {
    const rigsim_servo *servos = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_SERVOS);
    const rigsim_thruster *thrusters = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_THRUSTERS);
    const rs_servos *state = actor->servos;
    for (uint32_t i = 0; i < actor->servos->servo_count; i++)
        if (state->servos[i].output != state->servos[i].target || servos[i].max_force < RIGSIM_UNLIMITED)
            move(actor, &state->servos[i], &servos[i]);
    for (uint32_t i = 0; i < actor->servos->thruster_count; i++) {
        const rigsim_thruster *row = &thrusters[i];
        if (state->thrusts[i] == 0 && row->braking == 0)
            continue;
        rs_vec line = rs_unit(rs_node_span(actor, row->node, row->towards));
        float thrust = rs_min(state->thrusts[i] + braking_thrust(actor, row, line), row->max_thrust);
        rs_node_push(actor, row->node, rs_scale(line, thrust));
    }
}

static const rigsim_key_info keys[] = {
    RS_CONTROL(RIGSIM_CONTROL_CUSTOM_INPUT, "custom_input", "", RS_INDEXED, -1, 1, 0,
               "an input of the vehicle's own"),
    RS_SIGNAL(RIGSIM_SIGNAL_SERVO_OUTPUT, "servo_output", "", RS_INDEXED, "how far a servo has moved"),
};

static uint32_t count_key(const rigsim_rig *rig, uint32_t key) {
    return rs_desc_count(rig->desc, key == RIGSIM_CONTROL_CUSTOM_INPUT ? RIGSIM_TABLE_CUSTOM_INPUTS
                                                                       : RIGSIM_TABLE_SERVOS);
}

static double read_signal(const rs_actor *actor, uint32_t key, uint32_t index) {
    (void)key;
    return actor->servos->servos[index].output;
}

static void lay_out(rs_actor *actor, rs_carver *carver) {
    rs_servos state = {.servo_count = rs_desc_count(actor->rig->desc, RIGSIM_TABLE_SERVOS),
                       .thruster_count = rs_desc_count(actor->rig->desc, RIGSIM_TABLE_THRUSTERS)};
    if (!state.servo_count && !state.thruster_count)
        return;
    state.servos = RS_CARVE(carver, rs_servo, state.servo_count);
    state.thrusts = RS_CARVE(carver, float, state.thruster_count);
    actor->servos = rs_carve_copy(carver, &state, sizeof state);
}

static void transfer(rs_actor *actor, rs_archive *archive) {
    rs_servos *state = actor->servos;
    if (!state)
        return;
    RS_ROWS(archive, "servos", 1, RIGSIM_TABLE_SERVOS, state->servo_count, i) {
        rs_servo *servo = &state->servos[i];
        rs_archive_floats(archive, &servo->output, 1);
        rs_archive_floats(archive, &servo->target, 1);
        rs_archive_floats(archive, &servo->pace, 1);
        archive->failed |= servo->pace < 0;
    }
    RS_ROWS(archive, "thrusters", 1, RIGSIM_TABLE_THRUSTERS, state->thruster_count, i)
        rs_archive_floats(archive, &state->thrusts[i], 1);
}

const rs_family rs_servos_family = {
    .topic = RS_TOPIC_STRUCTURE,
    .keys = keys,
    .key_count = RS_COUNT_OF(keys),
    .count_key = count_key,
    .signal = read_signal,
    .lay_out = lay_out,
    .transfer = transfer,
};
