// The calls that read a model's lists, and its end.
#include "model/model.h"

static const size_t ITEM_SIZES[MODEL_LISTS] = {
    [RIGSIM_MODEL_TEXTURES] = sizeof(rigsim_model_texture),
    [RIGSIM_MODEL_MATERIALS] = sizeof(rigsim_model_material),
    [RIGSIM_MODEL_MESHES] = sizeof(rigsim_model_mesh),
    [RIGSIM_MODEL_PIECES] = sizeof(rigsim_model_piece),
};

void rigsim_model_destroy(rigsim_model *model) {
    if (!model)
        return;
    const rigsim_allocator *allocator = &model->pool.allocator;
    for (uint32_t i = 0; i < model->benders.count; i++)
        rigsim_skin_destroy(MODEL_ITEMS(model_bender, model->benders)[i].skin);
    for (uint32_t list = 0; list < MODEL_LISTS; list++)
        rs_array_release(&model->lists[list], allocator);
    rs_array_release(&model->vertices, allocator);
    rs_array_release(&model->indices, allocator);
    rs_array_release(&model->benders, allocator);
    rs_array_release(&model->overlays, allocator);
    rigsim_rig_release(model->rig);
    rs_pool_release(&model->pool);
}

rigsim_status rigsim_model_get_info(const rigsim_model *model, rigsim_model_info *info, uint32_t size) {
    if (!model || !info)
        return RIGSIM_ERROR_ARGUMENT;
    const rigsim_model_info known = {
        .texture_count = model->lists[RIGSIM_MODEL_TEXTURES].count,
        .material_count = model->lists[RIGSIM_MODEL_MATERIALS].count,
        .mesh_count = model->lists[RIGSIM_MODEL_MESHES].count,
        .piece_count = model->lists[RIGSIM_MODEL_PIECES].count,
        .vertex_count = model->vertices.count,
        .index_count = model->indices.count,
        .placement_count = model->runs[RUN_COUNT],
        .bending_count = model->bending_count,
        .vertices = model->vertices.items,
        .indices = model->indices.items,
    };
    rs_copy_sized(info, size, &known, sizeof known);
    return RIGSIM_OK;
}

rigsim_status rigsim_model_get(const rigsim_model *model, uint32_t list, uint32_t index, void *item,
                               uint32_t size) {
    if (!model || !item || list >= MODEL_LISTS || index >= model->lists[list].count)
        return RIGSIM_ERROR_ARGUMENT;
    rs_copy_sized(item, size, (const char *)model->lists[list].items + index * ITEM_SIZES[list],
                  ITEM_SIZES[list]);
    return RIGSIM_OK;
}
