// Saving, restoring and packing.
#include "base/envelope.h"
#include "scenes.h"

#include <stdlib.h>
#include <string.h>

typedef struct blob {
    unsigned char *bytes;
    uint64_t size;
} blob;

static blob room_for(uint64_t size) {
    blob made = {malloc(size), size};
    CHECK(made.bytes);
    return made;
}

static blob save(const rigsim_world *world) {
    uint64_t size = 0;
    CHECK_EQUAL(rigsim_world_save(world, NULL, 0, &size), RIGSIM_ERROR_CAPACITY);
    blob saved = room_for(size);
    CHECK_EQUAL(rigsim_world_save(world, saved.bytes, size - 1, &size), RIGSIM_ERROR_CAPACITY);
    CHECK_OK(rigsim_world_save(world, saved.bytes, size, &size));
    return saved;
}

static blob pack(const rigsim_desc *desc) {
    uint64_t size = 0;
    CHECK_EQUAL(rigsim_desc_pack(desc, NULL, 0, &size), RIGSIM_ERROR_CAPACITY);
    blob packed = room_for(size);
    CHECK_OK(rigsim_desc_pack(desc, packed.bytes, size, &size));
    return packed;
}

static rigsim_world *traffic(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    stage_traffic(world);
    return world;
}

// Restores into an empty world, with rigs compiled afresh.
static rigsim_world *join_late(blob saved) {
    rigsim_rig *rigs[] = {compile(crate(1, 100)), compile(crate(2, 400)),
                          compile(load_desc(source_path("examples/rigs/hauler.truck")))};
    rigsim_world *world = new_world(GRAVITY, 0);
    CHECK_OK(rigsim_world_restore(world, saved.bytes, saved.size, rigs, 3, NULL));
    for (int i = 0; i < 3; i++)
        rigsim_rig_release(rigs[i]);
    return world;
}

// The crates meet at about step 600, and the falling truck lands at about step 2550.
static void a_late_joiner_has_the_same_future_from_any_step(void) {
    rigsim_world *world = traffic();
    for (int trial = 0; trial < 14; trial++) {
        CHECK_OK(rigsim_world_step(world, trial == 0 ? 560 : trial == 8 ? 1000 : 3));
        CHECK_OK(rigsim_world_advance(world, 0.0003));
        blob saved = save(world);
        rigsim_world *copy = join_late(saved);
        for (int frame = 0; frame < 120; frame++) {
            CHECK_THAT(hash_of(copy) == hash_of(world), "trial %d parts at frame %d", trial, frame);
            CHECK_OK(rigsim_world_advance(world, 0.00049));
            CHECK_OK(rigsim_world_advance(copy, 0.00049));
        }
        free(saved.bytes);
        rigsim_world_destroy(copy);
    }
    rigsim_world_destroy(world);
}

// Returns the hash after a destroy, a spawn and some steps.
static uint64_t meddle(rigsim_world *world, rigsim_rig *rig, rigsim_actor *spawned) {
    rigsim_actor actors[2];
    uint32_t count;
    CHECK_OK(rigsim_world_list_actors(world, actors, 2, &count));
    CHECK_OK(rigsim_actor_destroy(world, actors[1]));
    run_for(world, 0.1);
    *spawned = launch(world, rig, -30, 1, 0, 0, 0);
    launch(world, rig, -40, 1, 0, 0, 0);
    run_for(world, 0.3);
    return hash_of(world);
}

static void rolling_back_undoes_a_spawn_and_a_destroy(void) {
    rigsim_world *world = traffic();
    rigsim_rig *rig = compile(crate(3, 50));
    rigsim_actor first, second;
    run_for(world, 0.2565);
    uint64_t before = hash_of(world);
    blob saved = save(world);
    uint64_t after = meddle(world, rig, &first);
    CHECK_OK(rigsim_world_restore(world, saved.bytes, saved.size, NULL, 0, NULL));
    CHECK(hash_of(world) == before);
    CHECK_EQUAL(rigsim_actor_repair(world, first), RIGSIM_ERROR_STALE_HANDLE);
    CHECK(meddle(world, rig, &second) == after && second == first);
    free(saved.bytes);
    rigsim_rig_release(rig);
    rigsim_world_destroy(world);
}

