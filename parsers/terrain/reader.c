// The lists, files and images that every part of a map's reading uses.
#include "terrain/reader.h"

#include "text/decode.h"
#include "text/typed.h"

#include <string.h>

#define MAX_MAP_PIXELS 400000000 // in all its images

static const char *const LIST_NAMES[RS_MAP_LISTS] = {
    [RIGSIM_MAP_OBJECTS] = "objects and trees",
    [RIGSIM_MAP_SOLIDS] = "solids",
    [RIGSIM_MAP_MESHES] = "meshes",
    [RIGSIM_MAP_SURFACES] = "surfaces",
    [RIGSIM_MAP_ROADS] = "roads",
    [RIGSIM_MAP_ROAD_POINTS] = "sections of road",
    [RIGSIM_MAP_RIGS] = "rigs",
    [RIGSIM_MAP_EVENT_BOXES] = "event boxes",
    [RIGSIM_MAP_PLACES] = "places",
    [RIGSIM_MAP_LAYERS] = "layers",
    [RIGSIM_MAP_MISSING] = "missing files",
};

bool rs_map_check(rs_map_reader *reader, rigsim_status status) {
    if (reader->loader->pool.failed || (reader->terrain && reader->terrain->pool.failed))
        reader->status = RIGSIM_ERROR_MEMORY;
    else if (reader->status == RIGSIM_OK)
        reader->status = status;
    return reader->status == RIGSIM_OK;
}

bool rs_map_begin(rs_map_reader *reader, rs_loader *loader, const char *path) {
    const rs_names exact = {.pool = &loader->pool}, any_case = {.pool = &loader->pool, .any_case = true};
    *reader = (rs_map_reader){
        .loader = loader,
        .terrain = rs_terrain_create(&loader->pool.allocator),
        .finder = {.loader = loader, .beside = path},
        .surfaces = exact,
        .surfaces_any_case = any_case,
        .image_paths = exact,
        .definition_names = any_case,
        .missing_names = any_case,
        .mesh_paths = exact,
        .scaled_meshes = exact,
        .object_files = exact,
        .rig_files = any_case,
    };
    return rs_map_check(reader, reader->terrain ? RIGSIM_OK : RIGSIM_ERROR_MEMORY);
}

rigsim_terrain *rs_map_end(rs_map_reader *reader) {
    rs_array arrays[] = {reader->surface_names, reader->images,         reader->definitions,
                         reader->shapes,        reader->missing_places, reader->missing_meshes,
                         reader->mesh_files,    reader->tree_lines};
    for (uint32_t i = 0; i < RS_COUNT_OF(arrays); i++)
        rs_array_release(&arrays[i], &reader->loader->pool.allocator);
    if (rs_map_check(reader, reader->loader->log.out_of_memory ? RIGSIM_ERROR_MEMORY : RIGSIM_OK))
        return reader->terrain;
    rigsim_terrain_destroy(reader->terrain);
    return NULL;
}

void *rs_map_push(rs_map_reader *reader, rs_array *array, size_t item_size) {
    if (!rs_map_check(reader, RIGSIM_OK))
        return NULL;
    void *item = rs_array_push(array, &reader->loader->pool.allocator, item_size, 1);
    rs_map_check(reader, item ? RIGSIM_OK : RIGSIM_ERROR_MEMORY);
    return item;
}

bool rs_map_has_room(rs_map_reader *reader, uint32_t list, uint64_t count, rs_place place) {
    if (reader->status || reader->terrain->lists[list].count + count <= RIGSIM_MAX_MAP_ITEMS)
        return reader->status == RIGSIM_OK;
    rs_log_error(&reader->loader->log, place, "map-too-large", "a map may have %d %s at most",
                 RIGSIM_MAX_MAP_ITEMS, LIST_NAMES[list]);
    return rs_map_check(reader, RIGSIM_ERROR_LIMIT);
}

void *rs_map_add(rs_map_reader *reader, uint32_t list, rs_place place) {
    if (!rs_map_has_room(reader, list, 1, place))
        return NULL;
    return rs_map_push(reader, &reader->terrain->lists[list], rs_map_item_size(list));
}

const char *rs_map_keep(rs_map_reader *reader, rs_slice text) {
    const char *kept = text.length ? rs_pool_string(&reader->terrain->pool, text.text, text.length) : NULL;
    return kept ? kept : "";
}

// ---- files

const char *rs_map_find(rs_map_reader *reader, rs_place place, rs_slice name) {
    if (reader->status)
        return NULL;
    // A name with a folder in it starts from the file that gives it.
    bool has_folder = rs_slice_has(name, '/') || rs_slice_has(name, '\\');
    const char *path = has_folder ? rs_find_beside(reader->loader, place.file, name) : NULL;
    path = path ? path : rs_finder_find(&reader->finder, name);
    return rs_map_check(reader, RIGSIM_OK) ? path : NULL;
}

