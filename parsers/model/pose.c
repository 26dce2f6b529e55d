// Places and bends a vehicle's model, by the calls of view.h.
#include "base/float_mode.h"
#include "model/model.h"

#include <string.h>

#define BLUR_RPM 200 // above which a propeller's blades give way to its disc

static const uint32_t KINDS[RUN_OVERLAYS] = {
    [RUN_BODY] = RIGSIM_PLACE_BODY,
    [RUN_WHEELS] = RIGSIM_PLACE_WHEELS,
    [RUN_RIMS] = RIGSIM_PLACE_RIMS,
    [RUN_PROPS] = RIGSIM_PLACE_PROPS,
    [RUN_STEERING_WHEELS] = RIGSIM_PLACE_STEERING_WHEELS,
    [RUN_FLARES] = RIGSIM_PLACE_FLARES,
    [RUN_AIRBRAKES] = RIGSIM_PLACE_AIRBRAKES,
};

// The host's array.
typedef struct placements {
    char *first;
    uint32_t element_size;
} placements;

static rigsim_placement *placement_at(placements all, uint32_t index) {
    return (rigsim_placement *)(all.first + (size_t)index * all.element_size);
}

static rigsim_status read_runs(const model_frame *f, model_run end, const double *transform, placements out) {
    rigsim_status status = RIGSIM_OK;
    const uint32_t *runs = f->model->runs;
    for (uint32_t run = 0; run < end && !status; run++)
        status = rigsim_actor_read_placements(f->world, f->actor, KINDS[run], transform,
                                              placement_at(out, runs[run]), out.element_size,
                                              runs[run + 1] - runs[run]);
    return status;
}

uint32_t rs_model_lay_out(rigsim_model *model) {
    for (uint32_t run = 0; run < RUN_OVERLAYS; run++)
        model->runs[run + 1] = model->runs[run] + rigsim_rig_placement_count(model->rig, KINDS[run]);
    model->runs[RUN_COUNT] = model->runs[RUN_OVERLAYS];
    const rigsim_desc *desc = rigsim_rig_desc(model->rig);
    size_t bytes = rs_desc_count(desc, RIGSIM_TABLE_NODES) * sizeof(rs_vec) +
                   rs_desc_count(desc, RIGSIM_TABLE_BEAMS) * sizeof(uint32_t);
    return (uint32_t)(bytes / sizeof(rigsim_vertex)) + 1;
}

// A const model has no memory to work in, so the nodes and the beams' flags go in the first vertices.
static rigsim_status read_structure(model_frame *f, const double nearby[12], rigsim_vertex *room) {
    uint32_t nodes = rs_desc_count(f->desc, RIGSIM_TABLE_NODES);
    char *flags = (char *)room + nodes * sizeof(rs_vec);
    f->nodes = (const rs_vec *)room;
    f->beam_flags = flags;
    rigsim_status status = rigsim_actor_read_smooth_positions(f->world, f->actor, nearby, room, 0, nodes);
    return status ? status
                  : rigsim_actor_read_beams(f->world, f->actor, (rigsim_beam_state *)flags, sizeof(uint32_t),
                                            rs_desc_count(f->desc, RIGSIM_TABLE_BEAMS));
}

static void board(model_frame *f, const float m[12], const double centre[3]) {
    f->origin = (rs_vec){m[3], m[7], m[11]};
    f->axes = (rs_basis){{m[0], m[4], m[8]}, {m[1], m[5], m[9]}, {m[2], m[6], m[10]}};
    for (size_t row = 0; row < 3; row++) {
        double *to = &f->to_carrier[4 * row];
        to[3] = 0;
        for (size_t i = 0; i < 3; i++) {
            to[i] = m[4 * i + row];
            to[3] -= to[i] * (centre[i] + m[4 * i + 3]);
        }
    }
}

static rigsim_status bend(model_frame *f, placements out, rigsim_vertex *vertices) {
    const rigsim_model *model = f->model;
    rigsim_node_state first;
    rigsim_status status = rigsim_actor_get_node(f->world, f->actor, 0, &first, sizeof first);
    if (status)
        return status;
    const double *at = first.position, nearby[12] = {1, 0, 0, -at[0], 0, 1, 0, -at[1], 0, 0, 1, -at[2]};
    memcpy(vertices, model->vertices.items, model->bending_count * sizeof *vertices);
    status = read_structure(f, nearby, vertices);
    status = status ? status : read_runs(f, RUN_RIMS, nearby, out);
    for (uint32_t i = 0; i < model->benders.count && !status; i++) {
        const model_bender *bender = &MODEL_ITEMS(model_bender, model->benders)[i];
        board(f, placement_at(out, bender->carrier)->matrix, at);
        bender->bend(f, bender, vertices + bender->first_vertex);
    }
    return status;
}

static void move_to_pivot(const model_frame *f, const uint32_t nodes[3], rs_vec pivot,
                          const double *transform, float matrix[12]) {
    rs_vec x = rs_sub(f->nodes[nodes[1]], f->nodes[nodes[0]]),
           y = rs_sub(f->nodes[nodes[2]], f->nodes[nodes[0]]);
    rs_vec shift = rs_rotate(&(rs_basis){x, y, rs_unit(rs_cross(y, x))}, pivot);
    for (size_t row = 0; row < 3; row++)
        matrix[4 * row + 3] += transform ? rs_dot(rs_vec_of_doubles(transform + 4 * row), shift)
                                         : rs_component(shift, (uint32_t)row);
}

