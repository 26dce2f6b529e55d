// The run-time scales, to the ends of their ranges.
#include "scenes.h"

#include <math.h>

#define RALLY_CAR "corpus/jbeam/ProgUn1corn-Qlourie_Astral_R/qlourie_astral_r/configs/wrc+_tarmac_balanced.pc"

typedef struct scales {
    double spring, damping, payload, grip;
} scales;

static void set_scales(rigsim_world *world, rigsim_actor actor, scales to) {
    set_control(world, actor, RIGSIM_CONTROL_SPRING_SCALE, 0, to.spring);
    set_control(world, actor, RIGSIM_CONTROL_DAMPING_SCALE, 0, to.damping);
    set_control(world, actor, RIGSIM_CONTROL_PAYLOAD_SCALE, 0, to.payload);
    set_control(world, actor, RIGSIM_CONTROL_GRIP_SCALE, 0, to.grip);
}

static void add_suspension(rigsim_desc *desc, uint32_t a, uint32_t b, double spring, double damping) {
    rigsim_beam beam;
    uint32_t index = add_beam(desc, a, b, spring, damping);
    GET_ROW(desc, RIGSIM_TABLE_BEAMS, index, beam);
    beam.flags |= RIGSIM_BEAM_SUSPENSION;
    SET_ROW(desc, RIGSIM_TABLE_BEAMS, index, beam);
}

// Unscaled, each is at nine tenths of the limit for its node of 1 kg.
static void a_spring_and_a_damper_at_the_limit_take_their_full_scale(void) {
    const double spring = 1.44e7, damping = 3600, force = 1e4;
    for (int scale = 1; scale <= 10; scale += 3) {
        rigsim_desc *desc = new_desc();
        uint32_t anchor = add_fixed_node(desc, 0, 0, 0);
        uint32_t sprung = add_node(desc, 1, 0, 0, 1), damped = add_node(desc, 0, 1, 0, 1);
        add_suspension(desc, anchor, sprung, spring, 100);
        add_suspension(desc, anchor, damped, 0, damping);
        rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
        rigsim_actor actor = place(world, desc, 0, 0, 0);
        set_scales(world, actor, (scales){scale, scale, 1, 1});
        CHECK_OK(rigsim_actor_set_node_load(world, actor, sprung, RIGSIM_NODE_LOAD_FORCE,
                                            (double[]){force, 0, 0}));
        CHECK_OK(rigsim_actor_set_node_load(world, actor, damped, RIGSIM_NODE_LOAD_FORCE,
                                            (double[]){0, force, 0}));
        run_for(world, 1.5);
        CHECK_NEAR(node_of(world, actor, sprung).position[0], 1 + force / (spring * scale), 1e-6);
        CHECK_NEAR(node_of(world, actor, damped).velocity[1], force / (damping * scale), 1e-3);
        rigsim_world_destroy(world);
    }
}

// Under a load F its column is shortened to (P + 1 atm) / (F / (area scale) + 1 atm) of its length.
static void a_gas_spring_on_a_light_node_takes_its_full_scale(void) {
    const double atmosphere = 101325, pressure = 5e6, area = 0.1, length = 0.1, force = 6e5;
    for (int scale = 1; scale <= 10; scale += 3) {
        rigsim_desc *desc = new_desc();
        add_fixed_node(desc, 0, 0, 0), add_node(desc, length, 0, 0, 1);
        add_suspension(desc, 0, 1, 0, 1000);
        rigsim_beam beam;
        GET_ROW(desc, RIGSIM_TABLE_BEAMS, 0, beam);
        beam.strength = beam.yield_force = RIGSIM_UNLIMITED;
        SET_ROW(desc, RIGSIM_TABLE_BEAMS, 0, beam);
        NEW_ROW(rigsim_gas_spring, gas, RIGSIM_TABLE_GAS_SPRINGS);
        gas.beam = 0, gas.pressure = (float)pressure, gas.area = (float)area;
        ADD_ROW(desc, RIGSIM_TABLE_GAS_SPRINGS, gas);
        rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
        rigsim_actor actor = place(world, desc, 0, 0, 0);
        CHECK_OK(
            rigsim_actor_set_node_load(world, actor, 1, RIGSIM_NODE_LOAD_FORCE, (double[]){-force, 0, 0}));
        run_for(world, 0.1);
        set_scales(world, actor, (scales){scale, 1, 1, 1});
        run_for(world, 1.5);
        CHECK_NEAR(node_of(world, actor, 1).position[0],
                   length * (pressure + atmosphere) / (force / (area * scale) + atmosphere), 1e-4);
        rigsim_world_destroy(world);
    }
}

