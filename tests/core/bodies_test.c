// Whole structures against closed forms and conservation laws.
#include "../support/workshop.h"

#include <math.h>

#define STEP (1.0 / RIGSIM_STEPS_PER_SECOND)

static void a_body_falls_freely(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rigsim_desc *desc = new_desc();
    add_block(desc, 1, 1, 1, 80);
    rigsim_actor actor = place(world, desc, 0, 0, 0);
    run_for(world, 3);
    CHECK_NEAR(state_of(world, actor).position[1], 0.5 - GRAVITY * 9 / 2, 0.01);
    CHECK_NEAR(state_of(world, actor).velocity[1], -GRAVITY * 3, 0.01);
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_SPECIFIC_FORCE, 1), 0, 0.01);
    rigsim_world_destroy(world);
}

static void drag_sets_a_terminal_speed(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rigsim_desc *desc = NULL;
    CHECK_OK(rigsim_desc_create(NULL, &desc));
    add_node(desc, 0, 0, 0, 2);
    rigsim_actor actor = place(world, desc, 0, 0, 0);
    run_for(world, 15);
    CHECK_NEAR(state_of(world, actor).velocity[1], -sqrt(2 * GRAVITY / 0.05), 0.01);
    rigsim_world_destroy(world);
}

static void measure_momentum(const rigsim_world *world, rigsim_actor actor, uint32_t nodes, double sums[6]) {
    for (uint32_t i = 0; i < nodes; i++) {
        rigsim_node_state node = node_of(world, actor, i);
        for (int axis = 0; axis < 3; axis++) {
            int next = (axis + 1) % 3, last = (axis + 2) % 3;
            sums[axis] += node.mass * node.velocity[axis];
            sums[3 + axis] += node.mass * (node.position[next] * node.velocity[last] -
                                           node.position[last] * node.velocity[next]);
        }
    }
}

// Uneven in shape, mass and law, and struck hard enough to bend and break.
static void a_free_lattice_keeps_its_momentum(void) {
    enum {
        NODES = 61
    };
    rigsim_desc *desc = new_desc();
    for (uint32_t i = 0; i < NODES; i++) {
        add_node(desc, sin(i * 1.7), cos(i * 2.9), i * 0.05, 20 + i % 7 * 5);
        for (uint32_t back = 1; back <= 5 && back <= i; back++) {
            NEW_ROW(rigsim_beam, beam, RIGSIM_TABLE_BEAMS);
            beam.a = i, beam.b = i - back, beam.law = back == 5 ? i % 4 : RIGSIM_LAW_LINEAR;
            beam.spring = 1e6f, beam.damping = 500, beam.yield_force = 1e4f, beam.strength = 3e4f;
            ADD_ROW(desc, RIGSIM_TABLE_BEAMS, beam);
        }
    }
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    rigsim_actor actor = place(world, desc, 0, 0, 0);
    CHECK_OK(rigsim_actor_apply_impulse(world, actor, 3, (double[]){900, -400, 300}));
    double before[6] = {0}, after[6] = {0};
    measure_momentum(world, actor, NODES, before);
    run_for(world, 2);
    measure_momentum(world, actor, NODES, after);
    CHECK(signal_of(world, actor, RIGSIM_SIGNAL_BROKEN_BEAMS, 0) > 0);
    CHECK_NEAR(before[0], 900, 0.01);
    for (int i = 0; i < 6; i++)
        CHECK_NEAR(after[i], before[i], 0.5);
    rigsim_world_destroy(world);
}

// The height of a leaning square's top after a while.
static double square_height(bool braced) {
    rigsim_desc *desc = new_desc();
    add_fixed_node(desc, 0, 0, 0), add_fixed_node(desc, 1, 0, 0);
    add_node(desc, 1.05, 1, 0, 10), add_node(desc, 0.05, 1, 0, 10);
    for (uint32_t side = 0; side < 4; side++)
        add_beam(desc, side, (side + 1) % 4, 1e6, 1000);
    if (braced)
        add_beam(desc, 0, 2, 1e6, 1000);
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor actor = place(world, desc, 0, 0, 0);
    run_for(world, 3);
    double height = node_of(world, actor, 2).position[1];
    rigsim_world_destroy(world);
    return height;
}

static void an_unbraced_square_folds_and_a_braced_one_stands(void) {
    CHECK(square_height(false) < 0.1);
    CHECK_NEAR(square_height(true), 1, 0.001);
}

static rigsim_desc *cart(void) {
    rigsim_desc *desc = new_desc();
    uint32_t block = add_block(desc, 2, 0.5, 1, 800);
    for (int wheel = 0; wheel < 4; wheel++) {
        double x = wheel & 1 ? 1.1 : -1.1, z = wheel & 2 ? 0.7 : -1;
        rigsim_wheel_plan plan;
        rigsim_wheel_plan_init(&plan, sizeof plan);
        plan.axle_a = add_node(desc, x, 0.1, z, 50);
        plan.axle_b = add_node(desc, x, 0.1, z + 0.3, 50);
        for (uint32_t corner = 0; corner < 16; corner++)
            add_beam(desc, block + corner / 2, corner % 2 ? plan.axle_a : plan.axle_b, 3e6, 2000);
        add_beam(desc, plan.axle_a, plan.axle_b, 3e6, 2000);
        plan.arm_node = block + (wheel & 1 ? 0 : 1);
        plan.flags = RIGSIM_WHEEL_DRIVEN | RIGSIM_WHEEL_SERVICE_BRAKE;
        plan.rays = wheel == 3 ? 13 : 12;
        CHECK_OK(rigsim_desc_add_wheel(desc, &plan, NULL));
    }
    return desc;
}

