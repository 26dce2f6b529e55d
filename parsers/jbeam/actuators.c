// Hydros, torsion bars and thrusters.
#include "jbeam/build.h"

#include <string.h>

static const float USUAL_RATE = 2; // 1/s

// Any other name becomes a custom input that the host drives.
static const struct {
    const char *name;
    uint32_t key;
} INPUTS[] = {
    {"steering", RIGSIM_CONTROL_STEER},
    {"steering_input", RIGSIM_CONTROL_STEER},
    {"steeringUnassisted", RIGSIM_CONTROL_STEER},
    {"throttle", RIGSIM_CONTROL_THROTTLE},
    {"throttle_input", RIGSIM_CONTROL_THROTTLE},
    {"brake", RIGSIM_CONTROL_BRAKE},
    {"brake_input", RIGSIM_CONTROL_BRAKE},
    {"parkingbrake", RIGSIM_CONTROL_PARKING_BRAKE},
    {"parkingbrake_input", RIGSIM_CONTROL_PARKING_BRAKE},
    {"aileron", RIGSIM_CONTROL_AILERON},
    {"elevator", RIGSIM_CONTROL_ELEVATOR},
    {"rudder", RIGSIM_CONTROL_RUDDER},
};

// Leaves the key alone if the row names no input.
static void read_input(jbeam *j, rs_names *inputs, const jbeam_value *source, uint32_t *key,
                       uint32_t *index) {
    rs_slice name = rs_jbeam_as_text(j, source);
    if (!name.length)
        return;
    for (uint32_t i = 0; i < RS_COUNT_OF(INPUTS); i++) {
        if (rs_slice_is(name, INPUTS[i].name)) {
            *key = INPUTS[i].key;
            return;
        }
    }
    uint32_t count = inputs->count;
    *key = RIGSIM_CONTROL_CUSTOM_INPUT;
    *index = rs_names_add(inputs, name, count);
    if (*index == count) {
        rigsim_custom_input *custom = rs_jbeam_add(j, RIGSIM_TABLE_CUSTOM_INPUTS, source);
        custom->name = rs_jbeam_add_text(j, name);
    }
}

// What a row's limits are measured in.
typedef struct stroke_units {
    float middle; // the limit that stands for no movement
    float length; // of the extents that stand for a ratio of 1
} stroke_units;

// From its extent, if the row has that, and otherwise from its ratio.
static float stroke_of(jbeam *j, const jbeam_value *row, const char *extent_key, float length, float ratio) {
    if (!rs_jbeam_get(row, extent_key) || !(length > 0))
        return ratio;
    return rs_to_float((double)rs_jbeam_number(j, row, extent_key, 0) / length);
}

static void read_limits(jbeam *j, const jbeam_value *row, stroke_units units, rigsim_servo *servo) {
    float middle = units.middle;
    float in =
        stroke_of(j, row, "inExtent", units.length, rs_jbeam_number(j, row, "inLimit", middle - 1)) - middle;
    float out =
        stroke_of(j, row, "outExtent", units.length, rs_jbeam_number(j, row, "outLimit", middle + 1)) -
        middle;
    bool is_reversed = rs_jbeam_number(j, row, "inputFactor", 1) < 0;
    servo->at_min = is_reversed ? out : in;
    servo->at_max = is_reversed ? in : out;
    servo->min_input = rs_jbeam_number(j, row, "inputInLimit", -1);
    servo->max_input = rs_max(rs_jbeam_number(j, row, "inputOutLimit", 1), servo->min_input);
}

static rigsim_servo *add_servo(jbeam *j, rs_names *inputs, const jbeam_value *row, stroke_units units) {
    rigsim_servo *servo = rs_jbeam_add(j, RIGSIM_TABLE_SERVOS, row);
    read_input(j, inputs, rs_jbeam_get(row, "inputSource"), &servo->key, &servo->index);
    if (rs_jbeam_get(row, "factor") || rs_jbeam_get(row, "extentFactor")) {
        servo->at_max = stroke_of(j, row, "extentFactor", units.length, rs_jbeam_number(j, row, "factor", 0));
        servo->at_min = -servo->at_max;
    } else {
        read_limits(j, row, units, servo);
    }
    servo->fall_rate = rs_jbeam_amount(j, row, "inRate", USUAL_RATE);
    servo->rise_rate = rs_jbeam_amount(j, row, "outRate", servo->fall_rate);
    servo->centring_rate = rs_jbeam_amount(j, row, "autoCenterRate", servo->fall_rate);
    servo->input_offset = rs_jbeam_number(j, row, "inputCenter", 0);
    servo->max_force = rs_jbeam_amount(j, row, "forceLimit", RIGSIM_UNLIMITED);
    return servo;
}

