// From a file to an actor in surroundings that suit it.
#include "viewer.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define WATER_DEPTH 30 // m, under a boat

void set_key(const vehicle *m, uint32_t key, uint32_t index, double value) {
    rigsim_actor_set(m->world, m->actor, key, index, value);
}

double get_key(const vehicle *m, uint32_t key) {
    return signal_or_zero(m->world, m->actor, key, 0);
}

static void *room_for(const vehicle *m, uint32_t table, size_t size) {
    return new_array((size_t)rigsim_desc_count(m->desc, table) + 1, size);
}

bool find_ground(const vehicle *m, const double from[3], rigsim_ray_hit *hit) {
    rigsim_ray ray;
    rigsim_ray_init(&ray, sizeof ray);
    ray.flags = RIGSIM_RAY_NO_ACTORS;
    memcpy(ray.origin, from, sizeof ray.origin);
    return rigsim_world_cast_ray(m->world, &ray, hit, sizeof *hit) == RIGSIM_OK;
}

static void spawn_on_plane(vehicle *m) {
    require(rigsim_world_create(NULL, &m->world), "create the world");
    if (m->facts.kind == RIGSIM_KIND_BOAT) {
        m->level = WATER_DEPTH;
        require(rigsim_world_set_still_water(m->world, m->level), "add the water");
    }
    rigsim_spawn_options start;
    rigsim_spawn_options_init(&start, sizeof start);
    start.position[1] = m->level;
    require(rigsim_actor_spawn(m->world, m->rig, &start, &m->actor), "spawn the rig");
}

static void spawn_on_map(vehicle *m, const rigsim_terrain *terrain) {
    rigsim_terrain_info info = map_info(terrain);
    require(rigsim_world_create(NULL, &m->world), "create the world");
    require(rigsim_world_use_terrain(m->world, terrain, NULL, NULL), "add the map");
    rigsim_spawn_options start;
    rigsim_spawn_options_init(&start, sizeof start);
    memcpy(start.position, info.start, sizeof start.position);
    require(rigsim_rotation_from_yaw(info.start_heading, start.rotation), "turn the rig");
    m->level = info.has_water ? info.water_level : -INFINITY;
    if (m->facts.kind == RIGSIM_KIND_BOAT && m->level > start.position[1])
        start.position[1] = m->level;
    else
        start.flags = RIGSIM_SPAWN_ON_GROUND;
    require(rigsim_actor_spawn(m->world, m->rig, &start, &m->actor), "spawn the rig");
}

static vehicle open_vehicle(rigsim_rig *rig, rigsim_model *model, const rigsim_terrain *terrain) {
    vehicle m = {.rig = rig, .desc = rigsim_rig_desc(rig), .info = info_of(rig), .facts = vehicle_of(rig)};
    if (terrain)
        spawn_on_map(&m, terrain);
    else
        spawn_on_plane(&m);
    m.nodes = room_for(&m, RIGSIM_TABLE_NODES, sizeof *m.nodes);
    m.beams = room_for(&m, RIGSIM_TABLE_BEAMS, sizeof *m.beams);
    m.cameras = room_for(&m, RIGSIM_TABLE_CAMERAS, sizeof *m.cameras);
    m.painting = open_painting(model);
    return m;
}

void close_vehicle(vehicle *m) {
    rigsim_world_destroy(m->world);
    rigsim_rig_release(m->rig);
    close_painting(&m->painting);
    free(m->nodes);
    free(m->beams);
    free(m->cameras);
}

void restart(viewer *v) {
    const vehicle *m = &v->vehicle;
    require(rigsim_actor_reset(m->world, m->actor, NULL), "reset the actor");
    set_key(m, RIGSIM_CONTROL_ENGINE, 0, 1);
    set_key(m, RIGSIM_CONTROL_STAY_AWAKE, 0, 1);
    v->driver.lever = 0;
    v->driver.grabbed = RIGSIM_NONE;
    if (v->camera.mode != CAMERA_ORBIT)
        v->camera.heading = get_key(m, RIGSIM_SIGNAL_HEADING);
}

static rigsim_load_options options_of(const viewer *v) {
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    options.common_folders = v->common_folders, options.common_folder_count = v->common_folder_count;
    return options;
}

bool load_map(viewer *v) {
    rigsim_load_options options = options_of(v);
    loader from = {0};
    v->terrain = load_terrain(&from, v->terrain_path, &options);
    put_diagnostics(stderr, &from, RIGSIM_SEVERITY_WARNING);
    if (v->terrain) {
        v->map = open_painting(load_map_model(&from, v->terrain, &options));
        put_diagnostics(stderr, &from, RIGSIM_SEVERITY_WARNING);
    }
    close_loader(&from);
    return v->terrain;
}

void load_vehicle(viewer *v) {
    rigsim_load_options options = options_of(v);
    options.config = v->config;
    rigsim_rig *rig = load_rig(&v->loader, v->path, &options);
    close_archives(&v->loader); // so that they can be saved, and are read afresh
    v->load_failed = !rig;
    v->loaded_at = wall_seconds();
    put_diagnostics(stderr, &v->loader, RIGSIM_SEVERITY_WARNING);
    if (v->load_failed)
        return;
    rigsim_model *model = load_model(&v->looks_loader, rig, v->path, &options);
    close_archives(&v->looks_loader);
    put_diagnostics(stderr, &v->looks_loader, RIGSIM_SEVERITY_WARNING);
    close_vehicle(&v->vehicle);
    v->vehicle = open_vehicle(rig, model, v->terrain);
    restart(v);
}
