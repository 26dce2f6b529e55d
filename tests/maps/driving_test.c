// Vehicles on maps: at the start, along roads and streets, and into walls.
#include "collision/colliders.h"
#include "expected.h"
#include "shelf.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define SEMI "corpus/truck/official/b6b0UID-semi.truck"
#define BAKER_RANCH "baker-ranch/BakerRanchV2.terrn2"
#define ST_HELENS "nhelens-2009/nhelens.terrn"

#define TICK 0.01      // s
#define LOOK_AHEAD 10  // m
#define STEER_GAIN 2.5 // of full lock for each radian that it is off course

typedef struct outing {
    rigsim_terrain *terrain;
    rigsim_world *world;
    rigsim_rig *rig;
    rigsim_actor actor;
} outing;

static outing open_outing(const char *map, const char *vehicle) {
    outing trip = {0};
    CHECK_OK(rigsim_terrain_load(map, NULL, &trip.terrain, NULL));
    trip.world = world_with(trip.terrain);
    trip.rig = compile(load_desc(vehicle));
    return trip;
}

static void close_outing(outing *trip) {
    rigsim_world_destroy(trip->world);
    rigsim_rig_release(trip->rig);
    rigsim_terrain_destroy(trip->terrain);
}

// `heading` turns it from facing -x.
static void start_at(outing *trip, const double place[3], double heading) {
    rigsim_spawn_options options;
    rigsim_spawn_options_init(&options, sizeof options);
    options.flags = RIGSIM_SPAWN_ON_GROUND;
    memcpy(options.position, place, sizeof options.position);
    options.rotation[1] = sin(heading / 2);
    options.rotation[3] = cos(heading / 2);
    CHECK_OK(rigsim_actor_spawn(trip->world, trip->rig, &options, &trip->actor));
    set_control(trip->world, trip->actor, RIGSIM_CONTROL_ENGINE, 0, 1);
}

static double heading_to(const double from[3], const double to[3]) {
    return atan2(to[2] - from[2], from[0] - to[0]);
}

static double level_distance(const double a[3], const double b[3]) {
    return hypot(a[0] - b[0], a[2] - b[2]);
}

static double speed_of(const rigsim_actor_state *state) {
    return hypot(state->velocity[0], state->velocity[2]);
}

static rigsim_actor_state steer_for_a_tick(const outing *trip, const double target[3], double speed) {
    rigsim_actor_state state = state_of(trip->world, trip->actor);
    const double *q = state.rotation;
    double heading = atan2(2 * (q[1] * q[3] - q[0] * q[2]), 1 - 2 * (q[1] * q[1] + q[2] * q[2]));
    double off_course = remainder(heading - heading_to(state.position, target), 8 * atan(1));
    double wanted = speed - speed_of(&state);
    set_control(trip->world, trip->actor, RIGSIM_CONTROL_STEER, 0,
                fmax(-1, fmin(1, STEER_GAIN * off_course)));
    set_control(trip->world, trip->actor, RIGSIM_CONTROL_THROTTLE, 0, fmax(0, fmin(1, wanted)));
    set_control(trip->world, trip->actor, RIGSIM_CONTROL_BRAKE, 0, fmax(0, fmin(1, -0.3 * (wanted + 1))));
    run_for(trip->world, TICK);
    return state_of(trip->world, trip->actor);
}

// Whether a node has struck something in the last tick, or the vehicle has slowed faster than tyres can make
// it.
static bool has_tripped(const outing *trip, const rigsim_actor_state *before,
                        const rigsim_actor_state *after) {
    return count_events(trip->world, RIGSIM_EVENT_IMPACT, NULL) ||
           speed_of(before) - speed_of(after) > GRAVITY * TICK;
}

static rigsim_map_road_point point_of(const outing *trip, const rigsim_map_road *road, uint32_t index) {
    uint32_t spans = road->point_count - 1; // an index past the end goes round again, for a circuit
    MAP_ITEM(rigsim_map_road_point, point, trip->terrain, RIGSIM_MAP_ROAD_POINTS,
             road->first_point + index % spans);
    return point;
}

static void drive_along(outing *trip, uint32_t road_index, uint32_t first, double length, double speed) {
    MAP_ITEM(rigsim_map_road, road, trip->terrain, RIGSIM_MAP_ROADS, road_index);
    start_at(trip, point_of(trip, &road, first).position,
             heading_to(point_of(trip, &road, first).position, point_of(trip, &road, first + 1).position));
    rigsim_actor_state state = state_of(trip->world, trip->actor);
    double driven = 0, on_bridges = 0;
    for (uint32_t ticks = 0, ahead = first; driven < length; ticks++) {
        CHECK_THAT(ticks * TICK < 20 + 1.5 * driven / speed, "it is stuck after %.0f m", driven);
        while (level_distance(state.position, point_of(trip, &road, ahead).position) < LOOK_AHEAD)
            ahead++;
        rigsim_map_road_point target = point_of(trip, &road, ahead);
        rigsim_actor_state next = steer_for_a_tick(trip, target.position, speed);
        CHECK_THAT(!has_tripped(trip, &state, &next), "it trips at %.1f, %.1f", next.position[0],
                   next.position[2]);
        CHECK_THAT(fabs(next.position[1] - target.position[1]) < 5, "it has left the road after %.0f m",
                   driven);
        driven += level_distance(state.position, next.position);
        on_bridges += target.flags & RIGSIM_MAP_BRIDGE ? level_distance(state.position, next.position) : 0;
        state = next;
    }
    CHECK(on_bridges > 30);
    CHECK_EQUAL(signal_of(trip->world, trip->actor, RIGSIM_SIGNAL_BROKEN_BEAMS, 0), 0);
    CHECK_EQUAL(signal_of(trip->world, trip->actor, RIGSIM_SIGNAL_WHEEL_SURFACE, 0), RIGSIM_SURFACE_ASPHALT);
}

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

static void the_semi_crosses_a_bridge_on_baker_ranch(void) {
    outing trip = open_outing(corpus_path("maps", BAKER_RANCH), shared_path(SEMI));
    drive_along(&trip, 1, 1, 500, 12);
    close_outing(&trip);
}

static void the_semi_crosses_bridges_on_st_helens(void) {
    outing trip = open_outing(corpus_path("maps", ST_HELENS), shared_path(SEMI));
    drive_along(&trip, 9, 80, 500, 10);
    close_outing(&trip);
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
          CASE(the_semi_starts_on_real_maps), CASE(the_semi_crosses_a_bridge_on_baker_ranch),
          CASE(the_semi_crosses_bridges_on_st_helens), CASE(the_semi_drives_through_a_town),
          CASE(a_car_stops_at_real_buildings))
