// From a file to an actor in surroundings that suit it.
#include "viewer.h"

#include <stdlib.h>

#define WATER_DEPTH 30 // m, under a boat

void set_key(const model *m, uint32_t key, uint32_t index, double value) {
    rigsim_actor_set(m->world, m->actor, key, index, value);
}

double get_key(const model *m, uint32_t key) {
    return signal_or_zero(m->world, m->actor, key, 0);
}

static void *room_for(const model *m, uint32_t table, size_t size) {
    return new_array((size_t)rigsim_desc_count(m->desc, table) + 1, size);
}

static model open_model(rigsim_rig *rig) {
    model m = {.rig = rig, .desc = rigsim_rig_desc(rig), .info = info_of(rig), .vehicle = vehicle_of(rig)};
    require(rigsim_world_create(NULL, &m.world), "create the world");
    if (m.vehicle.kind == RIGSIM_KIND_BOAT) {
        m.level = WATER_DEPTH;
        require(rigsim_world_set_still_water(m.world, m.level), "add the water");
    }
    rigsim_spawn_options start;
    rigsim_spawn_options_init(&start, sizeof start);
    start.position[1] = m.level;
    require(rigsim_actor_spawn(m.world, rig, &start, &m.actor), "spawn the rig");
    m.nodes = room_for(&m, RIGSIM_TABLE_NODES, sizeof *m.nodes);
    m.beams = room_for(&m, RIGSIM_TABLE_BEAMS, sizeof *m.beams);
    m.corners = room_for(&m, RIGSIM_TABLE_PANELS, 3 * sizeof *m.corners);
    m.flares = room_for(&m, RIGSIM_TABLE_FLARES, sizeof *m.flares);
    m.cameras = room_for(&m, RIGSIM_TABLE_CAMERAS, sizeof *m.cameras);
    return m;
}

void close_model(model *m) {
    rigsim_world_destroy(m->world);
    rigsim_rig_release(m->rig);
    free(m->nodes);
    free(m->beams);
    free(m->corners);
    free(m->flares);
    free(m->cameras);
}

void restart(viewer *v) {
    const model *m = &v->model;
    require(rigsim_actor_reset(m->world, m->actor, NULL), "reset the actor");
    set_key(m, RIGSIM_CONTROL_ENGINE, 0, 1);
    set_key(m, RIGSIM_CONTROL_STAY_AWAKE, 0, 1);
    v->driver.lever = 0;
    v->driver.grabbed = RIGSIM_NONE;
    if (v->camera.mode != CAMERA_ORBIT)
        v->camera.heading = get_key(m, RIGSIM_SIGNAL_HEADING);
}

void load_model(viewer *v) {
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    options.config = v->config;
    options.common_folders = v->common_folders, options.common_folder_count = v->common_folder_count;
    rigsim_rig *rig = load_rig(&v->loader, v->path, &options);
    close_archives(&v->loader); // so that they can be saved, and are read afresh
    v->load_failed = !rig;
    v->loaded_at = wall_seconds();
    put_diagnostics(stderr, &v->loader, RIGSIM_SEVERITY_WARNING);
    if (v->load_failed)
        return;
    close_model(&v->model);
    v->model = open_model(rig);
    restart(v);
}
