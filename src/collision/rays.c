// Casts of rays and spheres, at colliders and at the skins of actors.
#include "collision/rays.h"

#include "actor/surroundings.h"
#include "base/float_mode.h"
#include "collision/actor_index.h"
#include "collision/solids.h"

static const double FARTHEST_ORIGIN = 1e9; // m

static const rigsim_ray DEFAULTS = {.size = sizeof DEFAULTS, .direction = {0, -1, 0}, .length = 1000};

// What a cast is, beyond its path.
typedef struct query {
    const rs_scene *scene;
    uint64_t step; // at which it meets moving colliders
    rs_filter filter;
    uint64_t ignored;
    float radius;    // m
    bool is_in_step; // so it must not look at colliders with mass
} query;

static bool cast_plane(float radius, rs_cast *cast) {
    double gap = cast->origin.y > radius ? cast->origin.y - radius : 0;
    if (cast->origin.y < 0 || !(cast->direction.y < 0) || gap > -cast->direction.y * (double)cast->distance)
        return false;
    cast->distance = (float)(gap / -cast->direction.y);
    cast->normal = (rs_vec){0, 1, 0};
    return true;
}

static bool cast_collider(const query *asked, const rs_collider *collider, rs_cast *cast) {
    const rs_scene *scene = asked->scene;
    const float radius = asked->radius;
    rs_placing pose = rs_collider_pose(collider, asked->step);
    const rigsim_geometry *geometry = collider->options.geometry;
    rs_cast local = {rs_into_pose(collider, &pose, cast->origin), rs_unrotate(&pose.basis, cast->direction),
                     cast->distance, .surface = RIGSIM_NONE, .index = RIGSIM_NONE};
    bool hits = collider->options.shape == RIGSIM_SHAPE_PLANE ? cast_plane(radius, &local)
                : radius > 0        ? rs_sweep_at_solid(collider, scene->width, radius, &local)
                : !geometry         ? rs_cast_convex(&collider->options, &local)
                : geometry->is_mesh ? rs_cast_mesh(&geometry->mesh, scene->width, &local)
                                    : rs_cast_heightfield(geometry, &local);
    if (hits)
        *cast = (rs_cast){cast->origin,
                          cast->direction,
                          local.distance,
                          rs_rotate(&pose.basis, local.normal),
                          rs_face_surface(scene->colliders, collider, local.surface),
                          local.index};
    return hits;
}

bool rs_cast_collider(const rs_scene *scene, const rs_collider *collider, rs_cast *cast) {
    return cast_collider(&(query){.scene = scene, .step = scene->step}, collider, cast);
}

// Each is tried with the whole cast, so that their order changes nothing. Gives the first of it and `first`.
static const rs_collider *try_collider(const query *asked, uint32_t slot, rs_cast whole,
                                       const rs_collider *first, rs_cast *cast) {
    const rs_collider *collider = rs_collider_at(asked->scene->colliders, slot);
    if (collider->handle == asked->ignored || (asked->is_in_step && collider->has_mass) ||
        !rs_filters_meet(asked->filter, rs_collider_layers(collider)) ||
        !cast_collider(asked, collider, &whole))
        return first;
    if (first && !(whole.distance < cast->distance ||
                   (whole.distance == cast->distance && rs_collider_precedes(collider, first))))
        return first;
    *cast = whole;
    return collider;
}

static void begin_walk(rs_walk *walk, const query *asked, const rs_cast *cast) {
    rs_walk_along(walk, rs_vec_of_point(cast->origin), cast->direction, cast->distance);
    walk->radius = asked->radius;
}

// The slot of the next box that the cast, as far as it has got, passes through; RIGSIM_NONE at the end.
static uint32_t next_slot(rs_walk *walk, const query *asked, const rs_broad_phase *index,
                          const rs_cast *cast) {
    walk->limit = cast->distance;
    uint32_t item = RS_DISPATCH(asked->scene->width, rs_walk_next)(walk, &index->tree);
    return item == RIGSIM_NONE ? item : (uint32_t)index->order[item];
}

static const rs_collider *cast_colliders(const query *asked, rs_cast *cast) {
    const rs_colliders *colliders = asked->scene->colliders;
    const rs_cast whole = *cast;
    const rs_collider *first = NULL;
    for (uint32_t i = 0; i < colliders->plane_count; i++)
        first = try_collider(asked, colliders->planes[i], whole, first, cast);
    rs_walk walk;
    begin_walk(&walk, asked, cast);
    for (uint32_t slot; (slot = next_slot(&walk, asked, &colliders->index, cast)) != RIGSIM_NONE;)
        first = try_collider(asked, slot, whole, first, cast);
    return first;
}

const rs_collider *rs_cast_colliders(const rs_scene *scene, rs_filter filter, rigsim_collider ignored,
                                     rs_cast *cast) {
    return cast_colliders(&(query){.scene = scene, .step = scene->step, .filter = filter, .ignored = ignored},
                          cast);
}

// The cast's surface is left as the skin numbers it.
static bool cast_skin(const rs_actor *actor, rs_cast *cast) {
    rs_skin_cast found = {.direction = cast->direction, .distance = cast->distance};
    if (!RS_DISPATCH(actor->width, rs_cast_skin)(actor, rs_vec_of_point(cast->origin), &found))
        return false;
    const rs_skin_face *face = &actor->rig->collision->skin.faces[found.face];
    *cast =
        (rs_cast){cast->origin, cast->direction, found.distance, found.normal, face->surface, face->triangle};
    return true;
}

