// Makes a map's model: its ground, its objects, and the solids of whatever has no mesh to be seen by.
#include "model/map.h"

#include "model/shapes.h"

#define DASH_LENGTH 3.0f // m, and as much again twice over between dashes
#define DASH_WIDTH 0.15f // m
#define DASH_LIFT 0.02f  // m over the deck
#define MARKED_WIDTH 5   // m: a narrower road has no centre line

enum {
    MOST_DASHES = 64, // between two points of a road
};

typedef struct made_group {
    bool is_made;
    model_group meshes;
} made_group;

// What has been made so far, so that each is made once.
typedef struct furniture {
    made_group *solids; // for each of the map's meshes
    made_group boxes[MAP_SURFACES];
    rs_names repainted; // pairs of a mesh and a material, to their meshes
} furniture;

void rs_model_put(model_map *m, model_group meshes, const double position[3], const double *rotation,
                  rs_vec scale) {
    rs_basis axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    if (rotation)
        rs_basis_from_quaternion(rotation, &axes);
    rs_vec x = rs_scale(axes.x, scale.x), y = rs_scale(axes.y, scale.y), z = rs_scale(axes.z, scale.z);
    rs_vec at = rs_vec_of_doubles(position);
    rs_model_add_pieces(
        m->b, meshes,
        (rigsim_model_piece){.placement = RIGSIM_NONE,
                             .view = RIGSIM_VIEW_ALWAYS,
                             .matrix = {x.x, y.x, z.x, at.x, x.y, y.y, z.y, at.y, x.z, y.z, z.z, at.z},
                             .level = 1});
}

static void add_flat_triangle(model_builder *b, const rigsim_map_mesh *mesh, size_t triangle) {
    rs_vec at[3];
    for (size_t i = 0; i < 3; i++)
        at[i] = rs_vec_of(mesh->vertices + 3 * (size_t)mesh->indices[3 * triangle + i]);
    rs_vec normal = rs_unit(rs_cross(rs_sub(at[1], at[0]), rs_sub(at[2], at[0])));
    uint32_t first = rs_model_vertex_count(b);
    for (size_t i = 0; i < 3; i++)
        rs_model_add_vertex(b, at[i], normal, (at[i].x + at[i].y) / GRAIN_SIZE,
                            (at[i].z + at[i].y) / GRAIN_SIZE);
    rs_model_add_triangle(b, first, first + 1, first + 2);
}

static void add_triangles(model_map *m, const rigsim_map_solid *solid) {
    rigsim_map_mesh mesh = {0};
    rigsim_map_get(m->terrain, RIGSIM_MAP_MESHES, solid->mesh, &mesh, sizeof mesh);
    bool is_used[MAP_SURFACES] = {false};
    for (uint32_t i = 0; i < mesh.triangle_count; i++)
        is_used[mesh.surfaces ? mesh.surfaces[i] : solid->surface % MAP_SURFACES] = true;
    for (uint32_t surface = 0; surface < MAP_SURFACES; surface++) {
        if (!is_used[surface])
            continue;
        rs_model_open_mesh(m->b, false);
        for (uint32_t i = 0; i < mesh.triangle_count && !rs_model_failed(m->b); i++)
            if (!mesh.surfaces || mesh.surfaces[i] == surface)
                add_flat_triangle(m->b, &mesh, i);
        rs_model_finish_mesh(m->b, solid->flags & RIGSIM_MAP_ROAD ? "road" : "solid",
                             rs_model_surface(m, surface, USE_SOLID));
    }
}

