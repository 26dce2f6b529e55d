// Builds a hull of a given size, mass and inertia.
//
// The inertia has nothing to do with the size, so there are two boxes: a light shell that touches things, and
// a heavy core that touches nothing and is sized to make up the inertia. Every node is braced to every other.
#include "hover/craft.h"

#include "base/maths.h"

enum {
    CORNERS = 8, // of each box; bits 0, 1 and 2 of a corner's number say if it is at the high x, y and z
};

static const float MOST_SHELL_MASS = 0.5f;   // of the whole
static const float MOST_SHELL_MOMENT = 0.7f; // of the second moment along any axis
// For each kilogram of a shell node: about a third of what the step bears with 15 beams on a node.
static const float SPRING = 4e5f; // N/m
static const float DAMPING = 100; // N s/m
// For each kilogram of the craft.
static const float YIELD_FORCE = 100; // N
static const float STRENGTH = 1e5f;   // N

// Anticlockwise from outside.
static const uint8_t SIDES[][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                   {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};

static void add_box(const rs_hull_plan *plan, const float half[3], float mass, bool is_shell,
                    rigsim_desc *desc) {
    for (uint32_t corner = 0; corner < CORNERS; corner++) {
        rigsim_node *node = rs_desc_add(desc, RIGSIM_TABLE_NODES, plan->source);
        if (!node)
            return;
        for (uint32_t axis = 0; axis < 3; axis++)
            node->position[axis] = corner >> axis & 1 ? half[axis] : -half[axis];
        node->mass = mass / CORNERS;
        node->friction = plan->friction;
        node->flags = is_shell ? node->flags : 0;
    }
}

static void add_beams(const rs_hull_plan *plan, float shell_node_mass, rigsim_desc *desc) {
    for (uint32_t b = 1; b < 2 * CORNERS; b++) {
        for (uint32_t a = 0; a < b; a++) {
            rigsim_beam *beam = rs_desc_add(desc, RIGSIM_TABLE_BEAMS, plan->source);
            if (!beam)
                return;
            beam->a = a;
            beam->b = b;
            beam->spring = SPRING * shell_node_mass;
            beam->damping = DAMPING * shell_node_mass;
            beam->yield_force = YIELD_FORCE * plan->mass;
            beam->strength = STRENGTH * plan->mass;
            // Only the shell dents: a core that yielded would change the inertia.
            beam->flags = (a < CORNERS ? RIGSIM_BEAM_YIELDS : 0) | (b < CORNERS ? 0 : RIGSIM_BEAM_HIDDEN);
        }
    }
}

static void add_skin(const rs_hull_plan *plan, rigsim_desc *desc) {
    for (uint32_t i = 0; i < 2 * RS_COUNT_OF(SIDES); i++) {
        rigsim_triangle *triangle = rs_desc_add(desc, RIGSIM_TABLE_TRIANGLES, plan->source);
        if (!triangle)
            return;
        triangle->nodes[0] = SIDES[i / 2][0];
        triangle->nodes[1] = SIDES[i / 2][1 + i % 2];
        triangle->nodes[2] = SIDES[i / 2][2 + i % 2];
    }
}

void rs_torque_add_hull(const rs_hull_plan *plan, rigsim_desc *desc) {
    float moment = plan->gyration / 2; // m^2: the mean square of each coordinate
    float longest = rs_max(plan->size[0], rs_max(plan->size[1], plan->size[2])) / 2;
    float share = rs_min(MOST_SHELL_MASS, MOST_SHELL_MOMENT * moment / (longest * longest));
    float shell[3], core[3];
    for (uint32_t axis = 0; axis < 3; axis++) {
        shell[axis] = plan->size[axis] / 2;
        core[axis] = sqrtf((moment - share * shell[axis] * shell[axis]) / (1 - share));
    }
    add_box(plan, shell, share * plan->mass, true, desc);
    add_box(plan, core, (1 - share) * plan->mass, false, desc);
    add_beams(plan, share * plan->mass / CORNERS, desc);
    add_skin(plan, desc);

    rigsim_vehicle *vehicle = rs_desc_vehicle(desc);
    vehicle->flags |= RIGSIM_VEHICLE_FIRM_CONTACT;
    vehicle->node_drag = 0; // the cushion has all the drag
    vehicle->centre_node = CORNERS;
    vehicle->back_node = CORNERS + 1;
    vehicle->left_node = CORNERS + 4;
}
