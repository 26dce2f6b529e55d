// The stages that make a map's model, and what they share.
#ifndef RS_MODEL_MAP_H
#define RS_MODEL_MAP_H

#include "model/materials.h"

#define GRAIN_SIZE 6.0f // m after which the grain of a surface repeats

enum {
    MAP_SURFACES = UINT8_MAX + 1,
};

typedef enum surface_use {
    USE_SOLID,
    USE_GROUND,
    USE_OUTSIDE, // past the border
    USE_COUNT,
} surface_use;

typedef struct model_map {
    model_builder *b;
    const rigsim_terrain *terrain;
    rigsim_terrain_info info;
    uint32_t grain;                              // a texture, plus 1
    uint32_t materials[USE_COUNT][MAP_SURFACES]; // each plus 1
} model_map;

// ---- surfaces.c

// A colour that suits the surface's name, with a grain by which the eye can judge speed.
uint32_t rs_model_surface(model_map *m, uint32_t surface, surface_use use);

// ---- ground.c

// The land, what lies past its border, and the water.
void rs_model_add_ground(model_map *m);

// Adds pieces that nothing moves, turned by a quaternion (which may be NULL) after they are scaled.
void rs_model_put(model_map *m, model_group meshes, const double position[3], const double *rotation,
                  rs_vec scale);

#endif
