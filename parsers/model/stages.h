// BeamNG's materials, from *materials.json and from the older materials.cs.
#ifndef RS_MODEL_STAGES_H
#define RS_MODEL_STAGES_H

#include "model/finish.h"

// Start from {.names.pool}, and release `finishes`.
typedef struct model_stages {
    rs_names names;    // by which meshes call them
    rs_array finishes; // of model_finish
} model_stages;

// Reads every such file. `paint` is the vehicle's colour, for the materials that take it.
void rs_model_read_stages(model_builder *b, const float paint[3], model_stages *stages);

#endif
