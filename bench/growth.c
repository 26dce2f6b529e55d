// rigsim-growth: how the processor time of host calls grows with ten times the actors or colliders.
#include "host.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

enum {
    FEWER_ACTORS = 200,
    FEWER_COLLIDERS = 10000,
    ROUNDS = 3, // the best of these counts
    EDITS = 1000,
    FRAME_STEPS = 33,
};

static const double SPACING = 20;     // m
static const double MOST_GROWTH = 25; // times, for ten times as many

// Actors stand on a square grid, and boxes between the places of one.
typedef struct yard {
    rigsim_rig *rig;
    rigsim_world *world;
    uint64_t *handles;
    uint32_t count;
} yard;

typedef struct operation {
    const char *name;
    void (*run)(yard *);
} operation;

static void grid_place(const yard *y, uint32_t i, double offset, double position[3]) {
    uint32_t side = (uint32_t)sqrt(y->count), row = i / side;
    position[0] = i % side * SPACING + offset, position[2] = row * SPACING + offset;
}

static void tick(yard *y) {
    require(rigsim_world_step(y->world, RIGSIM_STEPS_PER_TICK), "step");
}

// ---- actors

static void spawn(yard *y) {
    rigsim_spawn_options place;
    rigsim_spawn_options_init(&place, sizeof place);
    for (uint32_t i = 0; i < y->count; i++) {
        grid_place(y, i, 0, place.position);
        require(rigsim_actor_spawn(y->world, y->rig, &place, &y->handles[i]), "spawn");
        rigsim_actor_set(y->world, y->handles[i], RIGSIM_CONTROL_CONTACT_EVENTS, 0, 1);
    }
}

static void drain_singly(yard *y) {
    rigsim_event event;
    for (uint32_t count = 1; count;)
        require(rigsim_world_drain_events(y->world, &event, sizeof event, 1, &count), "drain");
}

static void cast_at_each(yard *y, double radius) {
    rigsim_ray ray;
    rigsim_ray_hit hit;
    rigsim_ray_init(&ray, sizeof ray);
    ray.origin[1] = 5, ray.radius = radius;
    for (uint32_t i = 0; i < y->count; i++) {
        grid_place(y, i, 0, ray.origin);
        require(rigsim_world_cast_ray(y->world, &ray, &hit, sizeof hit), "cast");
    }
}

static void cast_rays(yard *y) {
    cast_at_each(y, 0);
}

static void cast_spheres(yard *y) {
    cast_at_each(y, 0.3);
}

static rigsim_collider_options box_at(const yard *y, uint32_t i, double offset) {
    rigsim_collider_options box;
    rigsim_collider_options_init(&box, sizeof box);
    box.shape = RIGSIM_SHAPE_BOX, box.position[1] = 0.5;
    grid_place(y, i, offset, box.position);
    return box;
}

static void overlap_each(yard *y) {
    for (uint32_t i = 0, count; i < y->count; i++) {
        rigsim_collider_options box = box_at(y, i, 0);
        require(rigsim_world_overlap(y->world, &box, 0, NULL, 0, &count), "overlap");
    }
}

static void add_bodies(yard *y) {
    for (uint32_t i = 0; i < y->count; i++) {
        rigsim_collider_options box = box_at(y, i, 1.2);
        box.mass = 20, box.velocity[2] = -3;
        require(rigsim_collider_add(y->world, &box, NULL), "add a body");
    }
}

static void reset_all(yard *y) {
    require(rigsim_fleet_reset(y->world, y->handles, y->count, NULL, 0, NULL), "reset");
}

static void destroy_each(yard *y) {
    for (uint32_t i = 0; i < y->count; i++)
        require(rigsim_actor_destroy(y->world, y->handles[i]), "destroy");
}

static void spawn_ghosts(yard *y) {
    rigsim_spawn_options place;
    rigsim_spawn_options_init(&place, sizeof place);
    place.position[0] = -100;
    for (uint32_t i = 0; i < y->count; i++) {
        require(rigsim_actor_spawn(y->world, y->rig, &place, &y->handles[i]), "spawn");
        rigsim_actor_set(y->world, y->handles[i], RIGSIM_CONTROL_COLLISION_LAYERS, 0, 2);
        rigsim_actor_set(y->world, y->handles[i], RIGSIM_CONTROL_IGNORED_LAYERS, 0, 2);
    }
}

static void look_from_ghosts(yard *y) {
    rigsim_ray ray;
    rigsim_ray_init(&ray, sizeof ray);
    rigsim_ray_hit *hits = new_array(y->count, sizeof *hits);
    require(
        rigsim_fleet_cast_rays(y->world, y->handles, y->count, &ray, sizeof ray, 1, hits, sizeof *hits, NULL),
        "cast");
    free(hits);
}

// ---- colliders

