// Any allocation may fail, and stepping makes none.
#include "fixtures.h"
#include "ledger.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    BUFFER_BYTES = 1 << 21,
};

static const char *const SAMPLES[] = {
    "examples/rigs/hauler.truck",       "examples/rigs/jib-crane.fixed", "examples/rigs/boat.boat",
    "examples/rigs/aeroplane.airplane", "examples/rigs/sprig",           "examples/rigs/skimmer.cs",
};

typedef struct buffer {
    unsigned char bytes[BUFFER_BYTES];
    uint64_t size;
} buffer;

static ledger book;
static buffer stored, before, after;

// What the calls under test work on.
static const char *path;
static rigsim_desc *desc;
static rigsim_rig *rig;
static rigsim_world *world;
static scene staged;

// A world or a description that a failed call must leave as it was.
static void record(buffer *to) {
    to->size = 0;
    if (world)
        CHECK_OK(rigsim_world_save(world, to->bytes, sizeof to->bytes, &to->size));
    else if (desc)
        CHECK_OK(rigsim_desc_pack(desc, to->bytes, sizeof to->bytes, &to->size));
}

// Refuses the call's first allocation, then its second, and so on until it succeeds. Returns how many that
// took. A container may keep room that it gained on the way, so leaks are counted when all is destroyed.
static uint64_t fail_each_allocation(rigsim_status (*call)(void)) {
    record(&before);
    for (uint64_t nth = 1;; nth++) {
        book.refused = false, book.refuse_at = book.requests + nth;
        rigsim_status status = call();
        book.refuse_at = 0;
        CHECK_THAT(status == (book.refused ? RIGSIM_ERROR_MEMORY : RIGSIM_OK), "allocation %d gave status %d",
                   (int)nth, (int)status);
        if (!book.refused)
            return nth - 1;
        record(&after);
        CHECK_THAT(after.size == before.size && memcmp(after.bytes, before.bytes, after.size) == 0,
                   "allocation %d left a change", (int)nth);
    }
}

static void begin(void) {
    book = (ledger){0};
    desc = NULL, rig = NULL, world = NULL;
}

static void end_without_leaks(void) {
    rigsim_world_destroy(world), rigsim_rig_release(rig), rigsim_desc_destroy(desc);
    CHECK_EQUAL(book.blocks, 0);
}

static rigsim_status load(void) {
    rigsim_load_options options;
    rigsim_report *report = NULL;
    rigsim_load_options_init(&options, sizeof options);
    options.allocator = ledger_allocator(&book);
    rigsim_status status = rigsim_load_file(source_path(path), &options, &desc, &report);
    rigsim_report_destroy(report);
    return status;
}

static rigsim_status unpack(void) {
    rigsim_allocator allocator = ledger_allocator(&book);
    return rigsim_desc_unpack(stored.bytes, stored.size, &allocator, &desc, NULL);
}

static rigsim_status create_rig(void) {
    rigsim_rig_options options;
    rigsim_report *report = NULL;
    rigsim_rig_options_init(&options, sizeof options);
    options.allocator = ledger_allocator(&book);
    rigsim_status status = rigsim_rig_create(desc, &options, &rig, &report);
    rigsim_report_destroy(report);
    return status;
}

static rigsim_status analyse(void) {
    rigsim_report *report = NULL;
    rigsim_status status = rigsim_rig_analyse(rig, NULL, 0, &report);
    rigsim_report_destroy(report);
    return status;
}

static void for_each_sample(void (*trial)(void)) {
    for (size_t i = 0; i < sizeof SAMPLES / sizeof *SAMPLES; i++) {
        begin();
        path = SAMPLES[i];
        trial();
        end_without_leaks();
    }
}

static void load_and_unpack(void) {
    CHECK(fail_each_allocation(load));
    record(&stored);
    rigsim_desc_destroy(desc);
    desc = NULL;
    CHECK(fail_each_allocation(unpack));
}

static void compile_and_analyse(void) {
    CHECK_OK(load());
    CHECK(fail_each_allocation(create_rig));
    CHECK(fail_each_allocation(analyse));
}

static void loading_and_unpacking_survive_any_refusal(void) {
    for_each_sample(load_and_unpack);
}

static void compiling_and_analysing_survive_any_refusal(void) {
    for_each_sample(compile_and_analyse);
}

static rigsim_status add_hull(void) {
    return rigsim_desc_add_convex_hull(desc);
}

