// Makes a mesh geometry from the host's triangles.
#include "base/float_mode.h"
#include "collision/geometry.h"

#include <string.h>

static const rigsim_mesh_data DEFAULTS = {.size = sizeof DEFAULTS};

static rs_vec vertex_of(const rigsim_mesh_data *data, uint32_t index) {
    float xyz[3];
    memcpy(xyz, (const char *)data->vertices + (size_t)index * (data->stride ? data->stride : sizeof xyz),
           sizeof xyz);
    return rs_vec_of(xyz);
}

static rigsim_status check(const rigsim_mesh_data *data) {
    if (!data->vertices || !data->indices || !data->triangle_count ||
        (data->stride && data->stride < sizeof(rs_vec)))
        return RIGSIM_ERROR_ARGUMENT;
    if (data->triangle_count > RIGSIM_MAX_MESH_TRIANGLES)
        return RIGSIM_ERROR_LIMIT;
    for (uint32_t i = 0; i < 3 * data->triangle_count; i++) {
        if (data->indices[i] >= data->vertex_count)
            return RIGSIM_ERROR_ARGUMENT;
        double xyz[3];
        rs_vec_store_doubles(xyz, vertex_of(data, data->indices[i]));
        if (!rs_all_within(xyz, 3, RS_LARGEST_EXTENT))
            return RIGSIM_ERROR_ARGUMENT;
    }
    return RIGSIM_OK;
}

// False if it has no area to speak of. The normal is worked out in doubles, which slivers need.
static bool make_facet(const rigsim_mesh_data *data, uint32_t number, rs_facet *facet) {
    *facet = (rs_facet){.number = number, .surface = data->surfaces ? data->surfaces[number] : RIGSIM_NONE};
    for (uint32_t i = 0; i < 3; i++)
        facet->corners[i] = vertex_of(data, data->indices[3 * number + i]);
    const rs_vec *c = facet->corners;
    rs_point a = {(double)c[1].x - c[0].x, (double)c[1].y - c[0].y, (double)c[1].z - c[0].z};
    rs_point b = {(double)c[2].x - c[0].x, (double)c[2].y - c[0].y, (double)c[2].z - c[0].z};
    rs_point area = {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    double length = sqrt(area.x * area.x + area.y * area.y + area.z * area.z);
    double edges = a.x * a.x + a.y * a.y + a.z * a.z + b.x * b.x + b.y * b.y + b.z * b.z;
    if (!(length > 1e-12 + 1e-6 * edges))
        return false;
    facet->normal = rs_vec_of_point((rs_point){area.x / length, area.y / length, area.z / length});
    return true;
}

rs_box rs_facet_box(const rs_facet *facet) {
    rs_box box = rs_box_empty();
    for (uint32_t i = 0; i < 3; i++)
        box = rs_box_with(rs_box_with(box, facet->corners[i]),
                          rs_add_scaled(facet->corners[i], facet->normal, -RS_MESH_THICKNESS));
    return rs_box_grown(box, RS_MESH_FLARE + RS_RAY_OVERLAP + 3e-7f * rs_length(facet->corners[0]));
}

// Returns how many triangles have area; their numbers are then in `keys`, in the tree's order.
static uint32_t order_triangles(const rigsim_mesh_data *data, uint64_t *keys, rs_vec *centres) {
    uint32_t count = 0;
    for (uint32_t number = 0; number < data->triangle_count; number++) {
        rs_facet facet;
        if (make_facet(data, number, &facet)) {
            centres[number] =
                rs_scale(rs_add(rs_add(facet.corners[0], facet.corners[1]), facet.corners[2]), 1.0f / 3);
            keys[count++] = number;
        }
    }
    rs_tree_order(keys, count, centres);
    return count;
}

static void plant(rigsim_geometry *geometry, const rigsim_mesh_data *data, const uint64_t *keys,
                  uint32_t count) {
    rs_mesh *mesh = &geometry->mesh;
    mesh->facets = RS_TAKE(&geometry->pool, rs_facet, count);
    mesh->tree.blocks = RS_TAKE(&geometry->pool, rs_box_block, rs_tree_plan(&mesh->tree, count));
    if (geometry->pool.failed)
        return;
    for (uint32_t item = 0; item < count; item++) {
        make_facet(data, (uint32_t)keys[item], &mesh->facets[item]);
        rs_box box = rs_facet_box(&mesh->facets[item]);
        rs_tree_set_box(&mesh->tree, item, box);
        geometry->extent = item ? rs_box_with(rs_box_with(geometry->extent, box.min), box.max) : box;
    }
    rs_tree_fit(&mesh->tree);
    rs_make_envelope(&mesh->envelope, &geometry->pool, mesh->facets, count, geometry->extent);
    rs_make_ridges(&mesh->ridges, &geometry->pool, mesh->facets, count);
}

static void fill(rigsim_geometry *geometry, const rigsim_mesh_data *data) {
    rs_pool scratch = {.allocator = geometry->pool.allocator};
    uint64_t *keys = RS_TAKE(&scratch, uint64_t, data->triangle_count);
    rs_vec *centres = RS_TAKE(&scratch, rs_vec, data->triangle_count);
    geometry->is_mesh = true;
    if (scratch.failed)
        geometry->pool.failed = true;
    else
        plant(geometry, data, keys, order_triangles(data, keys, centres));
    rs_pool_release(&scratch);
}

void rigsim_mesh_data_init(rigsim_mesh_data *data, uint32_t size) {
    rs_options_init(data, size, &DEFAULTS, sizeof DEFAULTS);
}

rigsim_status rigsim_geometry_create_mesh(const rigsim_mesh_data *data, const rigsim_allocator *allocator,
                                          rigsim_geometry **geometry) {
    rigsim_mesh_data given = DEFAULTS;
    if (!geometry || !rs_options_read(&given, sizeof given, data))
        return RIGSIM_ERROR_ARGUMENT;
    rs_float_mode host = rs_float_mode_enter();
    rigsim_status status = check(&given);
    if (status == RIGSIM_OK) {
        rigsim_geometry *made = rs_geometry_create(allocator);
        if (made)
            fill(made, &given);
        status = rs_geometry_finish(made, geometry);
    }
    rs_float_mode_leave(host);
    return status;
}
