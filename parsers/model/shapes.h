// From the names of meshes to their shapes: OGRE's files, the nodes of Collada scenes, and stand-ins.
#ifndef RS_MODEL_SHAPES_H
#define RS_MODEL_SHAPES_H

#include "model/builder.h"
#include "model/shape.h"

void rs_model_open_shapes(model_builder *b);
void rs_model_close_shapes(model_builder *b);

// With its materials looked up, and a unit normal wherever it has an area. NULL if it is missing, which is
// left to the caller to say, or damaged, which is not.
const model_shape *rs_model_shape(model_builder *b, rs_slice name);

// Warns that a mesh is missing, unless it is only damaged.
void rs_model_miss_shape(model_builder *b, rs_slice name);

// Puts a shape's vertices in the open mesh, changed by `linear`.
void rs_model_add_shape(model_builder *b, const model_shape *shape, const rs_basis *linear);

// Makes a mesh of one of its parts. `reversed` is for a shape that has been mirrored.
void rs_model_add_part(model_builder *b, const model_shape *shape, uint32_t part, bool reversed);

static inline bool rs_model_mirrors(const rs_basis *linear) {
    return rs_dot(rs_cross(linear->x, linear->y), linear->z) < 0;
}

// The meshes of a thing that does not bend, made once: from its shape, or the stand-in for one of the game's.
// False, with a warning, if there is neither.
bool rs_model_rigid(model_builder *b, rs_slice name, model_group *meshes);

// ---- stand_ins.c

// Adds meshes like one of the game's own, if the name is such.
bool rs_model_add_built_in(model_builder *b, rs_slice name);

#endif
