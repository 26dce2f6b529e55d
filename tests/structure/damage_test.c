// The energy that beams absorb, and the measures of damage.
#include "../support/workshop.h"
#include "actor/actor.h"
#include "base/maths.h"

#include <math.h>
#include <string.h>

#define RUNABOUT "examples/rigs/runabout.truck"
#define MASS 10.0    // kg
#define SPRING 1e6   // N/m
#define YIELD 2000.0 // N

typedef struct trial {
    rigsim_world *world;
    rigsim_actor actor;
} trial;

static double damage(trial at, uint32_t zone) {
    return signal_of(at.world, at.actor, RIGSIM_SIGNAL_DAMAGE, zone);
}

static double absorbed(trial at) {
    return signal_of(at.world, at.actor, RIGSIM_SIGNAL_ABSORBED_ENERGY, 0);
}

// A weight on a metre of beam from a fixed node, thrown along it. The beam is a damage group too.
static trial throw_weight(uint32_t flags, double strength, double speed) {
    rigsim_desc *desc = new_desc();
    uint32_t post = add_fixed_node(desc, 0, 0, 0), weight = add_node(desc, 1, 0, 0, MASS);
    uint32_t index = add_beam(desc, post, weight, SPRING, 0);
    rigsim_beam beam;
    GET_ROW(desc, RIGSIM_TABLE_BEAMS, index, beam);
    beam.flags = flags, beam.yield_force = YIELD, beam.strength = strength;
    SET_ROW(desc, RIGSIM_TABLE_BEAMS, index, beam);
    NEW_ROW(rigsim_damage_group, group, RIGSIM_TABLE_DAMAGE_GROUPS);
    CHECK_OK(rigsim_desc_add_indices(desc, &weight, 1, &group.nodes));
    ADD_ROW(desc, RIGSIM_TABLE_DAMAGE_GROUPS, group);
    trial at = {new_world(0, RIGSIM_WORLD_NO_GROUND), 0};
    at.actor = place(at.world, desc, 0, 0, 0);
    CHECK_OK(rigsim_actor_apply_impulse(at.world, at.actor, weight, (double[]){MASS * speed, 0, 0}));
    run_for(at.world, 0.2);
    return at;
}

static void yielding_absorbs_what_the_motion_loses(void) {
    uint64_t seed = 3;
    for (int i = 0; i < 20; i++) {
        double speed = (3 + 3 * rs_random_fraction(&seed)) * (i % 2 ? 1 : -1);
        trial at = throw_weight(RIGSIM_BEAM_YIELDS | (i % 4 < 2 ? RIGSIM_BEAM_PLASTIC : 0), 1e9, speed);
        rigsim_node_state weight = node_of(at.world, at.actor, 1);
        double length = beam_of(at.world, at.actor, 0).rest_length, stretch = weight.position[0] - length;
        double left = (MASS * weight.velocity[0] * weight.velocity[0] + SPRING * stretch * stretch) / 2;
        double lost = MASS * speed * speed / 2 - left;
        CHECK_NEAR(absorbed(at), lost, 0.1 * lost);
        double expected = sqrt(2 * (fabs(length - 1) - 0.005) / 0.245);
        CHECK_NEAR(damage(at, RIGSIM_ZONE_WHOLE), expected, 1e-4);
        CHECK_NEAR(signal_of(at.world, at.actor, RIGSIM_SIGNAL_GROUP_DAMAGE, 0), expected, 1e-4);
        rigsim_world_destroy(at.world);
    }
}

static void springing_is_no_damage_and_breaking_is_all(void) {
    trial at = throw_weight(0, 1e9, 5);
    CHECK(absorbed(at) == 0 && damage(at, RIGSIM_ZONE_WHOLE) == 0);
    rigsim_world_destroy(at.world);
    at = throw_weight(0, 1e4, 5);
    double speed = node_of(at.world, at.actor, 1).velocity[0];
    CHECK(absorbed(at) >= 1e4 * 1e4 / SPRING / 2);
    CHECK_NEAR(absorbed(at), MASS * (5 * 5 - speed * speed) / 2, 20); // a step's worth
    CHECK(damage(at, RIGSIM_ZONE_WHOLE) == 1);
    rigsim_world_destroy(at.world);
}

static trial drop(const char *path, const double rotation[4], double speed) {
    rigsim_spawn_options options;
    rigsim_spawn_options_init(&options, sizeof options);
    memcpy(options.rotation, rotation, sizeof options.rotation);
    options.velocity[1] = -speed;
    trial at = {new_world(0, 0), 0};
    rigsim_rig *rig = compile(load_desc(path));
    CHECK_OK(rigsim_actor_spawn(at.world, rig, &options, &at.actor));
    rigsim_rig_release(rig);
    run_for(at.world, 0.15);
    return at;
}

