// Wraps a description's body in a convex hull of triangles.
//
// Nodes are put on an integer grid, where the tests of which side a point is on are exact: rigs are full of
// nodes that lie in one plane. The farthest node outside is taken in each time, so the hull is good whenever
// it stops.
#include "base/float_mode.h"
#include "base/vec.h"
#include "desc/desc.h"

#include <rigsim/collision.h>

static const double GRID_CELLS = 1 << 18; // across the body; products of three differences fit in 63 bits
static const double TOLERANCE = 0.002;    // of the body's size: a node less far out than this is left there

enum {
    MOST_CORNERS = 64,
    MOST_FACES = 2 * MOST_CORNERS,
};

typedef struct grid_point {
    int64_t x, y, z;
    uint32_t node;
} grid_point;

typedef struct face {
    uint32_t corners[3]; // anticlockwise from outside
    grid_point area;
    double per_length; // of `area`
} face;

typedef struct hull {
    grid_point *points;
    uint32_t point_count;
    face faces[MOST_FACES], lit[MOST_FACES]; // `lit` are those that the newest corner sees
    uint32_t face_count;
} hull;

static grid_point difference(grid_point a, grid_point b) {
    return (grid_point){a.x - b.x, a.y - b.y, a.z - b.z, 0};
}

static face make_face(const hull *shape, uint32_t a, uint32_t b, uint32_t c) {
    grid_point u = difference(shape->points[b], shape->points[a]),
               v = difference(shape->points[c], shape->points[a]);
    grid_point area = {u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x, 0};
    double x = (double)area.x, y = (double)area.y, z = (double)area.z, length = sqrt(x * x + y * y + z * z);
    return (face){{a, b, c}, area, length > 0 ? 1 / length : 0};
}

// In grid cells, and 0 only for a point exactly in the plane.
static double height_over(const hull *shape, const face *side, uint32_t point) {
    grid_point offset = difference(shape->points[point], shape->points[side->corners[0]]);
    return (double)(offset.x * side->area.x + offset.y * side->area.y + offset.z * side->area.z) *
           side->per_length;
}

static bool is_body(const rigsim_node *node) {
    return (node->flags & RIGSIM_NODE_TOUCHES_GROUND) &&
           !(node->flags & (RIGSIM_NODE_TYRE | RIGSIM_NODE_RIM)) &&
           rs_vec_is_finite(rs_vec_of(node->position));
}

static void gather_points(hull *shape, const rigsim_node *nodes, uint32_t count) {
    rs_box box = rs_box_empty();
    for (uint32_t i = 0; i < count; i++)
        if (is_body(&nodes[i]))
            box = rs_box_with(box, rs_vec_of(nodes[i].position));
    rs_vec size = rs_sub(box.max, box.min);
    float longest = rs_max(rs_max(size.x, size.y), size.z);
    for (uint32_t i = 0; longest > 0 && rs_is_finite(longest) && i < count; i++) {
        rs_vec at = rs_sub(rs_vec_of(nodes[i].position), box.min);
        double scale = GRID_CELLS / longest;
        if (is_body(&nodes[i]))
            shape->points[shape->point_count++] =
                (grid_point){(int64_t)(at.x * scale), (int64_t)(at.y * scale), (int64_t)(at.z * scale), i};
    }
}

static uint32_t farthest_from(const hull *shape, uint32_t from) {
    uint32_t best = from;
    int64_t most = 0;
    for (uint32_t i = 0; i < shape->point_count; i++) {
        grid_point d = difference(shape->points[i], shape->points[from]);
        if (d.x * d.x + d.y * d.y + d.z * d.z > most)
            most = d.x * d.x + d.y * d.y + d.z * d.z, best = i;
    }
    return best;
}

// Starts from the two sides of the largest triangle on the longest line; false if there is none.
static bool seed(hull *shape) {
    if (!shape->point_count)
        return false;
    uint32_t a = farthest_from(shape, 0), b = farthest_from(shape, a);
    face best = {.per_length = DBL_MAX};
    for (uint32_t i = 0; i < shape->point_count; i++) {
        face tried = make_face(shape, a, b, i);
        if (tried.per_length > 0 && tried.per_length < best.per_length)
            best = tried;
    }
    shape->faces[0] = best;
    shape->faces[1] = make_face(shape, b, a, best.corners[2]);
    shape->face_count = 2;
    return best.per_length < DBL_MAX;
}

