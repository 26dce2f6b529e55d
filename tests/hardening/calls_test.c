// Random sequences of calls, sound and absurd. Nothing may crash or leak, every reading must be finite, and a
// world restored from a snapshot must have the same future as the one that was saved.
#include "../ports/scene.h"
#include "../support/workshop.h"
#include "base/maths.h"
#include "ledger.h"
#include "readings.h"

#include <math.h>
#include <stdlib.h>

enum {
    SEQUENCES = 12, // RIGSIM_SEQUENCES asks for more
    CALLS = 120,    // before the snapshot, and again after it
    BODIES = 3,
    SNAPSHOT_ROOM = 1 << 22,
};

typedef struct player {
    scene staged; // its handles go stale as actors are destroyed, and are used all the same
    uint64_t seed;
    const rigsim_collider *bodies;
} player;

static uint32_t below(player *one, uint32_t limit) {
    return (uint32_t)(rs_random_fraction(&one->seed) * limit);
}

// Mostly within `scale` of 0.
static double number(player *one, double scale) {
    static const double ABSURD[] = {0, 1e-310, 1e-42, 1e5, -1e9, 1e19, 3e38, -1e300, INFINITY, NAN};
    if (below(one, 40) == 0)
        return ABSURD[below(one, sizeof ABSURD / sizeof *ABSURD)];
    return scale * (2 * rs_random_fraction(&one->seed) - 1);
}

static void fill(player *one, double *values, int count, double scale) {
    for (int i = 0; i < count; i++)
        values[i] = number(one, scale);
}

// Near enough to the others to hit them.
static rigsim_spawn_options any_pose(player *one) {
    rigsim_spawn_options options;
    rigsim_spawn_options_init(&options, sizeof options);
    fill(one, options.position, 3, 6), fill(one, options.rotation, 4, 1);
    fill(one, options.velocity, 3, 20), fill(one, options.angular_velocity, 3, 2);
    options.position[1] = fabs(options.position[1]);
    options.flags = below(one, 4);
    return options;
}

static uint32_t any_node(player *one) {
    return below(one, 8) ? below(one, 80) : RIGSIM_NONE;
}

static void set_controls(player *one, rigsim_actor actor) {
    rigsim_key_info key;
    for (uint32_t n = 0; !rigsim_key_at(n, &key, sizeof key); n++) {
        if (below(one, 6))
            continue;
        uint32_t index = key.flags & RIGSIM_KEY_INDEXED ? below(one, 5) : 0;
        double value = below(one, 8) ? number(one, 3) : key.max;
        rigsim_actor_set(one->staged.world, actor, key.key, index, value);
    }
}

static void replace(player *one, rigsim_actor *actor) {
    rigsim_spawn_options pose = any_pose(one);
    rigsim_actor_destroy(one->staged.world, *actor);
    if (below(one, 4))
        rigsim_actor_spawn(one->staged.world, one->staged.rigs[below(one, SCENE_ACTORS)], &pose, actor);
}

static void cast_ray(player *one) {
    rigsim_ray ray;
    rigsim_ray_hit hit;
    rigsim_ray_init(&ray, sizeof ray);
    fill(one, ray.origin, 3, 8), fill(one, ray.direction, 3, 1);
    ray.radius = below(one, 2) ? number(one, 2) : 0;
    if (!rigsim_world_cast_ray(one->staged.world, &ray, &hit, sizeof hit))
        CHECK(isfinite(hit.distance + hit.position[0] + hit.normal[0] + hit.normal[1] + hit.normal[2]));
}

// A box, a sphere and a capsule, with mass.
static void add_bodies(rigsim_world *world, rigsim_collider bodies[BODIES]) {
    rigsim_collider_options options;
    rigsim_collider_options_init(&options, sizeof options);
    for (uint32_t i = 0; i < BODIES; i++) {
        options.shape = RIGSIM_SHAPE_BOX + i, options.mass = 2000 * pow(0.01, i), options.position[1] = 50;
        CHECK_OK(rigsim_collider_add(world, &options, &bodies[i]));
    }
}

static void throw_body(player *one, rigsim_actor at, rigsim_spawn_options *pose) {
    rigsim_actor_state state;
    if (rigsim_actor_get_state(one->staged.world, at, &state, sizeof state))
        return;
    for (int i = 0; i < 3; i++)
        pose->position[i] = state.position[i] + pose->position[i] / 4;
    rigsim_collider_move(one->staged.world, one->bodies[below(one, BODIES)], pose->position, pose->rotation,
                         pose->velocity, pose->angular_velocity);
}

static void copy_state(player *one, rigsim_actor from) {
    static unsigned char bytes[SNAPSHOT_ROOM];
    uint64_t size;
    rigsim_actor to = one->staged.actors[below(one, SCENE_ACTORS)];
    if (!rigsim_actor_save(one->staged.world, from, bytes, sizeof bytes, &size))
        rigsim_actor_restore(one->staged.world, to, bytes, size, NULL);
}

