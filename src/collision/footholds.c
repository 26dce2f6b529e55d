#include "collision/state.h"

#include <string.h>

// m by which a plane that only bounds is raised: more than a probe's tolerance and rounding together.
static const float LIFT = 4 * RS_PROBE_TOLERANCE;
static const float ROUNDING = 1e-4f; // m, of a radius
static const float FAR_NODE = 64; // m from its actor's origin, beyond which floats are too coarse for a plane
static const float SHORTLIST_MOVE = 2; // m of the actor's, for one list

void rs_add_outlook(rs_outlooks *all, const rs_outlook *one) {
    bool has_plane = one->reach > 0 && all->count < RS_MOST_OUTLOOKS;
    all->limit = rs_min(all->limit, has_plane ? rs_max(one->clearance, one->reach) : one->clearance);
    if (has_plane)
        all->of[all->count++] = *one;
}

// How far from the node a second solid stays under the plane of the nearest, as a map's ground does under its
// road, or one tile beside the next.
static float reach_under(const rs_outlook *nearest, const rs_outlook *other) {
    float lean = rs_distance(nearest->normal, other->normal), spare = other->gap - nearest->gap + LIFT / 2;
    return spare >= lean * other->reach ? other->reach : spare > 0 ? spare / lean : 0;
}

static float reach_of(const rs_outlook *nearest, const rs_outlooks *all) {
    float reach = nearest->is_exact || nearest->gap > LIFT ? all->limit : 0;
    for (const rs_outlook *other = all->of; other < all->of + all->count; other++)
        reach = rs_min(reach, other == nearest    ? other->reach
                              : nearest->is_exact ? other->clearance
                                                  : rs_max(other->clearance, reach_under(nearest, other)));
    return reach;
}

void rs_take_foothold(rs_footholds *footholds, uint32_t place, rs_vec position, const rs_outlooks *all) {
    static const rs_outlook NO_PLANE = {.level = -1};
    const rs_outlook *nearest = all->count ? all->of : &NO_PLANE;
    for (uint32_t i = 1; i < all->count; i++)
        nearest = all->of[i].clearance < nearest->clearance ? &all->of[i] : nearest;
    bool is_far = !(rs_dot(position, position) < FAR_NODE * FAR_NODE);
    float radius = all->count ? rs_min(all->limit, nearest->clearance) : all->limit;
    float reach = all->count && !is_far ? reach_of(nearest, all) : 0;
    if (reach > rs_max(radius, 0))
        radius = reach;
    else
        nearest = &NO_PLANE, radius -= RS_PROBE_TOLERANCE + 4 * FLT_EPSILON * rs_length(position);
    radius = rs_max(radius - ROUNDING, 0);

    rs_foothold_row *row = &footholds->rows[place / RS_LANES];
    uint32_t lane = place % RS_LANES;
    uint8_t *exact = &footholds->exact[place / RS_LANES];
    rs_set_lane_vec(&row->centre, lane, position);
    rs_set_lane_vec(&row->normal, lane, nearest->normal);
    row->radius_square.lane[lane] = radius * radius;
    row->level.lane[lane] = nearest->is_exact ? nearest->level : nearest->level + LIFT;
    row->slots[lane] = nearest->slot, row->surfaces[lane] = nearest->surface;
    *exact = (uint8_t)((*exact & ~(1u << lane)) | (uint32_t)nearest->is_exact << lane);
}

// ---- changes

// `box` is about the actor's origin.
static void drop_within(rs_footholds *footholds, uint32_t row_count, rs_box box) {
    for (rs_foothold_row *row = footholds->rows; row < footholds->rows + row_count; row++) {
        for (uint32_t lane = 0; lane < RS_LANES; lane++) {
            rs_vec centre = rs_lane_vec(&row->centre, lane);
            float x = rs_max(rs_max(box.min.x - centre.x, centre.x - box.max.x), 0),
                  y = rs_max(rs_max(box.min.y - centre.y, centre.y - box.max.y), 0),
                  z = rs_max(rs_max(box.min.z - centre.z, centre.z - box.max.z), 0);
            float square = row->radius_square.lane[lane];
            row->radius_square.lane[lane] = x * x + y * y + z * z > square ? square : 0;
        }
    }
}

