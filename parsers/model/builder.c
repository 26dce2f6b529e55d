// Gathers a model's vertices, meshes and pieces.
#include "model/builder.h"

#include "model/materials.h"
#include "model/shapes.h"
#include "text/unicode.h"

#include <string.h>

enum {
    MAX_INDICES = 6 * RIGSIM_MAX_MODEL_VERTICES,
    KEY_BYTES = 320,
};

void rs_model_begin(model_builder *b, rs_loader *loader) {
    rs_pool kept = {.allocator = loader->pool.allocator};
    *b = (model_builder){.loader = loader,
                         .pool = &loader->pool,
                         .model = RS_TAKE(&kept, rigsim_model, 1),
                         .warned = {.pool = &loader->pool},
                         .finder = {.loader = loader},
                         .place = {"", 0, 0}};
    if (b->model)
        b->model->pool = kept;
    else
        b->status = RIGSIM_ERROR_MEMORY;
    rs_model_open_shapes(b);
    rs_model_open_materials(b);
}

bool rs_model_failed(const model_builder *b) {
    return b->status || b->pool->failed || b->model->pool.failed;
}

void rs_model_pass_limit(model_builder *b, const char *what, uint32_t limit) {
    if (rs_model_failed(b))
        return;
    b->status = RIGSIM_ERROR_LIMIT;
    rs_log_error(&b->loader->log, b->place, "model-too-large", "the model needs more than the limit of %u %s",
                 (unsigned)limit, what);
}

void rs_model_miss(model_builder *b, const char *code, const char *what, rs_slice name) {
    char key[KEY_BYTES];
    size_t length = rs_format(key, sizeof key, "%s %.*s", code, (int)name.length, name.text);
    if (rs_model_failed(b) || rs_names_find(&b->warned, (rs_slice){key, (uint32_t)length}) != RIGSIM_NONE)
        return;
    const char *kept = rs_pool_string(b->pool, key, length);
    if (kept)
        rs_names_add(&b->warned, rs_slice_of(kept), 0);
    rs_log_warning(&b->loader->log, b->place, code,
                   "there is no %s '%.*s', so a stand-in is drawn; add it, or a common folder that has it",
                   what, RS_QUOTE(name));
}

void *rs_model_grow(model_builder *b, rs_array *array, size_t item_size, uint32_t count) {
    if (rs_model_failed(b) || !count)
        return NULL;
    void *items = rs_array_push(array, &b->pool->allocator, item_size, count);
    if (!items)
        b->status = RIGSIM_ERROR_MEMORY;
    return items;
}

const char *rs_model_name(model_builder *b, rs_slice text) {
    char *name = rs_model_failed(b) ? NULL : RS_TAKE(&b->model->pool, char, 2 * (size_t)text.length + 1);
    for (uint32_t read = 0, written = 0, code; name && read < text.length;) {
        read += rs_utf8_read(text.text + read, text.length - read, &code);
        written += rs_utf8_write(name + written, code);
    }
    return name ? name : "";
}

static rs_array *open_vertices(model_builder *b) {
    return b->bends ? &b->model->vertices : &b->rigid;
}

void rs_model_open_mesh(model_builder *b, bool bends) {
    b->bends = bends;
    b->first_vertex = open_vertices(b)->count;
    b->first_index = b->model->indices.count;
}

uint32_t rs_model_vertex_count(const model_builder *b) {
    return (b->bends ? b->model->vertices.count : b->rigid.count) - b->first_vertex;
}

rigsim_vertex *rs_model_add_vertices(model_builder *b, uint32_t count) {
    if (count > RIGSIM_MAX_MODEL_VERTICES - b->model->vertices.count - b->rigid.count)
        rs_model_pass_limit(b, "vertices", RIGSIM_MAX_MODEL_VERTICES);
    return rs_model_grow(b, open_vertices(b), sizeof(rigsim_vertex), count);
}

void rs_model_add_vertex(model_builder *b, rs_vec position, rs_vec normal, float u, float v) {
    rigsim_vertex *vertex = rs_model_add_vertices(b, 1);
    if (vertex)
        *vertex =
            (rigsim_vertex){{position.x, position.y, position.z}, {normal.x, normal.y, normal.z}, {u, v}};
}

void rs_model_add_triangle(model_builder *b, uint32_t first, uint32_t second, uint32_t third) {
    if (b->model->indices.count >= MAX_INDICES)
        rs_model_pass_limit(b, "triangles", MAX_INDICES / 3);
    uint32_t *corners = rs_model_grow(b, &b->model->indices, sizeof *corners, 3);
    if (corners)
        corners[0] = first, corners[1] = second, corners[2] = third;
}

void rs_model_add_quad(model_builder *b, const uint32_t corners[4], bool reversed) {
    uint32_t second = corners[reversed ? 3 : 1], fourth = corners[reversed ? 1 : 3];
    rs_model_add_triangle(b, corners[0], second, corners[2]);
    rs_model_add_triangle(b, corners[0], corners[2], fourth);
}

static void add_mesh(model_builder *b, rigsim_model_mesh mesh, bool bends) {
    bool *noted = MODEL_GROW(b, &b->mesh_bends, bool);
    rigsim_model_mesh *added = MODEL_GROW(b, &b->model->lists[RIGSIM_MODEL_MESHES], rigsim_model_mesh);
    if (added)
        *added = mesh, *noted = bends;
}

