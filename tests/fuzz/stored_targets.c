// The targets that read snapshots and packed rigs. An input's first byte chooses what to start from, and
// each eight after it are an edit: three for a word's place, one for what to do, and four for a value. The
// checksum is then made good, as an attacker would make it.
#include "../hardening/fixtures.h"
#include "base/envelope.h"
#include "targets.h"

#include <stdlib.h>
#include <string.h>

enum {
    EDIT_BYTES = 8,
    MOST_WORDS = 1 << 19,
};

typedef struct stored {
    uint32_t *words;
    uint64_t size; // bytes
} stored;

static uint32_t scratch[MOST_WORDS];

static stored copy_of(const uint32_t *words, uint64_t size) {
    uint32_t *copy = size ? malloc(size) : NULL;
    if (!copy)
        abort();
    return (stored){memcpy(copy, words, size), size};
}

static uint32_t edited_word(uint32_t word, uint32_t how, uint32_t value) {
    // Counts, limits, and floats: 1, -1, tiny, huge, the largest, infinity and NaN.
    static const uint32_t SPECIAL[] = {0,          1,          2,          255,        256,        0xffff,
                                       0x7fffffff, 0xffffffff, 0x3f800000, 0xbf800000, 0x00800000, 0x7149f2ca,
                                       0x7f7fffff, 0xff7fffff, 0x7f800000, 0x7fc00000};
    switch (how % 4) {
    case 0:
        return value;
    case 1:
        return word + value % 17 - 8;
    case 2:
        return word ^ 1u << value % 32;
    default:
        return SPECIAL[value % (sizeof SPECIAL / sizeof *SPECIAL)];
    }
}

// Most words are floats, which steer little. This finds the next that may be a count, an index or a flag.
static size_t next_whole_number(size_t place, size_t count) {
    while (place + 1 < count &&
           (!scratch[place] || (scratch[place] > 0xffff && scratch[place] != RIGSIM_NONE)))
        place++;
    return place;
}

// The caller frees its words.
static stored edited(stored sound, fuzz_input input) {
    size_t count = sound.size / sizeof *scratch;
    memcpy(scratch, sound.words, sound.size);
    for (size_t at = 1; at + EDIT_BYTES <= input.size; at += EDIT_BYTES) {
        uint32_t edit[2];
        memcpy(edit, input.bytes + at, sizeof edit);
        size_t place = (edit[0] & 0xffffff) % count;
        place = edit[0] >> 24 & 0x10 ? next_whole_number(place, count) : place;
        if (edit[0] >> 24 == 0xfe)
            count = place + 1; // cuts it short
        else
            scratch[place] = edited_word(scratch[place], edit[0] >> 24, edit[1]);
    }
    rs_envelope_reseal(scratch, count * sizeof *scratch);
    return copy_of(scratch, count * sizeof *scratch);
}

// These are made once, and kept.
static scene staged;
static stored world_snapshot, actor_snapshots[SCENE_ACTORS], packed_rigs[SCENE_ACTORS];

// Saves that take the other ways in: a migration, a rig that has gained rows, or a rig that is carried.
static struct {
    int format;
    const char *name;
    int role;
    enum {
        AS_SAVED,
        GROWN,
        NOT_GIVEN
    } given;
    stored bytes;
    rigsim_rig *rig;
} old_saves[] = {
    {1, "actor", SCENE_CAR, .given = AS_SAVED},     {1, "actor", SCENE_CAR, .given = GROWN},
    {1, "wreck", SCENE_PARTS_CAR, .given = GROWN},  {1, "snapshot", SCENE_TRACTOR, .given = GROWN},
    {2, "actor", SCENE_CAR, .given = GROWN},        {2, "wreck", SCENE_PARTS_CAR, .given = GROWN},
    {2, "snapshot", SCENE_TRACTOR, .given = GROWN}, {2, "wreck", SCENE_PARTS_CAR, .given = NOT_GIVEN},
};

enum {
    OLD_SAVES = sizeof old_saves / sizeof *old_saves,
};

static void prepare_old_saves(void) {
    for (int i = 0; i < OLD_SAVES; i++) {
        fixture read = read_fixture(old_saves[i].format, old_saves[i].name);
        old_saves[i].bytes = (stored){(uint32_t *)(void *)read.bytes, read.size};
        if (old_saves[i].given == NOT_GIVEN)
            continue;
        rigsim_desc *desc = stored_desc(old_saves[i].role);
        if (old_saves[i].given == GROWN)
            add_beam(desc, 0, add_node(desc, 0, 1, 0, 1), 1e4, 10);
        old_saves[i].rig = compile(desc);
    }
}