static void add_hydro(jbeam *j, rs_names *inputs, const jbeam_value *row) {
    uint32_t ends[2];
    if (!rs_jbeam_read_ids(j, row, 2, ends))
        return;
    uint32_t beam = rs_jbeam_add_normal_beam(j, row, ends[0], ends[1]);
    add_servo(j, inputs, row,
              (stroke_units){1, rs_jbeam_failed(j) ? 0 : rs_jbeam_distance(j, ends[0], ends[1])})
        ->beam = beam;
}

// Gives its index, or RIGSIM_NONE.
static uint32_t add_torsion_bar(jbeam *j, const jbeam_value *row) {
    uint32_t nodes[4], index = rs_desc_count(j->desc, RIGSIM_TABLE_TORSION_BARS);
    if (!rs_jbeam_read_ids(j, row, 4, nodes))
        return RIGSIM_NONE;
    rigsim_torsion_bar *bar = rs_jbeam_add(j, RIGSIM_TABLE_TORSION_BARS, row);
    memcpy(bar->nodes, nodes, sizeof nodes);
    bar->name = rs_jbeam_add_text(j, rs_jbeam_text(j, row, "name"));
    bar->spring = rs_jbeam_amount(j, row, "spring", 0);
    bar->damping = rs_jbeam_amount(j, row, "damp", 0);
    bar->reverse_spring = rs_jbeam_amount(j, row, "spring2", bar->spring);
    bar->reverse_damping = rs_jbeam_amount(j, row, "damp2", bar->damping);
    bar->yield_torque = rs_jbeam_amount(j, row, "deform", RIGSIM_UNLIMITED);
    bar->strength = rs_jbeam_amount(j, row, "strength", RIGSIM_UNLIMITED);
    bar->rest_twist = rs_jbeam_number(j, row, "precompressionAngle", 0);
    bar->settle_time = rs_jbeam_amount(j, row, "precompressionTime", 0);
    rs_jbeam_enrol(j, row, JBEAM_TORSION_BAR, index);
    return index;
}

static void add_thruster(jbeam *j, rs_names *inputs, const jbeam_value *row) {
    uint32_t ends[2];
    if (!rs_jbeam_read_ids(j, row, 2, ends))
        return;
    rigsim_thruster *thruster = rs_jbeam_add(j, RIGSIM_TABLE_THRUSTERS, row);
    thruster->towards = ends[0];
    thruster->node = ends[1];
    thruster->gain = rs_jbeam_number(j, row, "factor", 1);
    thruster->max_thrust = rs_jbeam_amount(j, row, "thrustLimit", RIGSIM_UNLIMITED);
    const jbeam_value *control = rs_jbeam_get(row, "control");
    if (rs_jbeam_lists(control, rs_slice_of("auto"))) {
        thruster->braking = rs_max(thruster->gain, 0);
        thruster->gain = 0;
    } else {
        read_input(j, inputs, control, &thruster->key, &thruster->index);
    }
}

void rs_jbeam_build_actuators(jbeam *j) {
    rs_names inputs = {.pool = j->pool};
    jbeam_table table = rs_jbeam_table(j, "hydros");
    for (uint32_t i = 0; i < table.count; i++)
        add_hydro(j, &inputs, &table.rows[i]);
    table = rs_jbeam_table(j, "torsionbars");
    for (uint32_t i = 0; i < table.count; i++)
        add_torsion_bar(j, &table.rows[i]);
    table = rs_jbeam_table(j, "torsionHydros");
    for (uint32_t i = 0; i < table.count; i++) {
        uint32_t bar = add_torsion_bar(j, &table.rows[i]);
        if (bar != RIGSIM_NONE)
            add_servo(j, &inputs, &table.rows[i], (stroke_units){0, 1})->torsion_bar = bar;
    }
    table = rs_jbeam_table(j, "thrusters");
    for (uint32_t i = 0; i < table.count; i++)
        add_thruster(j, &inputs, &table.rows[i]);
}
