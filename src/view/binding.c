// Chooses the three nodes that each vertex of a mesh follows.
#include "base/bulk.h"
#include "view/facets.h"
#include "view/skin.h"

#include <rigsim/visuals.h>
#include <string.h>

#define FARTHEST_VERTEX 1e6  // m
#define SHORTEST_EDGE 1e-4f  // m: nodes nearer than this are one point
#define WELL_ANGLED 0.49999f // the squared sine of 45 degrees, less rounding
#define LEAST_ANGLE 1e-4f    // a squared sine below which three nodes lie on one line

typedef struct binder {
    rs_shape shape;
    rs_mount mount;
    rs_vec scale;
    uint32_t *followed; // with room for every node after them
    uint32_t followed_count;
    rs_facets facets;
} binder;

static float squared_distance(const binder *b, uint32_t node, rs_vec point) {
    rs_vec offset = rs_sub(rs_shape_node(&b->shape, node), point);
    return rs_dot(offset, offset);
}

// Of the angle at the first node; 0 if an edge has no length.
static float squared_sine(const binder *b, uint32_t first, uint32_t second, uint32_t third) {
    rs_vec corner = rs_shape_node(&b->shape, first);
    rs_vec x = rs_sub(rs_shape_node(&b->shape, second), corner),
           y = rs_sub(rs_shape_node(&b->shape, third), corner);
    rs_vec normal = rs_cross(x, y);
    if (rs_min(rs_dot(x, x), rs_dot(y, y)) < SHORTEST_EDGE * SHORTEST_EDGE)
        return 0;
    return rs_dot(normal, normal) / (rs_dot(x, x) * rs_dot(y, y));
}

// The nearest node that does not coincide with `other`, which may be RIGSIM_NONE. Ties go to the first.
static uint32_t nearest(const binder *b, const uint32_t *nodes, uint32_t count, rs_vec point,
                        uint32_t other) {
    uint32_t best = RIGSIM_NONE;
    float least = FLT_MAX;
    for (uint32_t i = 0; i < count; i++) {
        float distance = squared_distance(b, nodes[i], point);
        if (distance < least &&
            (other == RIGSIM_NONE ||
             squared_distance(b, nodes[i], rs_shape_node(&b->shape, other)) >= SHORTEST_EDGE * SHORTEST_EDGE))
            least = distance, best = nodes[i];
    }
    return best;
}

// The two nearest, and the nearest that is well angled to them or else the best angled.
static bool choose(const binder *b, const uint32_t *nodes, uint32_t count, rs_vec point, uint32_t chosen[3]) {
    chosen[0] = nearest(b, nodes, count, point, RIGSIM_NONE);
    chosen[1] = nearest(b, nodes, count, point, chosen[0]);
    chosen[2] = RIGSIM_NONE;
    float least = FLT_MAX, best_angle = LEAST_ANGLE;
    for (uint32_t i = 0; i < count && chosen[1] != RIGSIM_NONE; i++) {
        float distance = squared_distance(b, nodes[i], point);
        float angle = distance < least ? squared_sine(b, chosen[0], chosen[1], nodes[i]) : 0;
        if (angle >= WELL_ANGLED)
            least = distance, best_angle = angle, chosen[2] = nodes[i];
        else if (angle > best_angle)
            best_angle = angle, chosen[2] = nodes[i];
    }
    return chosen[2] != RIGSIM_NONE;
}

// Solves for the amounts of two edges and their unit normal.
static rs_vec coordinates(rs_vec x, rs_vec y, rs_vec a) {
    rs_vec normal = rs_cross(x, y);
    float area = rs_dot(normal, normal);
    return (rs_vec){rs_dot(rs_cross(a, y), normal) / area, rs_dot(rs_cross(x, a), normal) / area,
                    rs_dot(a, rs_unit(normal))};
}

static void follow(binder *b, rigsim_list nodes) {
    for (uint32_t i = 0; i < nodes.count; i++)
        b->followed[b->followed_count++] = rs_desc_indices(b->shape.rig->desc, nodes)[i];
}

static bool open_binder(binder *b, const rigsim_rig *rig, const rigsim_skin_options *options,
                        rs_pool *scratch) {
    *b = (binder){.shape = {.rig = rig}, .mount.axes = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}, .scale = {1, 1, 1}};
    rigsim_list lists[2] = {{0, 0}, {0, 0}};
    if (options->kind == RIGSIM_SKIN_FLEXBODY) {
        const rigsim_flexbody *row =
            (const rigsim_flexbody *)rs_desc_rows(rig->desc, RIGSIM_TABLE_FLEXBODIES) + options->row;
        b->mount = rs_mount_on_nodes(&b->shape, row->nodes, row->offset);
        rs_mount_turn(&b->mount, row->rotation);
        b->scale = rs_vec_of(row->scale);
        lists[0] = row->followed;
    } else if (options->kind == RIGSIM_SKIN_TYRE) {
        b->mount = rs_mount_on_wheel(&b->shape, options->row);
        lists[0] = rig->wheels[options->row].ring, lists[1] = rig->wheels[options->row].other_ring;
    }
    b->followed = RS_TAKE(scratch, uint32_t, (size_t)lists[0].count + lists[1].count + rig->node_count);
    if (!b->followed)
        return false;
    follow(b, lists[0]);
    follow(b, lists[1]);
    for (uint32_t node = 0; node < rig->node_count; node++)
        b->followed[b->followed_count + node] = node;
    b->facets =
        rs_facets_among(rig, b->followed, b->followed_count ? b->followed_count : rig->node_count, scratch);
    return !scratch->failed;
}