static bool cast_actor(const rs_actor *actor, float radius, rs_cast *cast) {
    const rs_point from = cast->origin, origin = actor->origin;
    rs_cast local = *cast;
    local.origin = (rs_point){from.x - origin.x, from.y - origin.y, from.z - origin.z};
    if (radius > 0 ? !rs_sweep_at_skin(actor, radius, &local) : !cast_skin(actor, &local))
        return false;
    *cast = local;
    cast->origin = from;
    cast->surface = rs_surface_or_concrete(&actor->scene->colliders->surfaces,
                                           actor->rig->collision->skin.surface_names[local.surface]);
    return true;
}

// Of several at one distance it takes the one in the lowest slot, whatever the order of the trees.
static const rs_actor *cast_actors(const query *asked, rs_cast *cast) {
    const rs_colliders *colliders = asked->scene->colliders;
    const rs_cast whole = *cast;
    const rs_actor *first = NULL;
    for (uint32_t tree = 0; tree < rs_actor_trees_for(colliders, asked->filter); tree++) {
        rs_walk walk;
        begin_walk(&walk, asked, cast);
        for (uint32_t slot;
             (slot = next_slot(&walk, asked, &colliders->actors[tree], cast)) != RIGSIM_NONE;) {
            const rs_actor *actor = rs_indexed_actor(asked->scene, slot, asked->filter);
            rs_cast tried = whole;
            if (!actor || actor->handle == asked->ignored || actor->mode == RIGSIM_MODE_DISABLED ||
                actor->blown_up || !cast_actor(actor, asked->radius, &tried))
                continue;
            if (!first || tried.distance < cast->distance ||
                (tried.distance == cast->distance && actor->slot < first->slot))
                *cast = tried, first = actor;
        }
    }
    return first;
}

static rs_filter filter_of(const rs_scene *scene, const rigsim_ray *ray) {
    const rs_actor *own = ray->flags & RIGSIM_RAY_OWN_LAYERS ? rs_scene_actor(scene, ray->ignored) : NULL;
    rs_filter filter = own ? rs_actor_filter(own) : (rs_filter){0};
    filter.ignored |= ray->ignored_layers;
    return filter;
}

static bool is_length(double length) {
    return length >= 0 && length <= RS_LARGEST_EXTENT;
}

// `prober` is an actor that may be in the midst of its steps, or NULL for the host.
static rigsim_status cast_ray(const rs_scene *scene, const rigsim_ray *ray, const rs_actor *prober,
                              rigsim_ray_hit *hit) {
    const double *d = ray->direction;
    double length = sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]);
    if (!(length > 0) || !rs_is_finite(length) || !rs_all_within(ray->origin, 3, FARTHEST_ORIGIN) ||
        !is_length(ray->length) || !is_length(ray->radius))
        return RIGSIM_ERROR_ARGUMENT;
    rs_cast cast = {.origin = rs_point_of(ray->origin),
                    .direction = rs_vec_of_point((rs_point){d[0] / length, d[1] / length, d[2] / length}),
                    .distance = (float)ray->length};
    const query asked = {.scene = scene,
                         .step = prober ? rs_actor_now(prober) : scene->step,
                         .filter = filter_of(scene, ray),
                         .ignored = ray->ignored,
                         .radius = rs_snap((float)ray->radius),
                         .is_in_step = prober != NULL};
    const rs_collider *collider = ray->flags & RIGSIM_RAY_NO_COLLIDERS ? NULL : cast_colliders(&asked, &cast);
    const rs_actor *actor = ray->flags & RIGSIM_RAY_NO_ACTORS ? NULL : cast_actors(&asked, &cast);
    if (!actor && !collider)
        return RIGSIM_ERROR_NOT_FOUND;
    *hit = (rigsim_ray_hit){.actor = actor ? actor->handle : 0,
                            .collider = actor ? 0 : collider->handle,
                            .user = actor ? actor->spawn.user : collider->options.user,
                            .distance = cast.distance,
                            .surface = cast.surface,
                            .index = cast.index};
    rs_point_store(hit->position,
                   rs_point_add(cast.origin, rs_add_scaled(rs_scale(cast.direction, cast.distance),
                                                           cast.normal, -asked.radius)));
    rs_vec_store_doubles(hit->normal, cast.normal);
    return RIGSIM_OK;
}

bool rs_probe_ground(const rs_actor *actor, rs_point start, rs_vec direction, float length,
                     rs_ground_hit *hit) {
    rigsim_ray ray = {
        .flags = RIGSIM_RAY_NO_ACTORS | RIGSIM_RAY_OWN_LAYERS, .length = length, .ignored = actor->handle};
    rs_point_store(ray.origin, start);
    rs_vec_store_doubles(ray.direction, direction);
    rigsim_ray_hit found;
    if (cast_ray(actor->scene, &ray, actor, &found) != RIGSIM_OK)
        return false;
    *hit =
        (rs_ground_hit){rs_point_of(found.position), rs_vec_of_doubles(found.normal), (float)found.distance};
    return true;
}

void rigsim_ray_init(rigsim_ray *ray, uint32_t size) {
    rs_options_init(ray, size, &DEFAULTS, sizeof DEFAULTS);
}

rigsim_status rigsim_world_cast_ray(const rigsim_world *world, const rigsim_ray *ray, rigsim_ray_hit *hit,
                                    uint32_t size) {
    rigsim_ray given = DEFAULTS;
    rigsim_ray_hit found = {0};
    if (!world || !hit || !rs_options_read(&given, sizeof given, ray) ||
        !rs_flags_known(given.flags, RIGSIM_RAY_OWN_LAYERS))
        return RIGSIM_ERROR_ARGUMENT;
    rs_float_mode host = rs_float_mode_enter();
    rigsim_status status = cast_ray(rs_scene_of(world), &given, NULL, &found);
    rs_float_mode_leave(host);
    if (status == RIGSIM_OK)
        rs_copy_sized(hit, size, &found, sizeof found);
    return status;
}