// Here a level only says whether a piece shows, and a beacon does with its light off too.
static void finish_props(const model_frame *f, const double *transform, placements out) {
    const rigsim_prop *rows = rs_desc_rows(f->desc, RIGSIM_TABLE_PROPS);
    for (uint32_t i = 0; i < rs_desc_count(f->desc, RIGSIM_TABLE_PROPS); i++) {
        const model_prop *prop = &f->model->props[i];
        rigsim_placement *placed = placement_at(out, f->model->runs[RUN_PROPS] + i);
        move_to_pivot(f, rows[i].nodes, prop->pivot, transform, placed->matrix);
        uint32_t role = rows[i].role;
        bool blurs = prop->propeller != RIGSIM_NONE &&
                     fabsf(rs_model_reading(f, RIGSIM_SIGNAL_PROPELLER_RPM, prop->propeller)) > BLUR_RPM;
        if (role == RIGSIM_PROP_BLADE || role == RIGSIM_PROP_PROPELLER_DISC)
            placed->level = blurs == (role == RIGSIM_PROP_PROPELLER_DISC);
        else if (role == RIGSIM_PROP_BEACON || role == RIGSIM_PROP_FLASHER || role == RIGSIM_PROP_LIGHT_BAR)
            placed->level = 1;
    }
}

static rigsim_status place(const model_frame *f, const double *transform, placements out) {
    const rigsim_model *model = f->model;
    rigsim_status status = read_runs(f, RUN_OVERLAYS, transform, out);
    if (status)
        return status;
    for (uint32_t carrier = 0; carrier < model->runs[RUN_RIMS]; carrier++)
        placement_at(out, carrier)->level = 1;
    finish_props(f, transform, out);
    for (uint32_t i = 0; i < model->overlays.count; i++) {
        const model_overlay *overlay = &MODEL_ITEMS(model_overlay, model->overlays)[i];
        rigsim_placement *lit = placement_at(out, model->runs[RUN_OVERLAYS] + i);
        *lit = *placement_at(out, overlay->placement);
        lit->level *= overlay->flare == RIGSIM_NONE
                          ? rs_model_reading(f, RIGSIM_CONTROL_LOW_BEAMS, 0)
                          : placement_at(out, model->runs[RUN_FLARES] + overlay->flare)->level;
    }
    return RIGSIM_OK;
}

rigsim_status rigsim_actor_read_model(const rigsim_world *world, rigsim_actor actor,
                                      const rigsim_model *model, const double *transform,
                                      rigsim_placement *out, uint32_t element_size,
                                      uint32_t placement_capacity, rigsim_vertex *vertices,
                                      uint32_t vertex_capacity) {
    rigsim_rig *rig;
    rigsim_status status = rigsim_actor_get_rig(world, actor, &rig);
    if (status)
        return status;
    if (!model || model->rig != rig || !out || !vertices || element_size < sizeof *out ||
        element_size % sizeof(float))
        return RIGSIM_ERROR_ARGUMENT;
    if (placement_capacity < model->runs[RUN_COUNT] || vertex_capacity < model->bending_count)
        return RIGSIM_ERROR_CAPACITY;
    model_frame frame = {.world = world, .actor = actor, .model = model, .desc = rigsim_rig_desc(rig)};
    placements all = {(char *)out, element_size};
    rs_float_mode host = rs_float_mode_enter();
    status =
        read_runs(&frame, RUN_WHEELS, transform, all); // refuses a bad transform before all else is written
    status = status ? status : bend(&frame, all, vertices);
    status = status ? status : place(&frame, transform, all);
    rs_float_mode_leave(host);
    return status;
}

static void keep_pose(rigsim_model *model, const rigsim_placement *placed, const rigsim_vertex *vertices) {
    for (uint32_t i = 0; i < model->benders.count; i++) {
        const model_bender *bender = &MODEL_ITEMS(model_bender, model->benders)[i];
        memcpy(MODEL_ITEMS(rigsim_vertex, model->vertices) + bender->first_vertex,
               vertices + bender->first_vertex, bender->vertex_count * sizeof *vertices);
    }
    rigsim_model_piece *pieces = model->lists[RIGSIM_MODEL_PIECES].items;
    for (uint32_t i = 0; i < model->lists[RIGSIM_MODEL_PIECES].count; i++) {
        memcpy(pieces[i].matrix, placed[pieces[i].placement].matrix, sizeof pieces[i].matrix);
        pieces[i].level = placed[pieces[i].placement].level;
    }
}

// The pose at rest is that of an actor just spawned, so there is only one way to work a pose out.
rigsim_status rs_model_rest(rigsim_model *model) {
    rs_pool scratch = {.allocator = model->pool.allocator};
    rigsim_placement *placed = RS_TAKE(&scratch, rigsim_placement, model->runs[RUN_COUNT]);
    rigsim_vertex *vertices = RS_TAKE(&scratch, rigsim_vertex, model->bending_count);
    rigsim_world_options settings;
    rigsim_world_options_init(&settings, sizeof settings);
    settings.allocator = scratch.allocator;
    settings.flags = RIGSIM_WORLD_NO_GROUND;
    rigsim_spawn_options start;
    rigsim_spawn_options_init(&start, sizeof start);
    start.flags = RIGSIM_SPAWN_EXACT;

    rigsim_world *world = NULL;
    rigsim_actor actor;
    rigsim_status status = scratch.failed ? RIGSIM_ERROR_MEMORY : rigsim_world_create(&settings, &world);
    status = status ? status : rigsim_actor_spawn(world, model->rig, &start, &actor);
    status = status ? status
                    : rigsim_actor_read_model(world, actor, model, NULL, placed, sizeof *placed,
                                              model->runs[RUN_COUNT], vertices, model->bending_count);
    if (!status)
        keep_pose(model, placed, vertices);
    rigsim_world_destroy(world);
    rs_pool_release(&scratch);
    return status;
}
