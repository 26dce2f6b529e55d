// Caches, back ends, threads and the slicing of time must leave every bit of a busy scene as it is.
#include "actor/surroundings.h"
#include "collision/colliders.h"
#include "scenes.h"

enum {
    COLLIDERS = 24,
    EDITS = 6,
    STEPS_BETWEEN_EDITS = 333,
};

typedef struct setting {
    bool no_caches;
    uint32_t backend, workers, slice, contact_capacity;
} setting;

typedef struct outcome {
    uint64_t hash;
    double impulses[COLLIDERS][6];
    uint32_t impacts;
} outcome;

static rigsim_world *open_world(setting how) {
    rigsim_world_options options;
    rigsim_world *world;
    rigsim_world_options_init(&options, sizeof options);
    options.backend = how.backend;
    options.workers = how.workers ? how.workers : 1;
    options.run_tasks = run_on_threads;
    options.contact_capacity = how.contact_capacity;
    options.event_capacity = 1000;
    CHECK_OK(rigsim_world_create(&options, &world));
    rs_scene_of(world)->colliders->no_caches = how.no_caches;
    return world;
}

static void draw(uint64_t *seed, double values[3], double low, double high) {
    for (int axis = 0; axis < 3; axis++)
        values[axis] = random_between(seed, low, high);
}

static void scatter_colliders(rigsim_world *world, uint64_t *seed, rigsim_collider colliders[COLLIDERS]) {
    colliders[0] = add_geometry(world, land(true, 60, 0.5, rolling_hills), -30, 0.3, -15);
    colliders[1] = add_geometry(world, land(false, 60, 0.5, rolling_hills), -2, 0.3, -15);
    for (int i = 2; i < COLLIDERS; i++) {
        rigsim_collider_options options = shape_at(RIGSIM_SHAPE_BOX + i % 3, 0, 0, 0);
        draw(seed, options.position, -10, 10);
        draw(seed, options.rotation, -1, 1);
        draw(seed, options.half_extents, 0.05, 2);
        draw(seed, options.velocity, 0, i % 5 ? 0 : 2);
        draw(seed, options.angular_velocity, 0, i % 7 ? 0 : 1);
        options.position[1] = 0.5;
        options.surface = i % 9;
        colliders[i] = add_collider(world, options);
    }
}

// A crate with loose nodes rattling inside it.
static rigsim_desc *rattle(void) {
    rigsim_desc *desc = crate_desc(2, 1.5, 2, 800);
    for (int i = 0; i < 10; i++)
        add_node_flags(desc, add_node(desc, 0.15 * i - 0.7, 0.1 * i + 0.1, 0.3 - 0.05 * i, 5),
                       RIGSIM_NODE_TOUCHES_SELF);
    return desc;
}

static void throw_actors_together(rigsim_world *world, uint64_t *seed) {
    rigsim_desc *truck = load_desc(SAMPLE_TRUCK);
    CHECK_OK(rigsim_desc_add_convex_hull(truck));
    rigsim_rig *rigs[] = {compile(rattle()), compile(crate_desc(3, 1, 3, 1500)), compile(truck)};
    for (int i = 0; i < 8; i++) {
        double angle = i * 45 * DEGREES, speed = random_between(seed, 8, 25);
        launch_rig(world, rigs[i % 3], XYZ(12 * cos(angle), 2 + i % 2, -12 * sin(angle)), angle,
                   XYZ(-speed * cos(angle), 0, speed * sin(angle)));
    }
    for (int i = 0; i < 3; i++)
        rigsim_rig_release(rigs[i]);
}

static outcome play(setting how) {
    outcome result = {0};
    uint64_t seed = 11;
    rigsim_collider colliders[COLLIDERS];
    rigsim_world *world = open_world(how);
    scatter_colliders(world, &seed, colliders);
    throw_actors_together(world, &seed);
    for (int edit = 0; edit < EDITS; edit++) {
        uint32_t slice = how.slice ? how.slice : STEPS_BETWEEN_EDITS;
        for (uint32_t done = 0; done < STEPS_BETWEEN_EDITS; done += slice)
            CHECK_OK(rigsim_world_step(world, slice));
        rigsim_collider_options options;
        CHECK_OK(rigsim_collider_get(world, colliders[edit], &options, sizeof options));
        options.position[1] += edit % 2 ? 0.02 : 0.3;
        CHECK_OK(rigsim_collider_set(world, colliders[edit], &options));
    }
    for (int i = 0; i < COLLIDERS; i++)
        CHECK_OK(
            rigsim_collider_take_impulse(world, colliders[i], result.impulses[i], result.impulses[i] + 3));
    result.impacts = count_events(world, RIGSIM_EVENT_IMPACT, NULL);
    result.hash = hash_of(world);
    rigsim_world_destroy(world);
    return result;
}

