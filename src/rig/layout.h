// Where each node and beam sits in the hot loop's memory. It fixes the order of every sum.
//
// Nodes sit in rows of eight lanes, and beams in blocks of eight. Fetching a node by index costs more than
// the beam's own arithmetic, so the near ends of a block are always one whole row. The far ends are another
// row where the structure allows it, and are picked one by one where it does not. A ghost row is a
// copy of any eight nodes, made at each step, whose forces are then handed back.
#ifndef RS_RIG_LAYOUT_H
#define RS_RIG_LAYOUT_H

#include "base/lanes.h"
#include "base/maths.h"
#include "base/tolerances.h"
#include "desc/desc.h"
#include "rig/adjacency.h"

#include <rigsim/world.h>

#define RS_SLACK_DAMPING 0.1f // the share of its damping that a slack rope or support keeps

typedef struct rs_node_row {
    rs_vecs position, velocity, force;
    rs_floats mobility; // s/kg: the step over the mass; 0 for a node that does not move
    rs_floats mass;     // kg
} rs_node_row;

// Blocks are stored by kind, in this order, and those of one near row together.
typedef enum rs_block_kind {
    RS_BLOCK_PICKED,         // linear beams from a row to picked nodes
    RS_BLOCK_LINEAR,         // linear beams from a row to a row
    RS_BLOCK_BLENDED,        // ropes, supports and bounded beams from a row to a row
    RS_BLOCK_PICKED_BLENDED, // the same from a row to picked nodes
    RS_BLOCK_SHOCK,          // shocks from a row to a row
    RS_BLOCK_PARKED,         // idle beams and sensors, which have state but are not stepped
    // The beam pass leaves these to the pass over members. Near ends are the beams' `a`, in no row.
    RS_BLOCK_STRUT,
    RS_BLOCK_GAS,
    RS_BLOCK_ELBOW,
    RS_BLOCK_KINDS,
} rs_block_kind;

// A beam that exerts nothing has no spring or damping, and an infinite gate.
typedef struct rs_beam_block {
    rs_floats spring, damping, rest_length;
    rs_floats gate;   // N: below this the beam can neither yield nor break
    rs_floats stress; // N, positive in compression
} rs_beam_block;

typedef struct rs_beam_wear {
    float compression_yield, tension_yield, strength; // N
} rs_beam_wear;

// Takes a lane's force away for good.
static inline void rs_silence_lane(rs_beam_block *block, uint32_t lane) {
    block->spring.lane[lane] = block->damping.lane[lane] = block->stress.lane[lane] = 0;
    block->gate.lane[lane] = INFINITY;
}

// Offsets in bytes, which save the hot loop its multiplications.
typedef struct rs_block_ends {
    uint32_t near_row, far_row; // among the rows; a picked block has no far row
    uint32_t blend;             // among the blends, if it has one; like blocks share one
} rs_block_ends;

// How a beam's rates move to its stop's values. One form serves ropes, supports and bounded beams.
typedef struct rs_blend_block {
    rs_floats short_bound, long_bound, break_stretch; // fractions of the rest length
    rs_floats gain, cap; // the blend is gain (1/m) times the overshoot, up to cap
    rs_floats stop_spring, stop_damping;
} rs_blend_block;

typedef struct rs_stroke_block {
    rs_floats spring, damping, spring_progression, damping_progression, split_speed, slow_factor, fast_factor;
} rs_stroke_block;

typedef struct rs_shock_block {
    rs_floats law; // RIGSIM_SHOCK_*
    rs_stroke_block compression, rebound;
} rs_shock_block;

// One row of ring nodes. A lane's weight is 1 over its ring's node count, negated for a reversed wheel, and
// 0 where the lane has no node.
typedef struct rs_ring_row {
    rs_floats weight;
    uint32_t row;
} rs_ring_row;

// Up to eight arcs of wheels side by side, an arc to a lane. Ring rows alternate between the two hubs.
typedef struct rs_wheel_bank {
    rs_floats reaction; // each wheel's share, in its first lane only
    rs_picks arm, near;
    rs_floats rim_driven_radius; // m, rolling; 0 for a wheel that is driven at its tread
    bool has_driven_rims;
    uint32_t wheel[RS_LANES]; // the count of wheels in an empty lane
    uint32_t hub_rows[2];     // ghost rows of axle_a and axle_b
    uint32_t first_ring_row, ring_row_count;
} rs_wheel_bank;

typedef struct rs_layout {
    uint32_t row_count, ghost_count; // ghost rows are numbered after the real ones
    uint32_t *quad_of_node;          // quad / 8 is the row, and rs_lane_of_quad the lane
    uint32_t *node_of_quad;          // RIGSIM_NONE in a spare lane, which never moves
    rs_picks *ghost_picks;

    uint32_t first_block[RS_BLOCK_KINDS + 1];
    uint32_t row_elbow_blocks; // the first so many blocks of elbows lie along rows
    rs_block_ends *ends;
    rs_picks *far_picks; // by block; only picked ones use theirs
    rs_blend_block *blends;
    uint32_t blend_count;
    rs_shock_block *shocks;
    uint32_t *slot_of_beam; // block * 8 + lane
    uint32_t *beam_of_slot; // RIGSIM_NONE in an empty lane

    // A block is smoothed if it has a beam with a damping cutoff, and then has a place in the actor's
    // felt_rates and in `retentions`, the share of a felt rate that outlasts a step.
    uint32_t *smoothing_of_block; // RIGSIM_NONE for other blocks; NULL if none is smoothed
    rs_floats *retentions;
    uint32_t smoothed_count;

    rs_wheel_bank *banks;
    rs_ring_row *ring_rows;
    uint32_t bank_count;
} rs_layout;

// Whether it ever exerts a force between its own two nodes.
static inline bool rs_beam_holds(const rigsim_beam *beam) {
    return !(beam->flags & (RIGSIM_BEAM_IDLE | RIGSIM_BEAM_SENSOR));
}

static inline bool rs_beam_joins(const rigsim_beam *beam, uint32_t a, uint32_t b) {
    return (beam->a == a && beam->b == b) || (beam->a == b && beam->b == a);
}

static inline uint32_t rs_other_end(const rigsim_beam *beam, uint32_t node) {
    return beam->a == node ? beam->b : beam->a;
}

// The share of the rate that its damper feels which outlasts a step.
static inline float rs_beam_retention(const rigsim_beam *beam) {
    const float radians_per_cycle_step = (float)(2 * RS_PI / RIGSIM_STEPS_PER_SECOND);
    return beam->damping_cutoff > 0 ? 1 / (1 + beam->damping_cutoff * radians_per_cycle_step) : 0;
}

// Plans a checked description, taking the result from `pool`. False if out of memory.
bool rs_layout_plan(rs_layout *layout, const rigsim_desc *desc, rs_adjacency beams_of_node, rs_pool *pool);

#endif
