// Sleep changes nothing: each scene is played with and without it, and must end alike.
#include "scenes.h"

#include <math.h>

typedef struct stage {
    rigsim_world *world;
    uint32_t flags; // the world's
    rigsim_actor watched, support;
    rigsim_collider floor;
    double tide; // m/s
} stage;

static bool is_asleep(const stage *at) {
    return state_of(at->world, at->watched).flags & RIGSIM_ACTOR_ASLEEP;
}

// Sets a scene, lets it idle, changes something, and expects the watched actor to go at least so far.
static void play(void (*set)(stage *), double idle_seconds, void (*change)(stage *), double seconds,
                 double least_travel) {
    double travels[2][3];
    for (int sleepless = 0; sleepless < 2; sleepless++) {
        stage at = {.flags = sleepless ? RIGSIM_WORLD_NO_SLEEP : 0};
        at.world = new_world(GRAVITY, at.flags);
        set(&at);
        run_for(at.world, idle_seconds);
        CHECK(sleepless || idle_seconds < 12 || is_asleep(&at));
        rigsim_actor_state start = state_of(at.world, at.watched);
        change(&at);
        run_for(at.world, seconds);
        rigsim_actor_state end = state_of(at.world, at.watched);
        for (int axis = 0; axis < 3; axis++)
            travels[sleepless][axis] = end.position[axis] - start.position[axis];
        CHECK(distance_between(start.position, end.position) > least_travel);
        rigsim_world_destroy(at.world);
    }
    CHECK_NEAR(distance_between(travels[0], travels[1]), 0, least_travel / 10);
}

static rigsim_desc *float_of(double mass) {
    rigsim_desc *desc = crate(1, mass);
    rigsim_vehicle vehicle;
    GET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    vehicle.node_drag = 0.05f;
    SET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    for (uint32_t i = 0; i < 8; i++) {
        rigsim_node node;
        GET_ROW(desc, RIGSIM_TABLE_NODES, i, node);
        node.buoyancy = (float)(mass * GRAVITY / 2);
        SET_ROW(desc, RIGSIM_TABLE_NODES, i, node);
    }
    return desc;
}

static void set_crate(stage *at) {
    at->watched = stand(at->world, float_of(40), 0, 0, 0);
}

// ---- wind

static void set_boat(stage *at) {
    CHECK_OK(rigsim_world_set_still_water(at->world, 5));
    at->watched = stand(at->world, load_desc(source_path("examples/rigs/boat.boat")), 0, 4.6, 0);
}

static void blow_a_gale(stage *at) {
    CHECK_OK(rigsim_world_set_wind(at->world, (double[]){40, 0, 0}));
}

static void blow_a_breeze(stage *at) {
    CHECK_OK(rigsim_world_set_wind(at->world, (double[]){3, 0, 0}));
}

static void raise_a_gale_slowly(stage *at) {
    for (int frame = 1; frame <= 400; frame++) {
        CHECK_OK(rigsim_world_set_wind(at->world, (double[]){0.1 * frame, 0, 0}));
        run_for(at->world, 0.01);
    }
}

static void raise_an_updraught(stage *at) {
    const rigsim_updraught column = {0, 0, 1000, 10, 20, 50};
    CHECK_OK(rigsim_world_set_updraughts(at->world, &column, sizeof column, 1));
}

static void new_wind_moves_a_sleeper(void) {
    play(set_crate, 12, blow_a_gale, 2, 1);
    play(set_crate, 12, raise_a_gale_slowly, 1, 1);
    play(set_crate, 12, raise_an_updraught, 1, 1);
    play(set_boat, 110, blow_a_breeze, 25, 1);
}

static void gusts_that_cannot_move_a_crate_let_it_sleep(void) {
    stage at = {.world = new_world(GRAVITY, 0)};
    set_crate(&at);
    for (int frame = 0; frame < 1200; frame++) {
        CHECK_OK(rigsim_world_set_wind(at.world, (double[]){4 + sin(frame / 20.0), 0, 0}));
        run_for(at.world, 0.01);
    }
    CHECK(is_asleep(&at));
    CHECK_EQUAL(count_events(at.world, RIGSIM_EVENT_WAKE, NULL), 0);
    rigsim_world_destroy(at.world);
}

