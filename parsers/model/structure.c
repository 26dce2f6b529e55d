// The structure itself: beams as rods, and the triangles that stand in for a body whose mesh is lacking.
#include "base/sort.h"
#include "model/vehicle.h"

#include <string.h>

#define BARE_ROD 0.016f // m: the diameter of a beam that is drawn only for want of a mesh
#define TORN 4          // times its first perimeter, past which a bare triangle vanishes

enum {
    ROD_SIDES = 6,
    ROD_VERTICES = 2 * ROD_SIDES,
};

typedef struct bare_triangle {
    uint32_t nodes[3];
    float perimeter; // m
} bare_triangle;

// Whether nothing else shows these nodes. Wheels look after their own.
static bool are_bare(const model_vehicle *v, const uint32_t *nodes, uint32_t count) {
    uint8_t all = NODE_COVERED | NODE_EXPOSED;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t wheel = v->wheel_of_node[nodes[i]];
        if (wheel != RIGSIM_NONE && v->wheels[wheel] & WHEEL_HAS_TYRE)
            return false;
        all &= v->nodes[nodes[i]];
    }
    return !v->has_body || all == NODE_EXPOSED;
}

static float perimeter_of(const rs_vec corners[3]) {
    return rs_distance(corners[0], corners[1]) + rs_distance(corners[1], corners[2]) +
           rs_distance(corners[2], corners[0]);
}

static void bend_triangles(const model_frame *frame, const model_bender *bender, rigsim_vertex *vertices) {
    const bare_triangle *triangle = bender->plan;
    for (uint32_t i = 0; i < bender->vertex_count / 3; i++, triangle++) {
        rs_vec at[3];
        for (uint32_t k = 0; k < 3; k++)
            at[k] = rs_model_node(frame, triangle->nodes[k]);
        rs_vec normal = rs_unit(rs_cross(rs_sub(at[1], at[0]), rs_sub(at[2], at[0])));
        bool is_torn = perimeter_of(at) > TORN * triangle->perimeter;
        for (uint32_t k = 0; k < 3; k++)
            rs_model_set_vertex(vertices++, at[is_torn ? 0 : k], normal);
    }
}

static void add_bare_triangle(model_vehicle *v, const uint32_t nodes[3], bare_triangle *plan) {
    uint32_t first = rs_model_vertex_count(v->b);
    if (!are_bare(v, nodes, 3) || !rs_model_add_vertices(v->b, 3))
        return;
    rs_vec at[3];
    for (uint32_t k = 0; k < 3; k++)
        at[k] = rs_model_rest_position(v, nodes[k]);
    plan[first / 3] = (bare_triangle){{nodes[0], nodes[1], nodes[2]}, perimeter_of(at)};
    rs_model_add_triangle(v->b, first, first + 1, first + 2);
}

void rs_model_add_bare_triangles(model_vehicle *v) {
    uint32_t solid = rs_desc_count(v->desc, RIGSIM_TABLE_TRIANGLES);
    uint32_t hull = rs_desc_count(v->desc, RIGSIM_TABLE_HULL_TRIANGLES);
    bare_triangle *plan = RS_TAKE(&v->b->model->pool, bare_triangle, (size_t)solid + hull);
    rs_model_open_mesh(v->b, true);
    for (uint32_t i = 0; i < solid; i++)
        add_bare_triangle(v, MODEL_ROWS(rigsim_triangle, v->desc, RIGSIM_TABLE_TRIANGLES)[i].nodes, plan);
    for (uint32_t i = 0; i < hull; i++)
        add_bare_triangle(v, MODEL_ROWS(rigsim_hull_triangle, v->desc, RIGSIM_TABLE_HULL_TRIANGLES)[i].nodes,
                          plan);
    if (!rs_model_vertex_count(v->b))
        return;
    rs_model_add_bender(v->b, (model_bender){.bend = bend_triangles, .carrier = MODEL_BODY, .plan = plan});
    rs_model_show(v, "body", rs_model_stock(v->b, STOCK_PAINT), RUN_BODY, 0);
}

