// Finds the actors and colliders that a shape overlaps.
#include "base/float_mode.h"
#include "base/sort.h"
#include "collision/actor_index.h"
#include "collision/pieces.h"
#include "collision/solids.h"

typedef struct trial {
    rs_piece_search pieces; // first, so that a visit can find the rest
    rs_convex shape;
} trial;

static bool try_piece(rs_piece_search *pieces, const rs_piece *piece) {
    return rs_convexes_overlap(&((const trial *)pieces)->shape, &piece->convex);
}

static trial trial_of(const rs_convex *shape) {
    return (trial){{rs_convex_box(shape), try_piece}, *shape};
}

static bool overlaps_actor(const rs_actor *actor, rs_convex shape) {
    for (rs_point *point = shape.points; point < shape.points + shape.count; point++)
        *point =
            (rs_point){point->x - actor->origin.x, point->y - actor->origin.y, point->z - actor->origin.z};
    trial work = trial_of(&shape);
    return rs_search_skin_pieces(actor, &work.pieces);
}

// Planes and heightfields are solid beneath their pieces.
static bool is_under(const rs_collider *collider, rs_point point, double radius) {
    const rigsim_geometry *geometry = collider->options.geometry;
    if (!geometry || geometry->is_mesh)
        return collider->options.shape == RIGSIM_SHAPE_PLANE && point.y <= radius;
    rs_face faces[RS_PROBE_FACES];
    rs_probe probe = {.point = point, .faces = faces};
    rs_probe_heightfield(geometry, &probe);
    return probe.face_count > 0;
}

static bool overlaps_collider(const rs_scene *scene, const rs_collider *collider, rs_convex shape) {
    rs_placing pose = rs_collider_pose(collider, scene->step);
    for (rs_point *point = shape.points; point < shape.points + shape.count; point++) {
        *point = rs_into_pose(collider, &pose, *point);
        if (is_under(collider, *point, shape.radius))
            return true;
    }
    trial work = trial_of(&shape);
    return rs_search_collider_pieces(collider, scene->width, &work.pieces);
}

// Until the end these are handles with their halves swapped, which sort by slot, and actors first.
typedef struct findings {
    uint64_t *keys;
    uint32_t capacity, count;
} findings;

static uint64_t swap_halves(uint64_t value) {
    return value << 32 | value >> 32;
}

// Past its room it keeps the lowest, so that the answer does not depend on the order of the trees.
static void note(findings *found, uint64_t handle) {
    uint64_t key = swap_halves(handle), *keys = found->keys;
    uint32_t place = found->count++;
    if (place < found->capacity) {
        keys[place] = key;
        if (found->count == found->capacity)
            rs_sort(keys, found->count);
        return;
    }
    if (!found->capacity || key > keys[found->capacity - 1])
        return;
    for (place = found->capacity - 1; place > 0 && keys[place - 1] > key; place--)
        keys[place] = keys[place - 1];
    keys[place] = key;
}

static void find_overlaps(const rs_scene *scene, const rigsim_collider_options *options, uint32_t flags,
                          findings *found) {
    rs_convex shape = rs_convex_of(options);
    rs_basis basis;
    rs_basis_from_quaternion(options->rotation, &basis);
    for (rs_point *point = shape.points; point < shape.points + shape.count; point++)
        *point = rs_point_add(rs_point_of(options->position), rs_rotate(&basis, rs_vec_of_point(*point)));
    rs_filter filter = rs_filter_of(options->layers, options->ignored_layers);

    rs_actor_search actors = rs_actors_within(scene, rs_convex_box(&shape), filter);
    for (const rs_actor *actor; !(flags & RIGSIM_RAY_NO_ACTORS) && (actor = rs_next_actor(&actors));)
        if (actor->mode != RIGSIM_MODE_DISABLED && !actor->blown_up && overlaps_actor(actor, shape))
            note(found, actor->handle);
    rs_collider_search colliders = rs_colliders_within(scene, rs_convex_box(&shape), filter);
    for (const rs_collider *it; !(flags & RIGSIM_RAY_NO_COLLIDERS) && (it = rs_next_collider(&colliders));)
        if (overlaps_collider(scene, it, shape))
            note(found, it->handle);
}

rigsim_status rigsim_world_overlap(const rigsim_world *world, const rigsim_collider_options *shape,
                                   uint32_t flags, uint64_t *handles, uint32_t capacity, uint32_t *count) {
    rigsim_collider_options given;
    rigsim_collider_options_init(&given, sizeof given);
    if (!world || !count || (capacity && !handles) || !rs_flags_known(flags, RIGSIM_RAY_NO_ACTORS) ||
        !rs_options_read(&given, sizeof given, shape) || given.shape == RIGSIM_SHAPE_PLANE ||
        given.shape == RIGSIM_SHAPE_GEOMETRY)
        return RIGSIM_ERROR_ARGUMENT;
    findings found = {handles, capacity, 0};
    rs_float_mode host = rs_float_mode_enter();
    bool is_valid = rs_collider_options_valid(rs_scene_of(world)->colliders, &given);
    if (is_valid)
        find_overlaps(rs_scene_of(world), &given, flags, &found);
    rs_float_mode_leave(host);
    if (!is_valid)
        return RIGSIM_ERROR_ARGUMENT;
    uint32_t written = found.count < capacity ? found.count : capacity;
    rs_sort(handles, written);
    for (uint32_t i = 0; i < written; i++)
        handles[i] = swap_halves(handles[i]);
    *count = found.count;
    return RIGSIM_OK;
}
