// A map's collision meshes. Colliders cannot be scaled, so a file gives one mesh for each scale at which it
// is used, and all its placements share that.
#include "terrain/objects.h"

#include "ogre/mesh.h"

#include <string.h>

typedef struct mesh_file {
    const char *path;
    float *positions;
    uint32_t *indices;
    uint32_t vertex_count, triangle_count;
} mesh_file;

static bool count_in(rs_map_reader *reader, rs_place place, uint64_t vertex_count, uint64_t triangle_count) {
    reader->vertices += vertex_count;
    reader->triangles += triangle_count;
    if (reader->status ||
        (reader->triangles <= RIGSIM_MAX_MAP_TRIANGLES && reader->vertices / 3 <= RIGSIM_MAX_MAP_TRIANGLES))
        return reader->status == RIGSIM_OK;
    rs_log_error(
        &reader->loader->log, place, "map-too-large",
        "a map's roads and collision meshes may have %d triangles in all, and three vertices for each",
        RIGSIM_MAX_MAP_TRIANGLES);
    return rs_map_check(reader, RIGSIM_ERROR_LIMIT);
}

bool rs_add_map_mesh(rs_map_reader *reader, rs_place place, uint64_t vertex_count, uint64_t triangle_count,
                     bool has_surfaces, rs_new_mesh *mesh) {
    if (!count_in(reader, place, vertex_count, triangle_count))
        return false;
    rs_pool *pool = &reader->terrain->pool;
    mesh->vertices = RS_TAKE(pool, float, 3 * (size_t)vertex_count);
    mesh->indices = RS_TAKE(pool, uint32_t, 3 * (size_t)triangle_count);
    mesh->surfaces = has_surfaces ? RS_TAKE(pool, uint8_t, (size_t)triangle_count) : NULL;
    rigsim_map_mesh *added = rs_map_add(reader, RIGSIM_MAP_MESHES, place);
    if (!added)
        return false;
    *added = (rigsim_map_mesh){(uint32_t)vertex_count, (uint32_t)triangle_count, mesh->vertices,
                               mesh->indices,          mesh->surfaces,           ""};
    mesh->index = rs_map_last(reader, RIGSIM_MAP_MESHES);
    return true;
}

// The file's bytes are let go at once, since they hold much that is only for drawing.
static void parse_file(rs_map_reader *reader, const char *path, mesh_file *file) {
    rs_loader *loader = reader->loader;
    rs_pool lasting = loader->pool;
    loader->pool = (rs_pool){.allocator = lasting.allocator};
    rs_slice bytes;
    rs_ogre_mesh mesh;
    if (rs_map_check(reader, rs_read_large_bytes(loader, path, &bytes)) &&
        rs_map_check(reader, rs_ogre_parse_mesh(bytes, path, &lasting, &loader->log, &mesh)))
        *file = (mesh_file){rs_map_keep(reader, rs_slice_of(path)), mesh.positions, mesh.indices,
                            mesh.vertex_count, mesh.triangle_count};
    rs_pool_release(&loader->pool);
    loader->pool = lasting;
}

// Its index among the reader's mesh files.
static uint32_t read_file(rs_map_reader *reader, const char *path) {
    uint32_t index = rs_names_add(&reader->mesh_paths, rs_slice_of(path), reader->mesh_files.count);
    mesh_file *added =
        index == reader->mesh_files.count ? RS_MAP_PUSH(reader, &reader->mesh_files, mesh_file) : NULL;
    if (added)
        parse_file(reader, path, added);
    return index;
}

static uint32_t add_scaled(rs_map_reader *reader, rs_place place, const mesh_file *file,
                           const double scale[3]) {
    rs_new_mesh mesh;
    if (!file->triangle_count ||
        !rs_add_map_mesh(reader, place, file->vertex_count, file->triangle_count, false, &mesh))
        return RIGSIM_NONE;
    RS_MAP_ITEMS(reader->terrain, RIGSIM_MAP_MESHES, rigsim_map_mesh)[mesh.index].file = file->path;
    memcpy(mesh.indices, file->indices, (size_t)3 * file->triangle_count * sizeof *mesh.indices);
    for (size_t i = 0; i < (size_t)3 * file->vertex_count; i++) {
        double coordinate = file->positions[i] * scale[i % 3];
        if (fabs(coordinate) > RS_TERRAIN_REACH) {
            rs_log_error(&reader->loader->log, place, "mesh-too-large",
                         "at this scale, '%.*s' reaches farther than %g m from its origin",
                         RS_QUOTE(rs_path_name(file->path)), RS_TERRAIN_REACH);
            rs_map_check(reader, RIGSIM_ERROR_LIMIT);
            return RIGSIM_NONE;
        }
        mesh.vertices[i] = (float)coordinate;
    }
    return mesh.index;
}

uint32_t rs_collision_mesh(rs_map_reader *reader, rs_place place, const char *path, const double scale[3]) {
    uint32_t file = read_file(reader, path);
    const double key[] = {file, scale[0], scale[1], scale[2]};
    const char *kept_key = rs_pool_string(&reader->loader->pool, (const char *)key, sizeof key);
    uint32_t *mesh =
        kept_key ? rs_names_entry(&reader->scaled_meshes, (rs_slice){kept_key, sizeof key}) : NULL;
    if (!rs_map_check(reader, RIGSIM_OK) || !mesh)
        return RIGSIM_NONE;
    if (*mesh == RIGSIM_NONE)
        *mesh = add_scaled(reader, place, (const mesh_file *)reader->mesh_files.items + file, scale);
    return *mesh;
}
