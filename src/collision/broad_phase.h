// A broad phase: a tree of boxes, each known by a slot, that is kept right as they come, go and move.
//
// The tree is complete, so nothing can be put in its middle. A box that moves a little is refitted where it
// is. One that is new or has gone far is appended, and leaves a hole with an empty box, which no search
// finds. Whenever the tail fills a branch, that branch is put in order. So a search meets only a few
// overlapping branches at each level, and an edit costs a few microseconds on average, however many boxes
// there are.
#ifndef RS_COLLISION_BROAD_PHASE_H
#define RS_COLLISION_BROAD_PHASE_H

#include "base/memory.h"
#include "collision/tree.h"

// Start from all zero.
typedef struct rs_broad_phase {
    rs_tree tree;
    uint64_t *order; // by item: its slot in the low half, or RIGSIM_NONE for a hole
    // By slot.
    uint32_t *items; // RIGSIM_NONE if it has no box
    rs_box *boxes;
    rs_vec *centres; // where it was when it was given its item

    uint32_t count;        // of boxes
    uint32_t ordered, end; // items: those that were last put in order as a whole, and all that are in use
    uint32_t slot_capacity;
    void *block;
    size_t block_bytes;
} rs_broad_phase;

// Makes room for slots below `capacity`. False if out of memory.
bool rs_broad_reserve(rs_broad_phase *index, const rigsim_allocator *allocator, uint32_t capacity);
void rs_broad_release(rs_broad_phase *index, const rigsim_allocator *allocator);

// Gives a slot its box, whether or not it had one; and takes that away, if it has.
void rs_broad_put(rs_broad_phase *index, uint32_t slot, rs_box box);
void rs_broad_remove(rs_broad_phase *index, uint32_t slot);

// Puts the whole tree in order, if enough of it has changed to pay for that.
void rs_broad_tidy(rs_broad_phase *index);

// A search for the slots whose boxes overlap one. Their order depends on past edits.
typedef struct rs_broad_search {
    const rs_broad_phase *index;
    rs_width width;
    rs_box_walk walk;
    uint32_t block, found;
} rs_broad_search;

static inline rs_broad_search rs_broad_within(const rs_broad_phase *index, rs_width width, rs_box box) {
    return (rs_broad_search){index, width, rs_walk_within(box), 0, 0};
}

// RIGSIM_NONE at the end.
uint32_t rs_broad_next(rs_broad_search *search);

// A box about an origin, as floats about the world's: grown by more than their rounding.
rs_box rs_box_in_world(rs_box box, rs_point origin);

#endif
