// Makes a vehicle's model.
#include "model/vehicle.h"

#include "contents.h"

void rs_model_hang(model_vehicle *v, model_group meshes, model_run run, uint32_t row, int32_t view) {
    rs_model_add_pieces(v->b, meshes,
                        (rigsim_model_piece){.placement = v->b->model->runs[run] + row, .view = view});
}

void rs_model_show(model_vehicle *v, const char *name, uint32_t material, model_run run, uint32_t row) {
    uint32_t first = rs_model_count(v->b, RIGSIM_MODEL_MESHES);
    rs_model_finish_mesh(v->b, name, material);
    rs_model_hang(v, rs_model_meshes_since(v->b, first), run, row, RIGSIM_VIEW_ALWAYS);
}

uint32_t rs_model_add_overlay(model_vehicle *v, uint32_t placement, uint32_t flare) {
    rigsim_model *model = v->b->model;
    model_overlay *overlay = MODEL_GROW(v->b, &model->overlays, model_overlay);
    if (overlay)
        *overlay = (model_overlay){placement, flare};
    model->runs[RUN_COUNT] = model->runs[RUN_OVERLAYS] + model->overlays.count;
    return model->overlays.count - 1;
}

static void note_parts(void *context, const char *name, uint32_t kind) {
    (void)kind;
    *(bool *)context |= rs_path_ends(name, ".jbeam");
}

// A JBeam configuration may lie in a folder just inside its vehicle's, which then holds the first part.
static const char *folder_of(model_builder *b, const char *path) {
    if (rs_is_folder(b->loader, path))
        return path;
    const char *folder = rs_path_bare(b->pool, rs_path_folder(path));
    if (!folder || !rs_path_ends(path, ".pc") || !rs_desc_count(b->desc, RIGSIM_TABLE_PARTS))
        return folder;
    bool has_parts = false;
    rs_list_folder(b->loader, folder, note_parts, &has_parts);
    const char *parent = *folder ? rs_path_bare(b->pool, rs_path_folder(folder)) : "..";
    rs_slice first = rs_model_text(b, MODEL_ROWS(rigsim_part, b->desc, RIGSIM_TABLE_PARTS)->source.file);
    return has_parts || !parent || (*folder && rs_slice_starts(first, folder)) ||
                   !rs_slice_starts(first, parent)
               ? folder
               : parent;
}

static void mark_rings(model_vehicle *v) {
    for (uint32_t node = 0; node < rs_desc_count(v->desc, RIGSIM_TABLE_NODES); node++)
        v->wheel_of_node[node] = RIGSIM_NONE;
    for (uint32_t wheel = 0; wheel < rs_desc_count(v->desc, RIGSIM_TABLE_WHEELS); wheel++) {
        const rigsim_wheel *row = MODEL_ROWS(rigsim_wheel, v->desc, RIGSIM_TABLE_WHEELS) + wheel;
        for (uint32_t i = 0; i < row->ring.count; i++)
            v->wheel_of_node[rs_desc_indices(v->desc, row->ring)[i]] = wheel;
        for (uint32_t i = 0; i < row->other_ring.count; i++)
            v->wheel_of_node[rs_desc_indices(v->desc, row->other_ring)[i]] = wheel;
    }
}

static void build(model_builder *b, rigsim_rig *rig, const char *path) {
    static void (*const STAGES[])(model_vehicle *) = {
        rs_model_add_flexbodies,     rs_model_add_props, rs_model_add_wheels,
        rs_model_add_panels,         rs_model_add_wings, rs_model_add_airbrakes,
        rs_model_add_bare_triangles, rs_model_add_rods,  rs_model_add_lamps,
    };
    rigsim_rig_retain(rig);
    b->model->rig = rig;
    b->desc = rigsim_rig_desc(rig);
    const char *folder = path ? folder_of(b, path) : NULL;
    if (folder && rs_desc_count(b->desc, RIGSIM_TABLE_PARTS))
        rs_add_own_common_folder(b->loader, folder, true);
    b->finder.beside = folder ? rs_path_join(b->pool, rs_slice_of(folder), rs_slice_of("")) : NULL;
    uint32_t nodes = rs_desc_count(b->desc, RIGSIM_TABLE_NODES);
    model_vehicle v = {.b = b,
                       .desc = b->desc,
                       .nodes = RS_TAKE(b->pool, uint8_t, nodes),
                       .wheels = RS_TAKE(b->pool, uint8_t, rs_desc_count(b->desc, RIGSIM_TABLE_WHEELS)),
                       .wheel_of_node = RS_TAKE(b->pool, uint32_t, nodes)};
    rs_model_open_mesh(b, true);
    if (!rs_model_add_vertices(b, rs_model_lay_out(b->model)))
        return;
    mark_rings(&v);
    for (uint32_t i = 0; i < RS_COUNT_OF(STAGES) && !rs_model_failed(b); i++)
        STAGES[i](&v);
    rs_model_close(b);
    if (!rs_model_failed(b))
        b->status = rs_model_rest(b->model);
}

rigsim_status rigsim_model_load(rigsim_rig *rig, const char *path, const rigsim_load_options *options,
                                rigsim_model **model, rigsim_report **report) {
    rs_loader loader;
    if (!rig || !model || !rs_loader_begin(&loader, options, report))
        return RIGSIM_ERROR_ARGUMENT;
    model_builder b;
    rs_model_begin(&b, &loader);
    if (!rs_model_failed(&b))
        build(&b, rig, path);
    return rs_model_end(&b, model);
}
