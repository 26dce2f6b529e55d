// Hover craft in motion, against closed forms.
#include "garage.h"

#include <math.h>

typedef struct ride {
    rigsim_world *world;
    rigsim_actor craft;
} ride;

static ride launch(rigsim_desc *desc, double gravity, uint32_t flags, double height) {
    ride r = {new_world(gravity, flags), 0};
    r.craft = place(r.world, desc, 0, height, 0);
    return r;
}

static rigsim_desc *skimmer(void) {
    return load_desc(source_path("examples/rigs/skimmer.cs"));
}

static rigsim_desc *without_losses(rigsim_desc *desc) {
    rigsim_cushion cushion = cushion_of(desc);
    cushion.air_drag = cushion.braking = cushion.roll_torque = 0;
    SET_ROW(desc, RIGSIM_TABLE_CUSHION, 0, cushion);
    return desc;
}

static double gauge(ride r, uint32_t key) {
    return signal_of(r.world, r.craft, key, 0);
}

static void hold(ride r, uint32_t key, double value, double seconds) {
    set_control(r.world, r.craft, key, 0, value);
    run_for(r.world, seconds);
}

static void check_figures(rigsim_desc *desc, double gravity, double height, double speed, double fast_height,
                          double yaw_rate) {
    const double share = 0.005;
    ride r = launch(without_losses(desc), gravity, 0, 1);
    run_for(r.world, 12);
    CHECK_NEAR(state_of(r.world, r.craft).position[1], height, share * height);
    hold(r, RIGSIM_CONTROL_STEER, 1, 12);
    CHECK_NEAR(signal_of(r.world, r.craft, RIGSIM_SIGNAL_ANGULAR_VELOCITY, 1), -yaw_rate, share * yaw_rate);
    hold(r, RIGSIM_CONTROL_STEER, 0, 1);
    hold(r, RIGSIM_CONTROL_THROTTLE, 1, 18);
    CHECK_NEAR(gauge(r, RIGSIM_SIGNAL_FORWARD_SPEED), speed, share * speed);
    CHECK_NEAR(gauge(r, RIGSIM_SIGNAL_RIDE_HEIGHT), fast_height, share * fast_height);
    rigsim_world_destroy(r.world);
}

static void real_craft_meet_their_figures(void) {
    check_figures(load_desc(shared_path("corpus/hover/wildcat.cs")), 20, 1.917, 63, 3.138, 1.473);
    check_figures(load_desc(shared_path("corpus/hover/gravatron.cs")), 20, 2, 26.67, 3.714, 1.047);
    check_figures(load_desc(shared_path("corpus/hover/hovercycle.cs")), 20, 1.5, 50, 2.409, 2.454);
}

static void gravity_does_not_change_the_ride(void) {
    const double gravities[] = {0, GRAVITY, 40};
    for (int i = 0; i < 3; i++)
        check_figures(skimmer(), gravities[i], 1.2, 30, 1.8, 0.7854 * 1200 / (8 * 0.4 * 320));
}

// Rolling hills fall to a lake, whose bed is 10 m down.
static void cross_to_water(rigsim_desc *desc, double height_at_rest) {
    enum {
        COLUMNS = 201
    };
    float heights[2 * COLUMNS];
    for (int i = 0; i < COLUMNS; i++)
        heights[i] = heights[COLUMNS + i] = (float)fmax(-10, 0.2 * (i - 130) + sin(i / 4.0));
    rigsim_heightfield_data data = {sizeof data, 0, COLUMNS, 2, {4, 400}, heights, NULL};
    rigsim_collider_options land;
    rigsim_collider_options_init(&land, sizeof land);
    land.shape = RIGSIM_SHAPE_GEOMETRY;
    land.position[0] = -780, land.position[2] = -200;
    CHECK_OK(rigsim_geometry_create_heightfield(&data, NULL, &land.geometry));
    ride r = launch(without_losses(desc), 20, RIGSIM_WORLD_NO_GROUND, 15);
    CHECK_OK(rigsim_collider_add(r.world, &land, NULL));
    rigsim_geometry_release(land.geometry);
    CHECK_OK(rigsim_world_set_still_water(r.world, 0));
    for (int tenth = 0; tenth < 250; tenth++) {
        hold(r, RIGSIM_CONTROL_THROTTLE, 0.6, 0.1);
        CHECK(gauge(r, RIGSIM_SIGNAL_RIDE_HEIGHT) > 0.6);
    }
    hold(r, RIGSIM_CONTROL_THROTTLE, 0, 15);
    CHECK(state_of(r.world, r.craft).position[0] < -350);
    CHECK_NEAR(state_of(r.world, r.craft).position[1], height_at_rest, 0.03);
    CHECK_EQUAL(gauge(r, RIGSIM_SIGNAL_LIFT_DUST), 0);
    rigsim_world_destroy(r.world);
}