static uint32_t farthest_outside(const hull *shape) {
    uint32_t best = RIGSIM_NONE;
    double most = TOLERANCE * GRID_CELLS;
    for (uint32_t point = 0; point < shape->point_count; point++)
        for (uint32_t i = 0; i < shape->face_count; i++)
            if (height_over(shape, &shape->faces[i], point) > most)
                most = height_over(shape, &shape->faces[i], point), best = point;
    return best;
}

static bool has_edge(const face *faces, uint32_t count, uint32_t from, uint32_t to) {
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t k = 0; k < 3; k++)
            if (faces[i].corners[k] == from && faces[i].corners[(k + 1) % 3] == to)
                return true;
    return false;
}

// Replaces the faces that the point sees with a cone from their outline to it.
static void take_in(hull *shape, uint32_t point) {
    uint32_t kept = 0, lit = 0;
    for (uint32_t i = 0; i < shape->face_count; i++) {
        if (height_over(shape, &shape->faces[i], point) > 0)
            shape->lit[lit++] = shape->faces[i];
        else
            shape->faces[kept++] = shape->faces[i];
    }
    for (uint32_t i = 0; i < lit; i++)
        for (uint32_t k = 0; k < 3; k++) {
            uint32_t from = shape->lit[i].corners[k], to = shape->lit[i].corners[(k + 1) % 3];
            if (!has_edge(shape->lit, lit, to, from))
                shape->faces[kept++] = make_face(shape, from, to, point);
        }
    shape->face_count = kept;
}

static rigsim_status add_triangles(rigsim_desc *desc, const hull *shape) {
    if (rs_desc_count(desc, RIGSIM_TABLE_TRIANGLES) + shape->face_count > RIGSIM_MAX_ROWS)
        return RIGSIM_ERROR_LIMIT;
    rigsim_triangle *rows = rs_array_push(&desc->tables[RIGSIM_TABLE_TRIANGLES], &desc->allocator,
                                          sizeof *rows, shape->face_count);
    if (!rows)
        return RIGSIM_ERROR_MEMORY;
    for (uint32_t i = 0; i < shape->face_count; i++) {
        rows[i].flags = RIGSIM_TRIANGLE_CONVEX_HULL;
        for (uint32_t k = 0; k < 3; k++)
            rows[i].nodes[k] = shape->points[shape->faces[i].corners[k]].node;
    }
    rigsim_node *nodes = rs_desc_rows(desc, RIGSIM_TABLE_NODES);
    for (uint32_t i = 0; i < rs_desc_count(desc, RIGSIM_TABLE_NODES); i++)
        if (nodes[i].flags & RIGSIM_NODE_TOUCHES_GROUND)
            nodes[i].flags |= RIGSIM_NODE_TOUCHES_OTHERS;
    return RIGSIM_OK;
}

static rigsim_status wrap(rigsim_desc *desc, hull *shape) {
    gather_points(shape, rs_desc_rows(desc, RIGSIM_TABLE_NODES), rs_desc_count(desc, RIGSIM_TABLE_NODES));
    if (!seed(shape))
        return RIGSIM_ERROR_INPUT;
    for (uint32_t corners = 3, point;
         corners < MOST_CORNERS && (point = farthest_outside(shape)) != RIGSIM_NONE; corners++)
        take_in(shape, point);
    return shape->face_count > 2 ? add_triangles(desc, shape) : RIGSIM_ERROR_INPUT;
}

rigsim_status rigsim_desc_add_convex_hull(rigsim_desc *desc) {
    if (!desc)
        return RIGSIM_ERROR_ARGUMENT;
    rs_pool scratch = {.allocator = desc->allocator};
    hull *shape = RS_TAKE(&scratch, hull, 1);
    grid_point *points = RS_TAKE(&scratch, grid_point, rs_desc_count(desc, RIGSIM_TABLE_NODES));
    rigsim_status status = RIGSIM_ERROR_MEMORY;
    if (!scratch.failed) {
        rs_float_mode host = rs_float_mode_enter();
        shape->points = points;
        status = wrap(desc, shape);
        rs_float_mode_leave(host);
    }
    rs_pool_release(&scratch);
    return status;
}