static rigsim_status add_wheel(void) {
    rigsim_wheel_plan plan;
    rigsim_wheel_plan_init(&plan, sizeof plan);
    plan.axle_a = 0, plan.axle_b = 1, plan.rays = 100;
    return rigsim_desc_add_wheel(desc, &plan, NULL);
}

static void editing_a_description_survives_any_refusal(void) {
    begin();
    path = "examples/rigs/jib-crane.fixed";
    CHECK_OK(load());
    CHECK(fail_each_allocation(add_hull));
    CHECK(fail_each_allocation(add_wheel));
    end_without_leaks();
}

static rigsim_world_options counted_options(void) {
    rigsim_world_options options;
    rigsim_world_options_init(&options, sizeof options);
    options.allocator = ledger_allocator(&book);
    return options;
}

static rigsim_status create_world(void) {
    rigsim_world_options options = counted_options();
    return rigsim_world_create(&options, &world);
}

static rigsim_status add_collider(rigsim_geometry *geometry) {
    rigsim_collider_options options;
    rigsim_collider_options_init(&options, sizeof options);
    options.shape = geometry ? RIGSIM_SHAPE_GEOMETRY : RIGSIM_SHAPE_BOX, options.geometry = geometry;
    options.velocity[0] = 1; // so that it shows in a snapshot
    rigsim_status status = rigsim_collider_add(world, &options, NULL);
    rigsim_geometry_release(geometry);
    return status;
}

static rigsim_status add_box(void) {
    return add_collider(NULL);
}

static rigsim_status add_mesh(void) {
    rigsim_allocator allocator = ledger_allocator(&book);
    rigsim_geometry *geometry = NULL;
    rigsim_mesh_data data;
    rigsim_mesh_data_init(&data, sizeof data);
    data.vertex_count = 4, data.vertices = (const float[]){0, 0, 0, 0, 0, 1, 1, 0, 1, 1, 1, 0};
    data.triangle_count = 2, data.indices = (const uint32_t[]){0, 1, 2, 0, 2, 3};
    rigsim_status status = rigsim_geometry_create_mesh(&data, &allocator, &geometry);
    return status ? status : add_collider(geometry);
}

static rigsim_status add_heightfield(void) {
    rigsim_allocator allocator = ledger_allocator(&book);
    rigsim_geometry *geometry = NULL;
    rigsim_heightfield_data data;
    rigsim_heightfield_data_init(&data, sizeof data);
    data.columns = data.rows = 2, data.heights = (const float[]){0, 1, 2, 3};
    rigsim_status status = rigsim_geometry_create_heightfield(&data, &allocator, &geometry);
    return status ? status : add_collider(geometry);
}

static rigsim_status add_updraught(void) {
    rigsim_updraught thermal = {.top = 100, .inner_radius = 1, .outer_radius = 2, .speed = 1};
    return rigsim_world_set_updraughts(world, &thermal, sizeof thermal, 1);
}

static void furnishing_a_world_survives_any_refusal(void) {
    uint64_t refusals = 0;
    uint32_t count;
    begin();
    CHECK(fail_each_allocation(create_world));
    CHECK(fail_each_allocation(add_mesh));
    CHECK(fail_each_allocation(add_heightfield));
    CHECK(fail_each_allocation(add_updraught));
    for (int i = 0; i < 100; i++)
        refusals += fail_each_allocation(add_box);
    CHECK(refusals);
    CHECK_OK(rigsim_world_list_colliders(world, NULL, 0, &count));
    CHECK_EQUAL(count, 103);
    end_without_leaks();
}

enum {
    NEW_SURFACES = 100,
};

// A change to a stock surface, and then many new ones.
static rigsim_status lend_ground_models(void *user, const char *name, const void **bytes, uint64_t *size) {
    (void)user;
    (void)name;
    static char text[32 * NEW_SURFACES];
    int length = snprintf(text, sizeof text, "[ice]\nstrength = 0.5\n");
    for (int i = 0; i < NEW_SURFACES; i++)
        length += snprintf(text + length, sizeof text - (size_t)length, "[new%d]\nbase = sand\n", i);
    *bytes = text;
    *size = (uint64_t)length;
    return RIGSIM_OK;
}

