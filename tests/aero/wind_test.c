// Wind and updraughts, and a glider in them.
#include "tunnel.h"

#include <math.h>

static const double GLIDER_MASS = 300, GLIDER_AREA = 15, GLIDER_LIFT = 0.8, GLIDER_DRAG = 0.04;

static double rise_at(const rigsim_world *world, double x, double y, double z) {
    rigsim_air_sample air;
    CHECK_OK(rigsim_world_sample_air(world, (double[]){x, y, z}, &air, sizeof air));
    return air.velocity[1];
}

static void the_air_thins_with_height(void) {
    rigsim_world *world = new_tunnel();
    for (int height = -500; height < 20000; height += 750) {
        rigsim_air_sample air;
        CHECK_OK(rigsim_world_sample_air(world, (double[]){0, height, 0}, &air, sizeof air));
        CHECK_NEAR(air.density, 1.225 * pow(1 - 0.0065 * height / 288.15, 5.24947), 2e-5);
    }
    rigsim_world_destroy(world);
}

static void updraughts_fade_at_the_edge_and_add_up(void) {
    const rigsim_updraught columns[] = {{100, 0, 900, 20, 60, 4}, {100, 0, 500, 10, 0, 1}};
    rigsim_world *world = new_tunnel();
    CHECK_OK(rigsim_world_set_updraughts(world, columns, sizeof *columns, 2));
    CHECK_NEAR(rise_at(world, 100, 50, 9), 5, 1e-6);
    CHECK_NEAR(rise_at(world, 100, 50, 11), 4, 1e-6);
    CHECK_NEAR(rise_at(world, 130, 50, 0), 2 * (1 + cos(PI / 4)), 1e-6);
    CHECK_NEAR(rise_at(world, 161, 50, 0), 0, 0);
    CHECK_NEAR(rise_at(world, 100, 600, 0), 4, 1e-6);
    CHECK_NEAR(rise_at(world, 100, 901, 0), 0, 0);

    const rigsim_updraught bad = {0, 0, 900, 20, 60, NAN};
    CHECK_EQUAL(rigsim_world_set_updraughts(world, &bad, sizeof bad, 1), RIGSIM_ERROR_ARGUMENT);
    CHECK_EQUAL(rigsim_world_set_updraughts(world, columns, sizeof bad, RIGSIM_MAX_UPDRAUGHTS + 1),
                RIGSIM_ERROR_LIMIT);
    CHECK_EQUAL(rigsim_world_set_wind(world, (double[]){INFINITY, 0, 0}), RIGSIM_ERROR_ARGUMENT);
    CHECK_NEAR(rise_at(world, 100, 50, 0), 5, 1e-6);
    CHECK_OK(rigsim_world_set_updraughts(world, NULL, 0, 0));
    CHECK_NEAR(rise_at(world, 100, 50, 0), 0, 0);
    rigsim_world_destroy(world);
}

static void wind_blows_a_loose_node_along(void) {
    rigsim_desc *desc = new_desc();
    rigsim_vehicle vehicle;
    GET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    vehicle.node_drag = 0.05f, vehicle.turbulence = 0;
    SET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    add_node(desc, 0, 0, 0, 1);
    rigsim_world *world = new_tunnel();
    rigsim_actor actor = place(world, desc, 0, 0, 0);
    blow(world, 20, 0);
    run_for(world, 3);
    CHECK_NEAR(node_of(world, actor, 0).velocity[0], 20 - 20 / (1 + 0.05 * 20 * 3), 0.01);
    rigsim_world_destroy(world);
}