static void prepare(void) {
    uint64_t size = 0;
    rigsim_world_options options;
    if (staged.world)
        return;
    rigsim_world_options_init(&options, sizeof options);
    bool good = !scene_open(&staged, source_path("examples/rigs"), &options) && !scene_start(&staged) &&
                !rigsim_world_step(staged.world, SCENE_MID_CRASH) &&
                !rigsim_world_save(staged.world, scratch, sizeof scratch, &size);
    fuzz_require(good, "the scene does not run");
    world_snapshot = copy_of(scratch, size);
    prepare_old_saves();
    for (int i = 0; i < SCENE_ACTORS; i++) {
        fuzz_require(!rigsim_actor_save(staged.world, staged.actors[i], scratch, sizeof scratch, &size),
                     "no save");
        actor_snapshots[i] = copy_of(scratch, size);
        fuzz_require(!rigsim_desc_pack(rigsim_rig_desc(staged.rigs[i]), scratch, sizeof scratch, &size),
                     "no pack");
        packed_rigs[i] = copy_of(scratch, size);
    }
}

// A refusal must leave the surroundings as they were too, and a hash leaves those out.
static stored saved_now(const rigsim_world *world) {
    uint64_t size = 0;
    fuzz_require(!rigsim_world_save(world, scratch, sizeof scratch, &size), "no save");
    return copy_of(scratch, size);
}

static void restore_edited(rigsim_world *world, rigsim_actor actor, stored sound, fuzz_input input,
                           rigsim_rig *const *rigs, uint32_t rig_count) {
    stored bad = edited(sound, input), before = saved_now(world);
    rigsim_report *report = NULL;
    rigsim_status status = actor ? rigsim_actor_restore(world, actor, bad.words, bad.size, &report)
                                 : rigsim_world_restore(world, bad.words, bad.size, rigs, rig_count, &report);
    fuzz_require(status != RIGSIM_ERROR_INPUT || rigsim_report_count(report), "a refusal has no reason");
    stored after = saved_now(world);
    if (status)
        fuzz_require(after.size == before.size && memcmp(after.words, before.words, after.size) == 0,
                     "a refused snapshot changes the world");
    else
        fuzz_exercise(world);
    rigsim_report_destroy(report);
    free(bad.words), free(before.words), free(after.words);
}

static void restore_old_save(uint32_t which, fuzz_input input, ledger *book) {
    rigsim_rig *rigs[SCENE_ACTORS];
    bool is_scene = strcmp(old_saves[which].name, "snapshot") == 0;
    for (int i = 0; i < SCENE_ACTORS; i++)
        rigs[i] = i == old_saves[which].role ? old_saves[which].rig : is_scene ? staged.rigs[i] : NULL;
    rigsim_world *world = fuzz_world(book);
    rigsim_actor actor = 0;
    if (world && (strcmp(old_saves[which].name, "actor") != 0 ||
                  !rigsim_actor_spawn(world, old_saves[which].rig, NULL, &actor)))
        restore_edited(world, actor, old_saves[which].bytes, input, rigs, SCENE_ACTORS);
    rigsim_world_destroy(world);
}

// Most inputs are of one actor, which is far quicker than the whole scene.
void fuzz_snapshot(fuzz_input input, ledger *book) {
    prepare();
    uint32_t role = input.size ? input.bytes[0] % (SCENE_ACTORS + 1 + OLD_SAVES) : 0;
    if (role > SCENE_ACTORS) {
        restore_old_save(role - SCENE_ACTORS - 1, input, book);
        return;
    }
    if (role == SCENE_ACTORS) {
        fuzz_require(!rigsim_world_restore(staged.world, world_snapshot.words, world_snapshot.size,
                                           staged.rigs, SCENE_ACTORS, NULL),
                     "a sound snapshot is refused");
        restore_edited(staged.world, 0, world_snapshot, input, staged.rigs, SCENE_ACTORS);
        return;
    }
    rigsim_world *world = fuzz_world(book);
    rigsim_actor actor;
    if (world && !rigsim_world_set_still_water(world, -2) &&
        !rigsim_actor_spawn(world, staged.rigs[role], NULL, &actor))
        restore_edited(world, actor, actor_snapshots[role], input, NULL, 0);
    rigsim_world_destroy(world);
}

void fuzz_packed(fuzz_input input, ledger *book) {
    prepare();
    stored bad = edited(packed_rigs[input.size ? input.bytes[0] % SCENE_ACTORS : 0], input);
    rigsim_allocator allocator = ledger_allocator(book);
    rigsim_desc *desc = NULL;
    if (!rigsim_desc_unpack(bad.words, bad.size, &allocator, &desc, NULL))
        fuzz_drive(desc, book);
    rigsim_desc_destroy(desc);
    free(bad.words);
}
