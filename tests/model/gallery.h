// A vehicle with its model, loaded from files in memory or on disk. Each call checks its own status.
#ifndef TESTS_GALLERY_H
#define TESTS_GALLERY_H

#include "../support/workshop.h"
#include "base/vec.h"

// A cube of a metre, with nodes 0 to 7 whose bits say whether they are at x, y and z = 1. In the frame
// of nodes 0, 1 and 4, a mesh has the file's axes. Its beams are not drawn.
#define CUBE                                                                                                 \
    "Cube\nnodes\n0,0,0,0\n1,1,0,0\n2,0,1,0\n3,1,1,0\n4,0,0,1\n5,1,0,1\n6,0,1,1\n7,1,1,1\n"                  \
    "beams\n0,1,i\n0,2,i\n0,4,i\n1,3,i\n1,5,i\n2,3,i\n2,6,i\n4,5,i\n4,6,i\n3,7,i\n5,7,i\n6,7,i\n"

// What the latest load gave. The next load, or the end of the program, frees it.
typedef struct exhibit {
    rigsim_rig *rig;
    rigsim_model *model;
    rigsim_model_info info;
    rigsim_report *report;
    rigsim_world *world; // without gravity or ground, and with one actor at the description's coordinates
    rigsim_actor actor;
    rigsim_placement *placements;
    rigsim_vertex *vertices; // all of them, as last posed
} exhibit;

extern exhibit shown;

void clear_exhibit(void);

// Files are pairs of a path and its text, ended by NULL. The first is loaded.
void show_files(const char *const *files);
#define SHOW(...) show_files((const char *const[]){__VA_ARGS__, NULL})
void show_path(const char *path);

// Options that read those files, which must last.
rigsim_load_options options_for(const char *const *files);

void pose(void);

rigsim_model_piece piece_at(uint32_t index);
rigsim_model_mesh mesh_of(uint32_t piece);
rigsim_model_material material_of(uint32_t piece);
const char *texture_name(uint32_t texture); // without its folder; "-" for none

// The n-th piece whose mesh has this name, and how many there are.
uint32_t piece_named(const char *name, uint32_t n);
uint32_t count_named(const char *name);

// As last posed, in the world. `corner` counts the piece's indices.
rs_vec corner_of(uint32_t piece, uint32_t corner);
rs_box bounds_of(uint32_t piece);
float area_of(uint32_t piece);
// Positive for a closed surface that faces out.
float volume_of(uint32_t piece);

#define CHECK_AT(point, x, y, z, tolerance)                                                                  \
    check_at(__FILE__, __LINE__, (point), (rs_vec){x, y, z}, (tolerance))
void check_at(const char *file, int line, rs_vec got, rs_vec want, double tolerance);

#endif