static void sleep_and_blow_ups_are_restored(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor sleeper = stand(world, crate(1, 100), 0, 0, 0),
                 wreck = stand(world, crate(1, 100), 50, 0, 0);
    CHECK_OK(rigsim_actor_apply_impulse(world, wreck, 7, (double[]){0, 1e12, 0}));
    run_for(world, 11.003);
    blob saved = save(world);
    rigsim_world *copy = join_late(saved);
    run_for(world, 1), run_for(copy, 1);
    CHECK_EQUAL(state_of(copy, sleeper).flags, RIGSIM_ACTOR_ASLEEP);
    CHECK_EQUAL(state_of(copy, wreck).flags, RIGSIM_ACTOR_BLOWN_UP);
    CHECK(hash_of(copy) == hash_of(world));
    free(saved.bytes);
    rigsim_world_destroy(world), rigsim_world_destroy(copy);
}

static void one_actors_state_moves_to_another(void) {
    rigsim_world *world = traffic(), *other = new_world(GRAVITY, 0);
    rigsim_actor from, to = stand(other, load_desc(source_path("examples/rigs/hauler.truck")), 9, 0, 9);
    rigsim_actor unlike = stand(other, crate(1, 80), 100, 0, 0);
    uint32_t count;
    uint64_t hashes[2];
    CHECK_OK(rigsim_world_list_actors(world, &from, 1, &count));
    run_for(world, 1), run_for(other, 1);
    blob saved = room_for(1 << 16);
    CHECK_OK(rigsim_actor_save(world, from, saved.bytes, saved.size, &saved.size));
    CHECK_EQUAL(rigsim_actor_restore(other, unlike, saved.bytes, saved.size, NULL), RIGSIM_ERROR_INPUT);
    CHECK_EQUAL(rigsim_world_restore(other, saved.bytes, saved.size, NULL, 0, NULL), RIGSIM_ERROR_INPUT);
    CHECK_OK(rigsim_actor_restore(other, to, saved.bytes, saved.size, NULL));
    run_for(world, 1), run_for(other, 1);
    CHECK_OK(rigsim_actor_hash(world, from, &hashes[0]));
    CHECK_OK(rigsim_actor_hash(other, to, &hashes[1]));
    CHECK(hashes[0] == hashes[1]);
    free(saved.bytes);
    rigsim_world_destroy(world), rigsim_world_destroy(other);
}

static void check_refused(rigsim_world *world, blob bad, const char *code) {
    rigsim_report *report = NULL;
    uint64_t before = hash_of(world);
    CHECK_EQUAL(rigsim_world_restore(world, bad.bytes, bad.size, NULL, 0, &report), RIGSIM_ERROR_INPUT);
    CHECK_THAT(find_diagnostic(report, code, NULL), "no %s", code);
    CHECK(hash_of(world) == before);
    rigsim_report_destroy(report);
}

static void a_bad_snapshot_is_refused_with_its_reason(void) {
    rigsim_world *world = traffic(), *stranger = new_world(GRAVITY, 0);
    stand(stranger, crate(1, 100), 0, 0, 0);
    blob saved = save(world);
    run_for(world, 0.1);
    check_refused(stranger, saved, "missing-rig");
    check_refused(world, (blob){saved.bytes, 0}, "wrong-format");
    check_refused(world, (blob){saved.bytes, 12}, "truncated");
    check_refused(world, (blob){saved.bytes, saved.size - 1}, "truncated");
    for (uint64_t at = 24; at < saved.size; at += 997) {
        saved.bytes[at] ^= 0x10;
        check_refused(world, saved, "corrupt");
        saved.bytes[at] ^= 0x10;
    }
    rs_envelope_reseal(saved.bytes, saved.size - 40);
    check_refused(world, saved, "mismatch");
    saved.bytes[8]++;
    check_refused(world, saved, "newer-format");
    free(saved.bytes);
    rigsim_world_destroy(world), rigsim_world_destroy(stranger);
}

