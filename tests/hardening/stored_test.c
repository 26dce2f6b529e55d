// What format 1 stored must open in every later release, to the same state.
//
// format1/ holds the packed rigs of the shared scene, snapshots of it and of one actor in mid-crash, and what
// was read from that world when it was saved. Once released they never change. A new format gets a folder of
// its own, written by running this from the top of the tree with RIGSIM_WRITE_FIXTURES set.
#include "../ports/scene.h"
#include "../support/workshop.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    MOST_BYTES = 1 << 20,
    FIRST_SIGNAL = 0x1000,
    NODE_SUM = 0xffff0, // these stand where a key would, for sums over a whole actor
    BEAM_SUM,
};

static unsigned char bytes[MOST_BYTES];

static FILE *open_fixture(const char *name, int number, const char *mode) {
    char relative[128];
    snprintf(relative, sizeof relative, "tests/hardening/format1/%s%.0d", name, number);
    FILE *file = fopen(source_path(relative), mode);
    CHECK_THAT(file, "cannot open %s", relative);
    return file;
}

static size_t read_fixture(const char *name, int number) {
    FILE *file = open_fixture(name, number, "rb");
    size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    return size;
}

static void write_fixture(const char *name, int number, uint64_t size) {
    FILE *file = open_fixture(name, number, "wb");
    CHECK(fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

// Each value has its own weight, so that a change or a swap of any shows in the sum.
static double sum_of(const rigsim_world *world, rigsim_actor actor, const rigsim_rig *rig, uint32_t key) {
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

static double reading(const rigsim_world *world, rigsim_actor actor, uint32_t key, uint32_t index) {
    rigsim_rig *rig;
    CHECK_OK(rigsim_actor_get_rig(world, actor, &rig));
    return key >= NODE_SUM ? sum_of(world, actor, rig, key) : signal_of(world, actor, key, index);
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

static void write_readings(const scene *made) {
    FILE *file = open_fixture("readings.txt", 0, "w");
    for (int i = 0; i < SCENE_ACTORS; i++) {
        rigsim_key_info key;
        for (uint32_t sum = NODE_SUM; sum <= BEAM_SUM; sum++)
            fprintf(file, "%d %x 0 %.17g\n", i, sum, reading(made->world, made->actors[i], sum, 0));
        for (uint32_t n = 0; rigsim_key_at(n, &key, sizeof key) == RIGSIM_OK; n++) {
            double value = rigsim_rig_key_count(made->rigs[i], key.key)
                               ? reading(made->world, made->actors[i], key.key, 0)
                               : 0;
            if (value != 0)
                fprintf(file, "%d %x 0 %.17g\n", i, key.key, value);
        }
    }
    CHECK(fclose(file) == 0);
}

static void write_fixtures(void) {
    scene made;
    rigsim_world_options options;
    uint64_t size;
    rigsim_world_options_init(&options, sizeof options);
    CHECK_OK(scene_open(&made, "examples/rigs", &options));
    CHECK_OK(scene_start(&made));
    CHECK_OK(rigsim_world_step(made.world, SCENE_MID_CRASH));
    for (int i = 0; i < SCENE_ACTORS; i++) {
        CHECK_OK(rigsim_desc_pack(rigsim_rig_desc(made.rigs[i]), bytes, sizeof bytes, &size));
        write_fixture("rig", i + 1, size);
    }
    CHECK_OK(rigsim_world_save(made.world, bytes, sizeof bytes, &size));
    write_fixture("snapshot", 0, size);
    CHECK_OK(rigsim_actor_save(made.world, made.actors[SCENE_CAR], bytes, sizeof bytes, &size));
    write_fixture("actor", 0, size);
    write_readings(&made);
    scene_close(&made);
}

static void check_lone_actor(const scene *opened) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_rig *rig = opened->rigs[SCENE_CAR];
    rigsim_actor actor;
    CHECK_OK(rigsim_actor_spawn(world, rig, NULL, &actor));
    CHECK_OK(rigsim_actor_restore(world, actor, bytes, read_fixture("actor", 0), NULL));
    for (uint32_t sum = NODE_SUM; sum <= BEAM_SUM; sum++)
        CHECK(sum_of(world, actor, rig, sum) == sum_of(opened->world, opened->actors[SCENE_CAR], rig, sum));
    rigsim_world_destroy(world);
}

static void format_1_opens_to_the_state_that_was_saved(void) {
    if (getenv("RIGSIM_WRITE_FIXTURES"))
        write_fixtures();
    // The surroundings are the host's, and some signals are measured against them.
    scene opened;
    rigsim_world_options options;
    rigsim_world_options_init(&options, sizeof options);
    CHECK_OK(scene_open(&opened, source_path("examples/rigs"), &options));
    for (int i = 0; i < SCENE_ACTORS; i++) {
        rigsim_desc *desc = NULL;
        CHECK_OK(rigsim_desc_unpack(bytes, read_fixture("rig", i + 1), NULL, &desc, NULL));
        rigsim_rig_release(opened.rigs[i]);
        opened.rigs[i] = compile(desc);
    }
    uint32_t count;
    CHECK_OK(rigsim_world_restore(opened.world, bytes, read_fixture("snapshot", 0), opened.rigs, SCENE_ACTORS,
                                  NULL));
    CHECK_OK(rigsim_world_list_actors(opened.world, opened.actors, SCENE_ACTORS, &count));
    CHECK_EQUAL(count, SCENE_ACTORS);

    bytes[read_fixture("readings.txt", 0)] = 0;
    for (char *at = (char *)bytes; at[0] && at[1];) {
        unsigned long actor = strtoul(at, &at, 10), key = strtoul(at, &at, 16), index = strtoul(at, &at, 10);
        double saved = strtod(at, &at);
        if (!is_stored(key))
            continue;
        double now = reading(opened.world, opened.actors[actor], key, index);
        count++;
        CHECK_THAT(fabs(now - saved) <= 1e-12 * fabs(saved), "actor %lu, key %lx: %g, not %g", actor, key,
                   now, saved);
    }
    CHECK(count > 50);
    check_lone_actor(&opened);
    run_for(opened.world, 0.1);
    CHECK_EQUAL(count_events(opened.world, RIGSIM_EVENT_BLOW_UP, NULL), 0);
    scene_close(&opened);
}

TEST_MAIN(CASE(format_1_opens_to_the_state_that_was_saved))
