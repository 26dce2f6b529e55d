// Calls on many actors at once, and the stage timers.
#include "scenes.h"

#include <math.h>
#include <stdatomic.h>

#define PI 3.14159265358979323846

static void a_fleet_is_driven_and_read_past_a_stale_handle(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_rig *rig = compile(load_desc(source_path("examples/rigs/hauler.truck")));
    rigsim_actor actors[] = {launch(world, rig, 0, 0, 0, 0, 0), 77, launch(world, rig, 0, 0, 50, 0, 0)};
    const rigsim_key_index controls[] = {{RIGSIM_CONTROL_ENGINE, 0}, {RIGSIM_CONTROL_THROTTLE, 0}};
    const rigsim_key_index signals[] = {{RIGSIM_SIGNAL_WHEEL_SPEED, 99}, {RIGSIM_SIGNAL_SPEED, 0}};
    rigsim_status statuses[3];
    rigsim_actor_state states[3];
    double values[3][2] = {{1, 0.3}, {1, 1}, {1, 1}};
    CHECK_EQUAL(rigsim_fleet_set(world, actors, 3, controls, 2, &values[0][0], statuses),
                RIGSIM_ERROR_STALE_HANDLE);
    CHECK(!statuses[0] && statuses[1] == RIGSIM_ERROR_STALE_HANDLE && !statuses[2]);
    run_for(world, 3);
    CHECK_EQUAL(rigsim_fleet_get(world, actors, 3, signals, 2, &values[0][0], NULL),
                RIGSIM_ERROR_UNSUPPORTED);
    CHECK(values[0][0] == 0 && values[1][1] == 0 && values[0][1] > 0.2 && values[2][1] > values[0][1]);
    rigsim_fleet_get_states(world, actors, 3, states, sizeof *states, statuses);
    CHECK(!statuses[2] && states[2].position[0] == state_of(world, actors[2]).position[0]);

    rigsim_spawn_options places[3];
    for (int i = 0; i < 3; i++) {
        rigsim_spawn_options_init(&places[i], sizeof *places);
        places[i].position[0] = 100 * i;
    }
    rigsim_fleet_reset(world, actors, 3, places, sizeof *places, statuses);
    CHECK_NEAR(state_of(world, actors[2]).origin[0], 200, 1e-4);
    CHECK_NEAR(signal_of(world, actors[2], RIGSIM_SIGNAL_SPEED, 0), 0, 0);
    rigsim_rig_release(rig);
    rigsim_world_destroy(world);
}

static void range_finders_turn_with_their_actors(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_rig *rig = compile(crate(2, 80));
    rigsim_actor actors[] = {launch(world, rig, 0, 0, 0, PI, 0), launch(world, rig, 10, 3, 0, 0, 0)};
    rigsim_ray rays[2];
    rigsim_ray_hit hits[2][2];
    for (int i = 0; i < 2; i++) {
        rigsim_ray_init(&rays[i], sizeof *rays);
        rays[i].origin[1] = i ? 3.5 : 1, rays[i].length = 50;
    }
    rays[1].direction[0] = -1, rays[1].direction[1] = 0;
    CHECK_OK(
        rigsim_fleet_cast_rays(world, actors, 2, rays, sizeof *rays, 2, &hits[0][0], sizeof **hits, NULL));
    CHECK_NEAR(hits[0][0].distance, 1, 1e-4);
    CHECK_NEAR(hits[1][0].distance, 4, 1e-4);
    CHECK(hits[0][1].actor == actors[1] && fabs(hits[0][1].distance - 9) < 1e-3);
    CHECK(!hits[1][1].actor && !hits[1][1].collider && hits[1][1].distance == 50);
    CHECK_NEAR(hits[1][1].position[0], -40, 1e-3);
    rigsim_rig_release(rig);
    rigsim_world_destroy(world);
}

// The first crate's ray meets the second, unless either of them passes through the other.
static void range_finders_see_only_what_their_actors_meet(void) {
    rigsim_rig *rig = compile(crate(2, 80));
    for (uint32_t ghost = 0; ghost < 3; ghost++) {
        rigsim_world *world = new_world(GRAVITY, 0);
        rigsim_actor actors[] = {launch(world, rig, 0, 0, 0, 0, 0), launch(world, rig, -10, 0, 0, 0, 0)};
        for (uint32_t i = 0; i < 2; i++)
            set_control(world, actors[i], RIGSIM_CONTROL_COLLISION_LAYERS, 0, 2 << i);
        if (ghost < 2)
            set_control(world, actors[ghost], RIGSIM_CONTROL_IGNORED_LAYERS, 0, 4 >> ghost);
        rigsim_ray ray;
        rigsim_ray_hit hit;
        rigsim_ray_init(&ray, sizeof ray);
        ray.origin[1] = 1, ray.direction[0] = -1, ray.direction[1] = 0, ray.length = 50;
        CHECK_OK(rigsim_fleet_cast_rays(world, actors, 1, &ray, sizeof ray, 1, &hit, sizeof hit, NULL));
        CHECK_NEAR(hit.distance, ghost < 2 ? 50 : 9, 1e-3);
        // A ray of the host's own has no layers.
        ray.ignored = actors[0];
        CHECK_OK(rigsim_world_cast_ray(world, &ray, &hit, sizeof hit));
        CHECK(hit.actor == actors[1]);
        rigsim_world_destroy(world);
    }
    rigsim_rig_release(rig);
}

static uint64_t count_calls(void *calls) {
    return atomic_fetch_add((_Atomic uint64_t *)calls, 3);
}

static void timers_count_each_stage_and_change_nothing(void) {
    rigsim_world *timed = new_world(GRAVITY, 0), *plain = new_world(GRAVITY, 0);
    _Atomic uint64_t calls = 0;
    rigsim_stage_time beams;
    stage_traffic(timed), stage_traffic(plain);
    CHECK_OK(rigsim_world_set_clock(timed, count_calls, &calls));
    run_for(timed, 0.1);
    CHECK_OK(rigsim_world_set_clock(timed, NULL, NULL));
    run_for(timed, 0.1), run_for(plain, 0.2);
    CHECK_OK(rigsim_world_get_stage_time(timed, RIGSIM_STAGE_BEAMS, &beams, sizeof beams));
    CHECK_EQUAL(beams.readings, 12 * 200);
    CHECK_EQUAL(beams.time, 3 * beams.readings);
    CHECK(hash_of(timed) == hash_of(plain));
    rigsim_world_destroy(timed), rigsim_world_destroy(plain);
}

TEST_MAIN(CASE(a_fleet_is_driven_and_read_past_a_stale_handle), CASE(range_finders_turn_with_their_actors),
          CASE(range_finders_see_only_what_their_actors_meet),
          CASE(timers_count_each_stage_and_change_nothing))
