// What the host does to nodes: forces, pulls, pins and payload.
#include "body/body.h"

static const double PULL_SPRING = 30000;        // N/m on an actor of the mass below
static const double PULL_REFERENCE_MASS = 3000; // kg
// A pull is undamped, so it keeps to a quarter of the stiffness at which its node alone would blow up.
static const float PULL_SPRING_PER_KG = 1 / (RS_STEP_SECONDS * RS_STEP_SECONDS);

static void push_whole(rs_actor *actor, rs_vec force) {
    rs_vec acceleration = rs_scale(force, 1 / actor->mass);
    for (uint32_t node = 0; node < actor->rig->node_count; node++)
        rs_node_push(actor, node, rs_scale(acceleration, rs_node_mass(actor, node)));
}

static void pull(rs_actor *actor, uint32_t node, rs_point target) {
    double root = sqrt((double)actor->mass / PULL_REFERENCE_MASS);
    float spring =
        rs_min((float)(PULL_SPRING * root * sqrt(root)), PULL_SPRING_PER_KG * rs_node_mass(actor, node));
    rs_node_push(actor, node, rs_scale(rs_point_sub(target, rs_node_place(actor, node)), spring));
}

void rs_apply_loads(rs_actor *actor) {
    for (const rs_load *load = actor->loads; load < actor->loads + actor->load_count; load++) {
        rs_vec force = rs_point_sub(load->vector, (rs_point){0, 0, 0});
        if (load->kind == RIGSIM_NODE_LOAD_FORCE && load->node == RIGSIM_NONE)
            push_whole(actor, force);
        else if (load->kind == RIGSIM_NODE_LOAD_FORCE)
            rs_node_push(actor, load->node, force);
        else if (load->kind == RIGSIM_NODE_LOAD_PULL)
            pull(actor, load->node, load->vector);
    }
}

static void set_mass(rs_actor *actor, uint32_t node, float mass, bool moves) {
    uint32_t quad = rs_node_quad(actor->rig, node);
    rs_node_row *row = &actor->nodes.rows[quad / RS_LANES];
    row->mass.lane[rs_lane_of_quad(quad)] = mass;
    row->mobility.lane[rs_lane_of_quad(quad)] = moves ? RS_STEP_SECONDS / mass : 0;
}

void rs_weigh_nodes(rs_actor *actor) {
    float extra = rs_control(actor, RIGSIM_CONTROL_PAYLOAD_SCALE, 0) - 1;
    double total = 0;
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        const rigsim_node *row = &actor->rig->nodes[node];
        float mass = row->payload != 0
                         ? rs_max(row->mass + extra * row->payload, actor->rig->least_masses[node])
                         : row->mass;
        set_mass(actor, node, mass,
                 actor->mode == RIGSIM_MODE_DYNAMIC && !(row->flags & RIGSIM_NODE_FIXED) &&
                     !rs_node_is_retired(actor, node));
        total += (double)mass;
    }
    actor->mass = (float)total;
    for (const rs_load *load = actor->loads; load < actor->loads + actor->load_count; load++)
        if (load->kind == RIGSIM_NODE_LOAD_PIN)
            set_mass(actor, load->node, rs_node_mass(actor, load->node), false);
}
