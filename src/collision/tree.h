// A bounding volume hierarchy with eight children to a branch, for a mesh's triangles and ridges, a
// skin's patches and a world's colliders.
//
// Items are put in an order that keeps neighbours together, and the tree over them is complete: box i of a
// level surrounds block i of the level below, so it needs no pointers.
#ifndef RS_COLLISION_TREE_H
#define RS_COLLISION_TREE_H

#include "base/lanes.h"
#include "base/vec.h"

enum {
    RS_TREE_LEVELS = 8, // enough for 2^24 items
};

typedef struct rs_box_block {
    rs_vecs min, max;
} rs_box_block;

typedef struct rs_tree {
    rs_box_block *blocks;
    uint32_t level_count;                 // 0 without items
    uint32_t first_block[RS_TREE_LEVELS]; // level 0 has the items' own boxes
    uint32_t box_count[RS_TREE_LEVELS];
    rs_box box; // round all, as of the last whole fit
} rs_tree;

// Shapes a tree, and says how many blocks it needs.
uint32_t rs_tree_plan(rs_tree *tree, uint32_t item_count);

// Reorders `keys`, whose low halves are indices into `centres`. Their high halves are scratch.
void rs_tree_order(uint64_t *keys, uint32_t count, const rs_vec *centres);

// Set every item's box, by its place in that order, and then fit the branches; or refit for one item.
void rs_tree_set_box(rs_tree *tree, uint32_t item, rs_box box);
void rs_tree_fit(rs_tree *tree);
void rs_tree_fit_from(rs_tree *tree, uint32_t first_item); // leaves `box` as it is
void rs_tree_refit(rs_tree *tree, uint32_t item, rs_box box);

// One box of a level. Past the last level is the box round all.
static inline rs_box rs_tree_box(const rs_tree *tree, uint32_t level, uint32_t index) {
    if (level == tree->level_count)
        return tree->box;
    const rs_box_block *block = &tree->blocks[tree->first_block[level] + index / RS_LANES];
    uint32_t lane = index % RS_LANES;
    return (rs_box){{block->min.x.lane[lane], block->min.y.lane[lane], block->min.z.lane[lane]},
                    {block->max.x.lane[lane], block->max.y.lane[lane], block->max.z.lane[lane]}};
}

// A search for the items whose boxes overlap one, in the order of the items.
typedef struct rs_box_walk {
    rs_box box;
    uint32_t level, pending[RS_TREE_LEVELS], block[RS_TREE_LEVELS];
} rs_box_walk;

static inline rs_box_walk rs_walk_within(rs_box box) {
    return (rs_box_walk){box, UINT32_MAX, {0}, {0}};
}

// The next block of eight items that has any such, with a bit for each of those; 0 at the end.
RS_DECLARE_KERNEL(uint32_t, rs_next_overlaps, (rs_box_walk * walk, const rs_tree *tree, uint32_t *block));

// A search for the items whose boxes are within `limit` of a point, or along a ray, the nearer ones first.
// The limit may be lowered on the way.
typedef struct rs_walk {
    rs_floats distances[RS_TREE_LEVELS]; // squared, from a point
    uint32_t pending[RS_TREE_LEVELS], block[RS_TREE_LEVELS];
    uint32_t level;
    bool is_ray;
    rs_vec point, per_direction;
    float limit;
    float radius;   // of a ray: 0, unless it is set after rs_walk_along
    float distance; // to the box of the last item
} rs_walk;

void rs_walk_near(rs_walk *walk, rs_vec point, float limit);
// The limit is in multiples of `direction`.
void rs_walk_along(rs_walk *walk, rs_vec origin, rs_vec direction, float limit);

// The next item; RIGSIM_NONE at the end.
RS_DECLARE_KERNEL(uint32_t, rs_walk_next, (rs_walk * walk, const rs_tree *tree));

#endif
