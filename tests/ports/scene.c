#include "scene.h"

#include <stdio.h>
#include <string.h>

#define TRY(call)                                                                                            \
    do {                                                                                                     \
        rigsim_status failure = (call);                                                                      \
        if (failure)                                                                                         \
            return failure;                                                                                  \
    } while (0)

enum {
    HILL_SAMPLES = 17,
};

static const double WATER_LEVEL = -2; // m, round a quay whose top is at 0

// Every sample faces -x, unless it is turned about.
static const struct role {
    const char *file;
    double position[3]; // m
    double speed;       // m/s along x
    uint32_t flags, turned;
} ROLES[SCENE_ACTORS] = {
    [SCENE_TRACTOR] = {"hauler.truck", {0, 0, 0}, -3, RIGSIM_SPAWN_EXACT, 0},
    [SCENE_TRAILER] = {"flatbed.trailer", {7.2, 0, 0}, -3, RIGSIM_SPAWN_EXACT, 0},
    [SCENE_CAR] = {"runabout.truck", {-9, 0, 30.4}, 20, 0, 1},
    [SCENE_LORRY] = {"hauler.truck", {0, 0, 30}, -10, 0, 0},
    [SCENE_BOAT] = {"boat.boat", {0, -2.3, 300}, -2, 0, 0},
    [SCENE_AEROPLANE] = {"aeroplane.airplane", {0, 80, -60}, -45, 0, 0},
    [SCENE_PARTS_CAR] = {"sprig", {12, 0.15, 68}, -5, 0, 0},
    [SCENE_CRATE] = {"crate.load", {0, 2, -30}, 1, 0, 0},
    [SCENE_HOVERCRAFT] = {"skimmer.cs", {0, 0.5, 120}, -4, 0, 0},
};

static rigsim_status load_rig(const char *folder, const char *file, rigsim_allocator allocator,
                              rigsim_rig **rig) {
    char path[1024];
    rigsim_load_options loading;
    rigsim_rig_options compiling;
    rigsim_desc *desc = NULL;
    snprintf(path, sizeof path, "%s/%s", folder, file);
    rigsim_load_options_init(&loading, sizeof loading);
    rigsim_rig_options_init(&compiling, sizeof compiling);
    loading.allocator = compiling.allocator = allocator;
    TRY(rigsim_load_file(path, &loading, &desc, NULL));
    rigsim_status status = rigsim_rig_create(desc, &compiling, rig, NULL);
    rigsim_desc_destroy(desc);
    return status;
}

// Takes over the caller's reference.
static rigsim_status add_geometry(rigsim_world *world, rigsim_geometry *geometry, double z) {
    rigsim_collider_options options;
    rigsim_collider_options_init(&options, sizeof options);
    options.shape = RIGSIM_SHAPE_GEOMETRY, options.geometry = geometry;
    options.surface = RIGSIM_SURFACE_GRAVEL, options.position[2] = z;
    rigsim_status status = rigsim_collider_add(world, &options, NULL);
    rigsim_geometry_release(geometry);
    return status;
}

static rigsim_status add_ramp(rigsim_world *world, const rigsim_allocator *allocator) {
    static const float vertices[] = {-5, 0, -5, -5, 0, 5, 5, 2, 5, 5, 2, -5};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3};
    rigsim_mesh_data data;
    rigsim_geometry *ramp = NULL;
    rigsim_mesh_data_init(&data, sizeof data);
    data.vertices = vertices, data.vertex_count = 4;
    data.indices = indices, data.triangle_count = 2;
    TRY(rigsim_geometry_create_mesh(&data, allocator, &ramp));
    return add_geometry(world, ramp, -30);
}

static rigsim_status add_rough_ground(rigsim_world *world, const rigsim_allocator *allocator) {
    float heights[HILL_SAMPLES * HILL_SAMPLES];
    for (int i = 0; i < HILL_SAMPLES * HILL_SAMPLES; i++)
        heights[i] = (float)(1 + i * i % 7) / 64;
    rigsim_heightfield_data data;
    rigsim_geometry *ground = NULL;
    rigsim_heightfield_data_init(&data, sizeof data);
    data.columns = data.rows = HILL_SAMPLES, data.heights = heights;
    TRY(rigsim_geometry_create_heightfield(&data, allocator, &ground));
    return add_geometry(world, ground, 60);
}

static rigsim_status add_quay_and_weather(rigsim_world *world) {
    rigsim_collider_options quay;
    rigsim_collider_options_init(&quay, sizeof quay);
    quay.shape = RIGSIM_SHAPE_BOX, quay.position[1] = -5;
    quay.half_extents[0] = quay.half_extents[2] = 200, quay.half_extents[1] = 5;
    TRY(rigsim_collider_add(world, &quay, NULL));

    rigsim_water_options sea;
    rigsim_water_options_init(&sea, sizeof sea);
    sea.level = WATER_LEVEL, sea.sea_state = 0.4;
    TRY(rigsim_world_set_water(world, &sea));

    rigsim_updraught thermal = {
        .x = -30, .z = -50, .top = 500, .inner_radius = 5, .outer_radius = 40, .speed = 3};
    TRY(rigsim_world_set_updraughts(world, &thermal, sizeof thermal, 1));
    return rigsim_world_set_wind(world, (double[]){2, 0, 3});
}

