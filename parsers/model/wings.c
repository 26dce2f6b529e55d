// Wings with their control surfaces, and airbrakes.
#include "model/vehicle.h"

#include <string.h>

#define USUAL_HINGE 0.75f // of the chord, where there is no control surface

// A section runs round one edge of a wing: back along its top, and forwards underneath. A segment has one at
// each edge for its skin, and one more at each for its caps.
enum {
    STATIONS = 7,
    HINGE = 5,
    SECTION = 2 * STATIONS,
    WING_VERTICES = 4 * SECTION,
    UPPER = 2, // from a lower node to the upper one
    REAR = 4,
};

static const float CHORD[STATIONS] = {0, 0.03f, 0.1f, 0.25f, 0.5f, USUAL_HINGE, 1};
static const float HEIGHT[STATIONS] = {0.5f, 0.7f, 0.9f, 1, 1, 0.75f, 0.5f};

typedef struct wing_plan {
    uint32_t row, index_count;
    uint32_t indices[3 * 2 * (SECTION + 2 * STATIONS)];
} wing_plan;

static float hinge_of(const rigsim_wing *wing) {
    return wing->hinge < 1 ? rs_max(wing->hinge, 0) : USUAL_HINGE;
}

// `place` runs round the section. Gives its shares of the chord and of the thickness.
static void outline(const rigsim_wing *wing, uint32_t place, float *along, float *height) {
    uint32_t station = place < STATIONS ? place : SECTION - 1 - place;
    float hinge = hinge_of(wing);
    *along = station == HINGE ? hinge : station < HINGE ? rs_min(CHORD[station], hinge) : 1;
    *height = station == HINGE ? rs_min(1.5f - hinge, 1) : HEIGHT[station];
    *height = place < STATIONS ? *height : 1 - *height;
}

static void bend_wing(const model_frame *frame, const model_bender *bender, rigsim_vertex *vertices) {
    const wing_plan *plan = bender->plan;
    const rigsim_wing *wing = MODEL_ROWS(rigsim_wing, frame->desc, RIGSIM_TABLE_WINGS) + plan->row;
    float deflection = rs_model_reading(frame, RIGSIM_SIGNAL_WING_DEFLECTION, plan->row);
    bool is_broken = rs_model_reading(frame, RIGSIM_SIGNAL_WING_BROKEN, plan->row) != 0;
    rs_vec span = rs_sub(rs_model_node(frame, wing->nodes[0]), rs_model_node(frame, wing->nodes[1]));
    for (uint32_t side = 0; side < 2; side++) {
        rs_vec front = rs_model_node(frame, wing->nodes[side]);
        rs_vec chord = rs_sub(rs_model_node(frame, wing->nodes[side + REAR]), front);
        rs_vec thickness = rs_sub(rs_model_node(frame, wing->nodes[side + UPPER]), front);
        rs_vec hinge = rs_add_scaled(rs_add_scaled(front, chord, hinge_of(wing)), thickness, 0.5f);
        rs_vec axis = rs_unit(rs_across(span, rs_unit(chord)));
        for (uint32_t place = 0; place < SECTION; place++) {
            float along, height;
            outline(wing, place, &along, &height);
            rs_vec point = rs_add_scaled(rs_add_scaled(front, chord, along), thickness, height);
            if (deflection != 0 && (along == 1 || wing->flags & RIGSIM_WING_ALL_MOVING))
                point = rs_add(hinge, rs_turn(rs_sub(point, hinge), axis, deflection));
            point = is_broken ? (rs_vec){0, 0, 0} : point;
            rs_vec_store(vertices[side * SECTION + place].position, point);
            rs_vec_store(vertices[(side + 2) * SECTION + place].position, point);
        }
    }
    rs_model_smooth(vertices, WING_VERTICES, plan->indices, plan->index_count);
}

