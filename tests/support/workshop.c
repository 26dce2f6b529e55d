#include "workshop.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

// A block's beams, for each kilogram of a corner: stiff, yet well within what the step can follow.
static const double BLOCK_SPRING = 1e5, BLOCK_DAMPING = 100;

rigsim_desc *new_desc(void) {
    rigsim_desc *desc = NULL;
    rigsim_vehicle vehicle;
    CHECK_OK(rigsim_desc_create(NULL, &desc));
    GET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    vehicle.node_drag = 0;
    SET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    return desc;
}

uint32_t add_row(rigsim_desc *desc, uint32_t table, const void *row, uint32_t size) {
    uint32_t index;
    CHECK_OK(rigsim_desc_add(desc, table, row, size, &index));
    return index;
}

uint32_t add_node(rigsim_desc *desc, double x, double y, double z, double mass) {
    NEW_ROW(rigsim_node, node, RIGSIM_TABLE_NODES);
    node.position[0] = (float)x, node.position[1] = (float)y, node.position[2] = (float)z;
    node.mass = (float)mass;
    return ADD_ROW(desc, RIGSIM_TABLE_NODES, node);
}

uint32_t add_fixed_node(rigsim_desc *desc, double x, double y, double z) {
    uint32_t index = add_node(desc, x, y, z, 1);
    rigsim_node node;
    GET_ROW(desc, RIGSIM_TABLE_NODES, index, node);
    node.flags |= RIGSIM_NODE_FIXED;
    SET_ROW(desc, RIGSIM_TABLE_NODES, index, node);
    return index;
}

uint32_t add_beam(rigsim_desc *desc, uint32_t a, uint32_t b, double spring, double damping) {
    NEW_ROW(rigsim_beam, beam, RIGSIM_TABLE_BEAMS);
    beam.a = a, beam.b = b;
    beam.spring = (float)spring, beam.damping = (float)damping;
    beam.yield_force = beam.strength = RIGSIM_UNLIMITED;
    return ADD_ROW(desc, RIGSIM_TABLE_BEAMS, beam);
}

uint32_t add_block(rigsim_desc *desc, double length, double height, double width, double mass) {
    uint32_t first = rigsim_desc_count(desc, RIGSIM_TABLE_NODES);
    for (uint32_t i = 0; i < 8; i++) {
        add_node(desc, (i & 1 ? 0.5 : -0.5) * length, i & 2 ? height : 0, (i & 4 ? 0.5 : -0.5) * width,
                 mass / 8);
        for (uint32_t other = 0; other < i; other++)
            add_beam(desc, first + other, first + i, BLOCK_SPRING * mass / 8, BLOCK_DAMPING * mass / 8);
    }
    return first;
}

rigsim_desc *load_desc(const char *path) {
    rigsim_desc *desc = NULL;
    CHECK_THAT(rigsim_load_file(path, NULL, &desc, NULL) == RIGSIM_OK, "cannot load %s", path);
    return desc;
}

rigsim_desc *parse_desc(const char *text) {
    rigsim_desc *desc = NULL;
    CHECK_OK(rigsim_load_memory("test.truck", text, strlen(text), NULL, &desc, NULL));
    return desc;
}

rigsim_rig *compile(rigsim_desc *desc) {
    rigsim_rig *rig = NULL;
    rigsim_report *report = NULL;
    rigsim_diagnostic last = {.message = ""};
    rigsim_status status = rigsim_rig_create(desc, NULL, &rig, &report);
    rigsim_report_get(report, rigsim_report_count(report) - 1, &last, sizeof last);
    CHECK_THAT(status == RIGSIM_OK, "cannot compile: %s", last.message);
    rigsim_report_destroy(report);
    rigsim_desc_destroy(desc);
    return rig;
}

rigsim_world *new_world(double gravity, uint32_t flags) {
    rigsim_world_options options;
    rigsim_world *world = NULL;
    rigsim_world_options_init(&options, sizeof options);
    options.gravity[1] = -gravity;
    options.flags = flags;
    CHECK_OK(rigsim_world_create(&options, &world));
    return world;
}

static rigsim_actor spawn(rigsim_world *world, rigsim_desc *desc, const double position[3], uint32_t flags) {
    rigsim_spawn_options options;
    rigsim_spawn_options_init(&options, sizeof options);
    memcpy(options.position, position, sizeof options.position);
    options.flags = flags;
    rigsim_rig *rig = compile(desc);
    rigsim_actor actor = 0;
    CHECK_OK(rigsim_actor_spawn(world, rig, &options, &actor));
    rigsim_rig_release(rig);
    return actor;
}

rigsim_actor place(rigsim_world *world, rigsim_desc *desc, double x, double y, double z) {
    return spawn(world, desc, (double[]){x, y, z}, RIGSIM_SPAWN_EXACT);
}

rigsim_actor stand(rigsim_world *world, rigsim_desc *desc, double x, double y, double z) {
    return spawn(world, desc, (double[]){x, y, z}, 0);
}

void run_for(rigsim_world *world, double seconds) {
    CHECK_OK(rigsim_world_step(world, (uint32_t)lround(seconds * RIGSIM_STEPS_PER_SECOND)));
}

void set_control(rigsim_world *world, rigsim_actor actor, uint32_t key, uint32_t index, double value) {
    CHECK_THAT(rigsim_actor_set(world, actor, key, index, value) == RIGSIM_OK, "no control %#x.%u", key,
               index);
}

double signal_of(const rigsim_world *world, rigsim_actor actor, uint32_t key, uint32_t index) {
    double value;
    CHECK_THAT(rigsim_actor_get(world, actor, key, index, &value) == RIGSIM_OK, "no signal %#x.%u", key,
               index);
    return value;
}

rigsim_actor_state state_of(const rigsim_world *world, rigsim_actor actor) {
    rigsim_actor_state state;
    CHECK_OK(rigsim_actor_get_state(world, actor, &state, sizeof state));
    return state;
}

rigsim_node_state node_of(const rigsim_world *world, rigsim_actor actor, uint32_t node) {
    rigsim_node_state state;
    CHECK_OK(rigsim_actor_get_node(world, actor, node, &state, sizeof state));
    return state;
}

rigsim_beam_state beam_of(const rigsim_world *world, rigsim_actor actor, uint32_t beam) {
    rigsim_rig *rig;
    CHECK_OK(rigsim_actor_get_rig(world, actor, &rig));
    uint32_t count = rigsim_desc_count(rigsim_rig_desc(rig), RIGSIM_TABLE_BEAMS);
    CHECK(beam < count);
    rigsim_beam_state *all = calloc(count, sizeof *all);
    CHECK(all);
    rigsim_status status = rigsim_actor_read_beams(world, actor, all, sizeof *all, count);
    rigsim_beam_state one = all[beam];
    free(all);
    CHECK_OK(status);
    return one;
}

uint64_t hash_of(const rigsim_world *world) {
    uint64_t hash;
    CHECK_OK(rigsim_world_hash(world, &hash));
    return hash;
}

double distance_between(const double a[3], const double b[3]) {
    return hypot(hypot(a[0] - b[0], a[1] - b[1]), a[2] - b[2]);
}

uint32_t count_events(rigsim_world *world, uint32_t kind, rigsim_event *first) {
    uint32_t total = 0;
    for (;;) {
        rigsim_event event;
        uint32_t count;
        CHECK_OK(rigsim_world_drain_events(world, &event, sizeof event, 1, &count));
        if (!count)
            return total;
        if (event.kind == kind && !total++ && first)
            *first = event;
    }
}
