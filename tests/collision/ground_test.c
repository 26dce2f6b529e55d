// The contact law against closed forms, on planes.
#include "props.h"

static const double STEP = 1.0 / RIGSIM_STEPS_PER_SECOND;

static rigsim_world *world_on(const rigsim_surface *surface, double gravity) {
    rigsim_world *world = new_world(gravity, RIGSIM_WORLD_NO_GROUND);
    uint32_t number;
    CHECK_OK(rigsim_surface_set(world, "trial", surface, &number));
    add_slope(world, 0, number);
    return world;
}

static rigsim_surface stock(uint32_t number) {
    rigsim_surface surface;
    rigsim_world *world = new_world(0, 0);
    CHECK_OK(rigsim_surface_get(world, number, &surface, sizeof surface, NULL));
    rigsim_world_destroy(world);
    return surface;
}

// The velocity of a 10 kg node after one step, from `depth` under the surface and without gravity.
static rigsim_node_state after_one_step(rigsim_surface surface, double depth, const double velocity[3]) {
    rigsim_world *world = world_on(&surface, 0);
    rigsim_actor node = launch(world, lone_node(10), XYZ(0, -depth, 0), velocity);
    CHECK_OK(rigsim_world_step(world, 1));
    rigsim_node_state state = node_of(world, node, 0);
    rigsim_world_destroy(world);
    return state;
}

static void contact_takes_closing_speed_and_depth(void) {
    rigsim_surface concrete = stock(RIGSIM_SURFACE_CONCRETE);
    CHECK_NEAR(after_one_step(concrete, 0.002, XYZ(0, -5, 0)).velocity[1], -0.2 * 5 + 0.2 * 0.002 / STEP,
               1e-4);
    CHECK_NEAR(after_one_step(concrete, 0.002, XYZ(0, 0.1, 0)).velocity[1], 0.1, 1e-7);
    CHECK_NEAR(after_one_step(concrete, -0.002, XYZ(0, -5, 0)).velocity[1], -5, 1e-7);
}

static double friction_at(const rigsim_surface *surface, double slip) {
    double z = slip / surface->adhesion_speed, mu_s = surface->static_friction,
           mu_k = surface->sliding_friction;
    if (z < 1)
        return mu_s * fmax(1 - exp(-z), fmin(0.042 + 0.72 * z, 0.5));
    return mu_k + (mu_s - mu_k) * exp(-pow(slip / surface->stribeck_speed, surface->stribeck_exponent)) +
           fmin(surface->viscous_friction * slip, 5);
}

static void friction_follows_its_curves(void) {
    rigsim_surface surfaces[] = {stock(RIGSIM_SURFACE_CONCRETE), stock(RIGSIM_SURFACE_ICE),
                                 stock(RIGSIM_SURFACE_SAND)};
    surfaces[2].stribeck_exponent = 0.7f, surfaces[2].strength = 0.5f;
    for (int i = 0; i < 3; i++)
        for (int k = 0; k < 25; k++) {
            double slip = 0.21 * pow(1.4, k);
            rigsim_node_state node = after_one_step(surfaces[i], 0.001, XYZ(slip, -1, 0));
            double ratio = (slip - node.velocity[0]) / (node.velocity[1] + 1);
            CHECK_NEAR(ratio, surfaces[i].strength * friction_at(&surfaces[i], slip), 2e-4);
        }
}

static void a_node_has_its_own_curve(void) {
    rigsim_world *world = new_world(0, 0);
    rigsim_desc *desc = lone_node(10);
    rigsim_node row;
    GET_ROW(desc, RIGSIM_TABLE_NODES, 0, row);
    row.sliding_grip = 0.5f, row.slide_speed = 2, row.grip_fade = 1e-5f, row.least_grip = 0.1f;
    SET_ROW(desc, RIGSIM_TABLE_NODES, 0, row);
    rigsim_actor actor = launch(world, desc, XYZ(0, -0.001, 0), XYZ(9, -1, 0));
    CHECK_OK(rigsim_world_step(world, 1));
    rigsim_node_state node = node_of(world, actor, 0);
    rigsim_surface changed = stock(RIGSIM_SURFACE_CONCRETE);
    changed.sliding_friction /= 2, changed.stribeck_speed *= 2;
    double gained = node.velocity[1] + 1, load = 10 * gained / STEP;
    CHECK_NEAR((9 - node.velocity[0]) / gained, (1 - 1e-5 * load) * friction_at(&changed, 9), 2e-4);
    rigsim_world_destroy(world);
}

