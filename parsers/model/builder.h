// Putting a model together. A failure is remembered in `status`, and every call stays safe after it.
#ifndef RS_MODEL_BUILDER_H
#define RS_MODEL_BUILDER_H

#include "model/model.h"
#include "text/finder.h"

typedef struct model_builder {
    rs_loader *loader;
    rs_pool *pool; // the loader's
    rigsim_model *model;
    const rigsim_desc *desc; // NULL for a map
    rigsim_status status;
    rs_place place; // of the row that is being drawn, for what it names and lacks
    rs_names warned;

    // The open mesh. Rigid vertices go after the model's bending ones when all are known.
    rs_array rigid;
    bool bends;
    uint32_t first_vertex, first_index;
    rs_array mesh_bends; // of bool, for each mesh

    rs_finder finder;   // without `beside`, it finds nothing
    const char **paths; // all of its files, once they are needed
    uint32_t path_count;
    rs_names plain_files, plain_any_case; // those that are no links, to the finder's entries
    uint64_t bytes_read;
    struct model_shapes *shapes;
    struct model_materials *materials;
} model_builder;

// A run of the model's meshes that are drawn together.
typedef struct model_group {
    uint32_t first, count;
} model_group;

// These two frame a public call, inside its loader. `end` ends the loader too.
void rs_model_begin(model_builder *b, rs_loader *loader);
void rs_model_close(model_builder *b); // puts vertices and pieces in their last order
rigsim_status rs_model_end(model_builder *b, rigsim_model **model);

bool rs_model_failed(const model_builder *b);
void rs_model_pass_limit(model_builder *b, const char *what, uint32_t limit);

// Warns, once for each kind and name, that the present row names something that is not there.
void rs_model_miss(model_builder *b, const char *code, const char *what, rs_slice name);

// Appends zeroed items, or gives NULL and stops the load.
void *rs_model_grow(model_builder *b, rs_array *array, size_t item_size, uint32_t count);
#define MODEL_GROW(b, array, type) ((type *)rs_model_grow((b), (array), sizeof(type), 1))

// A copy that lasts as long as the model, in UTF-8 even if the text is Latin-1. Never NULL.
const char *rs_model_name(model_builder *b, rs_slice text);

static inline rs_slice rs_model_text(const model_builder *b, rigsim_text text) {
    return rs_slice_of(rigsim_desc_text(b->desc, text));
}

static inline uint32_t rs_model_count(const model_builder *b, uint32_t list) {
    return b->model->lists[list].count;
}

// To make a mesh: open it, add its vertices and triangles, and finish it. Its vertices count from 0.
void rs_model_open_mesh(model_builder *b, bool bends);
uint32_t rs_model_vertex_count(const model_builder *b);
rigsim_vertex *rs_model_add_vertices(model_builder *b, uint32_t count); // NULL on failure
void rs_model_add_vertex(model_builder *b, rs_vec position, rs_vec normal, float u, float v);
void rs_model_add_triangle(model_builder *b, uint32_t first, uint32_t second, uint32_t third);
void rs_model_add_quad(model_builder *b, const uint32_t corners[4], bool reversed);

// Makes a mesh of the triangles since the last one, unless there are none or the material is RIGSIM_NONE.
// More triangles may follow on the same vertices.
void rs_model_finish_mesh(model_builder *b, const char *name, uint32_t material);

// The same triangles in another material; none if that is RIGSIM_NONE.
model_group rs_model_repeat_mesh(model_builder *b, uint32_t mesh, uint32_t material);

// Makes the open mesh's vertices bend. It takes over the skin, even on failure.
void rs_model_add_bender(model_builder *b, model_bender bender);

static inline model_group rs_model_meshes_since(const model_builder *b, uint32_t first) {
    return (model_group){first, rs_model_count(b, RIGSIM_MODEL_MESHES) - first};
}

// Adds a piece like this one for each mesh.
void rs_model_add_pieces(model_builder *b, model_group meshes, rigsim_model_piece piece);

// ---- solids.c: these add to the open mesh.

typedef struct model_outline {
    float along, radius; // m
} model_outline;

void rs_model_add_box(model_builder *b, rs_vec centre, const rs_basis *half_sides);

// Turns an outline about axis 0, 1 or 2. Its outside is on the left, with `along` to the right and the radius
// up, and its corners are sharp.
void rs_model_add_turned(model_builder *b, uint32_t axis, const model_outline *outline, uint32_t count);

// Gives each vertex the mean normal of the triangles that use it.
void rs_model_smooth(rigsim_vertex *vertices, uint32_t vertex_count, const uint32_t *indices, uint32_t count);

#endif
