// What the structure family keeps in a rig and in an actor. A member is a beam with a law of this family's.
#ifndef RS_STRUCTURE_MODEL_H
#define RS_STRUCTURE_MODEL_H

#include "structure/structure.h"

#include <rigsim/structure.h>

#define RS_ATMOSPHERE 101325.0f // Pa
#define RS_SMALLEST_GAS 0.01f   // of its described volume: squeezing it further raises its pressure no more

enum {
    RS_STEPS_PER_AIRFLOW = 4, // the air's forces change slowly, and are held in between
};

// ---- in a rig. Blocks of members go lane for lane with the layout's blocks of their kind.

typedef struct rs_damper_lanes {
    rs_floats slow, fast, stop;
} rs_damper_lanes;

typedef struct rs_strut_block {
    rs_picks a, b;
    rs_floats short_travel, long_travel, split_speed, stop_spring;
    rs_floats blend_gain; // 1/m
    rs_floats scaled;     // 1 if the damping scale control applies
    rs_damper_lanes compression, rebound;
} rs_strut_block;

typedef struct rs_gas_block {
    rs_picks a, b;
    rs_floats pressure, burst_pressure; // Pa, absolute
    rs_floats area, squeeze;
} rs_gas_block;

typedef struct rs_elbow_block {
    rs_picks a, b, corner;
    rs_floats versine;     // 1 - cosine of the described angle
    rs_floats over_length; // 1/m, of the described distance from a to b
    rs_floats open_spring, open_damping;
} rs_elbow_block;

// Torsion bars, in the description's order.
typedef struct rs_bar_block {
    rs_picks nodes[4];
    rs_floats angle; // rad between the levers, as described
    rs_floats spring, damping, reverse_spring, reverse_damping, yield_torque, strength;
} rs_bar_block;

// An empty lane has one node for all three corners, and so no area.
typedef struct rs_face_block {
    rs_picks corners[3];
} rs_face_block;

typedef struct rs_airflow_block {
    rs_face_block faces;
    rs_floats drag, lift, skin_drag;
    rs_floats liftless_sine, lift_gain; // lift's share is the gain times how far the sine is below that one
} rs_airflow_block;

typedef struct rs_chamber_model {
    rs_face_block *blocks;
    uint32_t block_count; // 0 if it encloses nothing
    uint32_t node;        // about which its volume is taken
    float volume;         // m^3, as described
} rs_chamber_model;

typedef struct rs_structure_model {
    rs_strut_block *struts;
    rs_gas_block *gas_springs;
    rs_elbow_block *elbows;
    rs_bar_block *bars;

    rs_airflow_block *airflow;
    uint32_t *airflow_slot_of_face; // RIGSIM_NONE for one that catches no air
    uint32_t airflow_blocks;
    rs_chamber_model *chambers; // one for each pressure group
    uint32_t most_chamber_blocks;
    rs_adjacency faces_of_node;

    uint32_t *settling_beams; // those with a settle time
    uint32_t settling_count;
    uint32_t settling_steps; // until the last beam or bar has settled

    uint32_t bar_count, face_count, chamber_count, servo_count, thruster_count, latch_count;
} rs_structure_model;

// ---- in an actor

typedef struct rs_bar_lanes {
    rs_floats rest_twist, torque;
    rs_floats intact; // 1 or 0
} rs_bar_lanes;

typedef struct rs_chamber {
    float pressure, volume;
    float seal; // the share of its pressure that has not leaked; below 1 once it is punctured
} rs_chamber;

typedef struct rs_servo {
    float output, target;
    float pace; // of the output, in a step
} rs_servo;

typedef struct rs_structure {
    rs_bar_lanes *bars;
    rs_chamber *chambers;
    rs_vecs *air_forces; // N, by row
    bool *torn_faces;
    rs_servo *servos;
    float *thrusts;    // N
    uint32_t *latches; // RIGSIM_LATCH_*
    uint32_t age;      // steps since spawning, up to the model's settling_steps

    uint32_t *followed; // a bit for each beam whose breaking has had its effects
    uint32_t followed_count;

    // Caches and scratch.
    rs_floats *airflow_shares; // 1 for a face that is there, by block
    rs_quad *air_sums;
    rs_vecs *normals;
} rs_structure;

// ---- parts

// Empty lanes get different nodes, which keeps their sums from waiting on each other.
static inline rs_picks rs_idle_picks(void) {
    rs_picks picks;
    for (uint32_t lane = 0; lane < RS_LANES; lane++)
        picks.offset[lane] = lane * (uint32_t)sizeof(rs_quad);
    return picks;
}

// members.c
void rs_members_compile(rs_structure_model *model, rigsim_rig *rig, rs_log *log);
void rs_bars_compile(rs_structure_model *model, rigsim_rig *rig);
RS_DECLARE_KERNEL(void, rs_push_members, (rs_actor * actor));
RS_DECLARE_KERNEL(void, rs_twist_bars, (rs_actor * actor));

// faces.c
void rs_faces_compile(rs_structure_model *model, rigsim_rig *rig, rs_log *log);
// Takes a chamber's new volume, and returns its pressure.
float rs_chamber_squeeze(rs_actor *actor, uint32_t index, float volume);
void rs_chamber_puncture(rs_actor *actor, uint32_t index);
// Brings what depends on a face into line with whether it is torn.
void rs_face_update(rs_actor *actor, uint32_t face);
RS_DECLARE_KERNEL(void, rs_inflate, (rs_actor * actor));
RS_DECLARE_KERNEL(void, rs_catch_air, (rs_actor * actor));

// damage.c
typedef struct rs_overload {
    rs_floats elastic, stiffness; // N of tension in the spring alone, and N/m
    uint32_t lanes, burst;        // bits: which to look at, and which of them break whatever their force
} rs_overload;

// Yields or breaks members of one of the layout's blocks, and corrects their stress.
void rs_members_overload(rs_actor *actor, uint32_t block, const rs_overload *overload);
void rs_bar_break(rs_actor *actor, uint32_t bar);
void rs_follow_breaks(rs_actor *actor);

// servos.c
void rs_settling_compile(rs_structure_model *model, rigsim_rig *rig);
void rs_settling_reset(rs_actor *actor);
void rs_settling_step(rs_actor *actor);
void rs_servos_tick(rs_actor *actor);
void rs_servos_step(rs_actor *actor);

// latches.c
void rs_latches_reset(rs_actor *actor);
void rs_latches_hold(rs_actor *actor);
void rs_latch_break(rs_actor *actor, uint32_t latch);

// keys.c
#define RS_STRUCTURE_KEY_COUNT 9
extern const rigsim_key_info rs_structure_keys[RS_STRUCTURE_KEY_COUNT];
uint32_t rs_structure_count_key(const rigsim_rig *rig, uint32_t key);
double rs_structure_signal(const rs_actor *actor, uint32_t key, uint32_t index);

#endif