static void firm_contact_stills_a_light_node_under_load(void) {
    rigsim_world *world = new_world(0, 0);
    rigsim_desc *desc = lone_node(0.1);
    rigsim_vehicle vehicle;
    GET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    vehicle.flags |= RIGSIM_VEHICLE_FIRM_CONTACT;
    SET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    rigsim_actor node = launch(world, desc, XYZ(0, -1e-4, 0), XYZ(1, 0, 0));
    CHECK_OK(rigsim_actor_set_node_load(world, node, 0, RIGSIM_NODE_LOAD_FORCE, XYZ(2200, -2000, 0)));
    run_for(world, 0.1);
    CHECK_NEAR(speed_of(world, node), 0, 1e-3);
    CHECK_OK(rigsim_actor_set_node_load(world, node, 0, RIGSIM_NODE_LOAD_FORCE, XYZ(2500, -2000, 0)));
    CHECK_OK(rigsim_world_step(world, 2)); // a load is felt from the second
    CHECK_NEAR(speed_of(world, node), (2500 - 1.2 * 2000) / 0.1 * STEP, 0.01);
    rigsim_world_destroy(world);
}

static rigsim_surface mud(void) {
    rigsim_surface surface = stock(RIGSIM_SURFACE_GRASS);
    surface.mud_depth = 1, surface.mud_density = 200, surface.mud_consistency = 1000;
    surface.mud_flow_index = 0.5f, surface.mud_anisotropy = 0.1f;
    return surface;
}

static void mud_drags_and_buoys(void) {
    double per_newton = STEP / 10, buoyancy = 9.807 * 200 * 0.3;
    CHECK_NEAR(after_one_step(mud(), 0.3, XYZ(4, 0, 0)).velocity[0], 4 - 1000 * sqrt(4) * per_newton, 1e-4);
    CHECK_NEAR(after_one_step(mud(), 0.3, XYZ(0, -4, 0)).velocity[1], -4 + (2000 + buoyancy) * per_newton,
               1e-4);
    CHECK_NEAR(after_one_step(mud(), 0.3, XYZ(0, 4, 0)).velocity[1], 4 + (buoyancy - 0.1 * 2000) * per_newton,
               1e-4);
    CHECK_NEAR(after_one_step(mud(), 0.3, XYZ(0, 0, 0)).velocity[1], buoyancy * per_newton, 1e-6);
}

static void mud_never_reverses_a_node(void) {
    rigsim_surface thick = mud();
    thick.mud_consistency = 1e8f;
    for (int k = -6; k < 3; k++) {
        double speed = pow(10, k), after = after_one_step(thick, 0.3, XYZ(speed, 0, 0)).velocity[0];
        CHECK_NEAR(after, 0, speed * 1e-6);
    }
}

static void a_node_floats_in_mud_where_it_displaces_its_weight(void) {
    rigsim_surface soup = mud();
    soup.mud_flow_index = 1;
    rigsim_world *world = world_on(&soup, GRAVITY);
    rigsim_actor node = place(world, lone_node(50), 0, 0, 0);
    run_for(world, 8);
    CHECK_NEAR(node_of(world, node, 0).position[1], -50.0 / 200, 1e-3);
    rigsim_world_destroy(world);
}

typedef struct slide {
    double speed, acceleration;
} slide;

// A low block is settled on level ground, and then leant on as a slope of this angle would.
static slide slide_at(uint32_t surface, double degrees, double grip) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    add_slope(world, 0, surface);
    rigsim_actor block = place(world, block_desc(2, 0.2, 2, 400), 0, 0, 0);
    set_control(world, block, RIGSIM_CONTROL_GRIP_SCALE, 0, grip);
    for (int i = 0; i <= 100; i++) {
        double angle = degrees * DEGREES * i / 100, weight = 400 * GRAVITY;
        CHECK_OK(rigsim_actor_set_node_load(world, block, RIGSIM_NONE, RIGSIM_NODE_LOAD_FORCE,
                                            XYZ(weight * sin(angle), weight * (1 - cos(angle)), 0)));
        run_for(world, 0.02);
    }
    double places[3];
    for (int i = 0; i < 3; i++) {
        run_for(world, 2);
        places[i] = state_of(world, block).position[0];
    }
    slide slid = {(places[2] - places[0]) / 4, (places[2] - 2 * places[1] + places[0]) / 4};
    rigsim_world_destroy(world);
    return slid;
}

// Between the angles of sliding and of static friction it creeps, hop by hop, at a steady speed.
static void check_angles(uint32_t number, double grip) {
    rigsim_surface surface = stock(number);
    double holds = atan(grip * surface.sliding_friction) / DEGREES,
           slides = atan(grip * surface.static_friction) / DEGREES;
    CHECK_NEAR(slide_at(number, holds - 2, grip).speed, 0, 0.002);
    CHECK_NEAR(slide_at(number, slides - 2, grip).acceleration, 0, 0.02);
    CHECK(slide_at(number, slides + 2, grip).acceleration > 0.1);
}

static void a_block_slides_at_the_angle_of_friction(void) {
    check_angles(RIGSIM_SURFACE_CONCRETE, 1);
    check_angles(RIGSIM_SURFACE_CONCRETE, 0.5);
    check_angles(RIGSIM_SURFACE_GRAVEL, 1);
    check_angles(RIGSIM_SURFACE_ICE, 1);
}