// ---- water

static void sample_tide(void *user, double seconds, const double *positions, rigsim_water_sample *samples,
                        uint32_t count) {
    const stage *at = user;
    (void)positions;
    for (uint32_t i = 0; i < count; i++)
        samples[i].height = -1 + at->tide * (seconds - 12);
}

static void set_beach(stage *at) {
    rigsim_water_options water;
    rigsim_water_options_init(&water, sizeof water);
    water.surface = sample_tide, water.surface_user = at;
    CHECK_OK(rigsim_world_set_water(at->world, &water));
    set_crate(at);
}

static void start_the_tide(stage *at) {
    at->tide = 0.5;
}

static void the_hosts_tide_lifts_a_sleeper(void) {
    play(set_beach, 12, start_the_tide, 8, 2);
}

// ---- slow motion

static void set_conveyor(stage *at) {
    rigsim_collider_options belt;
    rigsim_collider_options_init(&belt, sizeof belt);
    belt.shape = RIGSIM_SHAPE_BOX, belt.flags = RIGSIM_COLLIDER_CONVEYOR;
    belt.half_extents[0] = belt.half_extents[2] = 10, belt.half_extents[1] = 1;
    CHECK_OK(rigsim_collider_add(at->world, &belt, &at->floor));
    at->watched = stand(at->world, crate(1, 40), 0, 1, 0);
}

static void start_the_conveyor(stage *at) {
    CHECK_OK(rigsim_collider_move(at->world, at->floor, NULL, NULL, (double[]){0.01, 0, 0}, NULL));
}

static void set_weightless(stage *at) {
    at->watched = place(at->world, crate(1, 40), 0, 50, 0);
    CHECK_OK(rigsim_actor_set_node_load(at->world, at->watched, RIGSIM_NONE, RIGSIM_NODE_LOAD_FORCE,
                                        (double[]){0, 40 * GRAVITY, 0}));
}

static void nudge(stage *at) {
    CHECK_OK(rigsim_actor_apply_impulse(at->world, at->watched, RIGSIM_NONE, (double[]){0.4, 0, 0}));
}

static void what_creeps_goes_on_creeping(void) {
    play(set_conveyor, 12, start_the_conveyor, 30, 0.25);
    play(set_weightless, 12, nudge, 30, 0.25);
}

static void set_adrift(stage *at) {
    rigsim_world_destroy(at->world);
    at->world = new_world(0, at->flags);
    at->watched = place(at->world, crate(1, 40), 0, 50, 0);
}

static void nudge_gently(stage *at) {
    CHECK_OK(rigsim_actor_apply_impulse(at->world, at->watched, RIGSIM_NONE, (double[]){0.08, 0, 0}));
}

static void a_slow_coast_runs_its_course(void) {
    play(set_adrift, 12, nudge_gently, 30, 0.055);
}

static void a_slow_spin_goes_on(void) {
    stage at = {.world = new_world(0, 0)};
    rigsim_rig *rig = compile(crate(1, 40));
    rigsim_spawn_options thrown;
    rigsim_spawn_options_init(&thrown, sizeof thrown);
    thrown.position[1] = 50, thrown.angular_velocity[1] = 0.01;
    CHECK_OK(rigsim_actor_spawn(at.world, rig, &thrown, &at.watched));
    run_for(at.world, 30);
    CHECK_NEAR(2 * asin(state_of(at.world, at.watched).rotation[1]), 0.3, 0.01);
    rigsim_rig_release(rig);
    rigsim_world_destroy(at.world);
}

// A point and a rod have no pose of their own to hold still.
static void the_least_rigs_sleep(void) {
    stage at = {.world = new_world(GRAVITY, 0)};
    for (uint32_t count = 1; count <= 3; count++) {
        rigsim_desc *desc = new_desc();
        for (uint32_t i = 0; i < count; i++)
            add_node(desc, 0.8 * i, 0.1 * i, 0.6 * i, 10);
        for (uint32_t i = 1; i < count; i++)
            add_beam(desc, i - 1, i, 1e6, 1e3);
        at.watched = stand(at.world, desc, 10 * count, 0, 0);
        run_for(at.world, 12);
        CHECK(is_asleep(&at));
    }
    rigsim_world_destroy(at.world);
}

