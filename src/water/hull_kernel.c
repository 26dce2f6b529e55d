// Water's pressure and drag on hull triangles, eight at a time.
//
// A triangle is cut into six pieces, each between a corner, the middle of an edge and the centroid. A corner
// takes the force on the wet part of its own two pieces.
#include "base/simd/wide.h"
#include "water/model.h"

#define PASCALS_PER_METRE 9810.0f // on Earth
#define LEAST_DEPTH_SQUARE 1e-20f // m^2, for a piece that lies level
// The forces are held until the next sounding, so they are found where the hull will be half way there.
#define LEAD_SECONDS (RS_STEP_SECONDS * (RS_STEPS_PER_SOUNDING - 1) / 2)

// Of one piece, as shares of its area: how much is wet, and the integral of the depth over that.
typedef struct wetting {
    wide share, depth;
} wetting;

// The water over a block. Edge i runs from corner i to the next.
typedef struct immersion {
    wide corners[3], edges[3], centre; // m of depth
    wide3 flows[3];                    // m/s, near each corner
} immersion;

// The surface cuts a small triangle off one vertex: the wet part if only that vertex is under, and
// otherwise the dry part.
RS_INLINE wetting wet_piece(wide a, wide b, wide c) {
    wide upper = w_max(a, b), lower = w_min(a, b), zero = w_all(0);
    wide deepest = w_max(upper, c), shallowest = w_min(lower, c), middle = w_max(lower, w_min(upper, c));
    wide_mask mostly_wet = w_greater(middle, zero);
    wide tip = w_select(mostly_wet, w_min(shallowest, zero), w_max(deepest, zero));
    wide side = w_select(mostly_wet, w_sub(middle, shallowest), w_sub(deepest, middle));
    wide tip_share =
        w_div(w_mul(tip, tip), w_max(w_mul(side, w_sub(deepest, shallowest)), w_all(LEAST_DEPTH_SQUARE)));
    wide tip_depth = w_mul(tip_share, tip), whole_depth = w_add(w_add(a, b), c);
    return (wetting){w_select(mostly_wet, w_sub(w_all(1), tip_share), tip_share),
                     w_mul(w_select(mostly_wet, w_sub(whole_depth, tip_depth), tip_depth), w_all(1.0f / 3))};
}

RS_INLINE bool any_corner_wet(const wide depths[3]) {
    return w_bits(w_greater(w_max(w_max(depths[0], depths[1]), depths[2]), w_all(0))) != 0;
}

RS_INLINE void immerse_in_flat_water(immersion *water) {
    const wide *depths = water->corners;
    for (int i = 0; i < 3; i++) {
        water->edges[i] = w_mul(w_add(depths[i], depths[(i + 1) % 3]), w_all(0.5f));
        water->flows[i] = w3_zero();
    }
    water->centre = w_mul(w_add(w_add(depths[0], depths[1]), depths[2]), w_all(1.0f / 3));
}

RS_INLINE wide sound(const rs_sea_view *view, wide3 at, wide3 *flow) {
    rs_vecs points;
    rs_soundings soundings;
    w3_store(&points, at);
    RS_KERNEL(rs_sea_sound)(view, &points, &soundings);
    *flow = w3_load(&soundings.flow);
    return w_load(&soundings.depth);
}

// False if every corner is dry.
static bool immerse_in_waves(immersion *water, const rs_sea_view *view, const wide3 corners[3]) {
    for (int i = 0; i < 3; i++)
        water->corners[i] = sound(view, corners[i], &water->flows[i]);
    if (!any_corner_wet(water->corners))
        return false;
    wide3 flow;
    for (int i = 0; i < 3; i++)
        water->edges[i] = sound(view, w3_scale(w3_add(corners[i], corners[(i + 1) % 3]), w_all(0.5f)), &flow);
    wide3 centroid = w3_scale(w3_add(w3_add(corners[0], corners[1]), corners[2]), w_all(1.0f / 3));
    water->centre = sound(view, centroid, &flow);
    for (int i = 0; i < 3; i++)
        water->flows[i] = w3_scale(w3_add(water->flows[i], flow), w_all(0.5f));
    return true;
}

