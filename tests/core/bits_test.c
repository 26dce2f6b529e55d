// The same inputs give the same bits, whatever runs them and however.
#include "base/maths.h"
#include "scenes.h"

#include <fenv.h>
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

enum {
    STEPS = 4000,
};

static rigsim_world *traffic_world(uint32_t backend, uint32_t workers, uint32_t *tasks_seen) {
    rigsim_world_options options;
    rigsim_world *world = NULL;
    rigsim_world_options_init(&options, sizeof options);
    options.backend = backend, options.workers = workers;
    options.run_tasks = run_on_threads, options.task_user = tasks_seen;
    CHECK_OK(rigsim_world_create(&options, &world));
    stage_traffic(world);
    return world;
}

static uint64_t finish(rigsim_world *world) {
    rigsim_world_info info;
    CHECK_OK(rigsim_world_get_info(world, &info, sizeof info));
    CHECK(info.steps <= STEPS);
    CHECK_OK(rigsim_world_step(world, STEPS - (uint32_t)info.steps));
    uint64_t hash = hash_of(world);
    rigsim_world_destroy(world);
    return hash;
}

static uint64_t usual_hash(void) {
    static uint64_t hash;
    return hash ? hash : (hash = finish(traffic_world(RIGSIM_BACKEND_BEST, 1, NULL)));
}

static void every_back_end_agrees(void) {
    for (uint32_t backend = RIGSIM_BACKEND_PLAIN; rigsim_backend_name(backend); backend++)
        if (rigsim_backend_available(backend))
            CHECK_THAT(finish(traffic_world(backend, 1, NULL)) == usual_hash(), "%s differs",
                       rigsim_backend_name(backend));
}

static void one_two_and_seven_workers_agree(void) {
    for (uint32_t workers = 2, seen = 0; workers <= 7; workers += 5) {
        CHECK(finish(traffic_world(RIGSIM_BACKEND_BEST, workers, &seen)) == usual_hash());
        CHECK_EQUAL(seen, workers);
    }
}

static void frame_rates_agree(void) {
    static const double rates[] = {30, 60, 144, 0};
    uint64_t seed = 1;
    for (int i = 0; i < 4; i++) {
        rigsim_world *world = traffic_world(RIGSIM_BACKEND_BEST, 1, NULL);
        double time = 0;
        while (time < 1.95) {
            double frame = rates[i] ? 1 / rates[i] : 0.03 * rs_random_fraction(&seed);
            CHECK_OK(rigsim_world_advance(world, frame));
            time += frame;
        }
        rigsim_world_info info;
        CHECK_OK(rigsim_world_get_info(world, &info, sizeof info));
        CHECK_NEAR((double)info.steps, time * RIGSIM_STEPS_PER_SECOND - 0.5, 0.501);
        CHECK(finish(world) == usual_hash());
    }
}

static void the_hosts_floating_point_mode_is_ignored_and_kept(void) {
    uint64_t expected = usual_hash();
    rigsim_world *world = traffic_world(RIGSIM_BACKEND_BEST, 2, NULL);
    fenv_t usual;
    fegetenv(&usual);
    fesetround(FE_UPWARD);
#ifdef __SSE2__
    const unsigned flushing = _mm_getcsr() | 0x8040;
    _mm_setcsr(flushing);
#endif
    uint64_t hash = finish(world);
    bool kept = fegetround() == FE_UPWARD;
#ifdef __SSE2__
    kept &= _mm_getcsr() >> 6 == flushing >> 6; // the low bits are flags
#endif
    fesetenv(&usual);
    CHECK(kept);
    CHECK(hash == expected);
}

static void the_hash_notices_a_nudge(void) {
    rigsim_world *world = traffic_world(RIGSIM_BACKEND_BEST, 1, NULL);
    rigsim_actor actor;
    uint32_t count;
    CHECK_OK(rigsim_world_list_actors(world, &actor, 1, &count));
    CHECK_OK(rigsim_actor_apply_impulse(world, actor, 0, (double[]){1e-3, 0, 0}));
    CHECK(finish(world) != usual_hash());
}

static void a_drive_is_the_same_far_from_the_origin(void) {
    static const double starts[] = {0, 512, 1e5};
    rigsim_rig *rig = compile(load_desc(source_path("examples/rigs/hauler.truck")));
    double first[3] = {0};
    for (int i = 0; i < 3; i++) {
        rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_SLEEP);
        rigsim_actor actor = launch(world, rig, starts[i], 0, -starts[i], 0, 0);
        set_control(world, actor, RIGSIM_CONTROL_ENGINE, 0, 1);
        set_control(world, actor, RIGSIM_CONTROL_THROTTLE, 0, 1);
        set_control(world, actor, RIGSIM_CONTROL_STEER, 0, 0.2);
        run_for(world, 5);
        set_control(world, actor, RIGSIM_CONTROL_THROTTLE, 0, 0);
        set_control(world, actor, RIGSIM_CONTROL_BRAKE, 0, 1);
        run_for(world, 8);
        rigsim_actor_state state = state_of(world, actor);
        state.position[0] -= starts[i], state.position[2] += starts[i];
        for (int axis = 0; axis < 3 && i == 0; axis++)
            first[axis] = state.position[axis];
        CHECK(first[0] < -10);
        CHECK_NEAR(distance_between(state.position, first), 0, 1e-6);
        rigsim_world_destroy(world);
    }
    rigsim_rig_release(rig);
}

static void our_maths_matches_the_c_librarys(void) {
    for (int i = -2000; i <= 2000; i++) {
        double x = i * 0.01237;
        CHECK_NEAR(rs_exp(x) / exp(x), 1, 1e-14);
        CHECK_NEAR(rs_ln(exp(x)), x, 1e-14);
        CHECK_NEAR(rs_sin(x), sin(x), 1e-15);
        CHECK_NEAR(rs_cos(x), cos(x), 1e-15);
        CHECK_NEAR(rs_atan2(sin(x), 3 * cos(x)), atan2(sin(x), 3 * cos(x)), 2e-15);
        CHECK_NEAR(rs_asin(x / 25), asin(x / 25), 2e-15);
        CHECK_NEAR(rs_pow(1.7, x) / pow(1.7, x), 1, 1e-13);
    }
    CHECK_NEAR(rs_pow(-2, 3), -8, 0);
    CHECK_NEAR(rs_pow(0, 0.5), 0, 0);
}

TEST_MAIN(CASE(every_back_end_agrees), CASE(one_two_and_seven_workers_agree), CASE(frame_rates_agree),
          CASE(the_hosts_floating_point_mode_is_ignored_and_kept), CASE(the_hash_notices_a_nudge),
          CASE(a_drive_is_the_same_far_from_the_origin), CASE(our_maths_matches_the_c_librarys))
