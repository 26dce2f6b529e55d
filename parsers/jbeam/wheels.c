// The nodes and rows of generated wheels, and rotators, which make wheels of existing nodes.
#include "jbeam/build.h"

enum {
    USUAL_RAYS = 10,
    FEWEST_RAYS = 3,
    MOST_RAYS = 256,
    NAME_BYTES = 96,
};

static const float USUAL_RADIUS = 0.5f;  // m
static const float RIM_SHARE = 0.65f;    // of the tyre's radius
static const float LEAST_LENGTH = 1e-3f; // m, of an axle or a radius
static const float MOST_LENGTH = 1e3f;   // m
static const float OFF_AXIS = 0.01f;     // m: a rotator's nodes nearer its axis than this take no torque

static bool read_axle(jbeam *j, const jbeam_value *row, uint32_t axle[2]) {
    static const char *const KEYS[] = {"node1:", "node2:"};
    if (!rs_jbeam_read_nodes(j, row, KEYS, 2, axle))
        return false;
    if (rs_jbeam_distance(j, axle[0], axle[1]) >= LEAST_LENGTH)
        return true;
    rs_jbeam_warn(j, row->place, "no-axle", "this wheel is skipped: its two axle nodes are in one place");
    return false;
}

static rs_vec axis_of(const jbeam *j, const uint32_t axle[2]) {
    return rs_unit(rs_sub(rs_jbeam_position(j, axle[1]), rs_jbeam_position(j, axle[0])));
}

static uint32_t either_node(jbeam *j, const jbeam_value *row, const char *key, const char *old_key) {
    uint32_t node = rs_jbeam_node(j, row, key);
    return node != RIGSIM_NONE ? node : rs_jbeam_node(j, row, old_key);
}

// The description has one pair of nodes to react torque, so the brake's serves the drive too.
static void choose_reaction(jbeam *j, const jbeam_value *row, rigsim_wheel *wheel) {
    uint32_t arm = rs_jbeam_node(j, row, "nodeArm:");
    uint32_t near = either_node(j, row, "nodeCoupling:", "nodeCouple:");
    if (arm == RIGSIM_NONE) {
        arm = rs_jbeam_node(j, row, "torqueArm:");
        near = either_node(j, row, "torqueCoupling:", "torqueCouple:");
    }
    if (arm == RIGSIM_NONE)
        return;
    bool is_a_inner =
        fabsf(rs_jbeam_position(j, wheel->axle_a).z) < fabsf(rs_jbeam_position(j, wheel->axle_b).z);
    uint32_t inner = is_a_inner ? wheel->axle_a : wheel->axle_b;
    wheel->arm_node = arm;
    wheel->near_node = near != RIGSIM_NONE ? near : inner;
}

static rigsim_wheel *add_wheel(jbeam *j, const jbeam_value *row, const uint32_t axle[2]) {
    rs_slice name = rs_jbeam_text(j, row, "name");
    rs_names_add(&j->wheel_names, name, j->wheels.count);
    jbeam_wheel *kept = JBEAM_GROW(j, &j->wheels, jbeam_wheel);
    if (kept)
        *kept = (jbeam_wheel){row};
    rigsim_wheel *wheel = rs_jbeam_add(j, RIGSIM_TABLE_WHEELS, row);
    wheel->name = rs_jbeam_add_text(j, name);
    wheel->axle_a = axle[0];
    wheel->axle_b = axle[1];
    wheel->flags = RIGSIM_WHEEL_RIM_DRIVEN;
    wheel->flags |= rs_jbeam_number(j, row, "wheelDir", 1) < 0 ? RIGSIM_WHEEL_REVERSED : 0;
    choose_reaction(j, row, wheel);
    return wheel;
}

static float length_of(jbeam *j, const jbeam_value *row, const char *key, float fallback) {
    return rs_clamp(rs_jbeam_number(j, row, key, fallback), LEAST_LENGTH, MOST_LENGTH);
}

// A rim grips as plain metal does, whatever the tyre's compound.
static void make_rim_node(jbeam *j, const jbeam_value *row, rigsim_node *node) {
    const jbeam_value *weight = rs_jbeam_get(row, "hubNodeWeight");
    if (weight)
        rs_jbeam_weigh(j, node, weight, rs_jbeam_scale(j, row, "nodeWeight"));
    if (rs_jbeam_get(row, "hubFrictionCoef")) {
        node->friction = rs_jbeam_amount(j, row, "hubFrictionCoef", 1);
        node->sliding_grip = node->slide_speed = 1;
        node->grip_fade = node->least_grip = 0;
    }
}