// A flying wing with constant coefficients, whose centre of mass is at its quarter chord.
static rigsim_desc *new_glider(void) {
    const float polar[] = {0, (float)GLIDER_LIFT, (float)GLIDER_DRAG, 0};
    rigsim_desc *desc = new_desc();
    NEW_ROW(rigsim_airfoil, airfoil, RIGSIM_TABLE_AIRFOILS);
    CHECK_OK(rigsim_desc_add_numbers(desc, polar, 4, &airfoil.polar));
    NEW_ROW(rigsim_wing, wing, RIGSIM_TABLE_WINGS);
    wing.airfoil = ADD_ROW(desc, RIGSIM_TABLE_AIRFOILS, airfoil);
    // Three ribs from right to left, each a front node and a rear one.
    for (uint32_t node = 0; node < 6; node++) {
        int rib = (int)node / 2 - 1;
        add_node(desc, node & 1, 0, rib * GLIDER_AREA / 2,
                 GLIDER_MASS / 16 * (node & 1 ? 1 : 3) * (rib ? 1 : 2));
        for (uint32_t other = 0; other < node; other++)
            add_beam(desc, other, node, 1e6, 1e3);
    }
    for (uint32_t right = 0; right < 4; right += 2) {
        for (uint32_t corner = 0; corner < 8; corner++)
            wing.nodes[corner] = right + (corner & 1 ? 0 : 2) + corner / 4;
        ADD_ROW(desc, RIGSIM_TABLE_WINGS, wing);
    }
    return desc;
}

static double glide_angle(void) {
    return atan(GLIDER_DRAG / GLIDER_LIFT);
}

static double glide_speed(void) {
    return sqrt(2 * GLIDER_MASS * GRAVITY * cos(glide_angle()) /
                (SEA_LEVEL_DENSITY * GLIDER_AREA * GLIDER_LIFT));
}

// Launched level, so that it has to find its glide. Gives the mean velocity over some swoops after that.
static void glide(rigsim_world *world, double velocity[3]) {
    const double settling = 60, swoops = 2 * PI * sqrt(2) * glide_speed() / GRAVITY;
    rigsim_spawn_options options;
    rigsim_spawn_options_init(&options, sizeof options);
    options.velocity[0] = -glide_speed();
    rigsim_rig *rig = compile(new_glider());
    rigsim_actor actor;
    CHECK_OK(rigsim_actor_spawn(world, rig, &options, &actor));
    rigsim_rig_release(rig);
    run_for(world, settling);
    rigsim_actor_state before = state_of(world, actor);
    run_for(world, swoops);
    rigsim_actor_state after = state_of(world, actor);
    for (int axis = 0; axis < 3; axis++)
        velocity[axis] = (after.position[axis] - before.position[axis]) / swoops;
}

static void a_glider_sinks_by_its_lift_to_drag_ratio(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    double velocity[3];
    glide(world, velocity);
    CHECK_NEAR(-velocity[1], glide_speed() * sin(glide_angle()), 0.02);
    CHECK_NEAR(hypot(velocity[0], velocity[2]) / -velocity[1], GLIDER_LIFT / GLIDER_DRAG, 0.4);
    rigsim_world_destroy(world);
}

static void a_glider_climbs_in_an_updraught(void) {
    const rigsim_updraught columns[] = {{9e3, 0, 1000, 10, 20, 9}, {0, 0, 1000, 3000, 4000, 2.5}};
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    CHECK_OK(rigsim_world_set_updraughts(world, columns, sizeof *columns, 2));
    double velocity[3];
    glide(world, velocity);
    CHECK_NEAR(velocity[1], 2.5 - glide_speed() * sin(glide_angle()), 0.03);
    rigsim_world_destroy(world);
}

static void still_air_changes_nothing(void) {
    const rigsim_updraught distant = {9e3, 0, 1000, 10, 20, 9};
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
        place(world, new_glider(), 0, 0, 0);
        if (i) {
            blow(world, 0, 0);
            CHECK_OK(rigsim_world_set_updraughts(world, &distant, sizeof distant, 1));
        }
        run_for(world, 1);
        hashes[i] = hash_of(world);
        rigsim_world_destroy(world);
    }
    CHECK(hashes[0] == hashes[1]);
}

TEST_MAIN(CASE(the_air_thins_with_height), CASE(updraughts_fade_at_the_edge_and_add_up),
          CASE(wind_blows_a_loose_node_along), CASE(a_glider_sinks_by_its_lift_to_drag_ratio),
          CASE(a_glider_climbs_in_an_updraught), CASE(still_air_changes_nothing))
