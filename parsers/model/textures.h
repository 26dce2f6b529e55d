// Image files, which a model keeps whole.
#ifndef RS_MODEL_TEXTURES_H
#define RS_MODEL_TEXTURES_H

#include "model/builder.h"

// The model's texture of this name, or RIGSIM_NONE: for an empty name, or with a warning at the present row.
// `known` maps the paths that were read to their textures.
uint32_t rs_model_texture(model_builder *b, rs_names *known, rs_slice name);

// The file that a name stands for, or NULL. Logs nothing.
const char *rs_model_find_texture(model_builder *b, rs_slice name);

#endif
