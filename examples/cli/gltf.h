// Writes glTF 2.0, as one .glb file.
#ifndef CLI_GLTF_H
#define CLI_GLTF_H

#include "looks.h"

typedef struct gltf_text {
    char *bytes;
    size_t size, room;
    uint32_t count; // of items, if it is a list
} gltf_text;

typedef enum gltf_list {
    GLTF_NODES,
    GLTF_MESHES,
    GLTF_MATERIALS,
    GLTF_TEXTURES,
    GLTF_IMAGES,
    GLTF_ACCESSORS,
    GLTF_VIEWS,
    GLTF_ROOTS,    // of the scene
    GLTF_CHANNELS, // these two are of the animation
    GLTF_SAMPLERS,
    GLTF_LISTS,
} gltf_list;

// Start from all zero.
typedef struct gltf {
    gltf_text lists[GLTF_LISTS], binary;
    bool has_unlit;
} gltf;

// Writes the file, and frees the document. False if it is too large for the format.
bool finish_gltf(gltf *doc, FILE *out);

// Begins an item of a list, and gives its index. The other two go on with the latest.
uint32_t gltf_item(gltf *doc, gltf_list list);
void gltf_print(gltf *doc, gltf_list list, const char *pattern, ...)
    __attribute__((format(__printf__, 3, 4)));
void gltf_name(gltf *doc, gltf_list list, const char *name); // opens an object

// Each stores data in the file, and gives the index of its view or its accessor.
uint32_t gltf_bytes(gltf *doc, const void *bytes, size_t size);
uint32_t gltf_indices(gltf *doc, const uint32_t *indices, uint32_t count, uint32_t vertex_count);
// `count` groups of `width` floats, `stride` floats apart.
uint32_t gltf_floats(gltf *doc, const float *values, size_t count, size_t width, size_t stride,
                     bool of_vertices);

// ---- gltf_model.c

// A model in a document. What is never used is never written.
typedef struct gltf_model {
    looks *looks;
    uint32_t *materials, *images; // for each material, plus 1
    struct gltf_mesh *meshes;
} gltf_model;

#define MORPH_FLOATS 6 // for each vertex of a target: a position and a normal

// How a mesh changes.
typedef struct gltf_morphs {
    float **targets;
    uint32_t count;
} gltf_morphs;

gltf_model open_gltf_model(looks *l);
void close_gltf_model(gltf_model *model);

// glTF cannot add a textured glow to what is behind it, so those pieces are left out.
bool is_exported(const looks *l, const rigsim_model_piece *piece);

// Translation, rotation and scale, of which the last is 0 for a hidden piece.
enum {
    POSE_ROTATION = 3,
    POSE_SCALE = 7,
    POSE_FLOATS = 10,
};
void decompose(const float matrix[12], float level, float pose[POSE_FLOATS]);

// Gives the node. `morphs` may be NULL; otherwise `weights` has the first weight of each.
uint32_t add_piece(gltf *doc, gltf_model *model, const rigsim_model_piece *piece,
                   const float pose[POSE_FLOATS], const gltf_morphs *morphs, const float *weights);

// Makes the nodes from `first` on the children of a new root.
void add_root(gltf *doc, const char *name, uint32_t first);

// All that shows at rest.
void add_still_model(gltf *doc, looks *l, const char *name);

// Its corners run along x, and then along z.
void add_plane(gltf *doc, const char *name, const float colour[4], const float corners[4][3]);

#endif
