// Props, the channels that move them, and those that are lamps.
#include "jbeam/build.h"
#include "jbeam/visuals.h"

#include <string.h>

static const float USUAL_MAX = 100;           // of a prop's channel
static const float USUAL_LOCK = 450;          // degrees of the steering wheel, each way
static const float BLINK_TIME = 0.4f;         // s
static const float USUAL_RANGE = 10;          // m
static const float USUAL_CONES[2] = {40, 45}; // degrees
static const float FULL_COLOUR = 255;
static const rs_vec X = {1, 0, 0}, Y = {0, 1, 0}, Z = {0, 0, 1};

// The description's channels for its slides along x, y and z, and for its turns, of which y's comes last.
static const uint32_t CHANNELS[6] = {3, 4, 5, 6, 9, 8};

// The format's channels that our gauges know by other names. Any other keeps its own.
static const struct channel {
    const char *name, *gauge;
    uint32_t lamp; // RIGSIM_LAMP_*
} RENAMED[] = {
    {"steering", "steering_position", RIGSIM_LAMP_GAUGE},
    {"steering_input", "steering_position", RIGSIM_LAMP_GAUGE},
    {"throttle", "accelerator", RIGSIM_LAMP_GAUGE},
    {"clutch", "clutch_pedal", RIGSIM_LAMP_GAUGE},
    {"clutch_input", "clutch_pedal", RIGSIM_LAMP_GAUGE},
    {"parkingbrake_input", "parkingbrake", RIGSIM_LAMP_PARKING_BRAKE},
    {"rpmTacho", "rpm", RIGSIM_LAMP_GAUGE},
    {"wheelspeed", "wheel_speed", RIGSIM_LAMP_GAUGE},
    {"airspeed", "speed", RIGSIM_LAMP_GAUGE},
    {"lowbeam", "headlights", RIGSIM_LAMP_LOW_BEAM},
    {"highbeam", "highbeams", RIGSIM_LAMP_HIGH_BEAM},
    {"lowhighbeam", "any_headlights", RIGSIM_LAMP_GAUGE},
    {"fog", "foglights", RIGSIM_LAMP_FOG},
    {"brakelights", "brake_lights", RIGSIM_LAMP_BRAKE},
    {"reverse", "reverse_light", RIGSIM_LAMP_REVERSE},
    {"signal_L", "signal_turnleft", RIGSIM_LAMP_LEFT_INDICATOR},
    {"signal_R", "signal_turnright", RIGSIM_LAMP_RIGHT_INDICATOR},
};

// Where a row stands with its channel at 0, in the frame of its nodes.
typedef struct pose {
    uint32_t nodes[3];
    float offset[3], rotation[3];
    bool has_offset;
} pose;

static rs_slice gauge_of(rs_slice func, uint32_t *lamp) {
    const struct channel *found = RENAMED, *end = RENAMED + RS_COUNT_OF(RENAMED);
    while (found < end && !rs_slice_is(func, found->name))
        found++;
    *lamp = found < end ? found->lamp : RIGSIM_LAMP_GAUGE;
    return found < end ? rs_slice_of(found->gauge) : func;
}

static rs_vec angles_of(jbeam *j, const jbeam_value *row, const char *key) {
    rs_vec degrees = rs_jbeam_vector(j, row, key, 0);
    return (rs_vec){rs_to_radians(degrees.x), rs_to_radians(degrees.y), rs_to_radians(degrees.z)};
}

static rs_vec turned(rs_vec a, rs_vec axis, float angle) {
    return rs_turn(a, axis, rs_wrap_angle(angle));
}

static rs_vec turn_in_frame(rs_vec axis, rs_vec angles) {
    return turned(turned(turned(axis, X, angles.x), Z, angles.z), Y, -angles.y);
}

static rs_vec turn_in_vehicle(const jbeam *j, rs_vec axis, rs_vec angles) {
    return rs_unrotate(&j->axes, turned(turned(turned(axis, Y, -angles.y), Z, -angles.z), X, -angles.x));
}

