// Where a vehicle starts: which way it faces, and the height of the ground, road or floor there.
#include "terrain/reader.h"

#define HEADROOM 1.8      // m above the given start, from which what it stands on is looked for
#define EDGE_OVERLAP 1e-6 // of a triangle, so that rounding leaves no crack between two

// A ray straight down, in a solid's own axes.
typedef struct plumb {
    double origin[3], direction[3];
    double drop; // m to the nearest surface so far
} plumb;

static void meet_box(const double half_extents[3], plumb *ray) {
    double entry = -DBL_MAX, exit = DBL_MAX;
    for (int axis = 0; axis < 3; axis++) {
        double origin = ray->origin[axis], speed = ray->direction[axis], half = half_extents[axis];
        if (fabs(speed) < DBL_EPSILON) {
            exit = fabs(origin) > half ? -DBL_MAX : exit;
            continue;
        }
        double middle = -origin / speed, reach = half / fabs(speed);
        entry = middle - reach > entry ? middle - reach : entry;
        exit = middle + reach < exit ? middle + reach : exit;
    }
    if (entry >= 0 && entry <= exit && entry < ray->drop)
        ray->drop = entry;
}

static double triple_product(const double a[3], const double b[3], const double c[3]) {
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
}

static void meet_triangle(const rigsim_map_mesh *mesh, const uint32_t indices[3], plumb *ray) {
    double corners[3][3];
    for (size_t i = 0; i < 9; i++)
        corners[i / 3][i % 3] = mesh->vertices[(size_t)3 * indices[i / 3] + i % 3] - ray->origin[i % 3];
    // The ray meets its front if it passes each edge on the same hand.
    double hands[3], sum = 0;
    for (int i = 0; i < 3; i++)
        sum += hands[i] = triple_product(ray->direction, corners[(i + 1) % 3], corners[i]);
    double least = -EDGE_OVERLAP * sum;
    if (!(sum > FLT_EPSILON && hands[0] >= least && hands[1] >= least && hands[2] >= least))
        return;
    double drop = triple_product(corners[0], corners[2], corners[1]) / sum;
    if (drop >= 0 && drop < ray->drop)
        ray->drop = drop;
}

// The farthest that each mesh reaches from its origin, so that most solids need no closer look.
static double *measure_meshes(rs_map_reader *reader) {
    uint32_t count = reader->terrain->lists[RIGSIM_MAP_MESHES].count;
    const rigsim_map_mesh *meshes = RS_MAP_ITEMS(reader->terrain, RIGSIM_MAP_MESHES, rigsim_map_mesh);
    double *radii = RS_TAKE(&reader->loader->pool, double, count);
    for (uint32_t i = 0; radii && i < count; i++)
        for (size_t v = 0; v < meshes[i].vertex_count; v++)
            radii[i] = rs_max((float)radii[i], rs_length(rs_vec_of(meshes[i].vertices + 3 * v)));
    return radii;
}

static double drop_to_solids(rs_map_reader *reader, rs_point from, double drop) {
    const rigsim_terrain *terrain = reader->terrain;
    const double *radii = measure_meshes(reader);
    uint64_t tried = 0; // triangles: a heap of copies of one mesh on the start must not make the load crawl
    for (uint32_t i = 0; radii && i < terrain->lists[RIGSIM_MAP_SOLIDS].count &&
                         tried < 2 * (uint64_t)RIGSIM_MAX_MAP_TRIANGLES;
         i++) {
        const rigsim_map_solid *solid = RS_MAP_ITEMS(terrain, RIGSIM_MAP_SOLIDS, rigsim_map_solid) + i;
        const double *at = solid->position, *q = solid->rotation;
        rs_point offset = {from.x - at[0], from.y - at[1], from.z - at[2]};
        bool is_mesh = solid->mesh != RIGSIM_NONE;
        if (solid->flags & RIGSIM_MAP_GHOST ||
            (is_mesh && sqrt(offset.x * offset.x + offset.z * offset.z) > radii[solid->mesh]))
            continue;
        const rs_map_pose inverse = {.rotation = {{-q[0], -q[1], -q[2], q[3]}}};
        plumb ray = {.drop = drop};
        rs_point_store(ray.origin, rs_map_pose_apply(&inverse, offset));
        rs_point_store(ray.direction, rs_map_pose_apply(&inverse, (rs_point){0, -1, 0}));
        if (is_mesh) {
            const rigsim_map_mesh *mesh =
                RS_MAP_ITEMS(terrain, RIGSIM_MAP_MESHES, rigsim_map_mesh) + solid->mesh;
            for (size_t t = 0; t < mesh->triangle_count; t++, tried++)
                meet_triangle(mesh, mesh->indices + 3 * t, &ray);
        } else {
            meet_box(solid->half_extents, &ray);
        }
        drop = ray.drop;
    }
    return drop;
}

void rs_settle_start(rs_map_reader *reader) {
    rigsim_terrain_info *info = &reader->terrain->info;
    if (!reader->has_start_rotation)
        info->start_heading = reader->terrain->lists[RIGSIM_MAP_RIGS].count ? RS_PI : 0;
    rs_point from = rs_point_of(info->start);
    double ground = rs_terrain_height(info, from.x, from.z);
    from.y = (from.y > ground ? from.y : ground) + HEADROOM;
    double to_ground = from.y - ground, drop = drop_to_solids(reader, from, to_ground);
    info->start[1] = drop < to_ground ? from.y - drop : ground;
}
