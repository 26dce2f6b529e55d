#include "collision/shortlist.h"

#include "collision/state.h"

#include <string.h>

static const float LONGEST_MOVE = 1;   // m of the actor's, for one list
static const float MOST_SPENT = 0.25f; // m of the solids'
static const float LARGEST_BODY = 12;  // m from its middle; nodes beyond that search the world's tree

// Past its room, the list holds only as far as the nearest solid that is left out.
static void make(rs_actor *actor, rs_point centre) {
    const rs_colliders *colliders = actor->scene->colliders;
    rs_shortlist *list = &actor->collision->shortlist;
    float reach = rs_min(rs_distance(actor->body_bounds.min, actor->body_bounds.max) / 2, LARGEST_BODY);
    uint32_t count = 0;
    rs_walk walk;
    rs_walk_near(&walk, rs_vec_of_point(centre), reach + LONGEST_MOVE + RS_SEARCH_RADIUS / 2);
    for (uint32_t item;
         (item = RS_DISPATCH(actor->width, rs_walk_next)(&walk, &colliders->index.tree)) != RIGSIM_NONE;) {
        uint32_t slot = (uint32_t)colliders->index.order[item];
        if (!rs_filters_meet(actor->collision->filter, rs_collider_filter(rs_collider_at(colliders, slot))))
            continue;
        if (count < RS_SHORTLIST_SIZE)
            list->slots[count++] = slot;
        else
            walk.limit = walk.distance;
    }
    rs_tree_plan(&list->tree, count);
    for (uint32_t item = 0; item < count; item++)
        rs_tree_set_box(&list->tree, item, rs_collider_at(colliders, list->slots[item])->bounds);
    rs_tree_fit(&list->tree);
    list->centre = centre;
    list->radius = walk.limit;
    list->spent = 0;
    memset(list->lone, 0, (size_t)actor->rig->layout.row_count * RS_LANES * sizeof *list->lone);
}

void rs_keep_shortlist(rs_actor *actor, float moved) {
    rs_shortlist *list = &actor->collision->shortlist;
    rs_point centre =
        rs_point_add(actor->origin, rs_midpoint(actor->body_bounds.min, actor->body_bounds.max));
    rs_vec move = rs_point_sub(centre, list->centre);
    list->spent += moved;
    if (!(list->spent < MOST_SPENT && rs_dot(move, move) < LONGEST_MOVE * LONGEST_MOVE))
        make(actor, centre);
}