static void crosses_from_hills_onto_water(void) {
    cross_to_water(skimmer(), 1.2);
}

static void a_real_craft_crosses_too(void) {
    cross_to_water(load_desc(shared_path("corpus/hover/wildcat.cs")), 1.917);
}

static void jets_spend_their_energy(void) {
    ride r = launch(skimmer(), 20, 0, 1.2);
    hold(r, RIGSIM_CONTROL_THROTTLE, 1, 15);
    CHECK_NEAR(gauge(r, RIGSIM_SIGNAL_HOVER_VOLUME), 0.25 + 0.75 * 0.75, 1e-6);
    CHECK_NEAR(gauge(r, RIGSIM_SIGNAL_DUST_TRAIL), 30 / 15.0, 0.01);
    hold(r, RIGSIM_CONTROL_JET, 1, 5.2); // the store lasts 100 / 0.6 ticks of 32 ms
    CHECK_EQUAL(gauge(r, RIGSIM_SIGNAL_JETTING), 1);
    CHECK_NEAR(gauge(r, RIGSIM_SIGNAL_SPEED), 42 - 12 * exp(-5.2 / 2), 0.1);
    run_for(r.world, 0.3);
    CHECK_EQUAL(gauge(r, RIGSIM_SIGNAL_JETTING), 0);
    rigsim_world_destroy(r.world);
}

static void controls_act_the_right_way(void) {
    ride r = launch(skimmer(), 20, 0, 1.2);
    hold(r, RIGSIM_CONTROL_STRAFE, 1, 15);
    CHECK_NEAR(state_of(r.world, r.craft).velocity[2], -1600 / 160.0, 0.05);
    hold(r, RIGSIM_CONTROL_STRAFE, 0, 8);
    CHECK_NEAR(gauge(r, RIGSIM_SIGNAL_SPEED), 0, 1e-3); // braked
    hold(r, RIGSIM_CONTROL_ELEVATOR, 1, 2);
    CHECK_NEAR(gauge(r, RIGSIM_SIGNAL_PITCH), asin(0.7854 * 400 / 5000), 2e-3);
    hold(r, RIGSIM_CONTROL_STEER, 1, 2);
    CHECK(gauge(r, RIGSIM_SIGNAL_ROLL) < -0.05);
    rigsim_world_destroy(r.world);
}

static void a_load_presses_it_down(void) {
    ride r = launch(without_losses(skimmer()), 10, 0, 1.2);
    rigsim_desc *box = new_desc();
    add_block(box, 0.6, 0.6, 0.6, 160);
    stand(r.world, box, 0, 1.75, 0);
    run_for(r.world, 4);
    CHECK_NEAR(state_of(r.world, r.craft).position[1], 1.2 - 160 * 10 / 16000.0, 0.01);
    rigsim_world_destroy(r.world);
}

static void a_wall_stops_and_dents_it(void) {
    ride r = launch(skimmer(), 20, 0, 1.2);
    rigsim_collider_options wall;
    rigsim_collider_options_init(&wall, sizeof wall);
    wall.shape = RIGSIM_SHAPE_BOX;
    wall.position[0] = -110;
    wall.half_extents[0] = wall.half_extents[1] = wall.half_extents[2] = 10;
    CHECK_OK(rigsim_collider_add(r.world, &wall, NULL));
    hold(r, RIGSIM_CONTROL_THROTTLE, 1, 7);
    hold(r, RIGSIM_CONTROL_THROTTLE, -1, 2);
    CHECK(state_of(r.world, r.craft).position[0] > -100);
    double length =
        distance_between(node_of(r.world, r.craft, 0).position, node_of(r.world, r.craft, 1).position);
    CHECK_THAT(length > 2 && length < 2.95, "its side is %g m long", length);
    rigsim_world_destroy(r.world);
}

static void it_surfaces_and_resumes_exactly(void) {
    ride r = launch(skimmer(), 20, RIGSIM_WORLD_NO_GROUND, -5);
    CHECK_OK(rigsim_world_set_still_water(r.world, 0));
    hold(r, RIGSIM_CONTROL_JET, 1, 0.2035);
    static char saved[1 << 15];
    uint64_t size;
    CHECK_OK(rigsim_world_save(r.world, saved, sizeof saved, &size));
    run_for(r.world, 15);
    uint64_t hash = hash_of(r.world);
    CHECK_NEAR(gauge(r, RIGSIM_SIGNAL_RIDE_HEIGHT), 1.2, 0.03);
    CHECK_OK(rigsim_world_restore(r.world, saved, size, NULL, 0, NULL));
    run_for(r.world, 15);
    CHECK(hash_of(r.world) == hash);
    rigsim_world_destroy(r.world);
}

