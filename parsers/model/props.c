// Rigid meshes, and lamps.
#include "model/vehicle.h"

#include <string.h>

#define STAND_IN_SIZE 0.04f // m from the middle of a missing prop's box to a side
#define LEAST_BODY 0.5f     // of the vehicle's length: a prop as long as this is its body
#define LENS_SIZE 0.12f     // of a flare's size: the radius of its bright middle

static float length_of(rs_box bounds) {
    rs_vec size = rs_sub(bounds.max, bounds.min);
    return rs_max(size.x, rs_max(size.y, size.z));
}

// Where the mesh has its origin in its scene, as an offset from the prop's first node.
static rs_vec pivot_of(const model_vehicle *v, const rigsim_prop *row, const model_shape *shape) {
    const float *axes = row->scene_axes;
    rs_basis scene = {rs_vec_of(axes), rs_vec_of(axes + 3), rs_vec_of(axes + 6)};
    rs_vec origin = rs_model_rest_position(v, row->nodes[0]);
    rs_vec x = rs_sub(rs_model_rest_position(v, row->nodes[1]), origin);
    rs_vec y = rs_sub(rs_model_rest_position(v, row->nodes[2]), origin);
    rs_vec arm = rs_sub(rs_rotate(&scene, shape->translation), origin), normal = rs_cross(y, x);
    float area = rs_dot(normal, normal);
    rs_vec pivot = {rs_dot(rs_cross(y, arm), normal) / area, rs_dot(rs_cross(arm, x), normal) / area,
                    rs_dot(arm, rs_unit(normal))};
    return rs_length(scene.x) > 0 && rs_length(pivot) < SHAPE_REACH ? pivot : (rs_vec){0, 0, 0};
}

static uint32_t propeller_on(const model_vehicle *v, uint32_t hub) {
    for (uint32_t i = 0; i < rs_desc_count(v->desc, RIGSIM_TABLE_PROPELLERS); i++)
        if (MODEL_ROWS(rigsim_propeller, v->desc, RIGSIM_TABLE_PROPELLERS)[i].hub == hub)
            return i;
    return RIGSIM_NONE;
}

// `box` is made on first need.
static model_group meshes_of(model_builder *b, rs_slice name, model_group *box) {
    model_group meshes;
    if (rs_model_rigid(b, name, &meshes) || !name.length)
        return meshes;
    if (!box->count) {
        uint32_t first = rs_model_count(b, RIGSIM_MODEL_MESHES);
        rs_model_open_mesh(b, false);
        rs_model_add_box(b, (rs_vec){0, 0, 0},
                         &(rs_basis){{STAND_IN_SIZE, 0, 0}, {0, STAND_IN_SIZE, 0}, {0, 0, STAND_IN_SIZE}});
        rs_model_finish_mesh(b, "missing", rs_model_stock(b, STOCK_PLAIN));
        *box = rs_model_meshes_since(b, first);
    }
    return *box;
}

void rs_model_add_props(model_vehicle *v) {
    model_builder *b = v->b;
    uint32_t count = rs_desc_count(v->desc, RIGSIM_TABLE_PROPS);
    b->model->props = RS_TAKE(&b->model->pool, model_prop, count);
    rs_box bounds = rs_box_empty();
    for (uint32_t node = 0; node < rs_desc_count(v->desc, RIGSIM_TABLE_NODES); node++)
        bounds = rs_box_with(bounds, rs_model_rest_position(v, node));
    model_group box = {0, 0};
    for (uint32_t i = 0; i < count && !rs_model_failed(b); i++) {
        const rigsim_prop *row = MODEL_ROWS(rigsim_prop, v->desc, RIGSIM_TABLE_PROPS) + i;
        rs_model_at(v, row->source);
        rs_slice name = rs_model_text(b, row->mesh), wheel = rs_model_text(b, row->wheel_mesh);
        const model_shape *shape = rs_model_shape(b, name);
        b->model->props[i] = (model_prop){shape ? pivot_of(v, row, shape) : (rs_vec){0, 0, 0},
                                          row->role ? propeller_on(v, row->nodes[0]) : RIGSIM_NONE};
        v->has_body = v->has_body || (shape && length_of(shape->bounds) > LEAST_BODY * length_of(bounds));
        rs_model_hang(v, meshes_of(b, name, &box), RUN_PROPS, i, row->view);
        if (row->role == RIGSIM_PROP_DASHBOARD)
            rs_model_hang(v, meshes_of(b, wheel.length ? wheel : rs_slice_of("dirwheel.mesh"), &box),
                          RUN_STEERING_WHEELS, i, row->view);
    }
}