static void a_buried_block_is_lifted_and_not_launched(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor block = place(world, block_desc(1, 1, 1, 400), 0, -2, 0);
    for (int i = 0; i < 500; i++) {
        run_for(world, 0.02);
        CHECK(state_of(world, block).bounds_min[1] < 0.2);
    }
    CHECK_NEAR(state_of(world, block).bounds_min[1], 0, 0.002);
    rigsim_world_destroy(world);
}

static void landing_raises_an_impact(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rigsim_collider ground = add_slope(world, 0, RIGSIM_SURFACE_ROCK);
    rigsim_actor node = place(world, lone_node(10), 3, 2, 4);
    run_for(world, 1);
    rigsim_event event;
    double speed = sqrt(2 * GRAVITY * 2);
    CHECK_EQUAL(count_events(world, RIGSIM_EVENT_IMPACT, &event), 1);
    CHECK(event.actor == node && event.other == ground && event.other_index == RIGSIM_NONE);
    CHECK_EQUAL(event.surface, RIGSIM_SURFACE_ROCK);
    CHECK_NEAR(event.speed, speed, 0.02);
    CHECK_NEAR(event.value, 10 * speed, 0.25 * 10 * speed);
    CHECK_NEAR(distance_between(event.position, XYZ(3, 0, 4)), 0, 0.02);
    rigsim_world_destroy(world);
}

static void contact_events_come_when_asked_for(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor block = launch(world, block_desc(2, 0.2, 2, 400), XYZ(0, 0, 0), XYZ(20, 0, 0));
    run_for(world, 0.5);
    CHECK_EQUAL(count_events(world, RIGSIM_EVENT_CONTACT, NULL), 0);
    set_control(world, block, RIGSIM_CONTROL_CONTACT_EVENTS, 0, 1);
    double speed = speed_of(world, block);
    run_for(world, 0.1);
    rigsim_event event;
    CHECK_EQUAL(count_events(world, RIGSIM_EVENT_CONTACT, &event), 10);
    CHECK_NEAR(event.speed, speed, 0.3);
    CHECK_NEAR(event.value, 400 * GRAVITY * 0.01, 10);
    rigsim_world_destroy(world);
}

static void surfaces_are_kept_by_name(void) {
    rigsim_world *world = new_world(0, 0);
    rigsim_surface surface = mud();
    uint32_t number;
    const char *name;
    CHECK_OK(rigsim_surface_find(world, "sand", &number));
    CHECK_EQUAL(number, RIGSIM_SURFACE_SAND);
    CHECK_EQUAL(rigsim_surface_find(world, "bog", &number), RIGSIM_ERROR_NOT_FOUND);
    CHECK_OK(rigsim_surface_set(world, "ice", &surface, &number));
    CHECK_EQUAL(number, RIGSIM_SURFACE_ICE);
    CHECK_OK(rigsim_surface_get(world, number, &surface, sizeof surface, &name));
    CHECK(strcmp(name, "ice") == 0 && surface.mud_depth == 1);

    for (uint32_t i = RIGSIM_SURFACE_SAND + 1; i < RIGSIM_MAX_SURFACES; i++)
        CHECK_OK(
            rigsim_surface_set(world, (char[]){(char)('a' + i / 16), (char)('a' + i % 16), 0}, NULL, NULL));
    CHECK_EQUAL(rigsim_surface_set(world, "one more", &surface, NULL), RIGSIM_ERROR_LIMIT);
    CHECK_EQUAL(rigsim_surface_get(world, RIGSIM_MAX_SURFACES, NULL, 0, NULL), RIGSIM_ERROR_NOT_FOUND);
    surface.static_friction = NAN;
    CHECK_EQUAL(rigsim_surface_set(world, "ice", &surface, NULL), RIGSIM_ERROR_ARGUMENT);
    rigsim_world_destroy(world);
}

static void a_surface_of_zeros_has_no_friction(void) {
    rigsim_surface blank;
    rigsim_surface_init(&blank, sizeof blank);
    CHECK_NEAR(after_one_step(blank, 0.001, XYZ(3, -1, 0)).velocity[0], 3, 0);
    CHECK_NEAR(after_one_step(blank, 0.001, XYZ(0, -1, 0)).velocity[0], 0, 0);
}

TEST_MAIN(CASE(contact_takes_closing_speed_and_depth), CASE(friction_follows_its_curves),
          CASE(a_node_has_its_own_curve), CASE(firm_contact_stills_a_light_node_under_load),
          CASE(mud_drags_and_buoys), CASE(mud_never_reverses_a_node),
          CASE(a_node_floats_in_mud_where_it_displaces_its_weight),
          CASE(a_block_slides_at_the_angle_of_friction), CASE(a_buried_block_is_lifted_and_not_launched),
          CASE(landing_raises_an_impact), CASE(contact_events_come_when_asked_for),
          CASE(surfaces_are_kept_by_name), CASE(a_surface_of_zeros_has_no_friction))