static void check_same(outcome a, outcome b) {
    CHECK(a.hash == b.hash);
    CHECK_EQUAL(a.impacts, b.impacts);
    CHECK(a.impacts > 40 && a.impulses[0][1] < 0 && a.impulses[1][1] < 0);
    for (int i = 0; i < COLLIDERS; i++)
        for (int k = 0; k < 6; k++)
            CHECK_NEAR(a.impulses[i][k], b.impulses[i][k], 0);
}

static void caches_match_brute_force(void) {
    check_same(play((setting){0}), play((setting){.no_caches = true}));
}

static void so_they_do_when_memory_overflows(void) {
    check_same(play((setting){.contact_capacity = 1}),
               play((setting){.no_caches = true, .contact_capacity = 1}));
}

static void slicing_changes_nothing(void) {
    outcome whole = play((setting){0});
    check_same(whole, play((setting){.slice = 1}));
    check_same(whole, play((setting){.slice = 37}));
}

static uint64_t ride_a_turning_ferry(uint32_t slice) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rigsim_collider_options ferry = shape_at(RIGSIM_SHAPE_BOX, 0, -0.5, 0);
    memcpy(ferry.half_extents, XYZ(10, 0.5, 10), sizeof ferry.half_extents);
    ferry.velocity[0] = 3, ferry.angular_velocity[1] = 0.3;
    add_collider(world, ferry);
    launch(world, load_desc(SAMPLE_CAR), XYZ(0, 0, 0), XYZ(3, 0, 0));
    for (uint32_t done = 0; done < 700; done += slice)
        CHECK_OK(rigsim_world_step(world, slice));
    uint64_t hash = hash_of(world);
    rigsim_world_destroy(world);
    return hash;
}

static void nor_does_it_on_a_road_that_moves(void) {
    CHECK(ride_a_turning_ferry(700) == ride_a_turning_ferry(7));
}

// Within a slice the world's count stays at its start, and the actor's goes on.
static void an_actor_meets_the_waves_of_its_own_step(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_water_options water;
    rigsim_water_options_init(&water, sizeof water);
    water.sea_state = 1;
    CHECK_OK(rigsim_world_set_water(world, &water));
    rs_actor *actor;
    CHECK_OK(rs_find_actor(world, place(world, lone_node(1), 0, 9, 0), &actor));
    rs_water_hit hits[3];
    CHECK(rs_probe_water(actor, (rs_point){5, 0, 5}, &hits[0]));
    actor->step = 19;
    CHECK(rs_probe_water(actor, (rs_point){5, 0, 5}, &hits[1]));
    CHECK_OK(rigsim_world_step(world, 19));
    CHECK(rs_probe_water(actor, (rs_point){5, 0, 5}, &hits[2]));
    CHECK(hits[1].height == hits[2].height && hits[1].height != hits[0].height);
    rigsim_world_destroy(world);
}

static void it_sounds_a_lift_where_that_is_at_its_own_step(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rigsim_collider_options lift = shape_at(RIGSIM_SHAPE_BOX, 0, -0.5, 0);
    memcpy(lift.half_extents, XYZ(10, 0.5, 10), sizeof lift.half_extents);
    lift.velocity[1] = 4;
    add_collider(world, lift);
    rs_actor *actor;
    CHECK_OK(rs_find_actor(world, place(world, lone_node(1), 0, 9, 0), &actor));
    actor->step = 19;
    rs_ground_hit hit;
    CHECK(rs_probe_ground(actor, (rs_point){0, 5, 0}, (rs_vec){0, -1, 0}, 10, &hit));
    CHECK_NEAR(hit.place.y, 4.0 * 19 / RIGSIM_STEPS_PER_SECOND, 1e-5);
    rigsim_world_destroy(world);
}

static void workers_change_nothing(void) {
    outcome alone = play((setting){0});
    check_same(alone, play((setting){.workers = 2}));
    check_same(alone, play((setting){.workers = MOST_WORKERS}));
}

static void back_ends_agree(void) {
    outcome best = play((setting){0});
    for (uint32_t backend = RIGSIM_BACKEND_PLAIN; rigsim_backend_name(backend); backend++)
        if (rigsim_backend_available(backend))
            check_same(best, play((setting){.backend = backend}));
}

static rigsim_world *furnished_world(uint64_t *seed) {
    rigsim_collider colliders[COLLIDERS];
    rigsim_world *world = open_world((setting){0});
    scatter_colliders(world, seed, colliders);
    return world;
}