static const double ON_ITS[][4] = {[RIGSIM_ZONE_FRONT] = {0, 0, 1, 1},
                                   [RIGSIM_ZONE_REAR] = {0, 0, -1, 1},
                                   [RIGSIM_ZONE_LEFT] = {1, 0, 0, 1},
                                   [RIGSIM_ZONE_RIGHT] = {-1, 0, 0, 1},
                                   [RIGSIM_ZONE_ROOF] = {1, 0, 0, 0}};

static void the_side_that_is_hit_reads_most(void) {
    const char *cars[] = {RUNABOUT, "examples/rigs/sprig"};
    for (int car = 0; car < 2; car++) {
        for (uint32_t hit = RIGSIM_ZONE_FRONT; hit <= RIGSIM_ZONE_ROOF; hit++) {
            trial at = drop(source_path(cars[car]), ON_ITS[hit], 12);
            for (uint32_t zone = RIGSIM_ZONE_FRONT; zone <= RIGSIM_ZONE_ROOF; zone++)
                CHECK_THAT(zone == hit || damage(at, zone) < damage(at, hit), "%s: %u reads over %u",
                           cars[car], zone, hit);
            rigsim_world_destroy(at.world);
        }
    }
}

static void a_harder_crash_reads_more_and_absorbs_most_of_its_energy(void) {
    double before = 0;
    for (int speed = 7; speed <= 28; speed *= 2) {
        trial at = drop(source_path(RUNABOUT), ON_ITS[RIGSIM_ZONE_FRONT], speed);
        double share =
            absorbed(at) / (signal_of(at.world, at.actor, RIGSIM_SIGNAL_MASS, 0) * speed * speed / 2);
        CHECK_THAT(share > 0.5 && share < 1, "it absorbs %g of its energy", share);
        CHECK(damage(at, RIGSIM_ZONE_WHOLE) > before + 0.1);
        before = damage(at, RIGSIM_ZONE_WHOLE);
        CHECK(signal_of(at.world, at.actor, RIGSIM_SIGNAL_GROUP_DAMAGE, 0) > 0.1); // its body's mesh
        rigsim_world_destroy(at.world);
    }
}

static void a_snapshot_keeps_damage_and_a_repair_clears_it(void) {
    static unsigned char snapshot[1 << 18];
    trial at = drop(source_path(RUNABOUT), ON_ITS[RIGSIM_ZONE_FRONT], 14);
    double energy = absorbed(at), front = damage(at, RIGSIM_ZONE_FRONT);
    uint64_t size;
    rigsim_rig *rig;
    CHECK_OK(rigsim_actor_get_rig(at.world, at.actor, &rig));
    CHECK_OK(rigsim_world_save(at.world, snapshot, sizeof snapshot, &size));
    CHECK_OK(rigsim_actor_repair(at.world, at.actor));
    CHECK(absorbed(at) == 0 && damage(at, RIGSIM_ZONE_WHOLE) == 0);
    CHECK_OK(rigsim_world_restore(at.world, snapshot, size, &rig, 1, NULL));
    CHECK(energy > 0 && absorbed(at) == energy && damage(at, RIGSIM_ZONE_FRONT) == front);
    rigsim_world_destroy(at.world);
}

static void a_ram_that_has_yielded_does_not_read_its_stroke_as_damage(void) {
    trial at = {new_world(0, RIGSIM_WORLD_NO_GROUND), 0};
    rigsim_desc *desc = parse_desc("ram\nnodes\n0,0,0,0\n1,1,0,0\nfixes\n0\n1\nhydros\n0,1,0.1\nend\n");
    rigsim_beam ram;
    GET_ROW(desc, RIGSIM_TABLE_BEAMS, 0, ram);
    ram.flags |= RIGSIM_BEAM_YIELDS, ram.yield_force = ram.overload_force = 4e5f, ram.strength = 1e12f;
    SET_ROW(desc, RIGSIM_TABLE_BEAMS, 0, ram);
    at.actor = place(at.world, desc, 0, 0, 0);
    set_control(at.world, at.actor, RIGSIM_CONTROL_STEER, 0, 0.6);
    run_for(at.world, 0.5);
    CHECK_EQUAL(beam_of(at.world, at.actor, 0).flags, RIGSIM_BEAM_STATE_BENT);
    CHECK(damage(at, RIGSIM_ZONE_WHOLE) == 0);
    rigsim_world_destroy(at.world);
}