rigsim_status scene_open(scene *made, const char *folder, const rigsim_world_options *options) {
    *made = (scene){0};
    for (int i = 0; i < SCENE_ACTORS; i++)
        TRY(load_rig(folder, ROLES[i].file, options->allocator, &made->rigs[i]));
    rigsim_world_options groundless = *options;
    groundless.flags |= RIGSIM_WORLD_NO_GROUND;
    TRY(rigsim_world_create(&groundless, &made->world));
    TRY(add_quay_and_weather(made->world));
    TRY(add_ramp(made->world, &options->allocator));
    return add_rough_ground(made->world, &options->allocator);
}

// Sets those of the controls that the rig has.
static rigsim_status drive(const scene *opened, int role) {
    static const struct {
        uint32_t key;
        double value;
    } CONTROLS[] = {
        {RIGSIM_CONTROL_ENGINE, 1},     {RIGSIM_CONTROL_THROTTLE, 0.9}, {RIGSIM_CONTROL_STEER, 0.2},
        {RIGSIM_CONTROL_ELEVATOR, 0.2}, {RIGSIM_CONTROL_AILERON, -0.3}, {RIGSIM_CONTROL_CONTACT_EVENTS, 1},
    };
    for (size_t i = 0; i < sizeof CONTROLS / sizeof *CONTROLS; i++)
        if (rigsim_rig_key_count(opened->rigs[role], CONTROLS[i].key))
            TRY(rigsim_actor_set(opened->world, opened->actors[role], CONTROLS[i].key, 0, CONTROLS[i].value));
    return RIGSIM_OK;
}

rigsim_status scene_start(scene *opened) {
    for (int i = 0; i < SCENE_ACTORS; i++) {
        rigsim_spawn_options options;
        rigsim_spawn_options_init(&options, sizeof options);
        for (int axis = 0; axis < 3; axis++)
            options.position[axis] = ROLES[i].position[axis];
        options.rotation[1] = ROLES[i].turned, options.rotation[3] = !ROLES[i].turned;
        options.flags = ROLES[i].flags, options.velocity[0] = ROLES[i].speed;
        TRY(rigsim_actor_spawn(opened->world, opened->rigs[i], &options, &opened->actors[i]));
        TRY(drive(opened, i));
    }
    return rigsim_actor_set(opened->world, opened->actors[SCENE_TRACTOR], RIGSIM_CONTROL_LOCK, 0, 1);
}

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 29;
}

// Signals are worked out when they are read, so the world's own hash does not cover them. The order in which
// keys are listed is no part of the simulation.
static uint64_t hash_signals(const rigsim_world *world, rigsim_actor actor) {
    uint64_t sum = 0;
    rigsim_key_info key;
    for (uint32_t n = 0; !rigsim_key_at(n, &key, sizeof key); n++) {
        double value;
        for (uint32_t index = 0; !rigsim_actor_get(world, actor, key.key, index, &value); index++) {
            uint64_t bits;
            memcpy(&bits, &value, sizeof bits);
            sum += mix(mix(key.key, index), bits);
        }
    }
    return sum;
}

rigsim_status scene_finish(scene *running, uint64_t *hash) {
    const uint32_t close_watch = 60; // steps that are hashed one by one; then each tick is
    rigsim_status status = RIGSIM_OK;
    uint64_t now = 0;
    *hash = 0;
    for (uint32_t step = SCENE_MID_CRASH, stride; step < SCENE_END && !status; step += stride) {
        stride = step < SCENE_MID_CRASH + close_watch ? 1 : RIGSIM_STEPS_PER_TICK;
        status = rigsim_world_step(running->world, stride);
        status = status ? status : rigsim_world_hash(running->world, &now);
        *hash = mix(*hash, now);
    }
    rigsim_actor actors[SCENE_ACTORS];
    uint32_t count = 0;
    status = status ? status : rigsim_world_list_actors(running->world, actors, SCENE_ACTORS, &count);
    for (uint32_t i = 0; i < count && i < SCENE_ACTORS; i++)
        *hash = mix(*hash, hash_signals(running->world, actors[i]));
    return status;
}

void scene_close(scene *opened) {
    rigsim_world_destroy(opened->world);
    for (int i = 0; i < SCENE_ACTORS; i++)
        rigsim_rig_release(opened->rigs[i]);
    *opened = (scene){0};
}