static void add_boxes(yard *y) {
    for (uint32_t i = 0; i < y->count; i++) {
        rigsim_collider_options box = box_at(y, i, SPACING / 2);
        require(rigsim_collider_add(y->world, &box, &y->handles[i]), "add a box");
    }
    rigsim_actor actor;
    require(rigsim_actor_spawn(y->world, y->rig, NULL, &actor), "spawn");
    tick(y);
}

static uint32_t scattered(const yard *y, uint32_t i) {
    return i * 7919 % y->count;
}

static void replace_some(yard *y) {
    for (uint32_t i = 0; i < EDITS; i++) {
        rigsim_collider_options box = box_at(y, scattered(y, i + 1), SPACING / 3);
        uint64_t *handle = &y->handles[scattered(y, i)];
        require(rigsim_collider_remove(y->world, *handle), "remove a box");
        require(rigsim_collider_add(y->world, &box, handle), "add a box");
        require(rigsim_world_step(y->world, 1), "step");
    }
}

static void throw_some(yard *y) {
    for (uint32_t i = 0; i < EDITS; i++)
        require(rigsim_collider_move(y->world, y->handles[scattered(y, i)], NULL, NULL, (double[]){30, 9, 0},
                                     NULL),
                "move a box");
    for (int frame = 0; frame < 60; frame++)
        require(rigsim_world_step(y->world, FRAME_STEPS), "step");
}

static void stand_some(yard *y) {
    rigsim_spawn_options place;
    rigsim_spawn_options_init(&place, sizeof place);
    place.flags = RIGSIM_SPAWN_ON_GROUND;
    for (uint32_t i = 0; i < 10; i++) {
        rigsim_actor actor;
        grid_place(y, scattered(y, i + 1), 0, place.position);
        require(rigsim_actor_spawn(y->world, y->rig, &place, &actor), "spawn");
    }
}

static void remove_each(yard *y) {
    for (uint32_t i = 0; i < y->count; i++)
        require(rigsim_collider_remove(y->world, y->handles[i]), "remove a box");
}

// Each list runs in order, in one world.
static const operation ON_ACTORS[] = {
    {"spawn each", spawn},
    {"a tick", tick},
    {"drain events one at a time", drain_singly},
    {"a ray at each", cast_rays},
    {"a sphere at each", cast_spheres},
    {"a box over each", overlap_each},
    {"add a body beside each", add_bodies},
    {"a tick with those", tick},
    {"reset each", reset_all},
    {"destroy each", destroy_each},
    {"spawn ghosts at one place", spawn_ghosts},
    {"a tick of ghosts", tick},
    {"a ray from each ghost", look_from_ghosts},
};

static const operation ON_COLLIDERS[] = {
    {"add each", add_boxes},
    {"1,000 times replace one, and step", replace_some},
    {"60 frames with 1,000 flying", throw_some},
    {"stand 10 actors on the ground", stand_some},
    {"remove each", remove_each},
};

static void time_once(rigsim_rig *rig, const operation *list, size_t length, uint32_t count, double *best) {
    yard y = {rig, NULL, new_array(count, sizeof *y.handles), count};
    require(rigsim_world_create(NULL, &y.world), "create the world");
    for (size_t i = 0; i < length; i++) {
        clock_t start = clock();
        list[i].run(&y);
        double milliseconds = 1e3 * (double)(clock() - start + 1) / CLOCKS_PER_SEC;
        best[i] = best[i] > 0 ? fmin(best[i], milliseconds) : milliseconds;
    }
    rigsim_world_destroy(y.world);
    free(y.handles);
}

// False if any grew too fast.
static bool put_table(rigsim_rig *rig, const char *things, const operation *list, size_t length,
                      uint32_t count) {
    double *few = new_array(2 * length, sizeof *few), *many = few + length;
    bool is_linear = true;
    for (int round = 0; round < ROUNDS; round++) {
        time_once(rig, list, length, count, few);
        time_once(rig, list, length, 10 * count, many);
    }
    printf("ms, for so many %-20s %9u %9u %7s\n", things, (unsigned)count, (unsigned)(10 * count), "ratio");
    for (size_t i = 0; i < length; i++) {
        printf("  %-34s %9.2f %9.2f %7.1f\n", list[i].name, few[i], many[i], many[i] / few[i]);
        is_linear &= many[i] <= MOST_GROWTH * few[i];
    }
    free(few);
    return is_linear;
}

int main(void) {
    rigsim_desc *desc;
    rigsim_rig *rig;
    require(rigsim_load_file(RIG_FOLDER "/runabout.truck", NULL, &desc, NULL), "load the sample car");
    require(rigsim_rig_create(desc, NULL, &rig, NULL), "compile the sample car");
    bool is_linear = put_table(rig, "actors", ON_ACTORS, COUNT_OF(ON_ACTORS), FEWER_ACTORS);
    is_linear &= put_table(rig, "colliders", ON_COLLIDERS, COUNT_OF(ON_COLLIDERS), FEWER_COLLIDERS);
    rigsim_rig_release(rig);
    rigsim_desc_destroy(desc);
    return is_linear ? EXIT_SUCCESS : EXIT_FAILURE;
}
