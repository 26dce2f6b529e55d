// A JBeam node grips as on BeamNG's grounds, and a flat tyre grips less.
#include "shelf.h"

#include <math.h>

enum {
    MOST_NODES = 20,
};

typedef struct ground {
    uint32_t surface;
    double holding, sliding, speed, viscous;
} ground;

static const ground GROUNDS[] = {
    {RIGSIM_SURFACE_CONCRETE, 0.98, 0.7, 4.5, 0}, {RIGSIM_SURFACE_ASPHALT, 0.98, 0.7, 4.5, 0},
    {RIGSIM_SURFACE_GRAVEL, 0.7, 0.7, 1, 0.007},  {RIGSIM_SURFACE_GRASS, 0.7, 0.6, 3, 0.004},
    {RIGSIM_SURFACE_ROCK, 0.95, 0.65, 5, 0},      {RIGSIM_SURFACE_METAL, 0.85, 0.65, 0.2, 0},
    {RIGSIM_SURFACE_SNOW, 0.65, 0.4, 3, 0.01},    {RIGSIM_SURFACE_ICE, 0.4, 0.2, 0.2, 0},
    {RIGSIM_SURFACE_SAND, 0.8, 0.6, 6, 0.0001},
};

static rigsim_world *world_of(uint32_t surface) {
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    rigsim_collider_options plane;
    rigsim_collider_options_init(&plane, sizeof plane);
    plane.shape = RIGSIM_SHAPE_PLANE, plane.surface = surface;
    rigsim_collider collider;
    CHECK_OK(rigsim_collider_add(world, &plane, &collider));
    return world;
}

static const rigsim_desc *desc_of(rigsim_world *world, rigsim_actor actor) {
    rigsim_rig *rig;
    CHECK_OK(rigsim_actor_get_rig(world, actor, &rig));
    return rigsim_rig_desc(rig);
}

// Of a node that slides on the plane for one step, as it meets it at a hundredth of that speed.
static double coefficient(rigsim_world *world, rigsim_actor actor, uint32_t node, double slip) {
    float positions[MOST_NODES][3], velocities[MOST_NODES][3] = {{0}};
    uint32_t count = rigsim_desc_count(desc_of(world, actor), RIGSIM_TABLE_NODES);
    for (uint32_t i = 0; i < count; i++)
        positions[i][0] = (float)i / 10, positions[i][1] = i == node ? -1e-4f : 1, positions[i][2] = 0;
    velocities[node][0] = (float)slip, velocities[node][1] = (float)-slip / 100;
    CHECK_OK(rigsim_actor_write_positions(world, actor, NULL, positions, sizeof *positions, count));
    CHECK_OK(rigsim_actor_write_velocities(world, actor, NULL, velocities, sizeof *velocities, count));
    CHECK_OK(rigsim_world_step(world, 1));
    rigsim_node_state after = node_of(world, actor, node);
    return (slip - after.velocity[0]) / (after.velocity[1] + slip / 100);
}

static void each_ground_has_the_games_figures(void) {
    for (const ground *on = GROUNDS; on < GROUNDS + sizeof GROUNDS / sizeof *GROUNDS; on++) {
        load_text(MAIN(NODES "['a',0,0,0]['b',9,0,0,{'frictionCoef':1.5,'slidingFrictionCoef':1.2,"
                             "'stribeckVelMult':2,'stribeckExponent':1.2}]]"));
        rigsim_world *world = world_of(on->surface);
        rigsim_actor actor = place(world, take_desc(), 0, 1, 0);
        for (int i = 0; i < 5; i++) {
            double slip = 0.1 * pow(3, i), usual = exp(-pow(slip / on->speed, 1.75));
            double own = exp(-pow(slip / (2 * on->speed), 1.2));
            CHECK_NEAR(coefficient(world, actor, 0, slip),
                       usual * on->holding + (1 - usual) * on->sliding + on->viscous * slip, 1e-3);
            CHECK_NEAR(coefficient(world, actor, 1, slip),
                       1.5 * (own * on->holding + on->viscous * slip) + 1.2 * (1 - own) * on->sliding, 1e-3);
        }
        rigsim_world_destroy(world);
    }
}

// Its beams are slack, so that a node may be tried alone.
#define LOOSE_WHEEL                                                                                          \
    MAIN(FOUR_NODES "'pressureWheels':" WHEEL_HEADER                                                         \
                    "{'radius':0.5,'numRays':4,'pressurePSI':1e-9,'dragCoef':0,"                             \
                    "'skinDragCoef':0,'beamSpring':0,'beamDamp':0}['W','','','a','b',9999,'',1]]")

static void a_flat_tyre_grips_less(void) {
    load_text(LOOSE_WHEEL);
    const uint32_t rim = 4, tyre = 12;
    rigsim_world *world = world_of(RIGSIM_SURFACE_ASPHALT);
    rigsim_actor actor = place(world, take_desc(), 0, 1, 0);
    set_control(world, actor, RIGSIM_CONTROL_PUNCTURE, 0, 1);
    run_for(world, 0.01);
    CHECK_NEAR(coefficient(world, actor, tyre, 0.05), 0.35 * 0.98, 2e-3);
    CHECK_NEAR(coefficient(world, actor, tyre, 30), 0.425 * 0.7, 2e-3);
    CHECK_NEAR(coefficient(world, actor, rim, 30), 0.7, 2e-3);
    rigsim_world_destroy(world);
}

static double spring_of(rigsim_world *world, rigsim_actor actor, uint32_t beam, double rest_length) {
    return -beam_of(world, actor, beam).stress / rest_length; // it is twice as long as that
}

static void a_flat_tread_goes_soft_and_stays_so_through_a_snapshot(void) {
    const uint32_t tread = 8 * 4;
    load_text(MAIN(FOUR_NODES
                   "'pressureWheels':" WHEEL_HEADER "{'radius':0.5,'numRays':4,'pressurePSI':1,'beamDamp':0,"
                   "'nodeWeight':1e5,'wheelTreadBeamSpring':1000,'wheelTreadBeamPrecompression':0.5}"
                   "['W','','','a','b',9999,'',1]]"));
    double rest_length = beam_at(tread).rest_length;
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    rigsim_actor actor = place(world, take_desc(), 0, 0, 0);
    run_for(world, 0.01);
    CHECK_NEAR(spring_of(world, actor, tread, rest_length), 1000, 0.1);
    set_control(world, actor, RIGSIM_CONTROL_PUNCTURE, 0, 1);
    run_for(world, 0.01);
    CHECK_NEAR(spring_of(world, actor, tread, rest_length), 100, 0.1);
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_GAS_PRESSURE, 0), 0, 0);

    static char bytes[1 << 16];
    uint64_t size = 0;
    CHECK_OK(rigsim_world_save(world, bytes, sizeof bytes, &size));
    CHECK_OK(rigsim_world_restore(world, bytes, size, NULL, 0, NULL));
    run_for(world, 0.01);
    CHECK_NEAR(spring_of(world, actor, tread, rest_length), 100, 0.1);
    set_control(world, actor, RIGSIM_CONTROL_PUNCTURE, 0, 0);
    CHECK_OK(rigsim_actor_reset(world, actor, NULL));
    run_for(world, 0.01);
    CHECK_NEAR(spring_of(world, actor, tread, rest_length), 1000, 0.1);
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(each_ground_has_the_games_figures), CASE(a_flat_tyre_grips_less),
          CASE(a_flat_tread_goes_soft_and_stays_so_through_a_snapshot))