// One that is broken or idle has no length and no width.
static void bend_rods(const model_frame *frame, const model_bender *bender, rigsim_vertex *vertices) {
    static const float AROUND[ROD_SIDES][2] = {{1, 0},  {0.5f, 0.8660254f},   {-0.5f, 0.8660254f},
                                               {-1, 0}, {-0.5f, -0.8660254f}, {0.5f, -0.8660254f}};
    const uint32_t *rows = bender->plan;
    for (uint32_t i = 0; i < bender->vertex_count / ROD_VERTICES; i++) {
        const rigsim_beam *beam = MODEL_ROWS(rigsim_beam, frame->desc, RIGSIM_TABLE_BEAMS) + rows[i];
        uint32_t state;
        memcpy(&state, frame->beam_flags + rows[i] * sizeof state, sizeof state);
        bool is_gone = state & (RIGSIM_BEAM_STATE_BROKEN | RIGSIM_BEAM_STATE_IDLE);
        rs_vec a = rs_model_node(frame, beam->a), b = is_gone ? a : rs_model_node(frame, beam->b);
        // Its sides are counted from a direction that no beam is likely to have, so that they do not spin.
        rs_vec along = rs_unit(rs_sub(b, a)), x = rs_unit(rs_cross(along, (rs_vec){0.37f, 0.61f, 0.71f}));
        rs_vec y = rs_cross(along, x);
        float radius = (beam->material ? rs_min(beam->diameter, SHAPE_REACH) : BARE_ROD) / 2;
        for (uint32_t side = 0; side < ROD_SIDES; side++) {
            rs_vec normal = rs_add_scaled(rs_scale(x, AROUND[side][0]), y, AROUND[side][1]);
            rs_model_set_vertex(vertices++, rs_add_scaled(a, normal, radius), normal);
            rs_model_set_vertex(vertices++, rs_add_scaled(b, normal, radius), normal);
        }
    }
}

static void add_rod(model_builder *b) {
    uint32_t first = rs_model_vertex_count(b);
    rigsim_vertex *vertices = rs_model_add_vertices(b, ROD_VERTICES);
    for (uint32_t i = 0; vertices && i < ROD_VERTICES; i += 2) {
        uint32_t here = first + i, next = first + (i + 2) % ROD_VERTICES;
        vertices[i].texture[0] = vertices[i + 1].texture[0] = (float)i / ROD_VERTICES;
        vertices[i + 1].texture[1] = 1;
        rs_model_add_quad(b, (const uint32_t[4]){here, next, next + 1, here + 1}, false);
    }
}

// A beam with a material is part of the vehicle's looks. Any other is drawn only where its mesh is lacking.
static uint32_t material_of(model_vehicle *v, const rigsim_beam *beam) {
    if (beam->flags & RIGSIM_BEAM_HIDDEN || !(beam->diameter > 0))
        return RIGSIM_NONE;
    rs_model_at(v, beam->source);
    return beam->material || are_bare(v, (const uint32_t[2]){beam->a, beam->b}, 2)
               ? rs_model_material(v->b, rs_model_text(v->b, beam->material), false, STOCK_STEEL)
               : RIGSIM_NONE;
}

void rs_model_add_rods(model_vehicle *v) {
    model_builder *b = v->b;
    uint32_t beams = rs_desc_count(v->desc, RIGSIM_TABLE_BEAMS), count = 0;
    uint64_t *keys = RS_TAKE(b->pool, uint64_t, beams);
    for (uint32_t i = 0; i < beams && !rs_model_failed(b); i++) {
        uint32_t material = material_of(v, MODEL_ROWS(rigsim_beam, v->desc, RIGSIM_TABLE_BEAMS) + i);
        if (material != RIGSIM_NONE)
            keys[count++] = (uint64_t)material << 32 | i;
    }
    uint32_t *rows = RS_TAKE(&b->model->pool, uint32_t, count);
    if (rs_model_failed(b))
        return;
    rs_sort(keys, count);
    rs_model_open_mesh(b, true);
    for (uint32_t i = 0; i < count && !rs_model_failed(b); i++) {
        rows[i] = (uint32_t)keys[i];
        add_rod(b);
        if (i + 1 == count || keys[i + 1] >> 32 != keys[i] >> 32)
            rs_model_show(v, "beams", (uint32_t)(keys[i] >> 32), RUN_BODY, 0);
    }
    rs_model_add_bender(b, (model_bender){.bend = bend_rods, .carrier = MODEL_BODY, .plan = rows});
}