// Each has its node in it, unless the host has just moved that. So they are within this box, and only a solid
// that has come there can spoil one.
static void drop_near_edits(rs_actor *actor) {
    rs_footholds *footholds = &actor->collision->footholds;
    const uint32_t row_count = actor->rig->layout.row_count;
    const rs_vec origin = rs_vec_of_point(actor->origin);
    const float rounding = 4 * FLT_EPSILON * rs_length(origin);
    rs_box box = rs_box_empty();
    for (const rs_foothold_row *row = footholds->rows; row < footholds->rows + row_count; row++)
        for (uint32_t lane = 0; lane < RS_LANES; lane++)
            if (row->radius_square.lane[lane] > 0)
                box = rs_box_with(box, rs_lane_vec(&row->centre, lane));
    rs_collider_search search = rs_colliders_within(
        actor->scene, rs_box_grown(rs_box_moved(box, origin), RS_SEARCH_RADIUS + rounding),
        footholds->filter);
    for (const rs_collider *collider; (collider = rs_next_collider(&search));)
        if (collider->options.shape != RIGSIM_SHAPE_PLANE && collider->edited_at > footholds->edits)
            drop_within(footholds, row_count,
                        rs_box_grown(rs_box_moved(collider->bounds, rs_negate(origin)), rounding));
}

// A solid that has gone leaves the others true, though they are smaller than they might be.
static void drop_on_edited(rs_footholds *footholds, uint32_t row_count, const rs_colliders *colliders) {
    for (uint32_t row = 0; row < row_count; row++) {
        for (uint32_t lanes = footholds->exact[row]; lanes; lanes &= lanes - 1) {
            uint32_t lane = rs_lowest_bit(lanes);
            if (rs_collider_at(colliders, footholds->rows[row].slots[lane])->edited_at > footholds->edits)
                footholds->rows[row].radius_square.lane[lane] = 0;
        }
    }
}

static void make_shortlist(rs_actor *actor, rs_vec where) {
    rs_footholds *footholds = &actor->collision->footholds;
    rs_shortlist *list = &footholds->shortlist;
    const rs_colliders *colliders = actor->scene->colliders;
    uint32_t count = 0;
    list->is_made = true, list->where = where;
    list->box = rs_box_grown(rs_box_moved(actor->body_bounds, rs_vec_of_point(actor->origin)),
                             SHORTLIST_MOVE + RS_SEARCH_RADIUS);
    rs_broad_search search = rs_broad_within(&colliders->index, actor->width, list->box);
    for (uint32_t slot; (slot = rs_broad_next(&search)) != RIGSIM_NONE;) {
        if (!rs_filters_meet(footholds->filter, rs_collider_filter(rs_collider_at(colliders, slot))))
            continue;
        if (count == RS_SHORTLIST_SIZE) {
            list->box = rs_box_empty();
            return;
        }
        list->slots[count++] = slot;
    }
    rs_tree_plan(&list->tree, count);
    for (uint32_t item = 0; item < count; item++)
        rs_tree_set_box(&list->tree, item, rs_collider_at(colliders, list->slots[item])->bounds);
    rs_tree_fit(&list->tree);
}

void rs_keep_footholds(rs_actor *actor) {
    const rs_colliders *colliders = actor->scene->colliders;
    const uint32_t row_count = actor->rig->layout.row_count;
    const rs_filter filter = rs_actor_filter(actor);
    rs_footholds *footholds = &actor->collision->footholds;
    const rs_point before = footholds->origin, origin = actor->origin;
    if (before.x != origin.x || before.y != origin.y || before.z != origin.z ||
        filter.layers != footholds->filter.layers || filter.ignored != footholds->filter.ignored ||
        colliders->no_caches) {
        memset(footholds->rows, 0, row_count * sizeof *footholds->rows);
        memset(footholds->exact, 0, row_count);
        footholds->origin = origin, footholds->filter = filter;
        footholds->shortlist.is_made = false;
    } else if (footholds->edits != colliders->edits) {
        drop_on_edited(footholds, row_count, colliders);
        drop_near_edits(actor);
        footholds->shortlist.is_made = false;
    }
    footholds->edits = colliders->edits;
    const rs_vec where = rs_midpoint(actor->body_bounds.min, actor->body_bounds.max),
                 move = rs_sub(where, footholds->shortlist.where);
    if (!footholds->shortlist.is_made || !(rs_dot(move, move) < SHORTLIST_MOVE * SHORTLIST_MOVE))
        make_shortlist(actor, where);
}
