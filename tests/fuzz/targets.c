#include "targets.h"

#include "../hardening/readings.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MEMORY_LIMIT = 64 << 20, // bytes
    MOST_BEAMS = 20000,      // larger rigs are slow to step, and show nothing new
    STEPS = 2 * RIGSIM_STEPS_PER_TICK + 3,
};

fuzz_target fuzz_find(const char *name) {
    static const struct {
        const char *name;
        fuzz_target run;
    } TARGETS[] = {
        {"truck", fuzz_truck},
        {"jbeam", fuzz_jbeam},
        {"airfoil", fuzz_airfoil},
        {"terrain", fuzz_terrain},
        {"ground_models", fuzz_ground_models},
        {"load_then_step", fuzz_load_then_step},
        {"snapshot", fuzz_snapshot},
        {"packed", fuzz_packed},
        {"model", fuzz_model},
        {"hover", fuzz_hover},
        {"scenery", fuzz_scenery},
        {"mesh", fuzz_mesh},
        {"png", fuzz_png},
        {"crash", fuzz_crash},
        {"update", fuzz_update},
    };
    for (size_t i = 0; i < sizeof TARGETS / sizeof *TARGETS; i++)
        if (strcmp(name, TARGETS[i].name) == 0)
            return TARGETS[i].run;
    return NULL;
}

void fuzz_require(bool promise, const char *message) {
    if (promise)
        return;
    fprintf(stderr, "broken promise: %s\n", message);
    abort();
}

void fuzz_run(fuzz_target target, fuzz_input input) {
    ledger book = {.byte_limit = MEMORY_LIMIT};
    target(input, &book);
    fuzz_require(book.blocks == 0, "memory leaks");
}

rigsim_world *fuzz_world(ledger *book) {
    rigsim_world *world = NULL;
    rigsim_world_options options;
    rigsim_world_options_init(&options, sizeof options);
    options.allocator = ledger_allocator(book);
    rigsim_world_create(&options, &world);
    return world;
}

void fuzz_exercise(rigsim_world *world) {
    static unsigned char snapshot[1 << 22];
    uint64_t size;
    fuzz_require(!rigsim_world_step(world, STEPS), "stepping fails");
    const char *bad = bad_reading(world);
    fuzz_require(!bad, bad);
    if (!rigsim_world_save(world, snapshot, sizeof snapshot, &size))
        fuzz_require(rigsim_world_restore(world, snapshot, size, NULL, 0, NULL) != RIGSIM_ERROR_INPUT,
                     "a world refuses its own snapshot");
}

// Switches and levers go to their ends; scales and settings are left alone.
static void use_controls(rigsim_world *world, rigsim_actor actor) {
    rigsim_key_info key;
    for (uint32_t n = 0; !rigsim_key_at(n, &key, sizeof key); n++)
        for (uint32_t index = 0; key.flags & RIGSIM_KEY_CONTROL && key.max <= 1 && index < 8; index++)
            rigsim_actor_set(world, actor, key.key, index, key.max);
}

// Half in water, and moving, so that every force acts.
static void drive_rig(rigsim_rig *rig, ledger *book) {
    rigsim_world *world = fuzz_world(book);
    rigsim_actor actor;
    rigsim_spawn_options options;
    rigsim_spawn_options_init(&options, sizeof options);
    options.velocity[0] = -10, options.velocity[1] = -3;
    if (world && !rigsim_world_set_still_water(world, 0.3) &&
        !rigsim_actor_spawn(world, rig, &options, &actor)) {
        use_controls(world, actor);
        fuzz_exercise(world);
    }
    rigsim_world_destroy(world);
}

void fuzz_drive(const rigsim_desc *desc, ledger *book) {
    rigsim_rig *rig = NULL;
    rigsim_report *report = NULL;
    rigsim_rig_options options;
    rigsim_rig_options_init(&options, sizeof options);
    options.allocator = ledger_allocator(book);
    if (rigsim_desc_count(desc, RIGSIM_TABLE_BEAMS) <= MOST_BEAMS &&
        !rigsim_rig_create(desc, &options, &rig, &report))
        drive_rig(rig, book);
    rigsim_report_destroy(report);
    rigsim_rig_release(rig);
}