// Files give fins either way round, so a wing's upper nodes may be on its lower side.
static bool is_inside_out(const model_vehicle *v, const rigsim_wing *wing) {
    rs_vec front = rs_model_rest_position(v, wing->nodes[0]);
    rs_vec span = rs_sub(front, rs_model_rest_position(v, wing->nodes[1]));
    rs_vec up = rs_cross(span, rs_sub(rs_model_rest_position(v, wing->nodes[REAR]), front));
    return rs_dot(up, rs_sub(rs_model_rest_position(v, wing->nodes[UPPER]), front)) < 0;
}

static void join_sections(model_builder *b, bool reversed) {
    for (uint32_t place = 0; place + 1 < SECTION; place++)
        if (place + 1 != STATIONS)
            rs_model_add_quad(b, (const uint32_t[4]){place, place + 1, SECTION + place + 1, SECTION + place},
                              reversed);
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t first = (side + 2) * SECTION, last = first + SECTION - 1;
        for (uint32_t i = 0; i + 1 < STATIONS; i++)
            rs_model_add_quad(b, (const uint32_t[4]){first + i, last - i, last - i - 1, first + i + 1},
                              reversed != (side == 1));
    }
}

static void add_wing(model_vehicle *v, uint32_t row, uint32_t material) {
    model_builder *b = v->b;
    const rigsim_wing *wing = MODEL_ROWS(rigsim_wing, v->desc, RIGSIM_TABLE_WINGS) + row;
    wing_plan *plan = RS_TAKE(&b->model->pool, wing_plan, 1);
    rs_model_open_mesh(b, true);
    rigsim_vertex *vertices = rs_model_add_vertices(b, WING_VERTICES);
    for (size_t i = 0; vertices && i < WING_VERTICES; i++) {
        const float *front = wing->texture + 2 * (i / SECTION % 2), *rear = front + 4;
        float along, height;
        outline(wing, i % SECTION, &along, &height);
        for (uint32_t axis = 0; axis < 2; axis++)
            vertices[i].texture[axis] = rs_mix(front[axis], rear[axis], along);
    }
    join_sections(b, is_inside_out(v, wing));
    if (rs_model_failed(b))
        return;
    plan->row = row, plan->index_count = b->model->indices.count - b->first_index;
    memcpy(plan->indices, MODEL_ITEMS(uint32_t, b->model->indices) + b->first_index,
           plan->index_count * sizeof *plan->indices);
    rs_model_add_bender(b, (model_bender){.bend = bend_wing, .carrier = MODEL_BODY, .plan = plan});
    rs_model_show(v, "wing", material, RUN_BODY, 0);
}

static uint32_t body_material(model_builder *b) {
    return rs_model_material(b, rs_model_property(b, "body_material"), false, STOCK_PAINT);
}

void rs_model_add_wings(model_vehicle *v) {
    uint32_t count = rs_desc_count(v->desc, RIGSIM_TABLE_WINGS);
    uint32_t material = count ? body_material(v->b) : RIGSIM_NONE;
    for (uint32_t row = 0; row < count && material != RIGSIM_NONE && !rs_model_failed(v->b); row++)
        add_wing(v, row, material);
}

void rs_model_add_airbrakes(model_vehicle *v) {
    uint32_t count = rs_desc_count(v->desc, RIGSIM_TABLE_AIRBRAKES);
    uint32_t material = count ? rs_model_layer(v->b, body_material(v->b), LAYER_TWO_SIDED) : RIGSIM_NONE;
    for (uint32_t row = 0; row < count && material != RIGSIM_NONE; row++) {
        const rigsim_airbrake *brake = MODEL_ROWS(rigsim_airbrake, v->desc, RIGSIM_TABLE_AIRBRAKES) + row;
        rs_model_open_mesh(v->b, false);
        for (size_t corner = 0; corner < 4; corner++) {
            size_t across = corner % 2, along = corner / 2;
            rs_model_add_vertex(v->b, (rs_vec){across ? brake->width : 0, 0, along ? brake->length : 0},
                                (rs_vec){0, 1, 0}, brake->texture[2 * across], brake->texture[2 * along + 1]);
        }
        rs_model_add_quad(v->b, (const uint32_t[4]){0, 2, 3, 1}, false);
        rs_model_show(v, "airbrake", material, RUN_AIRBRAKES, row);
    }
}
