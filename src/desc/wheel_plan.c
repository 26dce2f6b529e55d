// Generates a spoked wheel for a host that builds a rig in code.
#include "base/float_mode.h"
#include "base/vec.h"
#include "desc/desc.h"

enum {
    MIN_RAYS = 3,
    MAX_RAYS = 256,
};

// A spoke stiffens when the tyre has lost this share of its radius, and as soon as it is stretched, so that
// a soft tyre does not grow at speed.
static const float SPOKE_SHORT_BOUND = 0.66f;

static const rigsim_wheel_plan DEFAULT_PLAN = {
    .arm_node = RIGSIM_NONE, .rays = 12, .radius = 0.5f, .mass = 200, .spring = 8e5f, .damping = 2e3f};
static const rigsim_source IN_CODE = {0, 0};

void rigsim_wheel_plan_init(rigsim_wheel_plan *plan, uint32_t size) {
    rs_options_init(plan, size, &DEFAULT_PLAN, sizeof DEFAULT_PLAN);
}

static rs_vec position_of(const rigsim_desc *desc, uint32_t node) {
    return rs_vec_of(((const rigsim_node *)rs_desc_rows(desc, RIGSIM_TABLE_NODES))[node].position);
}

static void add_beam(rigsim_desc *desc, const rigsim_wheel_plan *plan, uint32_t a, uint32_t b, bool bounded) {
    rigsim_beam *beam = rs_desc_add(desc, RIGSIM_TABLE_BEAMS, IN_CODE);
    if (!beam)
        return;
    beam->a = a, beam->b = b;
    beam->spring = plan->spring, beam->damping = plan->damping;
    if (bounded) {
        beam->law = RIGSIM_LAW_BOUNDED;
        beam->flags = 0;
        beam->short_bound = SPOKE_SHORT_BOUND, beam->long_bound = 0;
    }
    beam->flags |= RIGSIM_BEAM_HIDDEN;
}

static rigsim_list add_ring(rigsim_desc *desc, const rigsim_wheel_plan *plan) {
    uint32_t axles[2] = {plan->axle_a, plan->axle_b};
    rs_vec centres[2] = {position_of(desc, axles[0]), position_of(desc, axles[1])};
    rs_vec axis = rs_unit(rs_sub(centres[1], centres[0]));
    uint32_t first = rs_desc_count(desc, RIGSIM_TABLE_NODES), count = 2 * plan->rays;
    rigsim_list ring = {desc->indices.count, count};
    for (uint32_t i = 0; i < count; i++) {
        rigsim_node *node = rs_desc_add(desc, RIGSIM_TABLE_NODES, IN_CODE);
        if (!node)
            break;
        rs_vec outward = rs_turn(rs_perpendicular(axis), axis, -RS_PI * i / plan->rays);
        rs_vec_store(node->position, rs_add_scaled(centres[i % 2], outward, plan->radius));
        node->mass = plan->mass / (float)count;
        node->flags |= RIGSIM_NODE_TYRE | RIGSIM_NODE_TOUCHES_LINKED;

        uint32_t index = first + i;
        rs_desc_add_indices(desc, &index, 1);
        add_beam(desc, plan, axles[i % 2], index, true);
        add_beam(desc, plan, axles[1 - i % 2], index, false);
        add_beam(desc, plan, index, first + (i + 1) % count, false);
        add_beam(desc, plan, index, first + (i + 2) % count, false);
    }
    return ring;
}

static void add_wheel(rigsim_desc *desc, const rigsim_wheel_plan *plan) {
    rigsim_list ring = add_ring(desc, plan);
    rigsim_wheel *wheel = desc->failure ? NULL : rs_desc_add(desc, RIGSIM_TABLE_WHEELS, IN_CODE);
    if (!wheel)
        return;
    wheel->flags = plan->flags;
    wheel->axle_a = plan->axle_a, wheel->axle_b = plan->axle_b;
    wheel->ring = ring;
    wheel->radius = plan->radius;
    wheel->arm_node = plan->arm_node;
    if (plan->arm_node != RIGSIM_NONE) {
        rs_vec arm = position_of(desc, plan->arm_node);
        bool nearer_a = rs_distance(arm, position_of(desc, plan->axle_a)) <
                        rs_distance(arm, position_of(desc, plan->axle_b));
        wheel->near_node = nearer_a ? plan->axle_a : plan->axle_b;
    }
}

static bool plan_is_sound(const rigsim_desc *desc, const rigsim_wheel_plan *plan) {
    uint32_t nodes = rs_desc_count(desc, RIGSIM_TABLE_NODES);
    return plan->axle_a < nodes && plan->axle_b < nodes && plan->axle_a != plan->axle_b &&
           (plan->arm_node < nodes || plan->arm_node == RIGSIM_NONE) && plan->rays >= MIN_RAYS &&
           plan->rays <= MAX_RAYS && plan->radius > 0 && plan->mass > 0;
}

rigsim_status rigsim_desc_add_wheel(rigsim_desc *desc, const rigsim_wheel_plan *given, uint32_t *index) {
    rigsim_wheel_plan plan = DEFAULT_PLAN;
    if (!desc || !given || !rs_options_read(&plan, sizeof plan, given) ||
        !rs_flags_known(plan.flags, RIGSIM_WHEEL_RIM_DRIVEN) || !plan_is_sound(desc, &plan))
        return RIGSIM_ERROR_ARGUMENT;
    uint32_t nodes = rs_desc_count(desc, RIGSIM_TABLE_NODES), beams = rs_desc_count(desc, RIGSIM_TABLE_BEAMS);
    uint32_t indices = desc->indices.count;

    rs_float_mode host = rs_float_mode_enter();
    add_wheel(desc, &plan);
    rs_float_mode_leave(host);

    rigsim_status status = desc->failure;
    if (status) {
        desc->tables[RIGSIM_TABLE_NODES].count = nodes;
        desc->tables[RIGSIM_TABLE_BEAMS].count = beams;
        desc->indices.count = indices;
        desc->failure = RIGSIM_OK;
    } else if (index) {
        *index = rs_desc_count(desc, RIGSIM_TABLE_WHEELS) - 1;
    }
    return status;
}