// A mesh claims only the vertices from the first to the last that it uses.
void rs_model_finish_mesh(model_builder *b, const char *name, uint32_t material) {
    rs_array *all = &b->model->indices;
    uint32_t count = all->count - b->first_index, lowest = UINT32_MAX, highest = 0;
    if (material == RIGSIM_NONE || !count) {
        all->count = b->first_index;
        return;
    }
    uint32_t *indices = MODEL_ITEMS(uint32_t, *all) + b->first_index;
    for (uint32_t i = 0; i < count; i++) {
        lowest = indices[i] < lowest ? indices[i] : lowest;
        highest = indices[i] > highest ? indices[i] : highest;
    }
    for (uint32_t i = 0; i < count; i++)
        indices[i] -= lowest;
    rigsim_model_mesh mesh = {.first_vertex = b->first_vertex + lowest,
                              .vertex_count = highest - lowest + 1,
                              .first_index = b->first_index,
                              .index_count = count,
                              .material = material,
                              .name = name};
    add_mesh(b, mesh, b->bends);
    b->first_index = all->count;
}

model_group rs_model_repeat_mesh(model_builder *b, uint32_t mesh, uint32_t material) {
    uint32_t first = rs_model_count(b, RIGSIM_MODEL_MESHES);
    if (material != RIGSIM_NONE && !rs_model_failed(b)) {
        rigsim_model_mesh copy = MODEL_ITEMS(rigsim_model_mesh, b->model->lists[RIGSIM_MODEL_MESHES])[mesh];
        copy.material = material;
        add_mesh(b, copy, MODEL_ITEMS(bool, b->mesh_bends)[mesh]);
    }
    return rs_model_meshes_since(b, first);
}

void rs_model_add_bender(model_builder *b, model_bender bender) {
    bender.first_vertex = b->first_vertex;
    bender.vertex_count = rs_model_vertex_count(b);
    model_bender *added = bender.vertex_count ? MODEL_GROW(b, &b->model->benders, model_bender) : NULL;
    if (added)
        *added = bender;
    else
        rigsim_skin_destroy(bender.skin);
}

void rs_model_add_pieces(model_builder *b, model_group meshes, rigsim_model_piece piece) {
    if (meshes.count > RIGSIM_MAX_MODEL_PIECES - rs_model_count(b, RIGSIM_MODEL_PIECES))
        rs_model_pass_limit(b, "pieces", RIGSIM_MAX_MODEL_PIECES);
    rigsim_model_piece *added =
        rs_model_grow(b, &b->model->lists[RIGSIM_MODEL_PIECES], sizeof piece, meshes.count);
    for (uint32_t i = 0; added && i < meshes.count; i++) {
        added[i] = piece;
        added[i].mesh = meshes.first + i;
    }
}

static void join_vertices(model_builder *b) {
    rigsim_model *model = b->model;
    model->bending_count = model->vertices.count;
    rigsim_vertex *rigid = rs_model_grow(b, &model->vertices, sizeof *rigid, b->rigid.count);
    if (!rigid)
        return;
    memcpy(rigid, b->rigid.items, b->rigid.count * sizeof *rigid);
    rigsim_model_mesh *meshes = model->lists[RIGSIM_MODEL_MESHES].items;
    for (uint32_t i = 0; i < b->mesh_bends.count; i++)
        meshes[i].first_vertex += MODEL_ITEMS(bool, b->mesh_bends)[i] ? 0 : model->bending_count;
}

static void order_pieces(model_builder *b) {
    rs_array *lists = b->model->lists, ordered = {0};
    const rigsim_model_piece *pieces = lists[RIGSIM_MODEL_PIECES].items;
    const rigsim_model_mesh *meshes = lists[RIGSIM_MODEL_MESHES].items;
    const rigsim_model_material *materials = lists[RIGSIM_MODEL_MATERIALS].items;
    uint32_t count = lists[RIGSIM_MODEL_PIECES].count;
    rigsim_model_piece *next = rs_model_grow(b, &ordered, sizeof *next, count);
    for (uint32_t blending = 0; next && blending <= RIGSIM_BLENDING_ADD; blending++)
        for (uint32_t i = 0; i < count; i++)
            if (materials[meshes[pieces[i].mesh].material].blending == blending)
                *next++ = pieces[i];
    rs_array_release(&lists[RIGSIM_MODEL_PIECES], &b->pool->allocator);
    lists[RIGSIM_MODEL_PIECES] = ordered;
}

void rs_model_close(model_builder *b) {
    if (rs_model_failed(b))
        return;
    join_vertices(b);
    rs_model_scale_textures(b);
    order_pieces(b);
}

rigsim_status rs_model_end(model_builder *b, rigsim_model **model) {
    rigsim_status status = b->status || !rs_model_failed(b) ? b->status : RIGSIM_ERROR_MEMORY;
    rs_model_close_materials(b);
    rs_model_close_shapes(b);
    rs_array_release(&b->rigid, &b->pool->allocator);
    rs_array_release(&b->mesh_bends, &b->pool->allocator);
    status = rs_loader_end(b->loader, status);
    if (status)
        rigsim_model_destroy(b->model);
    else
        *model = b->model;
    return status;
}
