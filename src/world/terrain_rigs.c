// Starts the vehicles and loads that a terrain places.
#include "base/float_mode.h"
#include "desc/terrain.h"
#include "world/world.h"

#define FLOOR_REACH 1.0 // m: how far a rig is raised to clear a road or a floor

typedef struct placing {
    const rigsim_world *world;
    const rigsim_terrain_info *ground;
    const rigsim_rig *rig;
    rs_basis rotation;
    rs_point origin;
} placing;

static rs_vec turned_node(const placing *at, uint32_t node) {
    return rs_rotate(&at->rotation, rs_described_position(at->rig, node));
}

static double depth_in_ground(const placing *at, rs_point place) {
    return rs_terrain_height(at->ground, place.x, place.z) - place.y;
}

static double depth_in_solids(const placing *at, rs_point place) {
    rigsim_ray ray;
    rigsim_ray_hit hit;
    rigsim_ray_init(&ray, sizeof ray);
    ray.flags = RIGSIM_RAY_NO_ACTORS;
    ray.length = FLOOR_REACH;
    rs_point_store(ray.origin, (rs_point){place.x, place.y + FLOOR_REACH, place.z});
    return rigsim_world_cast_ray(at->world, &ray, &hit, sizeof hit) == RIGSIM_OK ? FLOOR_REACH - hit.distance
                                                                                 : 0;
}

static void raise_clear(placing *at, double (*depth_of)(const placing *at, rs_point place)) {
    double rise = 0;
    for (uint32_t node = 0; node < at->rig->node_count; node++) {
        double depth = at->rig->nodes[node].flags & RIGSIM_NODE_TOUCHES_GROUND
                           ? depth_of(at, rs_point_add(at->origin, turned_node(at, node)))
                           : 0;
        rise = depth > rise ? depth : rise;
    }
    at->origin.y += rise;
}

// A fixed rig hangs by its first node. Any other is centred, and starts at that node's height or on the
// ground.
static void find_origin(placing *at, const rigsim_map_rig *placed) {
    rs_point position = rs_point_of(placed->position);
    at->origin = rs_point_add(position, rs_negate(turned_node(at, 0)));
    if (rs_has_fixed_nodes(at->rig))
        return;
    rs_box box = rs_box_empty();
    for (uint32_t node = 0; node < at->rig->node_count; node++)
        box = rs_box_with(box, turned_node(at, node));
    rs_vec middle = rs_midpoint(box.min, box.max);
    at->origin.x = position.x - middle.x;
    at->origin.z = position.z - middle.z;
    if (placed->flags & RIGSIM_MAP_AT_HEIGHT)
        return;
    at->origin.y =
        (at->ground->has_water && at->ground->water_level > 0 ? at->ground->water_level : 0) - box.min.y;
    raise_clear(at, depth_in_ground);
    raise_clear(at, depth_in_solids);
}

rigsim_status rigsim_actor_spawn_on_map(rigsim_world *world, rigsim_rig *rig, const rigsim_terrain *terrain,
                                        uint32_t index, uint64_t user, rigsim_actor *actor) {
    if (!world || !rig || !terrain || index >= terrain->lists[RIGSIM_MAP_RIGS].count)
        return RIGSIM_ERROR_ARGUMENT;
    const rigsim_map_rig placed = RS_MAP_ITEMS(terrain, RIGSIM_MAP_RIGS, rigsim_map_rig)[index];
    rs_float_mode host_mode = rs_float_mode_enter();
    placing at = {world, &terrain->info, .rig = rig};
    rs_basis_from_quaternion(placed.rotation, &at.rotation);
    find_origin(&at, &placed);
    rs_float_mode_leave(host_mode);

    rigsim_spawn_options options;
    rigsim_spawn_options_init(&options, sizeof options);
    options.flags = RIGSIM_SPAWN_EXACT;
    options.user = user;
    rs_point_store(options.position, at.origin);
    for (int i = 0; i < 4; i++)
        options.rotation[i] = placed.rotation[i];
    return rigsim_actor_spawn(world, rig, &options, actor);
}