// ---- supports

static void set_stack(stage *at) {
    at->support = stand(at->world, crate(2, 400), 0, 0, 0);
    at->watched = stand(at->world, crate(1, 40), 0.1, 2.03, 0.2);
}

static void make_a_ghost(stage *at) {
    set_control(at->world, at->support, RIGSIM_CONTROL_COLLISION_LAYERS, 0, 2);
    set_control(at->world, at->support, RIGSIM_CONTROL_IGNORED_LAYERS, 0, 1);
}

static void wake_and_destroy(stage *at) {
    set_control(at->world, at->support, RIGSIM_CONTROL_BRAKE, 0, 1);
    CHECK_OK(rigsim_actor_destroy(at->world, at->support));
}

static void a_sleeper_falls_when_its_support_goes(void) {
    play(set_stack, 12, make_a_ghost, 0.5, 1);
    play(set_stack, 12, wake_and_destroy, 0.5, 1);
}

static void so_does_one_that_was_about_to_sleep(void) {
    stage at = {.world = new_world(GRAVITY, 0)};
    set_stack(&at);
    int ticks = 0;
    for (; ticks < 1500 && !is_asleep(&at); ticks++)
        run_for(at.world, 0.01);
    CHECK(is_asleep(&at));
    rigsim_world_destroy(at.world);
    play(set_stack, (ticks - 1) * 0.01, wake_and_destroy, 0.5, 1);
}

// ---- work

static void a_revving_truck_stays_awake(void) {
    stage at = {.world = new_world(GRAVITY, 0)};
    at.watched = stand(at.world, load_desc(source_path("examples/rigs/runabout.truck")), 0, 0, 0);
    set_control(at.world, at.watched, RIGSIM_CONTROL_PARKING_BRAKE, 0, 1);
    set_control(at.world, at.watched, RIGSIM_CONTROL_ENGINE, 0, 1);
    set_control(at.world, at.watched, RIGSIM_CONTROL_SELECTOR, 0, RIGSIM_SELECTOR_NEUTRAL);
    for (int throttle = 1; throttle >= 0; throttle--) {
        set_control(at.world, at.watched, RIGSIM_CONTROL_THROTTLE, 0, throttle);
        run_for(at.world, 12);
        CHECK_EQUAL(is_asleep(&at), !throttle);
    }
    rigsim_world_destroy(at.world);
}

static void tyres_go_on_filling(void) {
    double pressures[2];
    for (int sleepless = 0; sleepless < 2; sleepless++) {
        stage at = {.world = new_world(GRAVITY, sleepless ? RIGSIM_WORLD_NO_SLEEP : 0)};
        rigsim_desc *desc = load_desc(source_path("examples/rigs/runabout.truck"));
        rigsim_wheel wheel;
        GET_ROW(desc, RIGSIM_TABLE_WHEELS, 0, wheel);
        uint32_t beam = add_beam(desc, add_fixed_node(desc, 0, 1, 0), add_fixed_node(desc, 0, 2, 0), 1, 0);
        CHECK_OK(rigsim_desc_add_indices(desc, &beam, 1, &wheel.pressure_beams));
        SET_ROW(desc, RIGSIM_TABLE_WHEELS, 0, wheel);
        at.watched = stand(at.world, desc, 0, 0, 0);
        set_control(at.world, at.watched, RIGSIM_CONTROL_PARKING_BRAKE, 0, 1);
        set_control(at.world, at.watched, RIGSIM_CONTROL_TYRE_INFLATION, 0, 0.05);
        run_for(at.world, 14);
        pressures[sleepless] = signal_of(at.world, at.watched, RIGSIM_SIGNAL_TYRE_PRESSURE, 0);
        rigsim_world_destroy(at.world);
    }
    CHECK_NEAR(pressures[0], pressures[1], 0);
}

