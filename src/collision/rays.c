// Ray casts, at colliders and at the skins of actors.
#include "collision/rays.h"

#include "actor/surroundings.h"
#include "base/float_mode.h"
#include "collision/actor_index.h"
#include "collision/solids.h"

static const double FARTHEST_ORIGIN = 1e9; // m

static const rigsim_ray DEFAULTS = {.size = sizeof DEFAULTS, .direction = {0, -1, 0}, .length = 1000};

static bool cast_plane(rs_cast *cast) {
    if (cast->origin.y < 0 || !(cast->direction.y < 0) ||
        cast->origin.y > -cast->direction.y * (double)cast->distance)
        return false;
    cast->distance = (float)(cast->origin.y / -cast->direction.y);
    cast->normal = (rs_vec){0, 1, 0};
    return true;
}

bool rs_cast_collider(const rs_scene *scene, const rs_collider *collider, rs_cast *cast) {
    rs_placing pose = rs_collider_pose(collider, scene->step);
    const rigsim_geometry *geometry = collider->options.geometry;
    rs_cast local = {rs_into_pose(collider, &pose, cast->origin), rs_unrotate(&pose.basis, cast->direction),
                     cast->distance, .surface = RIGSIM_NONE, .index = RIGSIM_NONE};
    bool hits = collider->options.shape == RIGSIM_SHAPE_PLANE ? cast_plane(&local)
                : !geometry                                   ? rs_cast_convex(&collider->options, &local)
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

typedef struct collider_search {
    const rs_scene *scene;
    rs_filter filter;
    rigsim_collider ignored;
    float length; // m
    const rs_collider *first;
} collider_search;

static void try_collider(collider_search *search, uint32_t slot, rs_cast *cast) {
    const rs_collider *collider = rs_collider_at(search->scene->colliders, slot);
    rs_cast tried = *cast;
    tried.distance = search->length;
    if (collider->handle == search->ignored ||
        !rs_filters_meet(search->filter, rs_collider_filter(collider)) ||
        !rs_cast_collider(search->scene, collider, &tried))
        return;
    if (!search->first || tried.distance < cast->distance ||
        (tried.distance == cast->distance && rs_collider_precedes(collider, search->first))) {
        *cast = tried;
        search->first = collider;
    }
}

const rs_collider *rs_cast_colliders(const rs_scene *scene, rs_filter filter, rigsim_collider ignored,
                                     rs_cast *cast) {
    const rs_colliders *colliders = scene->colliders;
    collider_search search = {scene, filter, ignored, cast->distance, NULL};
    for (uint32_t i = 0; i < colliders->plane_count; i++)
        try_collider(&search, colliders->planes[i], cast);
    rs_walk walk;
    rs_walk_along(&walk, rs_vec_of_point(cast->origin), cast->direction, cast->distance);
    for (uint32_t item;
         (item = RS_DISPATCH(scene->width, rs_walk_next)(&walk, &colliders->index.tree)) != RIGSIM_NONE;) {
        try_collider(&search, (uint32_t)colliders->index.order[item], cast);
        walk.limit = cast->distance;
    }
    return search.first;
}

static bool cast_actor(const rs_actor *actor, rs_cast *cast) {
    const rs_skin *skin = &actor->rig->collision->skin;
    rs_vec origin = rs_point_sub(cast->origin, actor->origin);
    rs_skin_cast found = {.direction = cast->direction, .distance = cast->distance};
    if (!RS_DISPATCH(actor->width, rs_cast_skin)(actor, origin, &found))
        return false;
    const rs_skin_face *face = &skin->faces[found.face];
    cast->distance = found.distance, cast->normal = found.normal, cast->index = face->triangle;
    cast->surface =
        rs_surface_or_concrete(&actor->scene->colliders->surfaces, skin->surface_names[face->surface]);
    return true;
}

// Of several at one distance it takes the one in the lowest slot, whatever the order of the trees.
static const rs_actor *cast_actors(const rs_scene *scene, rs_filter filter, rigsim_actor ignored,
                                   rs_cast *cast) {
    const rs_cast whole = *cast;
    const rs_actor *first = NULL;
    for (uint32_t tree = 0; tree < rs_actor_trees_for(scene->colliders, filter); tree++) {
        const rs_broad_phase *index = &scene->colliders->actors[tree];
        rs_walk walk;
        rs_walk_along(&walk, rs_vec_of_point(cast->origin), cast->direction, cast->distance);
        for (uint32_t item;
             (item = RS_DISPATCH(scene->width, rs_walk_next)(&walk, &index->tree)) != RIGSIM_NONE;) {
            const rs_actor *actor = rs_indexed_actor(scene, (uint32_t)index->order[item], filter);
            rs_cast tried = whole;
            if (!actor || actor->handle == ignored || actor->mode == RIGSIM_MODE_DISABLED ||
                actor->blown_up || !cast_actor(actor, &tried))
                continue;
            if (!first || tried.distance < cast->distance ||
                (tried.distance == cast->distance && actor->slot < first->slot))
                *cast = tried, first = actor;
            walk.limit = cast->distance;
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

static rigsim_status cast_ray(const rs_scene *scene, const rigsim_ray *ray, rigsim_ray_hit *hit) {
    const double *d = ray->direction;
    double length = sqrt(d[0] * d[0] + d[1] * d[1] + d[2] * d[2]);
    if (!(length > 0) || !rs_is_finite(length) || !rs_all_within(ray->origin, 3, FARTHEST_ORIGIN) ||
        !(ray->length >= 0 && ray->length <= RS_LARGEST_EXTENT))
        return RIGSIM_ERROR_ARGUMENT;
    rs_cast cast = {.origin = rs_point_of(ray->origin),
                    .direction = rs_vec_of_point((rs_point){d[0] / length, d[1] / length, d[2] / length}),
                    .distance = (float)ray->length};
    rs_filter filter = filter_of(scene, ray);
    if (!(ray->flags & RIGSIM_RAY_NO_COLLIDERS)) {
        const rs_collider *first = rs_cast_colliders(scene, filter, ray->ignored, &cast);
        hit->collider = first ? first->handle : 0;
    }
    const rs_actor *actor =
        ray->flags & RIGSIM_RAY_NO_ACTORS ? NULL : cast_actors(scene, filter, ray->ignored, &cast);
    if (actor)
        hit->actor = actor->handle, hit->collider = 0;
    hit->user = rs_user_of(scene, hit->actor ? hit->actor : hit->collider);
    hit->distance = cast.distance;
    rs_point_store(hit->position, rs_point_add(cast.origin, rs_scale(cast.direction, cast.distance)));
    rs_vec_store_doubles(hit->normal, cast.normal);
    hit->surface = cast.surface;
    hit->index = cast.index;
    return hit->actor || hit->collider ? RIGSIM_OK : RIGSIM_ERROR_NOT_FOUND;
}

bool rs_probe_ground(const rs_actor *actor, rs_point start, rs_vec direction, float length,
                     rs_ground_hit *hit) {
    rigsim_ray ray = {
        .flags = RIGSIM_RAY_NO_ACTORS | RIGSIM_RAY_OWN_LAYERS, .length = length, .ignored = actor->handle};
    rs_point_store(ray.origin, start);
    rs_vec_store_doubles(ray.direction, direction);
    rigsim_ray_hit found = {0};
    if (cast_ray(actor->scene, &ray, &found) != RIGSIM_OK)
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
    rigsim_status status = cast_ray(rs_scene_of(world), &given, &found);
    rs_float_mode_leave(host);
    if (status == RIGSIM_OK)
        rs_copy_sized(hit, size, &found, sizeof found);
    return status;
}