static rigsim_status load_surfaces(void) {
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    options.allocator = ledger_allocator(&book);
    options.files.read = lend_ground_models;
    rigsim_status status = rigsim_world_load_surfaces(world, "models.cfg", &options, NULL);
    rigsim_surface ice;
    uint32_t number;
    CHECK_OK(rigsim_surface_get(world, RIGSIM_SURFACE_ICE, &ice, sizeof ice, NULL));
    CHECK_NEAR(ice.strength, status ? 1 : 0.5, 0);
    CHECK_EQUAL(rigsim_surface_find(world, "new0", &number), status ? RIGSIM_ERROR_NOT_FOUND : RIGSIM_OK);
    CHECK_EQUAL(rigsim_surface_find(world, "new99", &number), status ? RIGSIM_ERROR_NOT_FOUND : RIGSIM_OK);
    return status;
}

static void ground_models_are_set_whole_or_not_at_all(void) {
    begin();
    CHECK_OK(create_world());
    CHECK(fail_each_allocation(load_surfaces));
    end_without_leaks();
}

static void open_scene(void) {
    begin();
    rigsim_world_options options = counted_options();
    CHECK_OK(scene_open(&staged, source_path("examples/rigs"), &options));
    world = staged.world;
}

static void close_scene(void) {
    scene_close(&staged);
    CHECK_EQUAL(book.blocks, 0);
}

static rigsim_status spawn(void) {
    rigsim_actor actor;
    return rigsim_actor_spawn(world, rig, NULL, &actor);
}

static rigsim_status restore(void) {
    return rigsim_world_restore(world, stored.bytes, stored.size, staged.rigs, SCENE_ACTORS, NULL);
}

static void spawning_and_restoring_survive_any_refusal(void) {
    open_scene();
    CHECK_OK(scene_start(&staged));
    CHECK_OK(rigsim_world_step(world, SCENE_MID_CRASH));
    record(&stored);
    uint64_t saved_hash = hash_of(world);
    for (int i = 0; i < 2 * SCENE_ACTORS; i++) {
        rig = staged.rigs[i % SCENE_ACTORS];
        CHECK(fail_each_allocation(spawn));
    }
    CHECK_OK(rigsim_actor_destroy(world, staged.actors[SCENE_CAR]));
    CHECK(fail_each_allocation(restore));
    CHECK(hash_of(world) == saved_hash);
    close_scene();

    open_scene();
    CHECK(fail_each_allocation(restore));
    CHECK(hash_of(world) == saved_hash);
    close_scene();
}

static fixture old_save;

static rigsim_status restore_old_save(void) {
    rigsim_report *report = NULL;
    rigsim_status status =
        rigsim_world_restore(world, old_save.bytes, old_save.size, &rig, rig != NULL, &report);
    rigsim_report_destroy(report);
    return status;
}

// In each format on a rig that has gained a node, and then on the rig that the save carries.
static void migrating_and_refitting_survive_any_refusal(void) {
    for (int trial = 1; trial <= LATEST_FORMAT + 1; trial++) {
        begin();
        CHECK_OK(create_world());
        if (trial <= LATEST_FORMAT) {
            rigsim_desc *edited = stored_desc(SCENE_PARTS_CAR);
            add_beam(edited, 0, add_node(edited, 0, 1, 0, 1), 1e4, 10);
            rig = compile(edited);
        }
        old_save = read_fixture(rig ? trial : LATEST_FORMAT, "wreck");
        CHECK(fail_each_allocation(restore_old_save) > 5);
        free(old_save.bytes);
        end_without_leaks();
    }
}

static void stepping_and_saving_allocate_nothing(void) {
    open_scene();
    CHECK_OK(scene_start(&staged));
    uint64_t requests = book.requests, blocks = book.blocks;
    CHECK_OK(rigsim_world_step(world, SCENE_END));
    CHECK_OK(rigsim_actor_apply_impulse(world, staged.actors[SCENE_TRAILER], 0, (double[]){0, 1e12, 0}));
    CHECK_OK(rigsim_world_advance(world, 0.1));
    CHECK(count_events(world, RIGSIM_EVENT_BLOW_UP, NULL));
    record(&stored);
    CHECK_EQUAL(book.requests, requests);
    CHECK_EQUAL(book.blocks, blocks);
    close_scene();
}

TEST_MAIN(CASE(loading_and_unpacking_survive_any_refusal), CASE(compiling_and_analysing_survive_any_refusal),
          CASE(editing_a_description_survives_any_refusal), CASE(furnishing_a_world_survives_any_refusal),
          CASE(ground_models_are_set_whole_or_not_at_all), CASE(spawning_and_restoring_survive_any_refusal),
          CASE(migrating_and_refitting_survive_any_refusal), CASE(stepping_and_saving_allocate_nothing))
