// The state of reading one map, and what all its parts share.
//
// The first failure is kept in `status`, with its error in the log. Later calls then do little, so a caller
// need test only to leave a loop or before it uses a result.
#ifndef RS_TERRAIN_READER_H
#define RS_TERRAIN_READER_H

#include "desc/terrain.h"
#include "png/png.h"
#include "terrain/pose.h"
#include "terrain/settings.h"
#include "text/finder.h"
#include "text/scan.h"

// Where a list of the terrain's surfaces begins with a world's own.
#define RS_STOCK_SURFACE(number) (1 + (number))

typedef struct rs_surface_name {
    rs_place place; // where it was first named
    bool is_defined;
} rs_surface_name;

typedef struct rs_map_reader {
    rs_loader *loader;
    rigsim_terrain *terrain;
    rigsim_status status;
    rs_finder finder;
    double size[2]; // m along x and z that images are stretched over

    rs_array surface_names; // of rs_surface_name, beside RIGSIM_MAP_SURFACES
    rs_names surfaces, surfaces_any_case;
    rs_array images; // of rs_png
    rs_names image_paths;
    uint64_t pixels; // decoded so far

    rs_array definitions, shapes; // see objects.h
    rs_names definition_names;
    rs_array missing_places, missing_meshes; // of rs_place, beside RIGSIM_MAP_MISSING; and see objects.h
    rs_names missing_names;
    rs_array mesh_files; // see meshes.c
    rs_names mesh_paths, scaled_meshes;
    uint64_t triangles, vertices; // of all RIGSIM_MAP_MESHES

    rs_names object_files, rig_files;
    uint32_t rig_files_seen; // among the finder's entries
    rs_array tree_lines;     // of rs_scanner, each at its line
    uint32_t pillar_spans;   // that could have a pillar
    bool has_start_rotation, has_land_use;
} rs_map_reader;

size_t rs_map_item_size(uint32_t list);

// An empty one, or NULL.
rigsim_terrain *rs_terrain_create(const rigsim_allocator *allocator);

// Keeps a failure unless there is one already. Returns whether all is still well.
bool rs_map_check(rs_map_reader *reader, rigsim_status status);

// Each appends one zeroed item, and gives NULL after any failure. Earlier items may move.
void *rs_map_add(rs_map_reader *reader, uint32_t list, rs_place place);
void *rs_map_push(rs_map_reader *reader, rs_array *array, size_t item_size);
#define RS_MAP_PUSH(reader, array, type) ((type *)rs_map_push((reader), (array), sizeof(type)))

// Fails the load unless a list has room for this many more.
bool rs_map_has_room(rs_map_reader *reader, uint32_t list, uint64_t count, rs_place place);

static inline uint32_t rs_map_last(const rs_map_reader *reader, uint32_t list) {
    return reader->terrain->lists[list].count - 1;
}

// A copy that lives as long as the terrain; "" after a failure.
const char *rs_map_keep(rs_map_reader *reader, rs_slice text);

// The path of a file that another names at `place`, or NULL: in silence, with a warning, or failing the load.
const char *rs_map_find(rs_map_reader *reader, rs_place place, rs_slice name);
const char *rs_map_find_optional(rs_map_reader *reader, rs_place place, rs_slice name);
const char *rs_map_find_needed(rs_map_reader *reader, rs_place place, rs_slice name);

// Reads a text file that may be empty. One that is not needed is skipped with a warning if it cannot be read.
bool rs_map_read_text(rs_map_reader *reader, const char *path, bool is_needed, rs_slice *text);

// Decodes an image once. One that is not found, or is no PNG and has none of the same stem, is skipped with a
// warning; a damaged one fails the load.
bool rs_map_read_image(rs_map_reader *reader, rs_place place, rs_slice name, rs_png *image);

// The pixel over a place in the map, as rs_png_pixel gives it. False outside the map.
bool rs_map_pixel(const rs_map_reader *reader, const rs_png *image, double x, double z, uint32_t rgba[4]);

// ---- the parts of a map

// The keys of a .otc file, or those that stand for them in an old map's .cfg.
typedef struct rs_geometry_keys {
    const char *size_x, *size_z, *full_height, *raw_size, *raw_bytes, *reverse_rows;
    const char *heightmap, *texture; // NULL if a page file names them
} rs_geometry_keys;

// `keys` is NULL for a .otc.
void rs_read_geometry(rs_map_reader *reader, const char *path, const rs_geometry_keys *keys);
void rs_read_land_use(rs_map_reader *reader, rs_place place, rs_slice name);
void rs_read_old_map(rs_map_reader *reader, const char *path);
void rs_read_gravity(rs_map_reader *reader, const rs_setting *setting);

// Reads the rest of a .tobj. Lines that only an old map has go to `read_other`, which may be NULL.
void rs_read_placements(rs_map_reader *reader, rs_scanner scanner,
                        void (*read_other)(rs_map_reader *reader, rs_scanner *scanner));
void rs_plant_trees(rs_map_reader *reader);
void rs_settle_start(rs_map_reader *reader);

// Adds a surface that the world has to RIGSIM_MAP_SURFACES.
void rs_know_surface(rs_map_reader *reader, const char *name);

// Its index among RIGSIM_MAP_SURFACES, where it is added if need be.
uint32_t rs_name_surface(rs_map_reader *reader, rs_place place, rs_slice name);

// A file that a map names is skipped with a warning if it cannot be used.
void rs_read_ground_models(rs_map_reader *reader, const char *path);
void rs_read_named_ground_models(rs_map_reader *reader, rs_place place, rs_slice name);
void rs_warn_of_unknown_surfaces(rs_map_reader *reader);

// These two frame a public call, inside the loader's own pair. `end` gives the terrain, or NULL if the load
// failed.
bool rs_map_begin(rs_map_reader *reader, rs_loader *loader, const char *path);
rigsim_terrain *rs_map_end(rs_map_reader *reader);

#endif
