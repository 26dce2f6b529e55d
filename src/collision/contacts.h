// Contacts of one actor's nodes, packed eight at a time for the contact law.
#ifndef RS_COLLISION_CONTACTS_H
#define RS_COLLISION_CONTACTS_H

#include "collision/state.h"

// The law turns each metre of depth into 400 m/s of parting speed. This is the most that it may count.
#define RS_GENTLE_PUSH 0.0025f // m, for 1 m/s

#define RS_IMPACT_SPEED 2.0f // m/s
#define RS_CRASH_SPEED 4.0f  // m/s

// Start from all zero. A node may be in a batch only once, so that each contact sees the force of the last.
typedef struct rs_contacts {
    rs_picks nodes;
    rs_vecs normal, surface_velocity;
    rs_floats depth;      // m below the surface, mud included
    rs_floats push_limit; // m of that depth at most are pushed out
    rs_floats room;       // m that the node may move against the normal in this step
    rs_floats mass, friction;
    rs_vecs force; // N: what is gathered on the node; the law replaces it with the contact's own

    // From the law.
    rs_floats reaction; // N along the normal
    rs_floats slip;     // m/s
    rs_floats closing;  // m/s
    uint32_t pressed;   // a bit for each lane that has a reaction
    uint32_t hit;       // those of them that close at an impact's speed

    uint32_t parked; // a bit for each lane whose surface the actor is all but still on
    uint32_t count;
    uint32_t surfaces[RS_LANES];
    uint64_t others[RS_LANES]; // handles
} rs_contacts;

static inline uint32_t rs_contact_quad(const rs_contacts *batch, uint32_t lane) {
    return batch->nodes.offset[lane] / (uint32_t)sizeof(rs_quad);
}

static inline bool rs_contacts_have(const rs_contacts *batch, uint32_t quad) {
    for (uint32_t lane = 0; lane < batch->count; lane++)
        if (rs_contact_quad(batch, lane) == quad)
            return true;
    return false;
}

// Begins the next lane with what belongs to the node, and returns it.
static inline uint32_t rs_pack_node(rs_contacts *batch, const rs_actor *actor, uint32_t quad) {
    const rs_node_row *row = &actor->nodes.rows[quad / RS_LANES];
    uint32_t lane = batch->count++, from = rs_lane_of_quad(quad);
    batch->nodes.offset[lane] = quad * (uint32_t)sizeof(rs_quad);
    rs_set_lane_vec(&batch->force, lane,
                    rs_add(rs_lane_vec(&row->force, from), rs_quad_vec(&actor->nodes.force[quad])));
    batch->mass.lane[lane] = row->mass.lane[from];
    batch->friction.lane[lane] = actor->rig->collision->traits[quad].friction;
    return lane;
}

// Ground pushes a node out at its full depth, which gives tyres their feel. But no node gets far in by
// moving, so an actor that is found deep was put there, and is lifted gently until it is out.
enum {
    RS_BURIAL_TICKS = 10,
};

static inline float rs_burial_depth(const rs_collision *state) {
    return state->buried_ticks ? 0.005f : 0.03f; // m
}

static inline float rs_ground_push_limit(const rs_collision *state) {
    return state->buried_ticks ? RS_GENTLE_PUSH : RS_ENDLESS_ROOM;
}

// A tyre's side is smooth. With its tread's grip it would climb any rail or car that it rubbed against.
static inline float rs_tread_share(const rs_actor *actor, uint32_t quad, rs_vec normal) {
    const float sidewall_grip = 0.25f; // of the tread's
    uint32_t part = actor->rig->collision->traits[quad].part;
    if (part == actor->rig->wheel_count)
        return 1;
    const rigsim_wheel *wheel = &actor->rig->wheels[part];
    const rs_vec axle = rs_node_span(actor, wheel->axle_a, wheel->axle_b);
    const float sideways = rs_dot(axle, normal);
    return rs_mix(1, sidewall_grip, rs_min(2 * sideways * sideways / (rs_dot(axle, axle) + FLT_MIN), 1));
}

// Runs the law, and adds the forces to the nodes if the actor is live.
RS_DECLARE_KERNEL(void, rs_solve_contacts, (rs_actor * actor, rs_contacts *batch));

RS_DECLARE_KERNEL(void, rs_touch_plane, (rs_actor * actor, rs_collider *plane));

// ---- what comes of contact: signals, events and impulses

// Counts a reaction towards its wheel or the body.
static inline void rs_tally(rs_actor *actor, uint32_t quad, float reaction, rs_vec friction, float slip,
                            uint32_t surface, uint64_t other) {
    rs_part_tally *tally = &actor->collision->tallies[actor->rig->collision->traits[quad].part];
    tally->load_sum += reaction;
    tally->slip_sum += reaction * slip;
    tally->friction_sum = rs_add(tally->friction_sum, friction);
    tally->quad = quad;
    tally->surface = surface;
    tally->other = other;
}

// How fast the node of a lane hits. A tread always meets the ground at speed, so its axle speaks for it.
float rs_impact_speed(const rs_actor *actor, const rs_contacts *batch, uint32_t lane);
void rs_note_impact(rs_actor *actor, rs_impact impact);

// Both of the above, for a solved batch.
void rs_tally_contacts(rs_actor *actor, const rs_contacts *batch);

// Turns the tick's tallies into signals and events.
void rs_close_tallies(rs_actor *actor);
void rs_transfer_tallies(rs_actor *actor, rs_archive *archive);

#endif