// Its crushed beams are too stiff for the step, and yield to and fro for as long as it lies there.
static void a_wreck_that_lies_still_absorbs_no_more(void) {
    trial at = drop(shared_path("corpus/jbeam/ntoff-beamng-mods/ekart"), ON_ITS[RIGSIM_ZONE_FRONT], 28);
    double energy = signal_of(at.world, at.actor, RIGSIM_SIGNAL_MASS, 0) * 28 * 28 / 2, first = absorbed(at);
    run_for(at.world, 2);
    CHECK(first > 0.3 * energy && first < energy);
    CHECK_NEAR(absorbed(at), first, 0.05 * first);
    rigsim_world_destroy(at.world);
}

static void a_support_that_lets_go_is_no_damage(void) {
    trial at = {new_world(0, RIGSIM_WORLD_NO_GROUND), 0};
    at.actor = place(at.world, parse_desc("stop\nnodes\n0,0,0,0\n1,1,0,0\nfixes\n0\nbeams\n0,1,s,0.1\nend\n"),
                     0, 0, 0);
    CHECK_OK(rigsim_actor_apply_impulse(at.world, at.actor, 1, (double[]){5000, 0, 0}));
    run_for(at.world, 0.2);
    CHECK(beam_of(at.world, at.actor, 0).flags & RIGSIM_BEAM_STATE_BROKEN);
    CHECK(absorbed(at) == 0 && damage(at, RIGSIM_ZONE_WHOLE) == 0);
    rigsim_world_destroy(at.world);
}

// Its speed after a second of throttle, with a beam of each breakdown of one kind broken.
static double getaway_without(uint32_t kind, uint32_t fault) {
    rigsim_desc *desc = load_desc(shared_path(
        "corpus/jbeam/ProgUn1corn-Qlourie_Astral_R/qlourie_astral_r/configs/wrc_tarmac_balanced.pc"));
    rigsim_breakdown row;
    uint32_t beams[16], count = 0;
    for (uint32_t i = 0; !rigsim_desc_get(desc, RIGSIM_TABLE_BREAKDOWNS, i, &row, sizeof row); i++) {
        row.leak_time = 0.1f;
        SET_ROW(desc, RIGSIM_TABLE_BREAKDOWNS, i, row);
        // The engine's many beams hold a shaft too.
        if (row.kind == kind && (kind != RIGSIM_BREAKDOWN_SHAFT || row.beams.count == 1) && count < 16)
            beams[count++] = rigsim_desc_indices(desc, &row.beams)[0];
    }
    trial at = {new_world(GRAVITY, 0), 0};
    at.actor = stand(at.world, desc, 0, 0, 0);
    set_control(at.world, at.actor, RIGSIM_CONTROL_ENGINE, 0, 1);
    while (count)
        rs_beam_break(rs_scene_actor(rs_scene_of(at.world), at.actor), beams[--count]);
    run_for(at.world, 0.3);
    set_control(at.world, at.actor, RIGSIM_CONTROL_THROTTLE, 0, 1);
    run_for(at.world, 1);
    CHECK_EQUAL(signal_of(at.world, at.actor, RIGSIM_SIGNAL_ENGINE_FAULT, 0), fault);
    double speed = signal_of(at.world, at.actor, RIGSIM_SIGNAL_SPEED, 0);
    rigsim_world_destroy(at.world);
    return speed;
}

static void a_real_car_needs_its_engine_tank_and_shafts(void) {
    CHECK(getaway_without(RIGSIM_NONE, RIGSIM_ENGINE_FAULT_NONE) > 3);
    CHECK(getaway_without(RIGSIM_BREAKDOWN_ENGINE, RIGSIM_ENGINE_FAULT_BROKEN) < 0.3);
    CHECK(getaway_without(RIGSIM_BREAKDOWN_FUEL, RIGSIM_ENGINE_FAULT_NO_FUEL) < 0.3);
    CHECK(getaway_without(RIGSIM_BREAKDOWN_SHAFT, RIGSIM_ENGINE_FAULT_NONE) < 0.3);
}

TEST_MAIN(CASE(a_wreck_that_lies_still_absorbs_no_more), CASE(a_support_that_lets_go_is_no_damage),
          CASE(a_real_car_needs_its_engine_tank_and_shafts), CASE(yielding_absorbs_what_the_motion_loses),
          CASE(springing_is_no_damage_and_breaking_is_all), CASE(the_side_that_is_hit_reads_most),
          CASE(a_harder_crash_reads_more_and_absorbs_most_of_its_energy),
          CASE(a_snapshot_keeps_damage_and_a_repair_clears_it),
          CASE(a_ram_that_has_yielded_does_not_read_its_stroke_as_damage))
