// A model with its lists at hand, and the pictures of its materials. The command and the viewer share this.
#ifndef EXAMPLES_LOOKS_H
#define EXAMPLES_LOOKS_H

#include "images.h"
#include "loader.h"

typedef struct looks {
    rigsim_model *model; // NULL for none, whose counts are 0
    rigsim_model_info info;
    rigsim_model_texture *textures;
    rigsim_model_material *materials;
    rigsim_model_mesh *meshes;
    rigsim_model_piece *pieces;
    bool *is_damaged; // for each texture, once it has been tried
    // An actor's, as it was last posed.
    rigsim_placement *placements;
    rigsim_vertex *vertices;
} looks;

// `path` and the common folders are as the rig was loaded with. It is a load of its own, whose diagnostics
// are left in the loader. NULL if the model passes a limit.
rigsim_model *load_model(loader *from, rigsim_rig *rig, const char *path, const rigsim_load_options *options);
rigsim_model *load_map_model(loader *from, const rigsim_terrain *terrain, const rigsim_load_options *options);

// Takes the model over. It may be NULL.
looks open_looks(rigsim_model *model);
void close_looks(looks *l);

// `transform` is as in view.h.
void pose_looks(looks *l, const rigsim_world *world, rigsim_actor actor, const double *transform);

static inline bool mesh_bends(const looks *l, const rigsim_model_mesh *mesh) {
    return mesh->first_vertex < l->info.bending_count;
}

// Without pixels for RIGSIM_NONE, and for one that cannot be decoded, which gets a warning the first time.
image texture_image(looks *l, uint32_t texture);

// A material's texture, with its opacity texture as the alpha.
image material_image(looks *l, const rigsim_model_material *material);

// The first material with the same two textures.
uint32_t first_with_textures(const looks *l, uint32_t material);

#endif
