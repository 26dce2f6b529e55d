#include "gallery.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

exhibit shown;

static rigsim_status read_text(void *user, const char *path, const void **bytes, uint64_t *size) {
    for (const char *const *file = user; *file; file += 2) {
        if (!strcmp(*file, path)) {
            *bytes = file[1], *size = strlen(file[1]);
            return RIGSIM_OK;
        }
    }
    return RIGSIM_ERROR_NOT_FOUND;
}

static rigsim_status list_texts(void *user, const char *folder, rigsim_entry_visitor visit, void *context) {
    size_t length = strlen(folder);
    char name[256], latest[256] = "";
    for (const char *const *file = user; *file; file += 2) {
        if (strncmp(*file, folder, length) != 0 || (length && (*file)[length] != '/'))
            continue;
        const char *inside = *file + length + (length > 0);
        memset(name, 0, sizeof name);
        for (size_t i = 0; i + 1 < sizeof name && inside[i] && inside[i] != '/'; i++)
            name[i] = inside[i];
        if (strcmp(name, latest) != 0)
            visit(context, name, strchr(inside, '/') != NULL);
        memcpy(latest, name, sizeof name);
    }
    return RIGSIM_OK;
}

rigsim_load_options options_for(const char *const *files) {
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    options.files = (rigsim_files){.read = read_text, .list = list_texts, .user = (void *)files};
    return options;
}

void clear_exhibit(void) {
    rigsim_world_destroy(shown.world);
    rigsim_model_destroy(shown.model);
    rigsim_rig_release(shown.rig);
    rigsim_report_destroy(shown.report);
    free(shown.placements);
    free(shown.vertices);
    shown = (exhibit){0};
}

static void show(const char *path, const rigsim_load_options *options) {
    clear_exhibit();
    rigsim_desc *desc;
    CHECK_OK(rigsim_load_file(path, options, &desc, NULL));
    shown.rig = compile(desc);
    CHECK_OK(rigsim_model_load(shown.rig, path, options, &shown.model, &shown.report));
    CHECK_OK(rigsim_model_get_info(shown.model, &shown.info, sizeof shown.info));
    shown.placements = calloc(shown.info.placement_count, sizeof *shown.placements);
    shown.vertices = calloc(shown.info.vertex_count, sizeof *shown.vertices);
    CHECK(shown.placements && shown.vertices);
    memcpy(shown.vertices, shown.info.vertices, shown.info.vertex_count * sizeof *shown.vertices);
    rigsim_spawn_options start;
    rigsim_spawn_options_init(&start, sizeof start);
    start.flags = RIGSIM_SPAWN_EXACT;
    shown.world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    CHECK_OK(rigsim_actor_spawn(shown.world, shown.rig, &start, &shown.actor));
    pose();
}

void show_files(const char *const *files) {
    rigsim_load_options options = options_for(files);
    show(files[0], &options);
}

void show_path(const char *path) {
    show(path, NULL);
}

void pose(void) {
    CHECK_OK(rigsim_actor_read_model(shown.world, shown.actor, shown.model, NULL, shown.placements,
                                     sizeof *shown.placements, shown.info.placement_count, shown.vertices,
                                     shown.info.bending_count));
}

rigsim_model_piece piece_at(uint32_t index) {
    rigsim_model_piece piece;
    CHECK_OK(rigsim_model_get(shown.model, RIGSIM_MODEL_PIECES, index, &piece, sizeof piece));
    return piece;
}

rigsim_model_mesh mesh_of(uint32_t piece) {
    rigsim_model_mesh mesh;
    CHECK_OK(rigsim_model_get(shown.model, RIGSIM_MODEL_MESHES, piece_at(piece).mesh, &mesh, sizeof mesh));
    return mesh;
}

rigsim_model_material material_of(uint32_t piece) {
    rigsim_model_material material;
    CHECK_OK(rigsim_model_get(shown.model, RIGSIM_MODEL_MATERIALS, mesh_of(piece).material, &material,
                              sizeof material));
    return material;
}

const char *texture_name(uint32_t index) {
    rigsim_model_texture texture;
    if (index == RIGSIM_NONE)
        return "-";
    CHECK_OK(rigsim_model_get(shown.model, RIGSIM_MODEL_TEXTURES, index, &texture, sizeof texture));
    return strrchr(texture.name, '/') ? strrchr(texture.name, '/') + 1 : texture.name;
}

uint32_t piece_named(const char *name, uint32_t n) {
    for (uint32_t i = 0; i < shown.info.piece_count; i++)
        if (!strcmp(mesh_of(i).name, name) && !n--)
            return i;
    test_fail(__FILE__, __LINE__, "there are too few pieces called '%s'", name);
}

uint32_t count_named(const char *name) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < shown.info.piece_count; i++)
        count += !strcmp(mesh_of(i).name, name);
    return count;
}

rs_vec corner_of(uint32_t piece, uint32_t corner) {
    rigsim_model_mesh mesh = mesh_of(piece);
    uint32_t index = shown.info.indices[mesh.first_index + corner];
    CHECK(corner < mesh.index_count && index < mesh.vertex_count);
    rigsim_model_piece placed = piece_at(piece);
    const float *m =
        placed.placement == RIGSIM_NONE ? placed.matrix : shown.placements[placed.placement].matrix;
    rs_vec at = rs_vec_of(
        (shown.vertices ? shown.vertices : shown.info.vertices)[mesh.first_vertex + index].position);
    return (rs_vec){rs_dot(rs_vec_of(m), at) + m[3], rs_dot(rs_vec_of(m + 4), at) + m[7],
                    rs_dot(rs_vec_of(m + 8), at) + m[11]};
}

rs_box bounds_of(uint32_t piece) {
    rs_box bounds = rs_box_empty();
    for (uint32_t i = 0, count = mesh_of(piece).index_count; i < count; i++)
        bounds = rs_box_with(bounds, corner_of(piece, i));
    return bounds;
}

static rs_vec area_vector(uint32_t piece, uint32_t first) {
    rs_vec a = corner_of(piece, first);
    return rs_scale(rs_cross(rs_sub(corner_of(piece, first + 1), a), rs_sub(corner_of(piece, first + 2), a)),
                    0.5f);
}

float area_of(uint32_t piece) {
    float area = 0;
    for (uint32_t i = 0, count = mesh_of(piece).index_count; i < count; i += 3)
        area += rs_length(area_vector(piece, i));
    return area;
}

float volume_of(uint32_t piece) {
    rs_box bounds = bounds_of(piece);
    rs_vec middle = rs_midpoint(bounds.min, bounds.max);
    float volume = 0;
    for (uint32_t i = 0, count = mesh_of(piece).index_count; i < count; i += 3)
        volume += rs_dot(area_vector(piece, i), rs_sub(corner_of(piece, i), middle)) / 3;
    return volume;
}

void check_at(const char *file, int line, rs_vec got, rs_vec want, double tolerance) {
    if (!(rs_distance(got, want) <= tolerance))
        test_fail(file, line, "it is at %g, %g, %g, and not %g, %g, %g", got.x, got.y, got.z, want.x, want.y,
                  want.z);
}
