// The looks of a vehicle or a map, in a form that names no file format. A library built without models lacks
// these calls.
//
// A model is a list of pieces, each of which is one mesh with one material, put somewhere by a matrix. It
// never changes, and serves every actor of its rig. A host uploads it once, and in each frame asks for the
// matrices and for the vertices that bend.
#ifndef RIGSIM_MODEL_H
#define RIGSIM_MODEL_H

#include "terrain.h"
#include "view.h"
#include "visuals.h"

#define RIGSIM_MAX_MODEL_VERTICES 0x1000000 // and twice as many triangles
#define RIGSIM_MAX_MODEL_PIECES 0x400000
#define RIGSIM_MAX_MODEL_BYTES 0x40000000 // 1 GiB, of all the files that one model reads

typedef struct rigsim_model rigsim_model;

// Reads the meshes, materials and textures that a rig names, and generates the rest of its looks. `path` and
// `options` are those that the vehicle was loaded with: files are sought in its folder and below, and then in
// the common folders. With a NULL path, all is generated. What is missing or damaged gets a warning and a
// stand-in. The caller owns *model, which holds a reference to the rig. Can fail with LIMIT or MEMORY.
RIGSIM_API rigsim_status rigsim_model_load(rigsim_rig *rig, const char *path,
                                           const rigsim_load_options *options, rigsim_model **model,
                                           rigsim_report **report);

// The same for a map, with the options that it was loaded with: its ground, water, roads and objects. Nothing
// in it moves, and it outlives the terrain.
RIGSIM_API rigsim_status rigsim_model_load_terrain(const rigsim_terrain *terrain,
                                                   const rigsim_load_options *options, rigsim_model **model,
                                                   rigsim_report **report);

// NULL is allowed.
RIGSIM_API void rigsim_model_destroy(rigsim_model *model);

// Whatever a model lends, here and in its lists, lives as long as it does. Names are UTF-8, and may quote a
// file.
typedef struct rigsim_model_info {
    uint32_t texture_count, material_count, mesh_count, piece_count;
    uint32_t vertex_count, index_count;
    uint32_t placement_count, bending_count; // what rigsim_actor_read_model writes
    const rigsim_vertex *vertices; // at rest, with v running down the image; the first `bending_count` bend
    const uint32_t *indices;       // three to a triangle, anticlockwise from the front
} rigsim_model_info;

// Its pointers last as long as the model.
RIGSIM_API rigsim_status rigsim_model_get_info(const rigsim_model *model, rigsim_model_info *info,
                                               uint32_t size);

enum {
    RIGSIM_IMAGE_PNG = 0,
    RIGSIM_IMAGE_JPEG = 1,
    RIGSIM_IMAGE_DDS = 2,
    RIGSIM_IMAGE_TGA = 3,
    RIGSIM_IMAGE_BMP = 4,
};

// A whole file, for the host to decode. Only its first bytes have been checked.
typedef struct rigsim_model_texture {
    uint32_t format; // RIGSIM_IMAGE_*
    uint32_t size;   // bytes
    const void *bytes;
    const char *name; // the file's path
} rigsim_model_texture;

// What a material does with alpha.
enum {
    RIGSIM_BLENDING_OPAQUE = 0,  // ignores it
    RIGSIM_BLENDING_CUT_OUT = 1, // draws only where it is at least `cutoff`
    RIGSIM_BLENDING_MIX = 2,     // lets what is behind show through, and writes no depth
    RIGSIM_BLENDING_ADD = 3,     // glows: colour times alpha is added to what is behind
};

enum {
    RIGSIM_SHADING_TWO_SIDED = 1 << 0,
    RIGSIM_SHADING_UNLIT = 1 << 1,
    RIGSIM_SHADING_CLAMPED = 1 << 2, // its textures do not repeat
};

typedef struct rigsim_model_material {
    uint32_t flags;             // RIGSIM_SHADING_*
    uint32_t blending;          // RIGSIM_BLENDING_*
    uint32_t texture;           // sRGB, or RIGSIM_NONE
    uint32_t opacity_texture;   // its red replaces the texture's alpha; or RIGSIM_NONE
    float colour[4];            // linear red, green, blue and alpha, 0 to 1, which multiply the texture
    float cutoff;               // 0 to 1
    float roughness, metalness; // 0 to 1
    uint32_t reserved;
    const char *name;
    void *reserved_pointer;
} rigsim_model_material;

// It bends if `first_vertex` is below the model's `bending_count`. Meshes may share vertices.
typedef struct rigsim_model_mesh {
    uint32_t first_vertex, vertex_count;
    uint32_t first_index, index_count; // the indices count from `first_vertex`
    uint32_t material;
    uint32_t reserved;
    const char *name;
    void *reserved_pointer;
} rigsim_model_mesh;

// Those that mix or add come last, so that the list can be drawn in order.
typedef struct rigsim_model_piece {
    uint32_t mesh;
    uint32_t placement; // the actor's placement that replaces `matrix` and `level`; RIGSIM_NONE in a map
    int32_t view;       // RIGSIM_VIEW_*, or the one seat camera that sees it
    // The placement at rest, in the description's axes or the map's. A level of 0 hides the piece, and a
    // lamp's other levels multiply its alpha.
    float matrix[12], level;
} rigsim_model_piece;

enum {
    RIGSIM_MODEL_TEXTURES = 0,  // rigsim_model_texture
    RIGSIM_MODEL_MATERIALS = 1, // rigsim_model_material
    RIGSIM_MODEL_MESHES = 2,    // rigsim_model_mesh
    RIGSIM_MODEL_PIECES = 3,    // rigsim_model_piece
};

// Copies out one item of a list, RIGSIM_MODEL_*.
RIGSIM_API rigsim_status rigsim_model_get(const rigsim_model *model, uint32_t list, uint32_t index,
                                          void *item, uint32_t size);

// Writes the actor's placements, and vertices that replace the model's first `bending_count`, at the time
// that view.h describes. Those vertices are in the axes of their pieces, like any others, so only the
// placements take `transform`. The arrays need no initial values, but it works in them, so they must not be
// write-only memory of the GPU's. Fails with ARGUMENT if the model is not of the actor's rig, and with
// CAPACITY.
RIGSIM_API rigsim_status rigsim_actor_read_model(const rigsim_world *world, rigsim_actor actor,
                                                 const rigsim_model *model, const double *transform,
                                                 rigsim_placement *placements, uint32_t element_size,
                                                 uint32_t placement_capacity, rigsim_vertex *vertices,
                                                 uint32_t vertex_capacity);

#endif
