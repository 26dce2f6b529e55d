// Vehicles on maps: at the start, along roads and streets, and into walls.
#include "collision/colliders.h"
#include "outing.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

// False if it trips on the way.
static bool drives_straight(outing *trip, const double from[3], const double to[3], double speed) {
    start_at(trip, from, heading_to(from, to));
    rigsim_actor_state state = state_of(trip->world, trip->actor);
    for (uint32_t ticks = 0; level_distance(state.position, to) > LOOK_AHEAD; ticks++) {
        CHECK(ticks * TICK < 60);
        rigsim_actor_state next = steer_for_a_tick(trip, to, speed);
        if (has_tripped(trip, &state, &next))
            return false;
        state = next;
    }
    return signal_of(trip->world, trip->actor, RIGSIM_SIGNAL_BROKEN_BEAMS, 0) == 0;
}

// It is driven towards -x at a wall whose face is at `wall_x`, and braked only once it has hit.
static void check_stops_at_wall(outing *trip, const double from[3], double wall_x) {
    start_at(trip, from, 0);
    double fastest = 0, nearest = INFINITY;
    rigsim_actor_state state;
    for (int ticks = 0; ticks < 650; ticks++) {
        state = steer_for_a_tick(trip, (double[]){wall_x - 100, 0, from[2]}, nearest < 0.1 ? -5 : 15);
        fastest = fmax(fastest, speed_of(&state));
        nearest = fmin(nearest, state.bounds_min[0] - wall_x);
    }
    CHECK(fastest > 8 && speed_of(&state) < 0.5);
    CHECK_NEAR(nearest, 0, 0.05);
}

// Both maps place rigs and give no rotation, so their starts face +x.
static void check_starts(const char *map, const char *vehicle) {
    outing trip = open_outing(map, vehicle);
    rigsim_terrain_info info = terrain_info(trip.terrain);
    CHECK_NEAR(hit_below(trip.world, info.start[0], info.start[1] + 1, info.start[2]).distance, 1, 1e-3);
    start_at(&trip, info.start, info.start_heading);
    run_for(trip.world, 1);
    rigsim_actor_state state = state_of(trip.world, trip.actor);
    CHECK_NEAR(state.bounds_min[1], info.start[1], 0.25);
    set_control(trip.world, trip.actor, RIGSIM_CONTROL_THROTTLE, 0, 1);
    run_for(trip.world, 2);
    state = state_of(trip.world, trip.actor);
    CHECK(state.velocity[0] > 1 && state.velocity[0] > 10 * fabs(state.velocity[2]));
    CHECK_EQUAL(signal_of(trip.world, trip.actor, RIGSIM_SIGNAL_BROKEN_BEAMS, 0), 0);
    close_outing(&trip);
}

static void the_sample_car_starts_on_the_circuit(void) {
    check_starts(source_path(SAMPLE_MAP), source_path("examples/rigs/runabout.truck"));
}

static void the_sample_car_crosses_the_bridge_and_the_line(void) {
    outing trip = open_outing(source_path(SAMPLE_MAP), source_path("examples/rigs/runabout.truck"));
    drive_along(&trip, 0, 60, 600, 18);
    close_outing(&trip);
}

static void the_sample_car_stops_at_the_wall(void) {
    outing trip = open_outing(source_path(SAMPLE_MAP), source_path("examples/rigs/runabout.truck"));
    check_stops_at_wall(&trip, (double[]){255, 10, 300}, 220.5);
    close_outing(&trip);
}