// Overwrites one word of a record's first row, and makes the checksum good.
static void forge(blob saved, const char name[12], size_t word, uint32_t value) {
    static const size_t HEADER_BYTES = 24;
    size_t at = 0;
    while (at + HEADER_BYTES < saved.size && memcmp(saved.bytes + at, name, 12) != 0)
        at += sizeof value;
    CHECK(at + HEADER_BYTES < saved.size);
    rs_put_word(saved.bytes + at + HEADER_BYTES + word * sizeof value, value);
    rs_envelope_reseal(saved.bytes, saved.size);
}

static void a_forged_value_is_refused(void) {
    static const uint32_t HUGE_FLOAT = 0x7149f2ca, NOT_A_NUMBER = 0x7fc00000;
    static const struct {
        char record[12];
        uint32_t word, value;
    } FORGERIES[] = {
        {"world", 4, 1000},
        {"world", 4, 1},
        {"wind", 0, HUGE_FLOAT},
        {"water", 3, 0x7fe00000},
        {"actor", 1, 0},
        {"actor", 2, 7},
        {"body", 6, 9},
        {"body", 12, HUGE_FLOAT},
        {"nodes", 0, HUGE_FLOAT},
        {"gearbox", 2, 9999},
        {"stresses", 5, NOT_A_NUMBER},
        {"controls", 2, HUGE_FLOAT},
    };
    rigsim_world *world = traffic();
    for (size_t i = 0; i < sizeof FORGERIES / sizeof *FORGERIES; i++) {
        blob saved = save(world);
        forge(saved, FORGERIES[i].record, FORGERIES[i].word, FORGERIES[i].value);
        check_refused(world, saved, "mismatch");
        free(saved.bytes);
    }
    rigsim_world_destroy(world);
}

static blob save_with_rigs(const rigsim_world *world) {
    uint64_t size = 0;
    CHECK_EQUAL(rigsim_world_save_with_rigs(world, NULL, 0, &size), RIGSIM_ERROR_CAPACITY);
    blob saved = room_for(size);
    CHECK_EQUAL(rigsim_world_save_with_rigs(world, saved.bytes, size / 2, &size), RIGSIM_ERROR_CAPACITY);
    CHECK_OK(rigsim_world_save_with_rigs(world, saved.bytes, size, &size));
    return saved;
}

static void check_same_future(rigsim_world *world, rigsim_world *copy, double seconds) {
    run_for(world, seconds), run_for(copy, seconds);
    CHECK(hash_of(copy) == hash_of(world));
}

static void a_save_that_carries_its_rigs_needs_no_others(void) {
    static const char *const OTHERS[] = {"examples/rigs/sprig", "examples/rigs/skimmer.cs",
                                         "examples/rigs/jib-crane.fixed", "examples/rigs/aeroplane.airplane"};
    rigsim_world *world = traffic(), *copy = new_world(GRAVITY, 0);
    for (int i = 0; i < 4; i++)
        stand(world, load_desc(source_path(OTHERS[i])), 50 * i, 0, 500);
    CHECK_OK(rigsim_world_step(world, 607));
    blob saved = save_with_rigs(world);
    CHECK_OK(rigsim_world_restore(copy, saved.bytes, saved.size, NULL, 0, NULL));
    check_same_future(world, copy, 0.1);
    free(saved.bytes);
    rigsim_world_destroy(world), rigsim_world_destroy(copy);
}

static double mass_after_restoring(blob saved, rigsim_desc *in_place, rigsim_desc *passed) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor actor = stand(world, in_place, 0, 0, 0);
    rigsim_rig *rig = passed ? compile(passed) : NULL;
    CHECK_OK(rigsim_world_restore(world, saved.bytes, saved.size, &rig, rig != NULL, NULL));
    double mass = signal_of(world, actor, RIGSIM_SIGNAL_MASS, 0);
    rigsim_rig_release(rig);
    rigsim_world_destroy(world);
    return mass;
}