static void hook_on(player *one, rigsim_actor other, uint32_t node) {
    rigsim_actor holder = one->staged.actors[below(one, SCENE_ACTORS)];
    rigsim_actor_set_hook(one->staged.world, holder, 0, below(one, 4) ? other : 0, node);
}

static void make_a_call(player *one) {
    rigsim_world *world = one->staged.world;
    rigsim_actor *actor = &one->staged.actors[below(one, SCENE_ACTORS)];
    rigsim_spawn_options pose = any_pose(one);
    uint32_t node = any_node(one);
    double vector[3];
    fill(one, vector, 3, 1000);
    // clang-format off
    switch (below(one, 22)) {
    case 0: replace(one, actor); break;
    case 1: rigsim_actor_reset(world, *actor, below(one, 2) ? &pose : NULL); break;
    case 2: rigsim_actor_repair(world, *actor); break;
    case 3: rigsim_actor_teleport(world, *actor, &pose); break;
    case 4: rigsim_actor_set_mode(world, *actor, below(one, 2) ? RIGSIM_MODE_DYNAMIC : below(one, 4)); break;
    case 5: rigsim_actor_set_node_load(world, *actor, node, below(one, 5), pose.position); break;
    case 6: rigsim_actor_apply_impulse(world, *actor, node, vector); break;
    case 7: cast_ray(one); break;
    case 8: copy_state(one, *actor); break;
    case 9: rigsim_world_advance(world, fmod(number(one, 0.01), 0.01)); break;
    case 10: case 11: case 12: case 13: set_controls(one, *actor); break;
    case 14: hook_on(one, *actor, node); break;
    case 15: throw_body(one, *actor, &pose); break;
    default: CHECK_OK(rigsim_world_step(world, below(one, 30)));
    }
    // clang-format on
}

static void play(player *one, int sequence, int call) {
    make_a_call(one);
    const char *bad = call % 4 ? NULL : bad_reading(one->staged.world);
    CHECK_THAT(!bad, "sequence %d, call %d: bad %s", sequence, call, bad);
}

// Ends by rolling the first world back across all that was done to it.
static void try_sequence(scene *first, scene *second, const rigsim_collider bodies[BODIES], int sequence) {
    static unsigned char start[SNAPSHOT_ROOM], middle[SNAPSHOT_ROOM];
    uint64_t start_size, middle_size, start_hash = hash_of(first->world);
    CHECK_OK(rigsim_world_save(first->world, start, sizeof start, &start_size));
    player original = {*first, (uint64_t)sequence, bodies};
    for (int call = 0; call < CALLS; call++)
        play(&original, sequence, call);

    player copy = original;
    copy.staged.world = second->world;
    CHECK_OK(rigsim_world_save(first->world, middle, sizeof middle, &middle_size));
    CHECK_THAT(!rigsim_world_restore(second->world, middle, middle_size, first->rigs, SCENE_ACTORS, NULL),
               "sequence %d: its snapshot is refused", sequence);
    for (int call = CALLS; call < 2 * CALLS; call++) {
        CHECK_THAT(hash_of(first->world) == hash_of(second->world), "sequence %d parts before call %d",
                   sequence, call);
        play(&original, sequence, call);
        play(&copy, sequence, call);
    }
    CHECK_OK(rigsim_world_restore(first->world, start, start_size, first->rigs, SCENE_ACTORS, NULL));
    CHECK(hash_of(first->world) == start_hash);
}

static void any_sequence_of_calls_is_safe_and_repeatable(void) {
    const char *asked = getenv("RIGSIM_SEQUENCES");
    long sequences = asked ? strtol(asked, NULL, 10) : SEQUENCES;
    ledger book = {0};
    scene first, second;
    rigsim_world_options options;
    rigsim_world_options_init(&options, sizeof options);
    options.allocator = ledger_allocator(&book);
    CHECK_OK(scene_open(&first, source_path("examples/rigs"), &options));
    CHECK_OK(scene_open(&second, source_path("examples/rigs"), &options));
    rigsim_collider bodies[BODIES];
    add_bodies(first.world, bodies), add_bodies(second.world, bodies); // their handles are alike
    CHECK_OK(scene_start(&first));
    CHECK_OK(rigsim_world_step(first.world, SCENE_MID_CRASH));
    for (int sequence = 0; sequence < sequences; sequence++)
        try_sequence(&first, &second, bodies, sequence);
    scene_close(&first), scene_close(&second);
    CHECK_EQUAL(book.blocks, 0);
}

TEST_MAIN(CASE(any_sequence_of_calls_is_safe_and_repeatable))
