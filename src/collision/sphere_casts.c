// Sweeps a sphere at one collider or skin. Its path is cut into stretches, and each meets the pieces in its
// box.
#include "collision/pieces.h"
#include "collision/rays.h"
#include "collision/ridge_search.h"

static const float SHORTEST_STRETCH = 2; // m
static const float FRONT_SLACK = 1e-3f;  // of a cosine, so that a one-sided triangle is met on its edge

enum {
    MOST_STRETCHES = 256,
};

typedef struct sweep {
    rs_piece_search pieces; // first, so that a visit can find the rest
    rs_cast *cast;
    float radius;
    bool has_hit;
} sweep;

static bool try_piece(rs_piece_search *pieces, const rs_piece *piece) {
    sweep *work = (sweep *)pieces;
    rs_cast *cast = work->cast;
    // Where cover or an edge lies on an authored triangle, that one is the answer.
    int rank = work->has_hit ? (piece->index != RIGSIM_NONE) - (cast->index != RIGSIM_NONE) : 0;
    float distance = cast->distance + (float)rank * RS_RAY_OVERLAP;
    rs_vec normal;
    if (rs_sweep_sphere(&piece->convex, cast->origin, work->radius, cast->direction, &distance, &normal) &&
        rs_dot(normal, piece->front) >= -FRONT_SLACK) {
        *cast = (rs_cast){cast->origin, cast->direction, distance, normal, piece->surface, piece->index};
        work->has_hit = true;
    }
    return false;
}

// At the collider, or if that is NULL the actor. All of it is within `extent`.
static bool sweep_within(rs_box extent, const rs_collider *collider, const rs_actor *actor, rs_width width,
                         float radius, rs_cast *cast) {
    sweep work = {{.visit = try_piece}, cast, radius, false};
    const rs_point path[2] = {cast->origin,
                              rs_point_add(cast->origin, rs_scale(cast->direction, cast->distance))};
    const float reach = radius + RS_RAY_OVERLAP + 4 * FLT_EPSILON * cast->distance;
    rs_vec ends[2];
    if (!rs_clip_line(path, rs_box_grown(extent, reach), ends))
        return false;
    const rs_vec span = rs_sub(ends[1], ends[0]);
    const uint32_t count =
        1 + (uint32_t)rs_min(rs_length(span) / rs_max(4 * radius, SHORTEST_STRETCH), MOST_STRETCHES);
    for (uint32_t i = 0; i < count; i++) {
        rs_vec from = rs_add_scaled(ends[0], span, (float)i / (float)count),
               to = rs_add_scaled(ends[0], span, (float)(i + 1) / (float)count);
        if (work.has_hit &&
            rs_length(rs_point_sub(rs_point_add((rs_point){0, 0, 0}, from), cast->origin)) > cast->distance)
            break;
        work.pieces.box =
            rs_box_in_world(rs_box_grown(rs_box_with((rs_box){from, from}, to), reach), (rs_point){0, 0, 0});
        if (collider)
            rs_search_collider_pieces(collider, width, &work.pieces);
        else
            rs_search_skin_pieces(actor, &work.pieces);
    }
    return work.has_hit;
}

bool rs_sweep_at_solid(const rs_collider *collider, rs_width width, float radius, rs_cast *cast) {
    return sweep_within(collider->extent, collider, NULL, width, radius, cast);
}

bool rs_sweep_at_skin(const rs_actor *actor, float radius, rs_cast *cast) {
    rs_box extent = rs_box_empty();
    for (uint32_t node = 0; node < actor->rig->node_count; node++)
        extent = rs_box_with(extent, rs_node_position(actor, node));
    return sweep_within(extent, NULL, actor, actor->width, radius, cast);
}