static const jbeam_value *global_translation(const jbeam_value *row) {
    const jbeam_value *point = rs_jbeam_get(row, "baseTranslationGlobal");
    point = point ? point : rs_jbeam_get(row, "baseTranslationGlobalElastic");
    return point ? point : rs_jbeam_get(row, "baseTranslationGlobalRigid");
}

// The format stands a prop on its three nodes just as visuals.h does, unless it gives a place or a turn in
// the vehicle's own axes.
static bool read_pose(jbeam *j, const jbeam_value *row, pose *p) {
    static const char *const KEYS[] = {"idRef:", "idX:", "idY:"};
    if (!rs_jbeam_read_nodes(j, row, KEYS, 3, p->nodes))
        return false;
    const jbeam_value *point = global_translation(row);
    rs_vec place = point ? rs_jbeam_place(j, row, rs_jbeam_as_vector(j, point, 0)) : (rs_vec){0, 0, 0};
    rs_vec angles = angles_of(j, row, "baseRotationGlobal");
    rs_basis axes = {.x = turn_in_vehicle(j, X, angles), .y = turn_in_vehicle(j, Y, angles)};
    rs_jbeam_express_in_frame(j, p->nodes, place, axes, p->offset, p->rotation);
    p->has_offset = point || rs_jbeam_get(row, "baseTranslation");
    if (!point)
        rs_vec_store(p->offset, rs_jbeam_vector(j, row, "baseTranslation", 0));
    angles = angles_of(j, row, "baseRotation");
    if (!rs_jbeam_get(row, "baseRotationGlobal"))
        rs_jbeam_find_angles(turn_in_frame(X, angles), turn_in_frame(Y, angles), p->rotation);
    return true;
}

// How far it slides and turns for each unit of its channel.
static void read_rates(jbeam *j, const jbeam_value *row, const pose *p, float rates[6]) {
    rs_vec_store(rates, rs_jbeam_vector(j, row, "translation", 0));
    if (rs_jbeam_get(row, "translationGlobal")) {
        rs_vec slide = rs_unrotate(&j->axes, rs_jbeam_vector(j, row, "translationGlobal", 0));
        rs_jbeam_express_in_frame(j, p->nodes, rs_add(rs_jbeam_position(j, p->nodes[0]), slide),
                                  (rs_basis){X, Y, Z}, rates, rates + 3);
    }
    rs_vec_store(rates + 3, angles_of(j, row, "rotation"));
}

static float steering_lock(jbeam *j) {
    const jbeam_value *lock = rs_jbeam_get(rs_jbeam_dictionary(j, rs_slice_of("input")), "steeringWheelLock");
    jbeam_table hydros = rs_jbeam_table(j, "hydros");
    for (uint32_t i = 0; !lock && i < hydros.count; i++)
        lock = rs_jbeam_get(&hydros.rows[i], "steeringWheelLock");
    return fabsf(rs_jbeam_as_number(j, lock, USUAL_LOCK));
}

static void animate(jbeam *j, const jbeam_value *row, const pose *p, float lock) {
    float rates[RS_COUNT_OF(CHANNELS)];
    read_rates(j, row, p, rates);
    uint32_t lamp;
    rs_slice func = rs_jbeam_text(j, row, "func"), gauge = gauge_of(func, &lamp);
    double scale =
        rs_jbeam_number(j, row, "multiplier", 1) * (rs_slice_is(func, "steering") ? -(double)lock : 1);
    double low = rs_jbeam_number(j, row, "min", 0), high = rs_jbeam_number(j, row, "max", USUAL_MAX);
    double start = rs_jbeam_number(j, row, "offset", 0);
    for (uint32_t i = 0; i < RS_COUNT_OF(CHANNELS); i++) {
        if (rates[i] == 0)
            continue;
        rigsim_prop_animation *motion = rs_jbeam_add(j, RIGSIM_TABLE_PROP_ANIMATIONS, row);
        motion->prop = rs_desc_count(j->desc, RIGSIM_TABLE_PROPS) - 1;
        motion->channel = CHANNELS[i];
        motion->flags = RIGSIM_ANIMATION_LIMITED;
        motion->gauge = rs_jbeam_add_text(j, gauge);
        motion->gain = rs_to_float(rates[i] * scale);
        motion->min = rs_min(rs_to_float(rates[i] * low), rs_to_float(rates[i] * high));
        motion->max = rs_max(rs_to_float(rates[i] * low), rs_to_float(rates[i] * high));
        motion->bias = rs_to_float(rates[i] * start);
    }
}

