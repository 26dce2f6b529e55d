#include "model/shapes.h"

#include "model/collada.h"
#include "model/files.h"
#include "model/materials.h"
#include "ogre/mesh.h"

#include <string.h>

typedef struct named {
    model_shape *shape; // or NULL
    bool is_damaged, was_made_rigid;
    model_group rigid;
} named;

typedef struct model_shapes {
    rs_names names;
    rs_array named;
    rs_array scenes; // of collada_scene *: those that have been read, which are no more than were needed
    uint32_t scene_cursor;
} model_shapes;

void rs_model_open_shapes(model_builder *b) {
    b->shapes = RS_TAKE(b->pool, model_shapes, 1);
    if (b->shapes)
        b->shapes->names.pool = b->pool;
}

void rs_model_close_shapes(model_builder *b) {
    if (!b->shapes)
        return;
    rs_array_release(&b->shapes->named, &b->pool->allocator);
    rs_array_release(&b->shapes->scenes, &b->pool->allocator);
}

static bool read_mesh(model_builder *b, const char *path, model_shape *shape) {
    rs_slice bytes;
    rs_ogre_mesh mesh;
    if (!rs_model_read(b, path, false, &bytes) ||
        rs_ogre_parse_mesh(bytes, path, b->pool, &b->loader->log, &mesh))
        return false;
    *shape = (model_shape){.vertices = RS_TAKE(b->pool, rigsim_vertex, mesh.vertex_count),
                           .indices = mesh.indices,
                           .parts = RS_TAKE(b->pool, model_part, mesh.submesh_count),
                           .vertex_count = mesh.vertex_count,
                           .index_count = 3 * mesh.triangle_count,
                           .part_count = mesh.submesh_count,
                           .linear = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
    if (b->pool->failed)
        return false;
    for (size_t i = 0; i < mesh.vertex_count; i++) {
        rs_model_set_vertex(&shape->vertices[i], rs_vec_of(mesh.positions + 3 * i),
                            rs_vec_of(mesh.normals + 3 * i));
        memcpy(shape->vertices[i].texture, mesh.texture_coordinates + 2 * i, sizeof shape->vertices->texture);
    }
    for (uint32_t i = 0; i < mesh.submesh_count; i++) {
        const rs_ogre_submesh *part = &mesh.submeshes[i];
        shape->parts[i] = (model_part){rs_slice_of(rs_model_name(b, rs_slice_of(part->material))),
                                       3 * part->first_triangle, 3 * part->triangle_count, RIGSIM_NONE};
    }
    return true;
}

// False when every scene has been read.
static bool read_next_scene(model_builder *b) {
    const char *path = rs_model_next_file(b, ".dae", &b->shapes->scene_cursor);
    rs_slice text;
    if (!path || !rs_model_read(b, path, true, &text))
        return path;
    rs_held held;
    rs_hold_diagnostics(b->loader, &held);
    collada_scene *scene = rs_collada_parse(text, path, b->pool, &b->loader->log);
    rs_pass_on_as_skipped(b->loader, &held);
    collada_scene **kept = scene ? MODEL_GROW(b, &b->shapes->scenes, collada_scene *) : NULL;
    if (kept)
        *kept = scene;
    return true;
}

static const xml_element *find_node(model_builder *b, rs_slice name, collada_scene **scene) {
    const rs_array *scenes = &b->shapes->scenes;
    for (uint32_t i = 0; i < scenes->count || read_next_scene(b);) {
        if (i == scenes->count)
            continue;
        *scene = MODEL_ITEMS(collada_scene *, *scenes)[i++];
        const xml_element *node = rs_collada_find(*scene, name);
        if (node)
            return node;
    }
    return NULL;
}

// False if it is too large.
static bool measure(model_shape *shape) {
    bool is_near = rs_length(shape->translation) <= SHAPE_REACH &&
                   rs_length(shape->linear.x) <= SHAPE_REACH && rs_length(shape->linear.y) <= SHAPE_REACH &&
                   rs_length(shape->linear.z) <= SHAPE_REACH;
    shape->bounds = shape->vertex_count ? rs_box_empty() : (rs_box){{0, 0, 0}, {0, 0, 0}};
    for (uint32_t i = 0; i < shape->vertex_count && is_near; i++) {
        rs_vec position = rs_vec_of(shape->vertices[i].position),
               placed = rs_rotate(&shape->linear, position);
        is_near = rs_length(position) <= SHAPE_REACH && rs_length(placed) <= SHAPE_REACH;
        shape->bounds = rs_box_with(shape->bounds, placed);
    }
    return is_near;
}

static void mend_normals(model_builder *b, model_shape *shape) {
    rigsim_vertex *smooth = NULL;
    for (uint32_t i = 0; i < shape->vertex_count; i++) {
        rs_vec normal = rs_unit(rs_vec_of(shape->vertices[i].normal));
        bool is_lacking = !(rs_length(normal) > 0.5f && rs_vec_is_finite(normal));
        if (is_lacking && !smooth) {
            smooth = RS_TAKE(b->pool, rigsim_vertex, shape->vertex_count);
            if (!smooth)
                return;
            memcpy(smooth, shape->vertices, shape->vertex_count * sizeof *smooth);
            rs_model_smooth(smooth, shape->vertex_count, shape->indices, shape->index_count);
        }
        rs_vec_store(shape->vertices[i].normal, is_lacking ? rs_vec_of(smooth[i].normal) : normal);
    }
}

static void find_materials(model_builder *b, model_shape *shape) {
    for (model_part *part = shape->parts; part < shape->parts + shape->part_count; part++) {
        part->material = part->index_count
                             ? rs_model_material(b, part->material_name, shape->is_in_scene, STOCK_PLAIN)
                             : RIGSIM_NONE;
        if (part->material == RIGSIM_NONE || !rs_model_finish_of(b, part->material)->uses_second_coordinates)
            continue;
        for (uint32_t i = 0; i < part->index_count && shape->second_texture; i++) {
            size_t vertex = shape->indices[part->first_index + i];
            memcpy(shape->vertices[vertex].texture, shape->second_texture + 2 * vertex, 2 * sizeof(float));
        }
    }
}

static named load(model_builder *b, rs_slice name) {
    bool is_file = rs_slice_ends_any_case(name, ".mesh");
    collada_scene *scene = NULL;
    const char *path = is_file ? rs_model_find_file(b, name) : NULL;
    const xml_element *node = is_file ? NULL : find_node(b, name, &scene);
    model_shape *shape = path || node ? RS_TAKE(b->pool, model_shape, 1) : NULL;
    if (!shape)
        return (named){.shape = NULL};
    rs_held held;
    rs_hold_diagnostics(b->loader, &held);
    bool was_read = path ? read_mesh(b, path, shape) : rs_collada_read_shape(scene, node, shape);
    rs_pass_on_as_skipped(b->loader, &held);
    if (was_read && !measure(shape)) {
        rs_log_warning(&b->loader->log, b->place, "bad-mesh",
                       "the mesh '%.*s' reaches past the limit of %g m, so a stand-in is drawn",
                       RS_QUOTE(name), SHAPE_REACH);
        was_read = false;
    }
    if (!was_read)
        return (named){.is_damaged = true};
    mend_normals(b, shape);
    find_materials(b, shape);
    return (named){.shape = shape};
}

// NULL on failure, and valid until the next call. The name must last.
static named *look_up(model_builder *b, rs_slice name) {
    if (rs_model_failed(b))
        return NULL;
    model_shapes *shapes = b->shapes;
    uint32_t index = rs_names_find(&shapes->names, name);
    if (index != RIGSIM_NONE)
        return MODEL_ITEMS(named, shapes->named) + index;
    named found = name.length ? load(b, name) : (named){.is_damaged = true};
    rs_names_add(&shapes->names, name, shapes->named.count);
    named *kept = MODEL_GROW(b, &shapes->named, named);
    if (kept)
        *kept = found;
    return kept;
}

const model_shape *rs_model_shape(model_builder *b, rs_slice name) {
    const named *found = look_up(b, name);
    return found ? found->shape : NULL;
}

void rs_model_miss_shape(model_builder *b, rs_slice name) {
    const named *found = look_up(b, name);
    if (found && !found->is_damaged)
        rs_model_miss(b, "missing-mesh", "mesh", name);
}

void rs_model_add_shape(model_builder *b, const model_shape *shape, const rs_basis *linear) {
    rs_basis normals = {rs_cross(linear->y, linear->z), rs_cross(linear->z, linear->x),
                        rs_cross(linear->x, linear->y)};
    float outwards = rs_model_mirrors(linear) ? -1 : 1;
    rigsim_vertex *added = rs_model_add_vertices(b, shape->vertex_count);
    for (uint32_t i = 0; added && i < shape->vertex_count; i++) {
        added[i] = shape->vertices[i];
        rs_model_set_vertex(&added[i], rs_rotate(linear, rs_vec_of(added[i].position)),
                            rs_unit(rs_scale(rs_rotate(&normals, rs_vec_of(added[i].normal)), outwards)));
    }
}

void rs_model_add_part(model_builder *b, const model_shape *shape, uint32_t part, bool reversed) {
    const uint32_t *corners = shape->indices + shape->parts[part].first_index;
    for (const uint32_t *end = corners + shape->parts[part].index_count; corners < end; corners += 3)
        rs_model_add_triangle(b, corners[0], corners[1 + reversed], corners[2 - reversed]);
}

// It keeps the scale that it has in its scene, but not the rotation.
static void add_rigid(model_builder *b, const model_shape *shape, rs_slice name) {
    const rs_basis *linear = &shape->linear;
    const char *kept = rs_model_name(b, name);
    rs_model_open_mesh(b, false);
    rs_model_add_shape(b, shape,
                       &(rs_basis){{rs_length(linear->x), 0, 0},
                                   {0, rs_length(linear->y), 0},
                                   {0, 0, rs_length(linear->z)}});
    for (uint32_t part = 0; part < shape->part_count && !rs_model_failed(b); part++) {
        rs_model_add_part(b, shape, part, false);
        rs_model_finish_mesh(b, kept, shape->parts[part].material);
    }
}

bool rs_model_rigid(model_builder *b, rs_slice name, model_group *meshes) {
    named *found = look_up(b, name);
    if (found && !found->was_made_rigid) {
        uint32_t first = rs_model_count(b, RIGSIM_MODEL_MESHES);
        if (found->shape)
            add_rigid(b, found->shape, name);
        found->was_made_rigid = found->shape || rs_model_add_built_in(b, name);
        found->rigid = rs_model_meshes_since(b, first);
    }
    *meshes = found ? found->rigid : (model_group){0, 0};
    if (found && found->was_made_rigid)
        return true;
    rs_model_miss_shape(b, name);
    return false;
}
