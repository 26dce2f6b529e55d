// The working state of rs_layout_plan, shared by its parts.
#ifndef RS_RIG_PLANNER_H
#define RS_RIG_PLANNER_H

#include "rig/layout.h"

// Until the real rows are all counted, ghost rows are numbered from here.
#define RS_PLANNED_GHOST 0x80000000u

// A node or a beam for each lane; RIGSIM_NONE where there is none.
typedef struct rs_lane_items {
    uint32_t item[RS_LANES];
} rs_lane_items;

typedef struct rs_row_pair {
    uint32_t near_row, far_row;
} rs_row_pair;

typedef struct rs_planned_block {
    rs_block_kind kind;
    rs_row_pair ends;
    rs_lane_items beams;
} rs_planned_block;

typedef struct rs_planner {
    const rigsim_desc *desc;
    const rigsim_beam *beams;
    uint32_t node_count, beam_count;
    rs_adjacency beams_of_node;

    rs_pool scratch;         // its `failed` also stands for the arrays below
    uint32_t *slot_of_node;  // row * 8 + lane; RIGSIM_NONE until it is seated
    uint32_t *shock_of_beam; // RIGSIM_NONE for other beams
    uint8_t *waiting;        // the kind of block that each beam needs; RS_BLOCK_KINDS once it has one
    rs_array rows, ghosts;   // of rs_lane_items
    rs_array blocks;         // of rs_planned_block
    rs_array banks;          // of rs_wheel_bank
    rs_array ring_rows;      // of rs_ring_row
    uint32_t row_elbow_blocks;
} rs_planner;

rs_lane_items rs_no_items(void);

// Appends a copy to one of the planner's arrays, and returns its index.
uint32_t rs_plan_append(rs_planner *plan, rs_array *array, const void *item, size_t size);

// These return the new row's number.
uint32_t rs_plan_row(rs_planner *plan, rs_lane_items nodes);
uint32_t rs_plan_ghost(rs_planner *plan, rs_lane_items nodes);
rs_lane_items rs_planned_nodes(const rs_planner *plan, uint32_t row);

void rs_plan_block(rs_planner *plan, rs_block_kind kind, rs_row_pair ends, rs_lane_items beams);

// Adds a block from a row to a row, if at least `fewest` lanes have a waiting beam of its kind.
void rs_plan_join(rs_planner *plan, rs_block_kind kind, rs_row_pair rows, uint32_t fewest);

// The parts, in the order they run. Each seats some nodes, or gives blocks to beams that are still waiting.
void rs_plan_wheels(rs_planner *plan);
void rs_plan_strips(rs_planner *plan);
void rs_plan_fans(rs_planner *plan);
void rs_plan_leftovers(rs_planner *plan);

// Writes the plan in its final form.
void rs_plan_write(const rs_planner *plan, rs_layout *layout, rs_pool *pool);

#endif
