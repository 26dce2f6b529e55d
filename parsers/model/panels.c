// Textured triangles between nodes.
#include "model/vehicle.h"

#include <string.h>

#define TORN 2 // times its first area, past which a panel vanishes

static float area_of(const rigsim_vertex *corners) {
    rs_vec first = rs_vec_of(corners[0].position);
    return rs_length(rs_cross(rs_sub(rs_vec_of(corners[1].position), first),
                              rs_sub(rs_vec_of(corners[2].position), first)));
}

static void bend_panels(const model_frame *frame, const model_bender *bender, rigsim_vertex *vertices) {
    const float *areas = bender->plan;
    rigsim_actor_read_panels(frame->world, frame->actor, frame->to_carrier, vertices, 0,
                             bender->vertex_count);
    const rigsim_vertex *rest = MODEL_ITEMS(rigsim_vertex, frame->model->vertices) + bender->first_vertex;
    for (uint32_t i = 0; i < bender->vertex_count; i++) // which have their material's scale
        memcpy(vertices[i].texture, rest[i].texture, sizeof rest->texture);
    for (uint32_t i = 0; i < bender->vertex_count / 3; i++, vertices += 3)
        if (area_of(vertices) > TORN * areas[i])
            vertices[1] = vertices[2] = vertices[0];
}

static void add_triangles(model_builder *b, const rigsim_panel *rows, uint32_t first, uint32_t end,
                          uint32_t flags, bool reversed) {
    for (uint32_t i = first; i < end; i++)
        if ((rows[i].flags & flags) == flags)
            rs_model_add_triangle(b, 3 * i, 3 * i + 1 + reversed, 3 * i + 2 - reversed);
}

// Those from `first` to before `end`, which are of one material.
static void add_run(model_vehicle *v, const rigsim_panel *rows, uint32_t first, uint32_t end) {
    model_builder *b = v->b;
    rs_model_at(v, rows[first].source);
    uint32_t material = rs_model_material(b, rs_model_text(b, rows[first].material), false, STOCK_PAINT);
    add_triangles(b, rows, first, end, 0, false);
    rs_model_show(v, "panels", material, RUN_BODY, 0);
    v->has_body = true;
    uint32_t glow = rs_model_layer(b, material, LAYER_GLOW);
    if (glow != RIGSIM_NONE)
        rs_model_hang(v, rs_model_repeat_mesh(b, rs_model_count(b, RIGSIM_MODEL_MESHES) - 1, glow),
                      RUN_OVERLAYS, rs_model_add_overlay(v, MODEL_BODY, RIGSIM_NONE), RIGSIM_VIEW_ALWAYS);
    for (model_layer layer = LAYER_BACK; layer <= LAYER_GLASS; layer++) {
        add_triangles(b, rows, first, end, RIGSIM_PANEL_BACKED, layer == LAYER_BACK);
        if (b->model->indices.count > b->first_index)
            rs_model_show(v, "panels", rs_model_layer(b, material, layer), RUN_BODY, 0);
    }
}

void rs_model_add_panels(model_vehicle *v) {
    model_builder *b = v->b;
    const rigsim_panel *rows = rs_desc_rows(v->desc, RIGSIM_TABLE_PANELS);
    uint32_t count = rs_desc_count(v->desc, RIGSIM_TABLE_PANELS);
    float *areas = RS_TAKE(&b->model->pool, float, count);
    rs_model_open_mesh(b, true);
    rigsim_vertex *corners = rs_model_add_vertices(b, 3 * count);
    for (size_t i = 0; corners && i < count; i++) {
        for (size_t k = 0; k < 3; k++) {
            rs_vec_store(corners[3 * i + k].position, rs_model_rest_position(v, rows[i].nodes[k]));
            memcpy(corners[3 * i + k].texture, rows[i].texture + 2 * k, sizeof corners->texture);
        }
        areas[i] = area_of(corners + 3 * i);
    }
    rs_model_add_bender(b, (model_bender){.bend = bend_panels, .carrier = MODEL_BODY, .plan = areas});
    for (uint32_t first = 0, end = 0; first < count && !rs_model_failed(b); first = end) {
        while (end < count &&
               rs_slice_equal(rs_model_text(b, rows[end].material), rs_model_text(b, rows[first].material)))
            end++;
        if (rows[first].material)
            add_run(v, rows, first, end);
    }
}