static void a_node_that_is_all_payload_keeps_what_its_beam_needs(void) {
    rigsim_desc *desc = new_desc();
    add_fixed_node(desc, 0, 0, 0), add_node(desc, 0, -1, 0, 100);
    add_beam(desc, 0, 1, 8e6, 1e4);
    rigsim_node node;
    GET_ROW(desc, RIGSIM_TABLE_NODES, 1, node);
    node.payload = node.mass;
    SET_ROW(desc, RIGSIM_TABLE_NODES, 1, node);
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rigsim_actor actor = place(world, desc, 0, 0, 0);
    set_scales(world, actor, (scales){1, 1, 0, 1});
    run_for(world, 1);
    CHECK_NEAR(node_of(world, actor, 1).mass, 2 * (8e6 / 16e6 + 1e4 / 4e3), 1e-4);
    CHECK_NEAR(node_of(world, actor, 1).position[1], -1 - 6 * GRAVITY / 8e6, 1e-6);
    rigsim_world_destroy(world);
}

static double fastest_node(const rigsim_world *world, rigsim_actor actor) {
    double fastest = 0;
    rigsim_node_state node;
    for (uint32_t i = 0; rigsim_actor_get_node(world, actor, i, &node, sizeof node) == RIGSIM_OK; i++)
        fastest = fmax(fastest, distance_between(node.velocity, (double[]){0, 0, 0}));
    return fastest;
}

static double random_fraction(uint32_t *seed) {
    *seed = *seed * 1664525u + 1013904223u;
    return (*seed >> 8) / 16777216.0;
}

// Light nodes, all joined to each other by dampers that are nearly too much for them together.
static void dampers_that_share_nodes_keep_momentum_and_gain_no_energy(void) {
    enum {
        NODES = 6
    };
    for (uint32_t trial = 1; trial <= 20; trial++) {
        uint32_t seed = trial;
        rigsim_desc *desc = new_desc();
        for (uint32_t node = 0; node < NODES; node++) {
            double x = random_fraction(&seed), y = random_fraction(&seed), z = random_fraction(&seed);
            add_node(desc, 3 * x, 3 * y, 3 * z, 1);
            for (uint32_t other = 0; other < node; other++)
                add_suspension(desc, other, node, 1e5, 600);
        }
        rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
        rigsim_actor actor = place(world, desc, 0, 0, 0);
        set_scales(world, actor, (scales){10 * random_fraction(&seed), 10, 1, 1});
        CHECK_OK(rigsim_actor_apply_impulse(world, actor, 0, (double[]){1, 0, 0}));
        run_for(world, 1);
        CHECK(fastest_node(world, actor) < 1);
        CHECK_NEAR(state_of(world, actor).velocity[0], 1.0 / NODES, 1e-3);
        rigsim_world_destroy(world);
    }
}

// Returns the height that it ends at.
static double park_with(rigsim_rig *rig, scales to) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor actor = launch(world, rig, 0, 0, 0, 0, 0);
    set_control(world, actor, RIGSIM_CONTROL_PARKING_BRAKE, 0, 1);
    run_for(world, 0.3);
    set_scales(world, actor, to);
    run_for(world, 1.2);
    CHECK_EQUAL(signal_of(world, actor, RIGSIM_SIGNAL_BROKEN_BEAMS, 0), 0);
    CHECK_THAT(fastest_node(world, actor) < 2.5, "a node moves at %g m/s with scales of %g, %g, %g and %g",
               fastest_node(world, actor), to.spring, to.damping, to.payload, to.grip);
    double height = state_of(world, actor).position[1];
    rigsim_world_destroy(world);
    return height;
}

static void check_vehicle(const char *path) {
    rigsim_rig *rig = compile(load_desc(path));
    double usual = park_with(rig, (scales){1, 1, 1, 1});
    CHECK(park_with(rig, (scales){10, 10, 1, 10}) > usual + 0.01);
    CHECK(park_with(rig, (scales){0.5, 3, 1, 1}) < usual - 0.01);
    park_with(rig, (scales){10, 0, 0, 1});
    rigsim_rig_release(rig);
}

static void the_samples_ride_as_scaled(void) {
    check_vehicle(source_path("examples/rigs/runabout.truck"));
    check_vehicle(source_path("examples/rigs/sprig"));
}

static void real_vehicles_ride_as_scaled(void) {
    check_vehicle(shared_path("corpus/truck/official/b6b0UID-semi.truck"));
    check_vehicle(shared_path("corpus/mods/dodgecharger/DodgeCharger.truck"));
    check_vehicle(shared_path(RALLY_CAR));
}

TEST_MAIN(CASE(a_spring_and_a_damper_at_the_limit_take_their_full_scale),
          CASE(a_gas_spring_on_a_light_node_takes_its_full_scale),
          CASE(a_node_that_is_all_payload_keeps_what_its_beam_needs),
          CASE(dampers_that_share_nodes_keep_momentum_and_gain_no_energy), CASE(the_samples_ride_as_scaled),
          CASE(real_vehicles_ride_as_scaled))