static void a_cart_spawned_at_speed_rolls(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_rig *rig = compile(cart());
    rigsim_spawn_options options;
    rigsim_actor actor;
    rigsim_spawn_options_init(&options, sizeof options);
    options.velocity[0] = -8;
    CHECK_OK(rigsim_actor_spawn(world, rig, &options, &actor));
    rigsim_rig_release(rig);
    CHECK_OK(rigsim_world_step(world, 1));
    for (uint32_t wheel = 0; wheel < 4; wheel++)
        CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_WHEEL_SPEED, wheel), 8, 0.01);
    run_for(world, 1);
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_FORWARD_SPEED, 0), 7.5, 0.5);
    rigsim_world_destroy(world);
}

static void a_rig_built_in_code_drives(void) {
    rigsim_desc *desc = cart();
    NEW_ROW(rigsim_engine, engine, RIGSIM_TABLE_ENGINES);
    ADD_ROW(desc, RIGSIM_TABLE_ENGINES, engine);
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor actor = stand(world, desc, 0, 0, 0);
    set_control(world, actor, RIGSIM_CONTROL_ENGINE, 0, 1);
    set_control(world, actor, RIGSIM_CONTROL_THROTTLE, 0, 0.6);
    run_for(world, 5);
    CHECK(state_of(world, actor).velocity[0] < -3);
    CHECK_EQUAL(signal_of(world, actor, RIGSIM_SIGNAL_BROKEN_BEAMS, 0), 0);
    rigsim_world_destroy(world);
}

static void a_spinning_body_reports_its_pose(void) {
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    rigsim_desc *desc = new_desc();
    add_block(desc, 2, 1, 1, 80);
    rigsim_rig *rig = compile(desc);
    rigsim_spawn_options options;
    rigsim_actor actor;
    rigsim_spawn_options_init(&options, sizeof options);
    options.angular_velocity[1] = 1;
    CHECK_OK(rigsim_actor_spawn(world, rig, &options, &actor));
    rigsim_rig_release(rig);
    for (int second = 1; second <= 3; second++) {
        run_for(world, 1);
        rigsim_actor_state state = state_of(world, actor);
        CHECK_NEAR(state.rotation[1], sin(second / 2.0), 2e-3);
        CHECK_NEAR(state.rotation[3], cos(second / 2.0), 2e-3);
        CHECK_NEAR(distance_between(state.origin, (double[]){0, 0, 0}), 0, 1e-3);
        CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_ANGULAR_VELOCITY, 1), 1, 3e-3);
    }
    rigsim_world_destroy(world);
}

static void payload_and_suspension_scale_at_run_time(void) {
    rigsim_desc *desc = new_desc();
    add_fixed_node(desc, 0, 0, 0), add_node(desc, 0, -1, 0, 100);
    add_beam(desc, 0, 1, 1e4, 2000);
    rigsim_node node;
    rigsim_beam beam;
    GET_ROW(desc, RIGSIM_TABLE_NODES, 1, node);
    GET_ROW(desc, RIGSIM_TABLE_BEAMS, 0, beam);
    node.payload = 60, beam.flags |= RIGSIM_BEAM_SUSPENSION;
    SET_ROW(desc, RIGSIM_TABLE_NODES, 1, node);
    SET_ROW(desc, RIGSIM_TABLE_BEAMS, 0, beam);
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rigsim_actor actor = place(world, desc, 0, 0, 0);
    set_control(world, actor, RIGSIM_CONTROL_PAYLOAD_SCALE, 0, 2);
    set_control(world, actor, RIGSIM_CONTROL_SPRING_SCALE, 0, 4);
    run_for(world, 4);
    CHECK_NEAR(node_of(world, actor, 1).position[1], -1 - 160 * GRAVITY / 4e4, 1e-4);
    CHECK_NEAR(signal_of(world, actor, RIGSIM_SIGNAL_MASS, 0), 161, 1e-3);
    rigsim_world_destroy(world);
}

static void a_blow_up_stops_one_actor_and_names_its_beam(void) {
    rigsim_desc *wild = new_desc(), *tame = new_desc();
    add_block(wild, 1, 1, 1, 80);
    add_block(tame, 1, 1, 1, 80);
    uint32_t light = add_node(wild, 0.3, 2, 0, 0.001), beam = add_beam(wild, 2, light, 1e29, 1e29);
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rigsim_actor blown = place(world, wild, 0, 0, 0), other = place(world, tame, 50, 0, 0);
    CHECK_OK(rigsim_actor_apply_impulse(world, blown, light, (double[]){0.01, 0.01, 0}));
    run_for(world, 1);
    rigsim_event event;
    CHECK_EQUAL(count_events(world, RIGSIM_EVENT_BLOW_UP, &event), 1);
    CHECK(event.actor == blown && event.other_index == beam && (event.index == light || event.index == 2));
    rigsim_actor_state state = state_of(world, blown);
    CHECK_EQUAL(state.flags, RIGSIM_ACTOR_BLOWN_UP);
    CHECK(isfinite(state.position[0] + state.rotation[0] + state.angular_velocity[1] + state.bounds_max[1]));
    CHECK_NEAR(state_of(world, other).velocity[1], -GRAVITY * (1 - STEP), 1e-3);
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(a_body_falls_freely), CASE(drag_sets_a_terminal_speed),
          CASE(a_free_lattice_keeps_its_momentum), CASE(an_unbraced_square_folds_and_a_braced_one_stands),
          CASE(a_cart_spawned_at_speed_rolls), CASE(a_rig_built_in_code_drives),
          CASE(a_spinning_body_reports_its_pose), CASE(payload_and_suspension_scale_at_run_time),
          CASE(a_blow_up_stops_one_actor_and_names_its_beam))