// Adds a ring's nodes, which zigzag from node1's side to node2's, and lists them.
static rigsim_list add_ring(jbeam *j, const jbeam_wheel_shape *shape, bool is_rim) {
    const jbeam_value *row = shape->row, *group = is_rim ? rs_jbeam_get(row, "hubGroup") : NULL;
    group = group ? group : rs_jbeam_get(row, "group");
    rs_vec axis = axis_of(j, shape->axle), spoke = rs_perpendicular(axis);
    rs_vec centre = rs_midpoint(rs_jbeam_position(j, shape->axle[0]), rs_jbeam_position(j, shape->axle[1]));
    float offset = rs_clamp(rs_jbeam_number(j, row, "wheelOffset", 0), -MOST_LENGTH, MOST_LENGTH);
    float radius = is_rim ? shape->rim_radius : shape->radius;
    float width = is_rim ? shape->rim_width : shape->width;
    uint32_t lead = is_rim && shape->kind == JBEAM_PRESSURE_WHEEL; // its rim is half a ray ahead of its tyre
    rs_slice wheel_name = rs_jbeam_text(j, row, "name");

    rigsim_list ring = {0};
    for (uint32_t i = 0; i < 2 * shape->rays; i++) {
        rs_vec hub = rs_add_scaled(centre, axis, offset + (i % 2 ? width : -width) / 2);
        rs_vec position = rs_add_scaled(hub, rs_turn(spoke, axis, -RS_PI * (i + lead) / shape->rays), radius);
        rs_jbeam_append(j, &ring, j->nodes.count);
        rigsim_node *node = rs_jbeam_add_node(j, row, position, group);
        node->flags = (node->flags & ~(uint32_t)RIGSIM_NODE_FIXED) | RIGSIM_NODE_TOUCHES_GROUND |
                      RIGSIM_NODE_TOUCHES_OTHERS | (is_rim ? RIGSIM_NODE_RIM : RIGSIM_NODE_TYRE);
        if (is_rim)
            make_rim_node(j, row, node);
        char name[NAME_BYTES];
        size_t length = rs_format(name, sizeof name, "%.*s.%s%u", RS_QUOTE(wheel_name),
                                  is_rim ? "rim" : "tyre", (unsigned)i);
        node->name = rs_desc_add_text(j->desc, name, length);
    }
    return ring;
}

static bool read_shape(jbeam *j, const jbeam_value *row, jbeam_wheel_kind kind, jbeam_wheel_shape *shape) {
    float rays = rs_jbeam_number(j, row, "numRays", USUAL_RAYS);
    if (rays != 0 && (rays < FEWEST_RAYS || rays > MOST_RAYS))
        rs_jbeam_warn(j, row->place, "bad-ray-count", "this wheel is skipped: numRays must be from %d to %d",
                      FEWEST_RAYS, MOST_RAYS);
    if (rays < FEWEST_RAYS || rays > MOST_RAYS || !read_axle(j, row, shape->axle))
        return false;
    shape->row = row;
    shape->kind = kind;
    shape->rays = (uint32_t)rays;
    shape->stabiliser = either_node(j, row, "nodeS", "nodeS:");
    shape->radius = length_of(j, row, "radius", USUAL_RADIUS);
    shape->rim_radius = length_of(j, row, "hubRadius", RIM_SHARE * shape->radius);
    float span = rs_jbeam_distance(j, shape->axle[0], shape->axle[1]);
    shape->width = length_of(j, row, "tireWidth", span);
    shape->rim_width = length_of(j, row, "hubWidth", shape->width);
    return true;
}

static void generate_wheel(jbeam *j, const jbeam_value *row, jbeam_wheel_kind kind) {
    jbeam_wheel_shape shape = {.first_rim_node = RIGSIM_NONE, .first_tyre_node = RIGSIM_NONE};
    if (!read_shape(j, row, kind, &shape))
        return;
    rigsim_list rim = {0}, tyre = {0};
    if (kind != JBEAM_PLAIN_WHEEL) {
        shape.first_rim_node = j->nodes.count;
        rim = add_ring(j, &shape, true);
    }
    if (kind != JBEAM_PRESSURE_WHEEL || (rs_jbeam_get(row, "radius") && rs_jbeam_get(row, "pressurePSI") &&
                                         rs_jbeam_flag(row, "hasTire", true))) {
        shape.first_tyre_node = j->nodes.count;
        tyre = add_ring(j, &shape, false);
    }
    rigsim_wheel *wheel = add_wheel(j, row, shape.axle);
    wheel->ring = rim.count ? rim : tyre;
    wheel->other_ring = rim.count ? tyre : rim;
    wheel->radius = tyre.count ? shape.radius : shape.rim_radius;
    if (!rs_jbeam_failed(j))
        rs_jbeam_lace_wheel(j, &shape);
}

static void add_rotator(jbeam *j, const jbeam_value *row) {
    uint32_t axle[2];
    if (!read_axle(j, row, axle))
        return;
    rigsim_list members = rs_jbeam_select(j, "group", rs_jbeam_get(row, "[group]:")), ring = {0};
    rs_vec origin = rs_jbeam_position(j, axle[0]), axis = axis_of(j, axle);
    float reach = 0;
    for (uint32_t i = 0; i < members.count; i++) {
        uint32_t node = rs_desc_indices(j->desc, members)[i];
        float radius = rs_length(rs_across(rs_sub(rs_jbeam_position(j, node), origin), axis));
        if (radius > OFF_AXIS)
            rs_jbeam_append(j, &ring, node);
        reach = rs_max(reach, radius);
    }
    if (!ring.count) {
        rs_jbeam_warn(j, row->place, "empty-rotator",
                      "this rotator is skipped: its group has no node off its axis");
        return;
    }
    rigsim_wheel *wheel = add_wheel(j, row, axle);
    wheel->ring = ring;
    wheel->radius = length_of(j, row, "radius", reach);
}

void rs_jbeam_build_wheels(jbeam *j) {
    static const char *const SECTIONS[] = {[JBEAM_PRESSURE_WHEEL] = "pressureWheels",
                                           [JBEAM_HUB_WHEEL] = "hubWheels",
                                           [JBEAM_PLAIN_WHEEL] = "wheels"};
    for (uint32_t kind = 0; kind < RS_COUNT_OF(SECTIONS); kind++) {
        jbeam_table table = rs_jbeam_table(j, SECTIONS[kind]);
        for (uint32_t i = 0; i < table.count; i++)
            generate_wheel(j, &table.rows[i], (jbeam_wheel_kind)kind);
    }
    jbeam_table table = rs_jbeam_table(j, "rotators");
    for (uint32_t i = 0; i < table.count; i++)
        add_rotator(j, &table.rows[i]);
}
