// What each format stored must open in every later release, to the same nodes, damage and controls.
//
// A new format gets a folder of its own, written by running this with RIGSIM_WRITE_FIXTURES set.
#include "fixtures.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    FIRST_SIGNAL = 0x1000,
    NODE_SUM = 0xffff0, // these stand where a key would, for sums over a whole actor
    BEAM_SUM,
};

// Each value has its own weight, so that a change or a swap of any shows in the sum.
static double sum_of(const rigsim_world *world, rigsim_actor actor, uint32_t key) {
    rigsim_rig *rig;
    CHECK_OK(rigsim_actor_get_rig(world, actor, &rig));
    uint32_t count =
        rigsim_desc_count(rigsim_rig_desc(rig), key == NODE_SUM ? RIGSIM_TABLE_NODES : RIGSIM_TABLE_BEAMS);
    double sum = 0;
    for (uint32_t i = 0; i < count && key == NODE_SUM; i++) {
        rigsim_node_state node = node_of(world, actor, i);
        for (int axis = 0; axis < 3; axis++)
            sum += (3.0 * i + axis + 1) * (node.position[axis] + 0.7 * node.velocity[axis]);
    }
    for (uint32_t i = 0; i < count && key == BEAM_SUM; i++) {
        rigsim_beam_state beam = beam_of(world, actor, i);
        sum += (i + 1.0) * (beam.flags + (double)beam.rest_length + 1e-5 * beam.stress);
    }
    return sum;
}

// Nodes, damage, controls, and the signals that are a vehicle's own state. Others are derived from those, and
// a later release may derive them better.
static bool is_stored(uint32_t key) {
    static const uint32_t SIGNALS[] = {RIGSIM_SIGNAL_BROKEN_BEAMS,   RIGSIM_SIGNAL_ENGINE_RPM,
                                       RIGSIM_SIGNAL_ENGINE_RUNNING, RIGSIM_SIGNAL_GEAR,
                                       RIGSIM_SIGNAL_ODOMETER,       RIGSIM_SIGNAL_STEERING,
                                       RIGSIM_SIGNAL_HOOK_STATE,     RIGSIM_SIGNAL_SCREW_THROTTLE,
                                       RIGSIM_SIGNAL_SERVO_OUTPUT,   RIGSIM_SIGNAL_GAS_PRESSURE};
    bool stored = key >= NODE_SUM || key < FIRST_SIGNAL;
    for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++)
        stored |= key == SIGNALS[i];
    return stored;
}

// Each line has an actor's place in the world's list, a key, an index and a value.
static void check_readings(const rigsim_world *world, const char *name, uint32_t least) {
    rigsim_actor actors[SCENE_ACTORS];
    uint32_t count, checked = 0;
    CHECK_OK(rigsim_world_list_actors(world, actors, SCENE_ACTORS, &count));
    fixture lines = read_fixture(1, name);
    for (char *at = (char *)lines.bytes; at[0] && at[1];) {
        unsigned long actor = strtoul(at, &at, 10), key = strtoul(at, &at, 16), index = strtoul(at, &at, 10);
        double saved = strtod(at, &at);
        CHECK(actor < count);
        if (!is_stored(key))
            continue;
        double now =
            key >= NODE_SUM ? sum_of(world, actors[actor], key) : signal_of(world, actors[actor], key, index);
        CHECK_THAT(fabs(now - saved) <= 1e-12 * fabs(saved), "actor %lu, key %lx: %g, not %g", actor, key,
                   now, saved);
        checked++;
    }
    free(lines.bytes);
    CHECK(checked >= least);
}

// Nothing that was stored may be without a place.
static void restore(rigsim_world *world, int format, const char *name, rigsim_rig *const *rigs,
                    uint32_t count) {
    fixture saved = read_fixture(format, name);
    rigsim_report *report = NULL;
    CHECK_OK(rigsim_world_restore(world, saved.bytes, saved.size, rigs, count, &report));
    CHECK_EQUAL(rigsim_report_count(report), 0);
    free(saved.bytes);
}

static void check_goes_on(rigsim_world *world) {
    run_for(world, 0.1);
    CHECK_EQUAL(count_events(world, RIGSIM_EVENT_BLOW_UP, NULL), 0);
}

// With no actors, and the rigs that were packed.
static scene open_stored_scene(void) {
    scene opened;
    rigsim_world_options options;
    rigsim_world_options_init(&options, sizeof options);
    CHECK_OK(scene_open(&opened, source_path("examples/rigs"), &options));
    for (int i = 0; i < SCENE_ACTORS; i++) {
        rigsim_rig_release(opened.rigs[i]);
        opened.rigs[i] = compile(stored_desc(i));
    }
    return opened;
}

