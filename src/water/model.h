// A rig's compiled hull and screws, and an actor's state in the water.
//
// Water changes slowly beside beams, so the hull's forces and which nodes are wet are sampled every few
// steps and held in between.
#ifndef RS_WATER_MODEL_H
#define RS_WATER_MODEL_H

#include "water/sea.h"

#define RS_HALF_WATER_DENSITY 500.0f // kg/m^3
#define RS_NODE_WATER_DRAG 10.0f     // N s^2/m^2
// kg. A body of many light nodes is no larger than one of a few heavy ones, so these drag by their mass.
#define RS_LIGHT_NODE 5.0f
#define RS_DRAG_PER_LIGHT_KG (RS_NODE_WATER_DRAG / RS_LIGHT_NODE)

// m/s. Drag that goes with the square of the speed would never bring anything to rest. Below this speed it is
// in proportion instead, as that of viscosity and of making ripples is.
#define RS_CREEPING_FLOW 0.3f

enum {
    RS_STEPS_PER_SOUNDING = 10,
};

// Eight hull triangles. A spare lane repeats the last, with no weight.
typedef struct rs_hull_block {
    rs_floats buoyancy, drag;
    rs_picks corners[3];
} rs_hull_block;

typedef struct rs_water_model {
    rs_hull_block *hull;
    uint32_t *seams; // the beams along the edges of triangles that have buoyancy
    uint32_t hull_block_count, seam_count;

    rs_floats *buoyancy; // N, by row of nodes; only without a hull
    uint8_t *occupied;   // by row, a bit for each lane that holds a node

    const rigsim_screw *screws;
    const rigsim_intake *intakes;
    uint32_t screw_count, intake_count;
} rs_water_model;

typedef struct rs_screw_state {
    float cosine, sine; // of the angle that it is steered by
} rs_screw_state;

typedef struct rs_water {
    uint8_t *wet;         // by row, a bit for each lane under water
    rs_vecs *flows;       // m/s of the water at each node, by row
    rs_quad *hull_forces; // N of pressure, like actor->nodes.force; NULL without a hull
    rs_quad *hull_drags;  // N, the same
    rs_screw_state *screws;
    float throttle, rudder;
    float sheltered;      // the share of its light nodes' drag that they are spared
    uint32_t failures;    // the beams' count when the seams were last looked at
    uint32_t quiet_ticks; // until the next splash may be reported
    bool any_wet;         // of the nodes; otherwise `wet` and the hull's forces are all zero
    bool sunk;
} rs_water;

static inline bool rs_node_is_wet(const rs_actor *actor, uint32_t node) {
    uint32_t quad = rs_node_quad(actor->rig, node);
    return actor->water->wet[quad / RS_LANES] >> rs_lane_of_quad(quad) & 1;
}

// hull.c
void rs_hull_compile(rigsim_rig *rig, rs_water_model *model);
// Zeroes the forces that are held on it.
void rs_hull_let_go(rs_actor *actor);
// Returns whether the hull has just been breached.
bool rs_hull_watch_seams(rs_actor *actor);
RS_DECLARE_KERNEL(void, rs_hull_sample, (rs_actor * actor, const rs_sea_view *view));
RS_DECLARE_KERNEL(void, rs_hull_push, (rs_actor * actor));

// wetting.c
void rs_water_sound(rs_actor *actor, bool may_splash);
void rs_water_dry(rs_actor *actor);
float rs_draught(const rs_actor *actor);
float rs_keel_clearance(const rs_actor *actor);
// Returns a bit for each point that is under water, and gives the flows at them all.
RS_DECLARE_KERNEL(uint32_t, rs_wet_lanes, (const rs_sea_view *view, const rs_vecs *points, rs_vecs *flows));
RS_DECLARE_KERNEL(void, rs_float_nodes, (rs_actor * actor));

// Water weighs what the world's gravity says, so a boat has the same draught in any. Figures are given for
// the Earth's, and a weightless world keeps those, for a host that applies weight by itself.
static inline float rs_water_heaviness(const rs_scene *scene) {
    const float earth = 9.807f; // m/s^2
    float gravity = rs_length(scene->gravity);
    return gravity > 0 ? gravity / earth : 1;
}

// wake.c
float rs_sheltered_share(const rs_actor *actor);

// screws.c
void rs_screws_tick(rs_actor *actor);
void rs_screws_step(rs_actor *actor);
float rs_screw_thrust(const rs_actor *actor, uint32_t screw);

#endif