static void a_carried_rig_gives_way_only_to_one_that_is_passed(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    stand(world, crate(1, 80), 0, 0, 0);
    blob plain = save(world), carrying = save_with_rigs(world);
    CHECK_NEAR(mass_after_restoring(plain, crate(1, 160), NULL), 160, 0);
    CHECK_NEAR(mass_after_restoring(plain, crate(1, 160), crate(1, 80)), 80, 0);
    CHECK_NEAR(mass_after_restoring(carrying, crate(1, 160), NULL), 80, 0);
    CHECK_NEAR(mass_after_restoring(carrying, crate(1, 160), crate(1, 240)), 240, 0);
    CHECK_NEAR(
        mass_after_restoring(carrying, crate(1, 160), load_desc(source_path("examples/rigs/boat.boat"))), 80,
        0);
    free(plain.bytes), free(carrying.bytes);
    rigsim_world_destroy(world);
}

static rigsim_world *boat_and_aeroplane(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    stand(world, load_desc(source_path("examples/rigs/boat.boat")), 0, -0.2, 0);
    stand(world, load_desc(source_path("examples/rigs/aeroplane.airplane")), 0, 100, 0);
    return world;
}

static void wind_and_water_are_part_of_a_snapshot(void) {
    rigsim_world *world = boat_and_aeroplane(), *copy = boat_and_aeroplane();
    blob calm = save(world);
    rigsim_water_options sea;
    rigsim_water_options_init(&sea, sizeof sea);
    sea.sea_state = 0.5;
    rigsim_updraught thermal = {.top = 500, .inner_radius = 50, .outer_radius = 80, .speed = 3};
    CHECK_OK(rigsim_world_set_water(world, &sea));
    CHECK_OK(rigsim_world_set_wind(world, (double[]){10, 0, 5}));
    CHECK_OK(rigsim_world_set_updraughts(world, &thermal, sizeof thermal, 1));
    run_for(world, 0.1035);
    blob rough = save(world);
    CHECK_OK(rigsim_world_restore(copy, rough.bytes, rough.size, NULL, 0, NULL));
    check_same_future(world, copy, 0.2);

    // Neither a refusal nor what is left from before may show.
    rigsim_water_sample water;
    rigsim_air_sample air;
    rigsim_world *stranger = new_world(GRAVITY, 0);
    check_refused(stranger, rough, "missing-rig");
    CHECK_OK(rigsim_world_restore(copy, calm.bytes, calm.size, NULL, 0, NULL));
    for (int i = 0; i < 2; i++) {
        const double here[3] = {0};
        CHECK_EQUAL(rigsim_world_sample_water(i ? copy : stranger, here, &water, sizeof water),
                    RIGSIM_ERROR_NOT_FOUND);
        CHECK_OK(rigsim_world_sample_air(i ? copy : stranger, here, &air, sizeof air));
        CHECK(distance_between(air.velocity, here) == 0);
    }
    free(calm.bytes), free(rough.bytes);
    rigsim_world_destroy(world), rigsim_world_destroy(copy), rigsim_world_destroy(stranger);
}

static void swell(void *user, double seconds, const double *positions, rigsim_water_sample *samples,
                  uint32_t count) {
    (void)user, (void)positions;
    for (uint32_t i = 0; i < count; i++)
        samples[i].height += seconds;
}

static void the_hosts_own_surface_is_kept_or_missed(void) {
    rigsim_world *world = boat_and_aeroplane(), *copy = boat_and_aeroplane();
    rigsim_water_options sea;
    rigsim_water_options_init(&sea, sizeof sea);
    sea.surface = swell;
    CHECK_OK(rigsim_world_set_water(world, &sea));
    blob saved = save(world);
    rigsim_report *report = NULL;
    CHECK_OK(rigsim_world_restore(copy, saved.bytes, saved.size, NULL, 0, &report));
    CHECK(find_diagnostic(report, "missing-surface", NULL));
    sea.level = 7;
    CHECK_OK(rigsim_world_set_water(copy, &sea));
    CHECK_OK(rigsim_world_restore(copy, saved.bytes, saved.size, NULL, 0, NULL));
    check_same_future(world, copy, 0.2);
    free(saved.bytes);
    rigsim_report_destroy(report);
    rigsim_world_destroy(world), rigsim_world_destroy(copy);
}

