// A mesh as its file has it, whatever the format.
#ifndef RS_MODEL_SHAPE_H
#define RS_MODEL_SHAPE_H

#include "base/vec.h"
#include "text/slice.h"

#include <rigsim/view.h>

#define SHAPE_REACH 1e5f // m: no vertex is further from the origin along any axis

typedef struct model_part {
    rs_slice material_name;
    uint32_t first_index, index_count;
    uint32_t material; // the model's, once it has been looked up
} model_part;

typedef struct model_shape {
    rigsim_vertex *vertices; // a normal has any length, and is 0 where the file has none
    float *second_texture;   // u and v of another set, for each vertex; or NULL
    uint32_t *indices;
    model_part *parts;
    uint32_t vertex_count, index_count, part_count;
    // A node of a scene has a place there, with z up. Any other shape has none, and these change nothing.
    bool is_in_scene;
    rs_basis linear;
    rs_vec translation;
    rs_box bounds; // of its vertices, changed by `linear`
} model_shape;

#endif