static void add_prop(jbeam *j, const jbeam_value *row, const pose *p, rs_slice mesh) {
    rigsim_prop *prop = rs_jbeam_add(j, RIGSIM_TABLE_PROPS, row);
    prop->mesh = rs_jbeam_add_text(j, mesh);
    memcpy(prop->nodes, p->nodes, sizeof p->nodes);
    memcpy(prop->offset, p->offset, sizeof p->offset);
    memcpy(prop->rotation, p->rotation, sizeof p->rotation);
    const rs_vec axes[3] = {X, Y, Z};
    for (size_t i = 0; i < 3 && !p->has_offset; i++)
        rs_vec_store(prop->scene_axes + 3 * i, rs_unrotate(&j->axes, axes[i]));
}

static rs_vec pose_axis(const pose *p, rs_vec axis) {
    return turned(turned(turned(axis, X, p->rotation[0]), Y, p->rotation[1]), Z, p->rotation[2]);
}

// It shines along its y, and a flare along its -y.
static void add_lamp(jbeam *j, const jbeam_value *row, const pose *p, bool is_spot) {
    static const char *const COLOURS[] = {"r", "g", "b"};
    rigsim_flare *flare = rs_jbeam_add(j, RIGSIM_TABLE_FLARES, row);
    rs_slice gauge = gauge_of(rs_jbeam_text(j, row, "func"), &flare->lamp);
    flare->gauge = flare->lamp == RIGSIM_LAMP_GAUGE ? rs_jbeam_add_text(j, gauge) : 0;
    if (flare->lamp == RIGSIM_LAMP_LEFT_INDICATOR || flare->lamp == RIGSIM_LAMP_RIGHT_INDICATOR)
        flare->blink_time = BLINK_TIME;
    flare->flags = is_spot ? 0 : RIGSIM_FLARE_ALL_ROUND;
    memcpy(flare->nodes, p->nodes, sizeof p->nodes);
    memcpy(flare->offset, p->offset, sizeof flare->offset);
    flare->height = p->offset[2];
    flare->stand_off = 0;
    rs_jbeam_find_angles(pose_axis(p, X), pose_axis(p, rs_negate(Y)), flare->rotation);
    const jbeam_value *colour = rs_jbeam_get(row, "lightColor");
    for (uint32_t i = 0; i < 3; i++)
        flare->colour[i] = rs_min(rs_jbeam_amount(j, colour, COLOURS[i], FULL_COLOUR) / FULL_COLOUR, 1);
    flare->range = rs_jbeam_amount(j, row, "lightRange", USUAL_RANGE);
    flare->brightness = rs_jbeam_amount(j, row, "lightBrightness", 1);
    if (is_spot) {
        flare->outer_angle = rs_to_radians(rs_jbeam_amount(j, row, "lightOuterAngle", USUAL_CONES[1]));
        flare->inner_angle = rs_to_radians(rs_jbeam_amount(j, row, "lightInnerAngle", USUAL_CONES[0]));
        flare->inner_angle = rs_min(flare->inner_angle, flare->outer_angle);
    }
}

void rs_jbeam_build_props(jbeam *j) {
    jbeam_table table = rs_jbeam_table(j, "props");
    float lock = table.count ? steering_lock(j) : 0;
    for (const jbeam_value *row = table.rows; row && row < table.rows + table.count; row++) {
        pose p;
        if (!read_pose(j, row, &p))
            continue;
        rs_slice mesh = rs_jbeam_text(j, row, "mesh");
        if (rs_slice_is(mesh, "SPOTLIGHT") || rs_slice_is(mesh, "POINTLIGHT")) {
            add_lamp(j, row, &p, rs_slice_is(mesh, "SPOTLIGHT"));
        } else {
            add_prop(j, row, &p, mesh);
            animate(j, row, &p, lock);
        }
    }
}