static void write_fixture(const char *name, const void *bytes, uint64_t size) {
    FILE *file = fopen(fixture_path(LATEST_FORMAT, name), "wb");
    CHECK(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

// From format 1's, so that they hold the same state.
static void write_fixtures(void) {
    static unsigned char bytes[1 << 19];
    uint64_t size;
    scene opened = open_stored_scene();
    restore(opened.world, 1, "snapshot", opened.rigs, SCENE_ACTORS);
    CHECK_OK(rigsim_world_save(opened.world, bytes, sizeof bytes, &size));
    write_fixture("snapshot", bytes, size);
    CHECK_OK(rigsim_world_list_actors(opened.world, opened.actors, SCENE_ACTORS, &(uint32_t){0}));
    CHECK_OK(rigsim_actor_save(opened.world, opened.actors[SCENE_CAR], bytes, sizeof bytes, &size));
    write_fixture("actor", bytes, size);
    restore(opened.world, 1, "wreck", NULL, 0);
    CHECK_OK(rigsim_world_save_with_rigs(opened.world, bytes, sizeof bytes, &size));
    write_fixture("wreck", bytes, size);
    scene_close(&opened);
}

static void check_lone_actor(const scene *opened, int format) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor actor;
    fixture saved = read_fixture(format, "actor");
    CHECK_OK(rigsim_actor_spawn(world, opened->rigs[SCENE_CAR], NULL, &actor));
    CHECK_OK(rigsim_actor_restore(world, actor, saved.bytes, saved.size, NULL));
    for (uint32_t sum = NODE_SUM; sum <= BEAM_SUM; sum++)
        CHECK(sum_of(world, actor, sum) == sum_of(opened->world, opened->actors[SCENE_CAR], sum));
    free(saved.bytes);
    rigsim_world_destroy(world);
}

static void every_format_opens_to_the_scene_that_was_saved(void) {
    if (getenv("RIGSIM_WRITE_FIXTURES"))
        write_fixtures();
    for (int format = 1; format <= LATEST_FORMAT; format++) {
        scene opened = open_stored_scene();
        restore(opened.world, format, "snapshot", opened.rigs, SCENE_ACTORS);
        check_readings(opened.world, "readings.txt", 50);
        CHECK_OK(rigsim_world_list_actors(opened.world, opened.actors, SCENE_ACTORS, &(uint32_t){0}));
        check_lone_actor(&opened, format);
        check_goes_on(opened.world);
        scene_close(&opened);
    }
}

static void every_format_opens_to_the_wreck_that_was_saved(void) {
    rigsim_rig *rig = compile(stored_desc(SCENE_PARTS_CAR));
    for (int format = 1; format <= LATEST_FORMAT; format++) {
        rigsim_world *world = new_world(GRAVITY, 0);
        restore(world, format, "wreck", &rig, format == 1);
        check_readings(world, "wreck.txt", 20);
        check_goes_on(world);
        rigsim_world_destroy(world);
    }
    rigsim_rig_release(rig);
}

// The parsers have learnt more of these files since, and will go on doing so.
static void every_format_opens_on_the_files_as_they_are_now_read(void) {
    for (int format = 1; format <= LATEST_FORMAT; format++) {
        scene opened;
        rigsim_world_options options;
        rigsim_world_options_init(&options, sizeof options);
        CHECK_OK(scene_open(&opened, source_path("examples/rigs"), &options));
        fixture saved = read_fixture(format, "snapshot");
        CHECK_OK(
            rigsim_world_restore(opened.world, saved.bytes, saved.size, opened.rigs, SCENE_ACTORS, NULL));
        CHECK_OK(rigsim_world_list_actors(opened.world, opened.actors, SCENE_ACTORS, &(uint32_t){0}));
        CHECK_EQUAL(signal_of(opened.world, opened.actors[SCENE_CAR], RIGSIM_SIGNAL_BROKEN_BEAMS, 0), 1);
        check_goes_on(opened.world);
        for (int role = 0; role < SCENE_ACTORS; role++)
            if (role != SCENE_CAR && role != SCENE_LORRY)
                CHECK_EQUAL(signal_of(opened.world, opened.actors[role], RIGSIM_SIGNAL_BROKEN_BEAMS, 0), 0);
        free(saved.bytes);
        scene_close(&opened);
    }
}

TEST_MAIN(CASE(every_format_opens_to_the_scene_that_was_saved),
          CASE(every_format_opens_to_the_wreck_that_was_saved),
          CASE(every_format_opens_on_the_files_as_they_are_now_read))
