// The nodes and rows of generated wheels, and rotators, which make wheels of existing nodes.
#include "jbeam/wheels.h"

#include "jbeam/stand_ins.h"

enum {
    USUAL_RAYS = 10,
    FEWEST_RAYS = 3,
    MOST_RAYS = 256,
    NAME_BYTES = 96,
};

static const float USUAL_RADIUS = 0.5f; // m
static const float RIM_SHARE = 0.65f;   // of the tyre's radius
static const float LEAST_CONE = 0.5f;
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

// The rim keeps the tyre's sliding and load figures, as the game has it.
static void make_rim_node(jbeam *j, const jbeam_value *row, rigsim_node *node) {
    if (rs_jbeam_get(row, "hubFrictionCoef"))
        rs_jbeam_read_friction(j, row, rs_jbeam_amount(j, row, "hubFrictionCoef", 1), node);
}

// Adds a ring's nodes, which zigzag from node1's side to node2's, and lists them.
static rigsim_list add_ring(jbeam *j, const jbeam_wheel_shape *shape, bool is_rim) {
    const jbeam_value *row = shape->row, *group = is_rim ? rs_jbeam_get(row, "hubGroup") : NULL;
    group = group ? group : rs_jbeam_get(row, "group");
    rs_vec axis = axis_of(j, shape->axle), spoke = rs_perpendicular(axis);
    rs_vec centre = rs_midpoint(rs_jbeam_position(j, shape->axle[0]), rs_jbeam_position(j, shape->axle[1]));
    float radius = is_rim ? shape->rim_radius : shape->radius;
    float width = is_rim ? shape->rim_width : shape->width;
    float cone =
        is_rim ? 1 : rs_clamp(rs_jbeam_number(j, row, "conicityFactor", 1), LEAST_CONE, 2 - LEAST_CONE);
    double phase = rs_wrap_angle(rs_to_radians(rs_jbeam_number(j, row, "wheelAngle", 0)));
    uint32_t lead = is_rim && shape->kind == JBEAM_PRESSURE_WHEEL; // its rim is half a ray ahead of its tyre
    rs_slice wheel_name = rs_jbeam_text(j, row, "name");

    rigsim_list ring = {0};
    for (uint32_t i = 0; i < 2 * shape->rays; i++) {
        rs_vec hub = rs_add_scaled(centre, axis, shape->offset + (i % 2 ? width : -width) / 2);
        rs_vec ray = rs_turn(spoke, axis, -RS_PI * (i + lead) / shape->rays - phase);
        rs_jbeam_append(j, &ring, j->nodes.count);
        rigsim_node *node =
            rs_jbeam_add_node(j, row, rs_add_scaled(hub, ray, radius * (i % 2 ? cone : 2 - cone)), group);
        node->mass = is_rim ? shape->rim_mass : shape->tyre_mass;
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

// The mass of one node: a share of the ring's total, if that is given.
static float node_mass(jbeam *j, const jbeam_wheel_shape *shape, const char *total_key,
                       const jbeam_value *each) {
    const jbeam_value *total = rs_jbeam_get(shape->row, total_key);
    float scale = rs_jbeam_scale(j, shape->row, "nodeWeight");
    return rs_jbeam_mass(j, total ? total : each, total ? scale / (float)(2 * shape->rays) : scale);
}

static void read_masses(jbeam *j, jbeam_wheel_shape *shape) {
    const jbeam_value *tyre = rs_jbeam_get(shape->row, "nodeWeight"),
                      *rim = rs_jbeam_get(shape->row, "hubNodeWeight");
    shape->tyre_mass = node_mass(j, shape, "tireWeight", tyre);
    shape->rim_mass =
        node_mass(j, shape, "hubWeight", rim || shape->kind == JBEAM_PRESSURE_WHEEL ? rim : tyre);
    float gain = rs_min(rs_jbeam_amount(j, shape->row, "hubWeightGainRatio", 0), 1);
    shape->tyre_mass = rs_max(shape->tyre_mass * (1 - gain), JBEAM_LEAST_MASS);
    shape->rim_mass = rs_to_float(shape->rim_mass + gain * shape->tyre_mass);
}

// offsetFromNode puts a face of the rim on that axle node, with the rest of it towards the other.
static float offset_of(jbeam *j, const jbeam_wheel_shape *shape, float span) {
    float from = rs_jbeam_number(j, shape->row, "offsetFromNode", 0),
          side = (float)((from == 2) - (from == 1));
    float offset = rs_clamp(rs_jbeam_number(j, shape->row, "wheelOffset", 0), -MOST_LENGTH, MOST_LENGTH);
    return offset + side * (span - shape->rim_width) / 2;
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
    shape->has_new_stabiliser = shape->stabiliser == RIGSIM_NONE;
    if (shape->has_new_stabiliser)
        shape->stabiliser = rs_jbeam_node(j, row, "nodeStabilizer:");
    shape->radius = length_of(j, row, "radius", USUAL_RADIUS);
    shape->rim_radius = length_of(j, row, "hubRadius", RIM_SHARE * shape->radius);
    float span = rs_jbeam_distance(j, shape->axle[0], shape->axle[1]);
    shape->width = length_of(j, row, "tireWidth", span);
    shape->rim_width = length_of(j, row, "hubWidth", shape->width);
    shape->offset = offset_of(j, shape, span);
    read_masses(j, shape);
    return true;
}

// Snapshots of format 1 know nothing of the nodes that a stand-in has brought about.
static void mark_stand_ins(jbeam *j, const jbeam_wheel_shape *shape, uint32_t first_node) {
    const jbeam_node *nodes = j->nodes.items;
    if (!rs_jbeam_is_stand_ins(nodes[shape->axle[0]].row) &&
        !rs_jbeam_is_stand_ins(nodes[shape->axle[1]].row))
        first_node = rs_jbeam_is_stand_ins(rs_jbeam_peek(shape->row, rs_slice_of("pressurePSI")))
                         ? shape->first_tyre_node
                         : RIGSIM_NONE;
    if (first_node != RIGSIM_NONE)
        rs_desc_mark_added(j->desc, RIGSIM_TABLE_NODES, first_node, j->nodes.count - first_node);
}

static void generate_wheel(jbeam *j, const jbeam_value *row, jbeam_wheel_kind kind) {
    jbeam_wheel_shape shape = {.first_rim_node = RIGSIM_NONE, .first_tyre_node = RIGSIM_NONE};
    if (!read_shape(j, row, kind, &shape))
        return;
    uint32_t first_node = j->nodes.count;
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
    mark_stand_ins(j, &shape, first_node);
    bool has_gas = kind == JBEAM_PRESSURE_WHEEL && tyre.count;
    shape.gas = has_gas ? rs_desc_count(j->desc, RIGSIM_TABLE_PRESSURE_GROUPS) : RIGSIM_NONE;
    uint32_t first_beam = j->beams.count;
    if (!rs_jbeam_failed(j))
        rs_jbeam_lace_wheel(j, &shape);
    if (kind == JBEAM_PRESSURE_WHEEL && !rs_jbeam_failed(j))
        rs_jbeam_cover_wheel(j, &shape, first_beam);
}

static void add_rotator(jbeam *j, const jbeam_value *row) {
    uint32_t axle[2];
    if (!read_axle(j, row, axle))
        return;
    const jbeam_value *groups = rs_jbeam_get(row, "[group]:");
    rigsim_list members = groups ? rs_jbeam_select(j, "group", groups)
                                 : rs_jbeam_select(j, "rotatorGroup", rs_jbeam_get(row, "[rotatorGroup]:"));
    rigsim_list ring = {0};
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
    if (!groups)
        rs_desc_mark_added(j->desc, RIGSIM_TABLE_WHEELS, j->wheels.count, 1);
    rigsim_wheel *wheel = add_wheel(j, row, axle);
    wheel->ring = ring;
    wheel->radius = length_of(j, row, "radius", reach);
}

const jbeam_wheel_section rs_jbeam_wheel_sections[] = {
    {"pressureWheels", JBEAM_PRESSURE_WHEEL, false},
    {"hubWheels", JBEAM_HUB_WHEEL, false},
    {"wheels", JBEAM_PLAIN_WHEEL, false},
    {"monoHubWheels", JBEAM_HUB_WHEEL, true},
    {"hubWheelsTSV", JBEAM_HUB_WHEEL, true},
    {"hubWheelsTSI", JBEAM_HUB_WHEEL, true},
    {"hubWheelsTSG", JBEAM_HUB_WHEEL, true},
    {NULL, JBEAM_HUB_WHEEL, false},
};

static void generate_section(jbeam *j, const jbeam_wheel_section *section) {
    jbeam_table table = rs_jbeam_table(j, section->name);
    uint32_t first_node = j->nodes.count;
    for (uint32_t i = 0; i < table.count; i++)
        generate_wheel(j, &table.rows[i], section->kind);
    if (!section->is_approximate || !table.count)
        return;
    rs_desc_mark_added(j->desc, RIGSIM_TABLE_NODES, first_node, j->nodes.count - first_node);
    rs_log_note(&j->loader->log, table.rows->place, "not-simulated",
                "%s are built as hubWheels are, since their own layout of beams is not known", section->name);
}

void rs_jbeam_build_wheels(jbeam *j) {
    for (const jbeam_wheel_section *section = rs_jbeam_wheel_sections; section->name; section++)
        generate_section(j, section);
    jbeam_table table = rs_jbeam_table(j, "rotators");
    for (uint32_t i = 0; i < table.count; i++)
        add_rotator(j, &table.rows[i]);
}
