// Programs built against older and newer headers: structs that are smaller or larger than the library's.
#include "../support/workshop.h"

#include <string.h>

enum {
    UNTOUCHED = 0xff, // as a float or a double it is NaN, and as a pointer it is wild
    ROOM = 1024,      // bytes
};

static _Alignas(8) unsigned char buffer[ROOM];

static void *fresh_buffer(void) {
    return memset(buffer, UNTOUCHED, sizeof buffer);
}

static bool ends_at(size_t size) {
    for (size_t i = size; i < sizeof buffer; i++)
        if (buffer[i] != UNTOUCHED)
            return false;
    return true;
}

// The struct as it would be in a release that ended before `field`, with poison where the rest would be.
#define OLDER(type, name, field)                                                                             \
    type *name = fresh_buffer(); /* NOLINT(bugprone-macro-parentheses) */                                    \
    type##_init((name), offsetof(type, field))

static void check_prefix(const void *whole, size_t skipped, size_t size, const char *name) {
    CHECK_THAT(ends_at(size) && memcmp(buffer + skipped, (const char *)whole + skipped, size - skipped) == 0,
               "%s at %zu bytes", name, size);
}

static void init_fills_exactly_the_size_that_it_is_given(void) {
#define OPTIONS(type)                                                                                        \
    for (uint32_t size = sizeof size; size <= sizeof(type); size += sizeof size) {                           \
        type whole;                                                                                          \
        type##_init(&whole, sizeof whole);                                                                   \
        type##_init(fresh_buffer(), size);                                                                   \
        check_prefix(&whole, sizeof size, size, #type);                                                      \
        CHECK(memcmp(buffer, &size, sizeof size) == 0);                                                      \
    }
#include "each_line.h"
}

static void check_shorter_rows(uint32_t table, uint32_t whole_size, const char *name) {
    _Alignas(8) unsigned char defaults[ROOM];
    CHECK_OK(rigsim_row_init(table, defaults, whole_size));
    for (uint32_t size = sizeof(rigsim_source); size <= whole_size; size += sizeof size) {
        rigsim_desc *desc;
        CHECK_OK(rigsim_desc_create(NULL, &desc));
        CHECK_OK(rigsim_row_init(table, fresh_buffer(), size));
        check_prefix(defaults, 0, size, name);
        CHECK_OK(table == RIGSIM_TABLE_VEHICLE ? rigsim_desc_set(desc, table, 0, buffer, size)
                                               : rigsim_desc_add(desc, table, buffer, size, NULL));
        CHECK_OK(rigsim_desc_get(desc, table, 0, fresh_buffer(), size));
        check_prefix(defaults, 0, size, name);
        CHECK_OK(rigsim_desc_get(desc, table, 0, fresh_buffer(), whole_size));
        check_prefix(defaults, 0, whole_size, name);
        rigsim_desc_destroy(desc);
    }
}

static void a_shorter_row_gets_the_defaults_for_the_rest(void) {
#define TABLE(number, row) check_shorter_rows((number), sizeof(row), #row);
#include "each_line.h"
}

static rigsim_rig *load_with_older_options(void) {
    rigsim_desc *desc;
    rigsim_rig *rig;
    OLDER(rigsim_load_options, loading, allocator);
    CHECK_OK(rigsim_load_file(source_path("examples/rigs/hauler.truck"), loading, &desc, NULL));
    OLDER(rigsim_rig_options, compiling, allocator);
    CHECK_OK(rigsim_rig_create(desc, compiling, &rig, NULL));
    rigsim_desc_destroy(desc);
    return rig;
}

static void older_options_work_and_get_the_defaults_for_the_rest(void) {
    rigsim_rig *rig = load_with_older_options();
    rigsim_world *world;
    rigsim_actor actor;
    OLDER(rigsim_world_options, creating, gravity);
    creating->flags = RIGSIM_WORLD_NO_GROUND;
    CHECK_OK(rigsim_world_create(creating, &world));
    OLDER(rigsim_collider_options, ground, rotation);
    ground->position[1] = -100;
    CHECK_OK(rigsim_collider_add(world, ground, NULL));
    OLDER(rigsim_water_options, water, sea_state);
    water->level = -90;
    CHECK_OK(rigsim_world_set_water(world, water));
    OLDER(rigsim_spawn_options, spawning, rotation);
    spawning->position[1] = 50;
    CHECK_OK(rigsim_actor_spawn(world, rig, spawning, &actor));
    run_for(world, 0.1);
    CHECK_NEAR(state_of(world, actor).velocity[1], -0.981, 0.005);

    rigsim_ray_hit hit;
    OLDER(rigsim_ray, ray, direction);
    CHECK_OK(rigsim_world_cast_ray(world, ray, &hit, sizeof hit));
    CHECK_NEAR(hit.distance, 100, 1e-4);
    rigsim_world_destroy(world);
    rigsim_rig_release(rig);
}

static void results_fill_only_the_older_struct(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor actor = stand(world, load_desc(source_path("examples/rigs/hauler.truck")), 0, 0, 0);
    set_control(world, actor, RIGSIM_CONTROL_CONTACT_EVENTS, 0, 1);
    run_for(world, 0.1);
    const rigsim_actor_state whole = state_of(world, actor);
    const uint32_t state_size = offsetof(rigsim_actor_state, origin),
                   event_size = offsetof(rigsim_event, other);
    CHECK_OK(rigsim_actor_get_state(world, actor, fresh_buffer(), state_size));
    check_prefix(&whole, 0, state_size, "a state");

    uint32_t count;
    rigsim_actor second;
    CHECK_OK(rigsim_world_drain_events(world, fresh_buffer(), event_size, 2, &count));
    memcpy(&second, buffer + event_size + offsetof(rigsim_event, actor), sizeof second);
    CHECK(count == 2 && second == actor && ends_at((size_t)2 * event_size));
    rigsim_world_destroy(world);
}

static void newer_options_work_unless_they_ask_for_what_is_unknown(void) {
    struct {
        rigsim_world_options known;
        uint64_t later;
    } options;
    rigsim_world *world;
    rigsim_world_options_init(&options.known, sizeof options);
    CHECK_OK(rigsim_world_create(&options.known, &world));
    rigsim_world_destroy(world);
    options.later = 1;
    CHECK_EQUAL(rigsim_world_create(&options.known, &world), RIGSIM_ERROR_ARGUMENT);
    options.later = 0;
    options.known.flags = 1u << 31;
    CHECK_EQUAL(rigsim_world_create(&options.known, &world), RIGSIM_ERROR_ARGUMENT);
    CHECK_EQUAL(rigsim_world_create(fresh_buffer(), &world), RIGSIM_ERROR_ARGUMENT);
}

TEST_MAIN(CASE(init_fills_exactly_the_size_that_it_is_given),
          CASE(a_shorter_row_gets_the_defaults_for_the_rest),
          CASE(older_options_work_and_get_the_defaults_for_the_rest),
          CASE(results_fill_only_the_older_struct),
          CASE(newer_options_work_unless_they_ask_for_what_is_unknown))
