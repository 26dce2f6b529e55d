// Our own samples crumple as real vehicles do.
#include "scenes.h"

#include <stdio.h>

static double length_of(const rigsim_world *world, rigsim_actor car) {
    return state_of(world, car).bounds_max[0] - state_of(world, car).bounds_min[0];
}

static double axle_span(const rigsim_world *world, rigsim_actor car, const rigsim_wheel *wheel) {
    return node_of(world, car, wheel->axle_b).position[2] - node_of(world, car, wheel->axle_a).position[2];
}

// The standard frontal test: a rigid wall at 56 km/h.
static void check_crumples(const char *path) {
    rigsim_rig *rig = compile(load_desc(path));
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor car = roll(world, rig, 0, 0, 0, 56 / 3.6);
    rigsim_wheel rear;
    GET_ROW(rigsim_rig_desc(rig), RIGSIM_TABLE_WHEELS,
            rigsim_desc_count(rigsim_rig_desc(rig), RIGSIM_TABLE_WHEELS) - 1, rear);
    rigsim_rig_release(rig);
    double axle = axle_span(world, car, &rear), whole = length_of(world, car), crush = 0, rebound = 0;
    add_box(world, XYZ(state_of(world, car).bounds_min[0] - 6, 0, 0), XYZ(2, 10, 10));
    for (int i = 0; i < 500; i++) {
        CHECK_OK(rigsim_world_step(world, 4));
        crush = fmax(crush, whole - length_of(world, car));
        rebound = fmax(rebound, state_of(world, car).velocity[0]);
    }
    double kept = whole - length_of(world, car);
    printf("# crushed by %.2f m, kept %.2f m, rebounded at %.1f m/s\n", crush, kept, rebound);
    CHECK(crush > 0.4 && crush < 0.8 && kept > 0.75 * crush && rebound < 3);
    CHECK_NEAR(axle_span(world, car, &rear) / axle, 1, 0.1);
    rigsim_world_destroy(world);
}

static void the_saloon_crumples(void) {
    check_crumples(SAMPLE_CAR);
}

static void the_coupe_crumples(void) {
    check_crumples(SAMPLE_COUPE);
}

static void the_aeroplane_is_wrecked(void) {
    for (int dive = 30; dive <= 90; dive += 30) {
        rigsim_world *world = new_world(GRAVITY, 0);
        rigsim_rig *rig = compile(load_desc(source_path("examples/rigs/aeroplane.airplane")));
        rigsim_spawn_options at;
        rigsim_actor plane;
        rigsim_spawn_options_init(&at, sizeof at);
        at.position[1] = 1, at.rotation[2] = sin(dive * DEGREES / 2),
        at.rotation[3] = cos(dive * DEGREES / 2);
        at.velocity[0] = -200 / 3.6 * cos(dive * DEGREES), at.velocity[1] = -200 / 3.6 * sin(dive * DEGREES);
        CHECK_OK(rigsim_actor_spawn(world, rig, &at, &plane));
        rigsim_rig_release(rig);
        run_for(world, 0.3);
        double highest = 0;
        for (int i = 0; i < 30; i++) {
            run_for(world, 0.1);
            highest = fmax(highest, state_of(world, plane).position[1]);
        }
        double broken = signal_of(world, plane, RIGSIM_SIGNAL_BROKEN_BEAMS, 0);
        printf("# at %d degrees, %.0f beams broke, and it rose to %.1f m\n", dive, broken, highest);
        CHECK(broken >= 30 && highest < 2.5 && !is_blown_up(world, plane));
        rigsim_world_destroy(world);
    }
}

TEST_MAIN(CASE(the_saloon_crumples), CASE(the_coupe_crumples), CASE(the_aeroplane_is_wrecked))
