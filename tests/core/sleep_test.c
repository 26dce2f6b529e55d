// Sleep changes nothing: each scene is played with and without it, and must end alike.
#include "scenes.h"

#include <math.h>

typedef struct stage {
    rigsim_world *world;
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
        stage at = {.world = new_world(GRAVITY, sleepless ? RIGSIM_WORLD_NO_SLEEP : 0)};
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
    play(set_boat, 60, blow_a_breeze, 25, 2);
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
    set_control(at.world, at.watched, RIGSIM_CONTROL_ENGINE, 0, 1);
    set_control(at.world, at.watched, RIGSIM_CONTROL_SELECTOR, 0, RIGSIM_SELECTOR_NEUTRAL);
    set_control(at.world, at.watched, RIGSIM_CONTROL_PARKING_BRAKE, 0, 1);
    for (int throttle = 1; throttle >= 0; throttle--) {
        set_control(at.world, at.watched, RIGSIM_CONTROL_THROTTLE, 0, throttle);
        run_for(at.world, 12);
        CHECK_EQUAL(is_asleep(&at), !throttle);
    }
    rigsim_world_destroy(at.world);
}

TEST_MAIN(CASE(new_wind_moves_a_sleeper), CASE(gusts_that_cannot_move_a_crate_let_it_sleep),
          CASE(the_hosts_tide_lifts_a_sleeper), CASE(what_creeps_goes_on_creeping),
          CASE(a_sleeper_falls_when_its_support_goes), CASE(so_does_one_that_was_about_to_sleep),
          CASE(a_revving_truck_stays_awake))
