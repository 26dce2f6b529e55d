// A material as its file describes it, whatever the format.
#ifndef RS_MODEL_FINISH_H
#define RS_MODEL_FINISH_H

#include "model/builder.h"

#define USUAL_ROUGHNESS 0.6f

typedef struct model_finish {
    rs_place place;
    rigsim_model_material material; // without its name and its textures
    rs_slice texture, opacity_texture;
    rs_slice lit_texture;   // shown while a lamp that names the material is on
    rs_slice glow_texture;  // added while the lights are on
    float texture_scale[2]; // divides the coordinates, about this point of the diagonal
    float texture_centre;
    bool uses_second_coordinates;
} model_finish;

static inline model_finish rs_model_plain_finish(rs_place place) {
    return (model_finish){place,
                          {.colour = {1, 1, 1, 1}, .roughness = USUAL_ROUGHNESS},
                          .texture_scale = {1, 1},
                          .texture_centre = 0.5f};
}

// From a share of full brightness as a picture stores it, to one of light.
static inline float rs_model_linear(float share) {
    return (float)rs_pow(rs_clamp(share, 0, 1), 2.2);
}

#endif