static void add_solid(model_map *m, furniture *f, uint32_t index) {
    rigsim_map_solid solid;
    if (rigsim_map_get(m->terrain, RIGSIM_MAP_SOLIDS, index, &solid, sizeof solid))
        return;
    bool is_box = solid.mesh == RIGSIM_NONE;
    made_group *made = is_box ? &f->boxes[solid.surface % MAP_SURFACES] : &f->solids[solid.mesh];
    uint32_t first = rs_model_count(m->b, RIGSIM_MODEL_MESHES);
    if (!made->is_made && is_box) {
        rs_model_open_mesh(m->b, false);
        rs_model_add_box(m->b, (rs_vec){0, 0, 0}, &(rs_basis){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
        rs_model_finish_mesh(m->b, "box", rs_model_surface(m, solid.surface, USE_SOLID));
    } else if (!made->is_made) {
        add_triangles(m, &solid);
    }
    if (!made->is_made)
        *made = (made_group){true, rs_model_meshes_since(m->b, first)};
    rs_model_put(m, made->meshes, solid.position, solid.rotation,
                 is_box ? rs_vec_of_doubles(solid.half_extents) : (rs_vec){1, 1, 1});
}

static model_group repainted(model_builder *b, furniture *f, model_group meshes, rs_slice name) {
    const uint32_t pair[2] = {meshes.first, rs_model_material(b, name, false, STOCK_PLAIN)};
    rs_slice key = {(const char *)pair, sizeof pair};
    uint32_t first = rs_names_find(&f->repainted, key);
    if (pair[1] == RIGSIM_NONE || !meshes.count)
        return (model_group){0, 0};
    if (first == RIGSIM_NONE) {
        first = rs_model_count(b, RIGSIM_MODEL_MESHES);
        for (uint32_t i = 0; i < meshes.count; i++)
            rs_model_repeat_mesh(b, meshes.first + i, pair[1]);
        key.text = rs_pool_string(b->pool, key.text, key.length);
        if (key.text)
            rs_names_add(&f->repainted, key, first);
    }
    return (model_group){first, meshes.count};
}

static void add_object(model_map *m, furniture *f, const rigsim_map_object *object) {
    model_builder *b = m->b;
    b->place = (rs_place){object->file, object->line, 0};
    model_group meshes;
    if (!(object->flags & RIGSIM_MAP_STAND_IN) && rs_model_rigid(b, rs_slice_of(object->mesh), &meshes)) {
        meshes = *object->material ? repainted(b, f, meshes, rs_slice_of(object->material)) : meshes;
        rs_model_put(m, meshes, object->position, object->rotation, rs_vec_of_doubles(object->scale));
        return;
    }
    for (uint32_t i = 0; i < object->solid_count && !rs_model_failed(b); i++)
        add_solid(m, f, object->first_solid + i);
}

// From the road's first point. `gone` is the distance along it so far.
static void add_dashes(model_builder *b, const rigsim_map_road_point ends[2], rs_point origin, float *gone) {
    rs_vec from = rs_point_sub(rs_point_of(ends[0].position), origin);
    rs_vec along = rs_point_sub(rs_point_of(ends[1].position), rs_point_of(ends[0].position));
    rs_vec side = rs_scale(rs_unit(rs_cross(along, (rs_vec){0, 1, 0})), DASH_WIDTH / 2);
    float length = rs_length(along), period = 3 * DASH_LENGTH, first = -fmodf(*gone, period);
    bool is_marked = !(ends[0].flags & RIGSIM_MAP_RAIL) && ends[0].width >= MARKED_WIDTH;
    for (uint32_t dash = 0; is_marked && dash < MOST_DASHES && first + (float)dash * period < length;
         dash++) {
        float start = first + (float)dash * period,
              span[2] = {rs_max(start, 0), rs_min(start + DASH_LENGTH, length)};
        uint32_t at = rs_model_vertex_count(b);
        for (uint32_t i = 0; i < 4 && span[1] > span[0]; i++) {
            rs_vec corner =
                rs_add_scaled(rs_add_scaled(from, along, span[i / 2] / length), side, i % 2 ? 1 : -1);
            rs_model_add_vertex(b, rs_add(corner, (rs_vec){0, DASH_LIFT, 0}), (rs_vec){0, 1, 0}, 0, 0);
        }
        if (span[1] > span[0])
            rs_model_add_quad(b, (const uint32_t[4]){at, at + 1, at + 3, at + 2}, false);
    }
    *gone += length;
}

static void add_road(model_map *m, furniture *f, const rigsim_map_road *road) {
    model_builder *b = m->b;
    add_solid(m, f, road->solid);
    rigsim_map_road_point start, ends[2];
    if (rigsim_map_get(m->terrain, RIGSIM_MAP_ROAD_POINTS, road->first_point, &start, sizeof start))
        return;
    uint32_t first = rs_model_count(b, RIGSIM_MODEL_MESHES);
    float gone = 0;
    rs_model_open_mesh(b, false);
    ends[1] = start;
    for (uint32_t i = 1; i < road->point_count && !rs_model_failed(b); i++) {
        ends[0] = ends[1];
        rigsim_map_get(m->terrain, RIGSIM_MAP_ROAD_POINTS, road->first_point + i, &ends[1], sizeof *ends);
        add_dashes(b, ends, rs_point_of(start.position), &gone);
    }
    rs_model_finish_mesh(b, "centre line", rs_model_stock(b, STOCK_MARKING));
    rs_model_put(m, rs_model_meshes_since(b, first), start.position, NULL, (rs_vec){1, 1, 1});
}

static void build(model_builder *b, const rigsim_terrain *terrain) {
    model_map *m = RS_TAKE(b->pool, model_map, 1);
    furniture *f = RS_TAKE(b->pool, furniture, 1);
    made_group *solids = RS_TAKE(b->pool, made_group, rigsim_map_count(terrain, RIGSIM_MAP_MESHES));
    if (!m || !f || !solids)
        return;
    m->b = b, m->terrain = terrain;
    f->solids = solids, f->repainted.pool = b->pool;
    rigsim_terrain_get_info(terrain, &m->info, sizeof m->info);
    b->finder.beside = m->info.path;
    b->place = (rs_place){m->info.path, 0, 0};
    rs_model_add_ground(m);
    rigsim_map_road road;
    for (uint32_t i = 0;
         !rs_model_failed(b) && !rigsim_map_get(terrain, RIGSIM_MAP_ROADS, i, &road, sizeof road); i++)
        add_road(m, f, &road);
    rigsim_map_object object;
    for (uint32_t i = 0;
         !rs_model_failed(b) && !rigsim_map_get(terrain, RIGSIM_MAP_OBJECTS, i, &object, sizeof object); i++)
        add_object(m, f, &object);
    rs_model_close(b);
}

rigsim_status rigsim_model_load_terrain(const rigsim_terrain *terrain, const rigsim_load_options *options,
                                        rigsim_model **model, rigsim_report **report) {
    rs_loader loader;
    if (!terrain || !model || !rs_loader_begin(&loader, options, report))
        return RIGSIM_ERROR_ARGUMENT;
    model_builder b;
    rs_model_begin(&b, &loader);
    if (!rs_model_failed(&b))
        build(&b, terrain);
    return rs_model_end(&b, model);
}