static void a_slow_servo_finishes_its_stroke(void) {
    rigsim_desc *desc = new_desc();
    NEW_ROW(rigsim_servo, servo, RIGSIM_TABLE_SERVOS);
    uint32_t root = add_fixed_node(desc, 0, 5, 0), tip = add_node(desc, 0, 4, 0, 10);
    servo.beam = add_beam(desc, root, tip, 1e5, 1e3), servo.key = RIGSIM_CONTROL_BRAKE;
    servo.at_max = 0.02f, servo.rise_rate = 0.001f;
    ADD_ROW(desc, RIGSIM_TABLE_SERVOS, servo);
    stage at = {.world = new_world(GRAVITY, 0)};
    at.watched = place(at.world, desc, 0, 0, 0);
    set_control(at.world, at.watched, RIGSIM_CONTROL_BRAKE, 0, 1);
    run_for(at.world, 32);
    CHECK_NEAR(signal_of(at.world, at.watched, RIGSIM_SIGNAL_SERVO_OUTPUT, 0), 0.02, 1e-6);
    CHECK(is_asleep(&at));
    rigsim_world_destroy(at.world);
}

// ---- rest

// A sleeper stays where it is, so one that is awake must too.
static void what_is_parked_awake_stays_put(void) {
    static const char *const SAMPLES[] = {"examples/rigs/runabout.truck", "examples/rigs/crate.load"};
    for (int i = 0; i < 2; i++) {
        rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_SLEEP);
        rigsim_actor actor = stand(world, load_desc(source_path(SAMPLES[i])), 0, 0, 0);
        set_control(world, actor, RIGSIM_CONTROL_PARKING_BRAKE, 0, 1);
        run_for(world, 10);
        rigsim_actor_state start = state_of(world, actor);
        run_for(world, 30);
        CHECK_NEAR(distance_between(start.position, state_of(world, actor).position), 0, 5e-5);
        rigsim_world_destroy(world);
    }
}

// The brake pedal slides this one along y at a metre a second.
static void a_sleepers_props_go_on_moving(void) {
    rigsim_desc *desc = crate(1, 40);
    NEW_ROW(rigsim_prop, prop, RIGSIM_TABLE_PROPS);
    NEW_ROW(rigsim_term, term, RIGSIM_TABLE_PROP_TERMS);
    NEW_ROW(rigsim_prop_animation, animation, RIGSIM_TABLE_PROP_ANIMATIONS);
    prop.nodes[0] = 0, prop.nodes[1] = 1, prop.nodes[2] = 4;
    term.key = RIGSIM_CONTROL_BRAKE;
    uint32_t row = ADD_ROW(desc, RIGSIM_TABLE_PROP_TERMS, term);
    CHECK_OK(rigsim_desc_add_indices(desc, &row, 1, &animation.terms));
    animation.prop = ADD_ROW(desc, RIGSIM_TABLE_PROPS, prop);
    animation.channel = 5, animation.flags = RIGSIM_ANIMATION_CONTINUOUS;
    animation.gain = 1, animation.min = -100, animation.max = 100;
    ADD_ROW(desc, RIGSIM_TABLE_PROP_ANIMATIONS, animation);
    stage at = {.world = new_world(GRAVITY, 0)};
    at.watched = stand(at.world, desc, 0, 0, 0);
    set_control(at.world, at.watched, RIGSIM_CONTROL_BRAKE, 0, 1);
    run_for(at.world, 15);
    rigsim_placement placed;
    CHECK_OK(rigsim_actor_read_placements(at.world, at.watched, RIGSIM_PLACE_PROPS, NULL, &placed,
                                          sizeof placed, 1));
    CHECK(is_asleep(&at));
    CHECK_NEAR(fabsf(placed.matrix[7]), 15, 0.02);
    rigsim_world_destroy(at.world);
}

TEST_MAIN(CASE(new_wind_moves_a_sleeper), CASE(gusts_that_cannot_move_a_crate_let_it_sleep),
          CASE(the_hosts_tide_lifts_a_sleeper), CASE(what_creeps_goes_on_creeping),
          CASE(a_sleeper_falls_when_its_support_goes), CASE(so_does_one_that_was_about_to_sleep),
          CASE(a_slow_coast_runs_its_course), CASE(a_slow_spin_goes_on), CASE(the_least_rigs_sleep),
          CASE(a_revving_truck_stays_awake), CASE(tyres_go_on_filling),
          CASE(a_slow_servo_finishes_its_stroke), CASE(a_sleepers_props_go_on_moving),
          CASE(what_is_parked_awake_stays_put))
