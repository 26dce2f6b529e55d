// The life of a skin, and the calls that read it.
#include "view/skin.h"

#include "base/bulk.h"
#include "base/float_mode.h"

#include <rigsim/visuals.h>

void rigsim_skin_options_init(rigsim_skin_options *options, uint32_t size) {
    const rigsim_skin_options defaults = {.size = sizeof defaults};
    rs_options_init(options, size, &defaults, sizeof defaults);
}

static bool check_options(const rigsim_rig *rig, rigsim_skin_options *options) {
    uint32_t table = options->kind == RIGSIM_SKIN_TYRE ? RIGSIM_TABLE_WHEELS : RIGSIM_TABLE_FLEXBODIES;
    return options->kind <= RIGSIM_SKIN_TYRE && options->positions &&
           (options->kind == RIGSIM_SKIN_BODY || options->row < rs_desc_count(rig->desc, table)) &&
           rs_check_bulk_layout(&options->transform, &options->stride);
}

// NULL if out of memory.
static rigsim_skin *new_skin(rigsim_rig *rig, const rigsim_skin_options *options) {
    uint32_t quads = 0;
    for (uint32_t node = 0; node < rig->node_count; node++)
        quads = rs_node_quad(rig, node) < quads ? quads : rs_node_quad(rig, node) + 1;
    rs_pool pool = {.allocator = options->allocator};
    rigsim_skin *skin = RS_TAKE(&pool, rigsim_skin, 1);
    rs_skin_block *blocks = RS_TAKE(&pool, rs_skin_block, rs_blocks_for(options->vertex_count));
    uint32_t *node_of_quad = RS_TAKE(&pool, uint32_t, quads);
    if (pool.failed) {
        rs_pool_release(&pool);
        return NULL;
    }
    for (uint32_t node = 0; node < rig->node_count; node++)
        node_of_quad[rs_node_quad(rig, node)] = node;
    *skin = (rigsim_skin){pool, rig, options->vertex_count, blocks, node_of_quad};
    rigsim_rig_retain(rig);
    return skin;
}

rigsim_status rigsim_skin_create(rigsim_rig *rig, const rigsim_skin_options *given, rigsim_skin **skin) {
    rigsim_skin_options options = {.size = sizeof options};
    if (!rig || !skin || !rs_options_read(&options, sizeof options, given) || !check_options(rig, &options))
        return RIGSIM_ERROR_ARGUMENT;
    if (options.vertex_count > RIGSIM_MAX_ROWS)
        return RIGSIM_ERROR_LIMIT;
    rigsim_skin *made = new_skin(rig, &options);
    if (!made)
        return RIGSIM_ERROR_MEMORY;
    rs_float_mode host = rs_float_mode_enter();
    rigsim_status status = rs_skin_bind(made, &options);
    rs_float_mode_leave(host);
    if (status)
        rigsim_skin_destroy(made);
    else
        *skin = made;
    return status;
}

void rigsim_skin_destroy(rigsim_skin *skin) {
    if (!skin)
        return;
    rigsim_rig_release(skin->rig);
    rs_pool pool = skin->pool;
    rs_pool_release(&pool);
}

rigsim_status rigsim_actor_read_skin(const rigsim_world *world, rigsim_actor actor, const rigsim_skin *skin,
                                     const double *transform, void *positions, void *normals, uint32_t stride,
                                     uint32_t capacity) {
    rs_shape shape;
    rigsim_status status = rs_shape_of(world, actor, transform, &shape);
    if (status)
        return status;
    if (!skin || skin->rig != shape.rig || !positions || !rs_check_bulk_layout(&transform, &stride))
        return RIGSIM_ERROR_ARGUMENT;
    if (capacity < skin->vertex_count)
        return RIGSIM_ERROR_CAPACITY;
    rs_float_mode host = rs_float_mode_enter();
    const rs_skin_target target = {
        .axes = {rs_to_host(&shape, (rs_vec){1, 0, 0}, false), rs_to_host(&shape, (rs_vec){0, 1, 0}, false),
                 rs_to_host(&shape, (rs_vec){0, 0, 1}, false)},
        .origin = rs_to_host(&shape, (rs_vec){0, 0, 0}, true),
        .positions = positions,
        .normals = normals,
        .stride = stride,
    };
    RS_DISPATCH(shape.actor->width, rs_skin_deform)(skin, &shape, &target);
    rs_float_mode_leave(host);
    return RIGSIM_OK;
}

rigsim_status rigsim_skin_read_bindings(const rigsim_skin *skin, rigsim_skin_binding *bindings, uint32_t size,
                                        uint32_t capacity) {
    if (!skin || (!bindings && capacity))
        return RIGSIM_ERROR_ARGUMENT;
    if (capacity < skin->vertex_count)
        return RIGSIM_ERROR_CAPACITY;
    for (uint32_t vertex = 0; vertex < skin->vertex_count; vertex++) {
        const rs_skin_block *block = &skin->blocks[vertex / RS_LANES];
        uint32_t lane = vertex % RS_LANES;
        rigsim_skin_binding known;
        for (uint32_t i = 0; i < 3; i++)
            known.nodes[i] = skin->node_of_quad[block->nodes[i].offset[lane] / sizeof(rs_quad)];
        rs_vec_store(known.position, rs_lane_vec(&block->position, lane));
        rs_vec_store(known.normal, rs_lane_vec(&block->normal, lane));
        rs_copy_sized((char *)bindings + (size_t)vertex * size, size, &known, sizeof known);
    }
    return RIGSIM_OK;
}
