// Throws sample rigs of different sizes and formats at each other, between a post and a rail.
#include "../support/harness.h"
#include "targets.h"

#include <math.h>

enum {
    MOST_ACTORS = 4,
    CRASH_TICKS = 25,
};

static const char *const FILES[] = {
    "examples/rigs/runabout.truck",  "examples/rigs/sprig",
    "examples/rigs/hauler.truck",    "examples/rigs/crate.load",
    "examples/rigs/skimmer.cs",      "examples/rigs/flatbed.trailer",
    "examples/rigs/jib-crane.fixed", "examples/rigs/aeroplane.airplane",
};

// The bytes of an input, for each actor.
typedef struct throw_plan {
    unsigned char file, bearing, distance, height, speed, yaw, tilt, miss;
} throw_plan;

// They are kept, since compiling takes longer than a crash.
static rigsim_rig *sample_rig(unsigned number) {
    static rigsim_rig *rigs[sizeof FILES / sizeof *FILES];
    number %= sizeof FILES / sizeof *FILES;
    rigsim_desc *desc = NULL;
    if (!rigs[number])
        fuzz_require(!rigsim_load_file(source_path(FILES[number]), NULL, &desc, NULL) &&
                         !rigsim_rig_create(desc, NULL, &rigs[number], NULL),
                     "a sample does not load");
    rigsim_desc_destroy(desc);
    return rigs[number];
}

static double share(unsigned char byte) {
    return byte / 255.0;
}

// From up to 8 m away, so some start inside each other, and at up to 30 m/s.
static void throw_in(rigsim_world *world, const throw_plan *plan, rigsim_actor *actor) {
    const double turn = 6.283185307179586, bearing = turn * share(plan->bearing);
    double course = bearing + share(plan->miss) - 0.5, speed = 30 * share(plan->speed);
    double yaw = turn * share(plan->yaw) / 2, tilt = turn * pow(share(plan->tilt), 4) / 2;
    rigsim_spawn_options at;
    rigsim_spawn_options_init(&at, sizeof at);
    at.position[0] = 8 * share(plan->distance) * cos(bearing), at.velocity[0] = -speed * cos(course);
    at.position[2] = 8 * share(plan->distance) * sin(bearing), at.velocity[2] = -speed * sin(course);
    at.position[1] = 2 * pow(share(plan->height), 4);
    at.rotation[0] = cos(yaw) * sin(tilt), at.rotation[1] = sin(yaw) * cos(tilt);
    at.rotation[2] = -sin(yaw) * sin(tilt), at.rotation[3] = cos(yaw) * cos(tilt);
    fuzz_require(!rigsim_actor_spawn(world, sample_rig(plan->file), &at, actor), "a spawn is refused");
}

static void add_obstacles(rigsim_world *world) {
    rigsim_collider handle;
    rigsim_collider_options post, rail;
    rigsim_collider_options_init(&post, sizeof post);
    rail = post;
    post.shape = RIGSIM_SHAPE_CAPSULE, post.radius = 0.075, post.half_extents[1] = 3, post.position[2] = -3;
    rail.shape = RIGSIM_SHAPE_BOX, rail.position[1] = 0.6, rail.position[2] = 5;
    rail.half_extents[0] = 20, rail.half_extents[1] = 0.15, rail.half_extents[2] = 0.04;
    fuzz_require(!rigsim_collider_add(world, &post, &handle) && !rigsim_collider_add(world, &rail, &handle),
                 "a collider is refused");
}

void fuzz_crash(fuzz_input input, ledger *book) {
    const throw_plan *plans = (const throw_plan *)input.bytes;
    size_t count = input.size / sizeof *plans < MOST_ACTORS ? input.size / sizeof *plans : MOST_ACTORS;
    rigsim_actor actors[MOST_ACTORS];
    rigsim_world *world = fuzz_world(book);
    add_obstacles(world);
    for (size_t i = 0; i < count; i++)
        throw_in(world, &plans[i], &actors[i]);
    fuzz_require(!rigsim_world_step(world, CRASH_TICKS * RIGSIM_STEPS_PER_TICK), "stepping fails");
    for (size_t i = 0; i < count; i++) {
        rigsim_actor_state state;
        fuzz_require(!rigsim_actor_get_state(world, actors[i], &state, sizeof state) &&
                         !(state.flags & RIGSIM_ACTOR_BLOWN_UP),
                     "a crash blows a rig up");
    }
    fuzz_exercise(world);
    rigsim_world_destroy(world);
}
