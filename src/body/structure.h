// The body's parts beyond plain beams, in a rig and in an actor. A member is a beam with a law of its own: a
// strut, a gas spring or an elbow.
#ifndef RS_BODY_STRUCTURE_H
#define RS_BODY_STRUCTURE_H

#include "actor/faces.h"
#include "body/body.h"

#define RS_ATMOSPHERE 101325.0f // Pa
#define RS_SMALLEST_GAS 0.01f   // of its described volume: squeezing it further raises its pressure no more

// ---- in a rig. Blocks of members go lane for lane with the layout's blocks of their kind.

typedef struct rs_damper_lanes {
    rs_floats slow, fast, stop, split_speed;
} rs_damper_lanes;

typedef struct rs_strut_block {
    rs_picks a, b;
    rs_floats short_travel, long_travel, stop_spring;
    rs_floats blend_gain; // 1/m
    rs_floats scaled;     // 1 if the damping scale control applies
    rs_damper_lanes compression, rebound;
} rs_strut_block;

typedef struct rs_gas_block {
    rs_picks a, b;
    rs_floats pressure, burst_pressure, max_pressure; // Pa, absolute
    rs_floats area, squeeze;
    rs_floats scaled; // 1 if the spring scale multiplies its push
} rs_gas_block;

typedef struct rs_elbow_block {
    rs_picks nodes[3];     // a, b and the corner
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

typedef struct rs_chamber_model {
    uint32_t node; // about which its volume is taken
    float volume;  // m^3, as described; 0 if it encloses nothing
} rs_chamber_model;

typedef struct rs_wall_block {
    rs_face_block faces;
    rs_floats sides; // 1 where the normal points out of the chamber, -1 where it points in, and 0 for no face
} rs_wall_block;

// Blocks of chambers' walls, in which each lane keeps to one chamber.
typedef struct rs_wall_run {
    rs_picks apexes;
    uint32_t chambers[RS_LANES]; // the count of chambers in an empty lane
    uint32_t first_block, end_block;
    bool along_rows;
} rs_wall_run;

typedef struct rs_structure_model {
    rs_strut_block *struts;
    rs_gas_block *gas_springs;
    rs_elbow_block *elbows;

    rs_chamber_model *chambers; // one for each pressure group
    rs_wall_block *walls;
    rs_wall_run *wall_runs;
    uint32_t wall_block_count, wall_run_count;
    rs_adjacency faces_of_node;

    uint32_t *settling_beams; // those with a settle time
    uint32_t settling_count;
    uint32_t settling_steps; // until the last beam or bar has settled

    uint32_t face_count, chamber_count;
} rs_structure_model;

// ---- in an actor

typedef struct rs_chamber {
    float pressure, volume;
    float seal; // the share of its pressure that has not leaked; below 1 once it is punctured
} rs_chamber;

typedef struct rs_structure {
    rs_chamber *chambers;
    uint32_t age; // steps since spawning, up to the model's settling_steps

    uint32_t *followed; // a bit for each beam whose breaking has had its effects
    uint32_t followed_count;

    // Scratch.
    rs_vecs *normals; // by block of walls
    float *sums;      // by chamber, and one more: its volume times 6, and then its pressure over 6
} rs_structure;

// ---- parts

static inline uint32_t rs_bar_count(const rigsim_rig *rig) {
    return rs_desc_count(rig->desc, RIGSIM_TABLE_TORSION_BARS);
}

// members.c
void rs_members_compile(rs_structure_model *model, rigsim_rig *rig, rs_log *log);
RS_DECLARE_KERNEL(void, rs_push_members, (rs_actor * actor));

// bars.c
RS_DECLARE_KERNEL(void, rs_twist_bars, (rs_actor * actor));

// faces.c
void rs_faces_compile(rs_structure_model *model, rigsim_rig *rig, rs_log *log);
// Takes a chamber's new volume, and returns its pressure.
float rs_chamber_squeeze(rs_actor *actor, uint32_t index, float volume);
void rs_chamber_puncture(rs_actor *actor, uint32_t index);
// Brings what follows from punctures into line with the chambers, after a restore.
void rs_deflate_punctured(rs_actor *actor);
RS_DECLARE_KERNEL(void, rs_inflate, (rs_actor * actor));

// walls.c
void rs_lay_walls(rs_structure_model *model, rigsim_rig *rig, const bool *is_inside_out, rs_pool *scratch);

// settling.c
void rs_settling_compile(rs_structure_model *model, rigsim_rig *rig);
void rs_settling_reset(rs_actor *actor);
void rs_settling_step(rs_actor *actor);

#endif