static void a_crash_restored_in_a_new_world_goes_on_alike(void) {
    static unsigned char snapshot[1 << 20];
    uint64_t seeds[] = {11, 11}, size;
    rigsim_world *first = furnished_world(&seeds[0]);
    throw_actors_together(first, &seeds[0]);
    rigsim_actor actors[3];
    rigsim_rig *rigs[3];
    uint32_t count;
    CHECK_OK(rigsim_world_list_actors(first, actors, 3, &count));
    for (int i = 0; i < 3; i++)
        CHECK_OK(rigsim_actor_get_rig(first, actors[i], &rigs[i]));
    for (int round = 0; round < 12; round++) {
        CHECK_OK(rigsim_world_step(first, 207));
        CHECK_OK(rigsim_world_save(first, snapshot, sizeof snapshot, &size));
        seeds[1] = 11;
        rigsim_world *second = furnished_world(&seeds[1]);
        CHECK_OK(rigsim_world_restore(second, snapshot, size, rigs, 3, NULL));
        CHECK_OK(rigsim_world_step(first, 100));
        CHECK_OK(rigsim_world_step(second, 100));
        CHECK(hash_of(first) == hash_of(second));
        rigsim_world_destroy(second);
    }
    rigsim_world_destroy(first);
}

static void real_rigs_match_brute_force(void) {
    const char *files[] = {"corpus/truck/official/95bbUID-agoral.truck",
                           "corpus/truck/ohlidalp-ror-legacy-svn-trunk/flatdaf.truck",
                           "corpus/truck/hltdev8642-truck2jbeam/780dUIDweasel.boat"};
    uint64_t hashes[2];
    for (int brute = 0; brute < 2; brute++) {
        rigsim_world *world = open_world((setting){.no_caches = brute});
        for (int i = 0; i < 3; i++)
            launch(world, load_desc(shared_path(files[i])), XYZ(0, 2 + 3 * i, 6 * i - 6),
                   XYZ(0, -5, 20 - 20 * i));
        run_for(world, 0.5);
        hashes[brute] = hash_of(world);
        rigsim_world_destroy(world);
    }
    CHECK(hashes[0] == hashes[1]);
}

// Slabs of both kinds, nearly level with each other and with the land that shows between them, and some of
// sand.
static void pave(rigsim_world *world, uint64_t *seed, double far, rigsim_collider slabs[COLLIDERS]) {
    add_geometry(world, land(*seed % 2, 40, random_between(seed, 1, 3), rolling_hills), far - 30, -0.3,
                 far - 20);
    for (int i = 0; i < COLLIDERS; i++) {
        const int along = i / 3, across = i % 3;
        const double lift = i % 2 ? 0 : random_between(seed, -0.003, 0.003);
        slabs[i] = add_solid(world, i % 4 < 2 ? RIGSIM_SHAPE_BOX : RIGSIM_SHAPE_GEOMETRY,
                             XYZ(far + 4 - 4 * along, lift - 0.1, far + 3 * across - 3), XYZ(2, 0.1, 1.5));
        rigsim_collider_options options;
        CHECK_OK(rigsim_collider_get(world, slabs[i], &options, sizeof options));
        draw(seed, options.rotation, 0, i % 5 ? 0 : 0.002);
        options.surface = i % 7 ? RIGSIM_SURFACE_CONCRETE : RIGSIM_SURFACE_SAND;
        CHECK_OK(rigsim_collider_set(world, slabs[i], &options));
    }
}

static uint64_t drive_on_paving(uint64_t seed, bool no_caches) {
    const double far = seed % 3 ? 0 : 5000;
    rigsim_collider slabs[COLLIDERS];
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rs_scene_of(world)->colliders->no_caches = no_caches;
    pave(world, &seed, far, slabs);
    launch(world, load_desc(SAMPLE_CAR), XYZ(far, 0.4, far + random_between(&seed, -2, 2)), XYZ(-18, 0, 0));
    for (int along = 1; along < 6; along++) {
        CHECK_OK(rigsim_world_step(world, 411));
        CHECK_OK(rigsim_collider_remove(world, slabs[3 * along]));
        add_box(world, XYZ(far - 4 * along - 1, 0, far), XYZ(0.3, 0.01, 4));
    }
    uint64_t hash = hash_of(world);
    rigsim_world_destroy(world);
    return hash;
}

static void footholds_match_brute_force_on_changing_paving(void) {
    for (uint64_t seed = 0; seed < 3; seed++)
        CHECK_THAT(drive_on_paving(seed, false) == drive_on_paving(seed, true), "seed %d", (int)seed);
}

TEST_MAIN(CASE(caches_match_brute_force), CASE(so_they_do_when_memory_overflows),
          CASE(slicing_changes_nothing), CASE(nor_does_it_on_a_road_that_moves),
          CASE(an_actor_meets_the_waves_of_its_own_step),
          CASE(it_sounds_a_lift_where_that_is_at_its_own_step), CASE(workers_change_nothing),
          CASE(back_ends_agree), CASE(a_crash_restored_in_a_new_world_goes_on_alike),
          CASE(real_rigs_match_brute_force), CASE(footholds_match_brute_force_on_changing_paving))