static rs_vec colour_of(const rigsim_flare *flare) {
    static const rs_vec WHITE = {1, 0.95f, 0.75f}, RED = {1, 0.02f, 0.01f}, AMBER = {1, 0.35f, 0};
    rs_vec own = {rs_model_linear(flare->colour[0]), rs_model_linear(flare->colour[1]),
                  rs_model_linear(flare->colour[2])};
    if (rs_length(own) > 0)
        return own;
    if (flare->lamp == RIGSIM_LAMP_TAIL || flare->lamp == RIGSIM_LAMP_BRAKE ||
        flare->lamp == RIGSIM_LAMP_PARKING_BRAKE)
        return rs_scale(RED, flare->lamp == RIGSIM_LAMP_TAIL ? 0.4f : 1);
    return flare->lamp == RIGSIM_LAMP_LEFT_INDICATOR || flare->lamp == RIGSIM_LAMP_RIGHT_INDICATOR ? AMBER
                                                                                                   : WHITE;
}

// A low dome, which glows.
static void add_lens(model_vehicle *v, uint32_t index) {
    const rigsim_flare *row = MODEL_ROWS(rigsim_flare, v->desc, RIGSIM_TABLE_FLARES) + index;
    float radius = rs_min(LENS_SIZE * row->size, SHAPE_REACH),
          front = -rs_limit(row->stand_off, SHAPE_REACH) / 2;
    const model_outline dome[] = {
        {front - radius / 2, 0}, {front - radius / 3, 0.7f * radius}, {front, radius}};
    model_finish finish = rs_model_plain_finish(v->b->place);
    rs_vec_store(finish.material.colour, colour_of(row));
    finish.material.blending = RIGSIM_BLENDING_ADD;
    finish.material.flags =
        RIGSIM_SHADING_UNLIT | (row->flags & RIGSIM_FLARE_ALL_ROUND ? RIGSIM_SHADING_TWO_SIDED : 0);
    rs_model_open_mesh(v->b, false);
    rs_model_add_turned(v->b, 1, dome, RS_COUNT_OF(dome));
    rs_model_show(v, "lamp", rs_model_add_material(v->b, rs_slice_of("lamp"), &finish), RUN_FLARES, index);
}

// Each piece of the bound material is drawn again over itself, in its lit state.
static void add_lit_pieces(model_vehicle *v, const rigsim_flare_material *row, uint32_t piece_count) {
    model_builder *b = v->b;
    rs_array *lists = b->model->lists;
    uint32_t plain = rs_model_material(b, rs_model_text(b, row->material), false, STOCK_PLAIN);
    uint32_t lit = rs_model_layer(b, plain, LAYER_LIT);
    for (uint32_t i = 0; i < piece_count && lit != RIGSIM_NONE; i++) {
        rigsim_model_piece piece = MODEL_ITEMS(rigsim_model_piece, lists[RIGSIM_MODEL_PIECES])[i];
        if (MODEL_ITEMS(rigsim_model_mesh, lists[RIGSIM_MODEL_MESHES])[piece.mesh].material == plain)
            rs_model_hang(v, rs_model_repeat_mesh(b, piece.mesh, lit), RUN_OVERLAYS,
                          rs_model_add_overlay(v, piece.placement, row->flare), piece.view);
    }
}

void rs_model_add_lamps(model_vehicle *v) {
    uint32_t piece_count = rs_model_count(v->b, RIGSIM_MODEL_PIECES);
    for (uint32_t i = 0; i < rs_desc_count(v->desc, RIGSIM_TABLE_FLARE_MATERIALS) && !rs_model_failed(v->b);
         i++) {
        const rigsim_flare_material *row =
            MODEL_ROWS(rigsim_flare_material, v->desc, RIGSIM_TABLE_FLARE_MATERIALS) + i;
        rs_model_at(v, row->source);
        add_lit_pieces(v, row, piece_count);
    }
    for (uint32_t i = 0; i < rs_desc_count(v->desc, RIGSIM_TABLE_FLARES) && !rs_model_failed(v->b); i++)
        if (MODEL_ROWS(rigsim_flare, v->desc, RIGSIM_TABLE_FLARES)[i].size > 0)
            add_lens(v, i);
}