// A car on a dense heap of tiles, blocks and road, some of it moving: more solids than an actor's shortlist
// holds.
static uint64_t hash_after_clutter(bool no_caches) {
    static char tobj[80 * 64];
    size_t length = 0;
    uint64_t seed = 7;
    for (int i = 0; i < 72; i++) {
        double x = 50 + 8 * rs_random_fraction(&seed), y = 0.1 * rs_random_fraction(&seed) - 0.2;
        double z = 47 + 6 * rs_random_fraction(&seed);
        length += (size_t)snprintf(tobj + length, 64, "%.2f, %.3f, %.2f, 0, %d, 0, %s\n", x, y, z, 7 * i,
                                   i % 36 ? "road-slab1" : "road-street");
    }
    snprintf(tobj + length, sizeof tobj - length, "45, 0.1, 50, 0, 0, 0, road\n55, 0.1, 50, 0, 0, 0, road\n");
    clear_shelf();
    outing trip = {load_objects(tobj),
                   .rig = compile(load_desc(source_path("examples/rigs/runabout.truck")))};
    trip.world = world_with(trip.terrain);
    rs_scene_of(trip.world)->colliders->no_caches = no_caches;
    start_at(&trip, (double[]){53, 0.1, 50}, 0);
    CHECK_OK(rigsim_actor_teleport(trip.world, trip.actor,
                                   &(rigsim_spawn_options){sizeof(rigsim_spawn_options),
                                                           .position = {53, 0.25, 50},
                                                           .rotation = {0, 0, 0, 1}, .velocity = {-8}}));
    set_control(trip.world, trip.actor, RIGSIM_CONTROL_THROTTLE, 0, 1);
    run_for(trip.world, 0.3);
    rigsim_collider_options ram;
    rigsim_collider_options_init(&ram, sizeof ram);
    memcpy(ram.position, (double[]){state_of(trip.world, trip.actor).position[0] - 1, 0.7, 52},
           sizeof ram.position);
    ram.velocity[2] = -10;
    CHECK_OK(rigsim_collider_add(trip.world, &ram, NULL));
    run_for(trip.world, 0.2);
    rigsim_actor_state end = state_of(trip.world, trip.actor);
    CHECK(end.position[0] < 53 && end.velocity[2] < -2); // it has driven, and been rammed
    uint64_t hash = hash_of(trip.world);
    close_outing(&trip);
    return hash;
}

static void caches_change_nothing_in_a_town(void) {
    CHECK(hash_after_clutter(false) == hash_after_clutter(true));
}

static void the_semi_starts_on_real_maps(void) {
    check_starts(corpus_path("maps", BAKER_RANCH), shared_path(SEMI));
    check_starts(corpus_path("maps", ST_HELENS), shared_path(SEMI));
}

static rigsim_terrain *load_from_folder(const char *map) {
    return load_map(corpus_path("maps", map));
}

static void the_semi_crosses_bridges_on_real_maps(void) {
    check_semi_crosses_bridges(load_from_folder);
}

// The street's tiles lie a centimetre apart.
static void the_semi_drives_through_a_town(void) {
    outing trip = open_outing(corpus_path("maps", ST_HELENS), shared_path(SEMI));
    CHECK(drives_straight(&trip, (double[]){1071, 34, 970.9}, (double[]){1211, 34, 970.9}, 14));
    // Across the street its kerbs are felt, so a seam would have been.
    CHECK_OK(rigsim_actor_destroy(trip.world, trip.actor));
    CHECK(!drives_straight(&trip, (double[]){1071, 34, 970.9}, (double[]){1211, 34, 990}, 14));
    close_outing(&trip);
}

// The face that it meets is found with a ray.
static void check_stops_at_building(const char *map, const double from[3]) {
    outing trip = open_outing(corpus_path("maps", map), source_path("examples/rigs/runabout.truck"));
    rigsim_ray ray = {sizeof ray, .origin = {from[0], from[1] + 0.5, from[2]}, .direction = {-1},
                      .length = 60};
    rigsim_ray_hit wall;
    CHECK_OK(rigsim_world_cast_ray(trip.world, &ray, &wall, sizeof wall));
    check_stops_at_wall(&trip, from, wall.position[0]);
    close_outing(&trip);
}

static void a_car_stops_at_real_buildings(void) {
    check_stops_at_building(BAKER_RANCH, (double[]){2115, 15, 1568});  // a barn's mesh
    check_stops_at_building(ST_HELENS, (double[]){1205, 34.1, 930.9}); // a box
}

TEST_MAIN(CASE(the_sample_car_starts_on_the_circuit), CASE(the_sample_car_crosses_the_bridge_and_the_line),
          CASE(the_sample_car_stops_at_the_wall), CASE(caches_change_nothing_in_a_town),
          CASE(the_semi_starts_on_real_maps), CASE(the_semi_crosses_bridges_on_real_maps),
          CASE(the_semi_drives_through_a_town), CASE(a_car_stops_at_real_buildings))