static void it_leaves_the_water_alike_from_any_depth(void) {
    double tops[2] = {0, 0};
    for (int deep = 0; deep < 2; deep++) {
        ride r = launch(skimmer(), GRAVITY, RIGSIM_WORLD_NO_GROUND, deep ? -10 : -2);
        CHECK_OK(rigsim_world_set_still_water(r.world, 0));
        for (int frame = 0; frame < 200; frame++) {
            run_for(r.world, 0.05);
            tops[deep] = fmax(state_of(r.world, r.craft).position[1], tops[deep]);
        }
        rigsim_world_destroy(r.world);
    }
    CHECK(tops[0] > 1.2 && tops[0] < 4);
    CHECK_NEAR(tops[1], tops[0], 0.2);
}

static void it_falls_through_ground_that_either_ignores(void) {
    for (int ground_ignores = 0; ground_ignores < 2; ground_ignores++) {
        ride r = launch(skimmer(), GRAVITY, RIGSIM_WORLD_NO_GROUND, 1.5);
        rigsim_collider_options plane;
        rigsim_collider handle;
        rigsim_collider_options_init(&plane, sizeof plane);
        plane.shape = RIGSIM_SHAPE_PLANE, plane.layers = 2, plane.ignored_layers = ground_ignores;
        CHECK_OK(rigsim_collider_add(r.world, &plane, &handle));
        hold(r, RIGSIM_CONTROL_IGNORED_LAYERS, ground_ignores ? 0 : 2, 2);
        CHECK(state_of(r.world, r.craft).position[1] < -5);
        CHECK_EQUAL(gauge(r, RIGSIM_SIGNAL_AIRBORNE), 1);
        rigsim_world_destroy(r.world);
    }
}

// Between ticks it is taken from over a floor to far below it.
static void a_teleport_leaves_the_old_ground_behind(void) {
    ride r = launch(without_losses(skimmer()), GRAVITY, 0, 1.5);
    run_for(r.world, 3.001);
    rigsim_spawn_options below;
    rigsim_spawn_options_init(&below, sizeof below);
    below.position[1] = -100;
    rigsim_collider ground;
    uint32_t count;
    CHECK_OK(rigsim_world_list_colliders(r.world, &ground, 1, &count));
    CHECK_OK(rigsim_collider_remove(r.world, ground));
    CHECK_OK(rigsim_actor_teleport(r.world, r.craft, &below));
    CHECK_EQUAL(gauge(r, RIGSIM_SIGNAL_RIDE_HEIGHT), -1);
    run_for(r.world, 0.008);
    CHECK(state_of(r.world, r.craft).velocity[1] < -0.05);
    rigsim_world_destroy(r.world);
}

static void flow_along_z(void *user, double seconds, const double *positions, rigsim_water_sample *samples,
                         uint32_t count) {
    (void)user, (void)seconds, (void)positions;
    for (uint32_t i = 0; i < count; i++)
        samples[i].velocity[2] = 2;
}

// Without lift or drag of its own, it ends at the speed of the river or the wind that it lies in.
static void currents_and_wind_carry_it(void) {
    for (int wet = 0; wet < 2; wet++) {
        rigsim_desc *desc = without_losses(skimmer());
        rigsim_cushion cushion = cushion_of(desc);
        cushion.spring = cushion.damping = cushion.drag = cushion.design_gravity = 0;
        cushion.water_drag = cushion.air_drag = 1e4f;
        SET_ROW(desc, RIGSIM_TABLE_CUSHION, 0, cushion);
        ride r = launch(desc, 0, RIGSIM_WORLD_NO_GROUND, -10);
        rigsim_water_options river;
        rigsim_water_options_init(&river, sizeof river);
        river.surface = flow_along_z;
        CHECK_OK(wet ? rigsim_world_set_water(r.world, &river)
                     : rigsim_world_set_wind(r.world, (double[]){0, 0, 2}));
        run_for(r.world, 2);
        CHECK_NEAR(state_of(r.world, r.craft).velocity[2], 2, 0.01);
        rigsim_world_destroy(r.world);
    }
}

TEST_MAIN(CASE(real_craft_meet_their_figures), CASE(gravity_does_not_change_the_ride),
          CASE(crosses_from_hills_onto_water), CASE(a_real_craft_crosses_too), CASE(jets_spend_their_energy),
          CASE(controls_act_the_right_way), CASE(a_load_presses_it_down), CASE(a_wall_stops_and_dents_it),
          CASE(it_surfaces_and_resumes_exactly), CASE(it_leaves_the_water_alike_from_any_depth),
          CASE(it_falls_through_ground_that_either_ignores), CASE(a_teleport_leaves_the_old_ground_behind),
          CASE(currents_and_wind_carry_it))