// Gives each vertex that the description binds its row, plus 1. Later rows win.
static void find_given_bindings(const binder *b, const rigsim_skin_options *options, uint32_t *given) {
    const rigsim_desc *desc = b->shape.rig->desc;
    const rigsim_vertex_binding *rows = rs_desc_rows(desc, RIGSIM_TABLE_VERTEX_BINDINGS);
    for (uint32_t i = 0; i < rs_desc_count(desc, RIGSIM_TABLE_VERTEX_BINDINGS); i++) {
        const rigsim_vertex_binding *row = &rows[i];
        if (row->flexbody != options->row ||
            !(squared_sine(b, row->nodes[0], row->nodes[1], row->nodes[2]) > LEAST_ANGLE))
            continue;
        for (uint32_t at = row->first_vertex; at <= row->last_vertex && at < options->vertex_count; at++)
            given[at] = i + 1;
    }
}

// A position or a normal of the mesh, placed on the rig. False if it is not a usable number.
static bool read_vector(const binder *b, const rigsim_skin_options *options, uint32_t vertex, bool is_place,
                        rs_vec *placed) {
    const char *from = is_place ? options->positions : options->normals;
    rs_vec a = {0, 0, 0}, s = b->scale;
    if (from)
        memcpy(&a, from + (size_t)vertex * options->stride, sizeof a);
    double xyz[3];
    rs_point_store(xyz, rs_transform(options->transform, (rs_point){a.x, a.y, a.z}, is_place));
    if (!rs_all_within(xyz, 3, FARTHEST_VERTEX))
        return false;
    a = rs_vec_of_doubles(xyz);
    if (!is_place) // a normal is scaled by the inverse
        s = rs_scale((rs_vec){s.y * s.z, s.x * s.z, s.x * s.y}, copysignf(1, s.x * s.y * s.z));
    a = rs_rotate(&b->mount.axes, (rs_vec){a.x * s.x, a.y * s.y, a.z * s.z});
    *placed = is_place ? rs_add(b->mount.origin, a) : rs_unit(a);
    return rs_vec_is_finite(*placed);
}

static rigsim_status bind_vertex(const binder *b, const rigsim_skin_options *options, uint32_t vertex,
                                 uint32_t given, rs_skin_block *block) {
    const rigsim_rig *rig = b->shape.rig;
    const rigsim_vertex_binding *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_VERTEX_BINDINGS);
    rs_vec position, normal;
    uint32_t nodes[3], lane = vertex % RS_LANES;
    if (!read_vector(b, options, vertex, true, &position) || !read_vector(b, options, vertex, false, &normal))
        return RIGSIM_ERROR_ARGUMENT;
    if (given)
        memcpy(nodes, rows[given - 1].nodes, sizeof nodes);
    else if (!choose(b, b->followed, b->followed_count, position, nodes) &&
             !choose(b, b->followed + b->followed_count, rig->node_count, position, nodes))
        return RIGSIM_ERROR_UNSUPPORTED;
    if (!given)
        rs_prefer_facet(rig, &b->facets, position, nodes);
    rs_vec corner = rs_shape_node(&b->shape, nodes[0]);
    rs_vec x = rs_sub(rs_shape_node(&b->shape, nodes[1]), corner),
           y = rs_sub(rs_shape_node(&b->shape, nodes[2]), corner);
    position = coordinates(x, y, rs_sub(position, corner));
    normal = coordinates(x, y, normal);
    for (uint32_t i = 0; i < 3; i++)
        block->nodes[i].offset[lane] = rs_node_pick(rig, nodes[i]);
    rs_set_lane_vec(&block->position, lane, position);
    rs_set_lane_vec(&block->normal, lane, normal);
    return rs_vec_is_finite(position) && rs_vec_is_finite(normal) ? RIGSIM_OK : RIGSIM_ERROR_UNSUPPORTED;
}

rigsim_status rs_skin_bind(rigsim_skin *skin, const rigsim_skin_options *options) {
    rs_pool scratch = {.allocator = options->allocator};
    binder b;
    uint32_t *given = RS_TAKE(&scratch, uint32_t, (size_t)options->vertex_count + 1);
    rigsim_status status =
        given && open_binder(&b, skin->rig, options, &scratch) ? RIGSIM_OK : RIGSIM_ERROR_MEMORY;
    if (!status && options->kind == RIGSIM_SKIN_FLEXBODY)
        find_given_bindings(&b, options, given);
    for (uint32_t vertex = 0; !status && vertex < options->vertex_count; vertex++)
        status = bind_vertex(&b, options, vertex, given[vertex], &skin->blocks[vertex / RS_LANES]);
    rs_pool_release(&scratch);
    return status;
}