const char *rs_map_find_optional(rs_map_reader *reader, rs_place place, rs_slice name) {
    const char *path = rs_map_find(reader, place, name);
    if (!path && !reader->status)
        rs_log_warning(&reader->loader->log, place, "file-not-found",
                       "there is no '%.*s' among the map's files, so it is skipped", RS_QUOTE(name));
    return path;
}

const char *rs_map_find_needed(rs_map_reader *reader, rs_place place, rs_slice name) {
    const char *path = rs_map_find(reader, place, name);
    if (!path && !reader->status) {
        rs_log_error(&reader->loader->log, place, "file-not-found",
                     "there is no '%.*s' among the map's files", RS_QUOTE(name));
        rs_map_check(reader, RIGSIM_ERROR_NOT_FOUND);
    }
    return path;
}

static rigsim_status read_text_or_nothing(rs_loader *loader, const char *path, rs_slice *text) {
    rs_slice bytes;
    rigsim_status status = rs_read_bytes(loader, path, &bytes);
    if (status != RIGSIM_OK)
        return status;
    status = rs_decode_text(bytes, path, &loader->pool, &(rs_log){0}, text);
    if (status == RIGSIM_OK)
        *text = rs_plain_spaces(*text);
    if (status != RIGSIM_ERROR_INPUT)
        return status;
    rs_slice word, rest = *text;
    if (rs_next_field(&rest, " \t\n", &word))
        return rs_decode_text(bytes, path, &loader->pool, &loader->log, text);
    rs_log_note(&loader->log, (rs_place){path, 0, 0}, "empty-file",
                "the file is empty, so it adds nothing to the map");
    return RIGSIM_OK;
}

bool rs_map_read_text(rs_map_reader *reader, const char *path, bool is_needed, rs_slice *text) {
    if (is_needed)
        return rs_map_check(reader, read_text_or_nothing(reader->loader, path, text));
    rs_held held;
    rs_hold_diagnostics(reader->loader, &held);
    rigsim_status status = read_text_or_nothing(reader->loader, path, text);
    rs_pass_on_as_skipped(reader->loader, &held);
    return rs_map_check(reader, status == RIGSIM_ERROR_MEMORY ? status : RIGSIM_OK) && status == RIGSIM_OK;
}

// ---- images

// Authors name their paint program's own file, which the game can read, and often ship a PNG beside it.
static const char *find_image(rs_map_reader *reader, rs_place place, rs_slice name) {
    static const char EXTENSION[] = ".png";
    uint32_t stem = rs_path_without_extension(name).length;
    char *twin = RS_TAKE(&reader->loader->pool, char, stem + sizeof EXTENSION);
    if (!twin)
        return NULL;
    memcpy(twin, name.text, stem);
    memcpy(twin + stem, EXTENSION, sizeof EXTENSION);
    const char *path =
        rs_slice_ends_any_case(name, EXTENSION) ? NULL : rs_map_find(reader, place, rs_slice_of(twin));
    return path ? path : rs_map_find_optional(reader, place, name);
}

// One that is skipped has no pixels.
static void decode_image(rs_map_reader *reader, rs_place place, const char *path, rs_png *image) {
    rs_loader *loader = reader->loader;
    rs_slice bytes;
    if (!rs_map_check(reader, rs_read_large_bytes(loader, path, &bytes)))
        return;
    if (!rs_is_png(bytes) && (!rs_path_ends(path, ".png") || rs_slice_starts(bytes, "\xff\xd8"))) {
        rs_log_warning(&loader->log, place, "image-not-png",
                       "'%.*s' is skipped, since it is not a PNG; save it as one",
                       RS_QUOTE(rs_path_name(path)));
        return;
    }
    if (!rs_map_check(reader, rs_png_decode(bytes, path, &loader->pool, &loader->log, image)))
        return;
    reader->pixels += (uint64_t)image->width * image->height;
    if (reader->pixels > MAX_MAP_PIXELS) {
        rs_log_error(&loader->log, place, "map-too-large", "a map's images may have %d pixels in all",
                     MAX_MAP_PIXELS);
        rs_map_check(reader, RIGSIM_ERROR_LIMIT);
    }
}

bool rs_map_read_image(rs_map_reader *reader, rs_place place, rs_slice name, rs_png *image) {
    const char *path = find_image(reader, place, name);
    if (!path)
        return false;
    uint32_t index = rs_names_add(&reader->image_paths, rs_slice_of(path), reader->images.count);
    rs_png *added = index == reader->images.count ? RS_MAP_PUSH(reader, &reader->images, rs_png) : NULL;
    if (added)
        decode_image(reader, place, path, added);
    if (!rs_map_check(reader, RIGSIM_OK))
        return false;
    *image = ((const rs_png *)reader->images.items)[index];
    return image->width > 0;
}

bool rs_map_pixel(const rs_map_reader *reader, const rs_png *image, double x, double z, uint32_t rgba[4]) {
    double column = image->width * x / reader->size[0], row = image->height * z / reader->size[1];
    if (!(column >= 0 && column < image->width && row >= 0 && row < image->height))
        return false;
    rs_png_pixel(image, (uint32_t)column, (uint32_t)row, rgba);
    return true;
}