// Held forces must stay finite, even on a hull that is blowing up.
RS_INLINE void hold(rs_quad *sums, const rs_picks *corner, wide3 force) {
    wide_mask sane = w_less(w3_dot(force, force), w_all(RIGSIM_UNLIMITED));
    w3_sub_at(sums, corner, (wide3){w_keep(sane, force.x), w_keep(sane, force.y), w_keep(sane, force.z)});
}

RS_INLINE void sample_block(const rs_actor *actor, const rs_hull_block *block, const rs_sea_view *view) {
    wide3 corners[3], velocity = w3_zero();
    immersion water;
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        wide3 motion = w3_fetch(actor->nodes.velocity, &block->corners[i]);
        corners[i] =
            w3_add_scaled(w3_fetch(actor->nodes.position, &block->corners[i]), motion, w_all(LEAD_SECONDS));
        water.corners[i] = w_sub(w_all(view->level), corners[i].y);
        velocity = w3_add(velocity, motion);
    }
    bool flat = rs_sea_is_flat(view->sea);
    if (flat ? !any_corner_wet(water.corners) : !immerse_in_waves(&water, view, corners))
        return;
    if (flat)
        immerse_in_flat_water(&water);

    // Outwards, and as long as a piece's area.
    wide3 piece =
        w3_scale(w3_cross(w3_sub(corners[1], corners[0]), w3_sub(corners[2], corners[0])), w_all(1.0f / 12));
    wide pressure_weight =
        w_mul(w_load(&block->buoyancy),
              w_all(actor->water->sunk ? 0 : PASCALS_PER_METRE * rs_water_heaviness(actor->scene)));
    wide area = w3_length(piece),
         drag_weight = w_div(w_mul(w_load(&block->drag), w_all(RS_HALF_WATER_DENSITY)), area);
    velocity = w3_scale(velocity, w_all(1.0f / 3));
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++) {
        wetting after = wet_piece(water.corners[i], water.centre, water.edges[i]);
        wetting before = wet_piece(water.corners[i], water.centre, water.edges[(i + 2) % 3]);
        wide3 through = w3_sub(velocity, water.flows[i]);
        wide speed = w_max(w_sqrt(w3_dot(through, through)), w_all(RS_CREEPING_FLOW));
        wide ram = w_mul(w_mul(speed, w3_dot(through, piece)), drag_weight);
        wide pressure = w_mul(w_add(before.depth, after.depth), pressure_weight);
        hold(actor->water->hull_forces, &block->corners[i], w3_scale(piece, pressure));
        hold(actor->water->hull_drags, &block->corners[i],
             w3_scale(piece, w_mul(w_add(before.share, after.share), ram)));
    }
}

void RS_KERNEL(rs_hull_sample)(rs_actor *actor, const rs_sea_view *view) {
    const rs_water_model *model = actor->rig->water;
    rs_hull_let_go(actor);
    for (uint32_t i = 0; i < model->hull_block_count; i++)
        sample_block(actor, &model->hull[i], view);
}

// The drag was found some steps ago, from whole triangles. A node takes no more of it than would stop it in
// the water, along the drag's own line.
void RS_KERNEL(rs_hull_push)(rs_actor *actor) {
    const rs_water water = *actor->water;
    const rs_nodes nodes = actor->nodes;
    for (uint32_t i = 0, count = actor->rig->layout.row_count; i < count; i++) {
        rs_node_row *row = &nodes.rows[i];
        wide3 force = w3_add(w3_load(&row->force), w3_load_quads(water.hull_forces + i * RS_LANES));
        wide3 drag = w3_load_quads(water.hull_drags + i * RS_LANES);
        wide mobility = w_load(&row->mobility);
        wide3 through = w3_add_scaled(w3_sub(w3_load(&row->velocity), w3_load(&water.flows[i])),
                                      w3_add(force, w3_load_quads(nodes.force + i * RS_LANES)), mobility);
        wide stopping = w_negate(w3_dot(through, drag));
        wide whole = w_add_product(w_all(RS_TINY), w3_dot(drag, drag), mobility);
        w3_store(&row->force, w3_add_scaled(force, drag, w_div(w_clamp(stopping, w_all(0), whole), whole)));
    }
}
