// The target that follows updates. An input's first byte chooses a vehicle of a scene in mid crash, and
// whether a live one is in its way. Each four after it are an order, two for a place and one for a value:
// they edit the next update, deliver it, step, or take over. The checksum is made good, as a forger would
// make it.
#include "../hardening/readings.h"
#include "../ports/scene.h"
#include "../support/harness.h"
#include "targets.h"
#include "world/net/update.h"

#include <stdlib.h>
#include <string.h>

enum {
    ORDER_BYTES = 4,
    UPDATES = 8,
    UPDATE_STEPS = 100,
    ROOM = 2048, // bytes
};

typedef struct update {
    unsigned char bytes[ROOM];
    uint64_t size;
} update;

// These are made once, and kept.
static scene staged;
static update sound[SCENE_ACTORS][UPDATES];

static void prepare(void) {
    rigsim_world_options options;
    if (staged.world)
        return;
    rigsim_world_options_init(&options, sizeof options);
    fuzz_require(!scene_open(&staged, source_path("examples/rigs"), &options) && !scene_start(&staged) &&
                     !rigsim_world_step(staged.world, SCENE_MID_CRASH),
                 "the scene does not run");
    for (uint32_t number = 0; number < UPDATES; number++) {
        for (int role = 0; role < SCENE_ACTORS; role++)
            fuzz_require(!rigsim_actor_save_update(staged.world, staged.actors[role], number,
                                                   sound[role][number].bytes, ROOM,
                                                   &sound[role][number].size),
                         "no update");
        rigsim_world_step(staged.world, UPDATE_STEPS);
    }
}

// From a block of its own size, so that the sanitizer sees a read past its end.
static bool deliver(rigsim_world *world, rigsim_actor actor, const update *forged) {
    unsigned char *bytes = malloc(forged->size + !forged->size);
    uint64_t before, after;
    rigsim_report *report = NULL;
    if (!bytes)
        abort();
    rs_seal_update(memcpy(bytes, forged->bytes, forged->size), forged->size);
    rigsim_world_hash(world, &before);
    rigsim_status status = rigsim_actor_follow_update(world, actor, bytes, forged->size, &report);
    rigsim_world_hash(world, &after);
    fuzz_require(!status || before == after, "a refused update changes the world");
    fuzz_require(status != RIGSIM_ERROR_INPUT || rigsim_report_count(report), "a refusal has no reason");
    rigsim_report_destroy(report);
    free(bytes);
    return !status;
}

// Codes are not whole bytes, so a longer one needs all that follows to move up.
static void insert_bits(update *forged, size_t bit, uint32_t zeros, uint32_t value) {
    update old = *forged;
    rs_bit_reader in = {old.bytes, old.size, bit, false};
    rs_bit_writer out = {forged->bytes, ROOM, bit};
    rs_put_bits(&out, 0, zeros);
    rs_put_bits(&out, (uint64_t)1 << zeros | (value * 0x9e3779b97f4a7c15u) >> (63 - zeros), zeros + 1);
    rs_get_bits(&in, 1);
    while (!in.failed)
        rs_put_bits(&out, rs_get_bits(&in, 1), 1);
    forged->size = out.bits / 8 < ROOM ? out.bits / 8 : ROOM;
}

static void edit(update *forged, uint32_t how, size_t place, unsigned char value) {
    if (how == 0)
        forged->bytes[place / 8] ^= (unsigned char)(1 << place % 8);
    else if (how == 1)
        forged->bytes[place / 8] = value;
    else if (how == 2)
        insert_bits(forged, place, value % 40, value);
    else
        forged->size = place / 8 + 1 + value % 2;
}

// A sound puppet of the next role is there to be linked to, and a live actor to be hit.
static void obey(rigsim_world *world, uint32_t role, const rigsim_actor actors[2], fuzz_input input) {
    uint32_t other = (role + 1) % SCENE_ACTORS;
    update forged = sound[role][0];
    deliver(world, actors[1], &sound[other][0]);
    for (size_t at = 1; at + ORDER_BYTES <= input.size; at += ORDER_BYTES) {
        const unsigned char *order = input.bytes + at;
        uint32_t how = order[0] % 8;
        if (how < 4) {
            edit(&forged, how, (order[1] | (size_t)order[2] << 8) % (8 * forged.size), order[3]);
        } else if (how < 7) {
            bool is_taken = deliver(world, actors[0], &forged);
            forged = sound[role][order[1] % UPDATES];
            if (!is_taken)
                continue;
            rigsim_world_step(world, how == 4 ? order[3] % 8 : 2u * order[3]);
            const char *bad = bad_reading(world);
            fuzz_require(!bad, bad);
        } else {
            rigsim_actor_set_mode(world, actors[0], RIGSIM_MODE_DYNAMIC);
            fuzz_exercise(world);
            rigsim_actor_set_mode(world, actors[0], RIGSIM_MODE_KINEMATIC);
        }
    }
    if (deliver(world, actors[0], &forged))
        fuzz_exercise(world);
    uint64_t size;
    rigsim_actor_save_update(world, actors[0], 0, forged.bytes, ROOM, &size);
}

static bool spawn_obstacle(rigsim_world *world, uint32_t role) {
    rigsim_actor_state state;
    rigsim_spawn_options place;
    rigsim_actor obstacle;
    rigsim_spawn_options_init(&place, sizeof place);
    rigsim_actor_get_state(staged.world, staged.actors[role], &state, sizeof state);
    place.position[0] = state.bounds_min[0], place.position[2] = state.bounds_max[2];
    return !rigsim_actor_spawn(world, staged.rigs[0], &place, &obstacle);
}

void fuzz_update(fuzz_input input, ledger *book) {
    prepare();
    uint32_t role = input.size ? input.bytes[0] % SCENE_ACTORS : 0;
    rigsim_world *world = fuzz_world(book);
    rigsim_actor actors[2];
    bool good = world;
    for (uint32_t i = 0; i < 2 && good; i++)
        good = !rigsim_actor_spawn(world, staged.rigs[(role + i) % SCENE_ACTORS], NULL, &actors[i]) &&
               !rigsim_actor_set_mode(world, actors[i], RIGSIM_MODE_KINEMATIC);
    if (good && input.size && input.bytes[0] / SCENE_ACTORS % 4 == 1)
        good = spawn_obstacle(world, role);
    if (good)
        obey(world, role, actors, input);
    rigsim_world_destroy(world);
}