static rigsim_collider add_lift(rigsim_world *world, double x, double speed) {
    rigsim_collider_options box;
    rigsim_collider lift;
    rigsim_collider_options_init(&box, sizeof box);
    box.shape = RIGSIM_SHAPE_BOX, box.position[0] = x, box.velocity[1] = speed;
    box.half_extents[0] = box.half_extents[2] = 2;
    CHECK_OK(rigsim_collider_add(world, &box, &lift));
    return lift;
}

static void a_rollback_finds_a_moving_collider_that_was_added_again_or_fails(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_collider lift = add_lift(world, 0, 0.3);
    add_lift(world, 10, 0.5);
    stand(world, crate(1, 100), 0, 0.5, 0);
    run_for(world, 0.3);
    blob saved = save(world);
    run_for(world, 0.3);
    uint64_t future = hash_of(world);

    CHECK_OK(rigsim_collider_remove(world, lift));
    add_lift(world, 20, 0); // at rest, and so not the one, although it takes the slot
    check_refused(world, saved, "missing-collider");
    add_lift(world, 0, 0.1);
    rigsim_collider twin = add_lift(world, 30, 0.1);
    check_refused(world, saved, "missing-collider");
    CHECK_OK(rigsim_collider_remove(world, twin));
    CHECK_OK(rigsim_world_restore(world, saved.bytes, saved.size, NULL, 0, NULL));
    run_for(world, 0.3);
    CHECK(hash_of(world) == future);
    free(saved.bytes);
    rigsim_world_destroy(world);
}

static void a_collider_that_was_set_going_after_the_save_is_warned_of(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_report *report = NULL;
    blob saved = save(world);
    add_lift(world, 0, 0.3);
    CHECK_OK(rigsim_world_restore(world, saved.bytes, saved.size, NULL, 0, &report));
    CHECK(find_diagnostic(report, "moving-collider", NULL));
    free(saved.bytes);
    rigsim_report_destroy(report);
    rigsim_world_destroy(world);
}

static void a_packed_rig_is_the_same_rig(void) {
    rigsim_desc *loaded = load_desc(source_path("examples/rigs/hauler.truck")), *unpacked = NULL;
    blob packed = pack(loaded);
    CHECK_EQUAL(rigsim_desc_unpack(packed.bytes, packed.size - 4, NULL, &unpacked, NULL), RIGSIM_ERROR_INPUT);
    CHECK_OK(rigsim_desc_unpack(packed.bytes, packed.size, NULL, &unpacked, NULL));
    blob again = pack(unpacked);
    CHECK(again.size == packed.size && memcmp(again.bytes, packed.bytes, packed.size) == 0);
    rigsim_desc *descs[] = {loaded, unpacked};
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        rigsim_world *world = new_world(GRAVITY, 0);
        rigsim_actor actor = stand(world, descs[i], 0, 0, 0);
        set_control(world, actor, RIGSIM_CONTROL_ENGINE, 0, 1);
        set_control(world, actor, RIGSIM_CONTROL_THROTTLE, 0, 1);
        run_for(world, 2);
        hashes[i] = hash_of(world);
        rigsim_world_destroy(world);
    }
    CHECK(hashes[0] == hashes[1]);
    free(packed.bytes), free(again.bytes);
}

TEST_MAIN(CASE(a_late_joiner_has_the_same_future_from_any_step),
          CASE(rolling_back_undoes_a_spawn_and_a_destroy), CASE(sleep_and_blow_ups_are_restored),
          CASE(one_actors_state_moves_to_another), CASE(a_bad_snapshot_is_refused_with_its_reason),
          CASE(a_forged_value_is_refused), CASE(a_save_that_carries_its_rigs_needs_no_others),
          CASE(a_carried_rig_gives_way_only_to_one_that_is_passed),
          CASE(wind_and_water_are_part_of_a_snapshot), CASE(the_hosts_own_surface_is_kept_or_missed),
          CASE(a_rollback_finds_a_moving_collider_that_was_added_again_or_fails),
          CASE(a_collider_that_was_set_going_after_the_save_is_warned_of), CASE(a_packed_rig_is_the_same_rig))
