#include "outing.h"

#include <math.h>
#include <string.h>

#define STEER_GAIN 2.5 // of full lock for each radian that it is off course

rigsim_terrain *load_map(const char *path) {
    rigsim_terrain *terrain;
    CHECK_OK(rigsim_terrain_load(path, NULL, &terrain, NULL));
    return terrain;
}

static outing outing_on(rigsim_terrain *terrain, const char *vehicle) {
    return (outing){terrain, world_with(terrain), compile(load_desc(vehicle)), 0};
}

outing open_outing(const char *map, const char *vehicle) {
    return outing_on(load_map(map), vehicle);
}

void close_outing(outing *trip) {
    rigsim_world_destroy(trip->world);
    rigsim_rig_release(trip->rig);
    rigsim_terrain_destroy(trip->terrain);
}

void start_at(outing *trip, const double place[3], double heading) {
    rigsim_spawn_options options;
    rigsim_spawn_options_init(&options, sizeof options);
    options.flags = RIGSIM_SPAWN_ON_GROUND;
    memcpy(options.position, place, sizeof options.position);
    options.rotation[1] = sin(heading / 2);
    options.rotation[3] = cos(heading / 2);
    CHECK_OK(rigsim_actor_spawn(trip->world, trip->rig, &options, &trip->actor));
    set_control(trip->world, trip->actor, RIGSIM_CONTROL_ENGINE, 0, 1);
}

double heading_to(const double from[3], const double to[3]) {
    return atan2(to[2] - from[2], from[0] - to[0]);
}

double level_distance(const double a[3], const double b[3]) {
    return hypot(a[0] - b[0], a[2] - b[2]);
}

double speed_of(const rigsim_actor_state *state) {
    return hypot(state->velocity[0], state->velocity[2]);
}

rigsim_actor_state steer_for_a_tick(const outing *trip, const double target[3], double speed) {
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

bool has_tripped(const outing *trip, const rigsim_actor_state *before, const rigsim_actor_state *after) {
    return count_events(trip->world, RIGSIM_EVENT_IMPACT, NULL) ||
           speed_of(before) - speed_of(after) > GRAVITY * TICK;
}

static rigsim_map_road_point point_of(const outing *trip, const rigsim_map_road *road, uint32_t index) {
    uint32_t spans = road->point_count - 1; // an index past the end goes round again, for a circuit
    MAP_ITEM(rigsim_map_road_point, point, trip->terrain, RIGSIM_MAP_ROAD_POINTS,
             road->first_point + index % spans);
    return point;
}

void drive_along(outing *trip, uint32_t road_index, uint32_t first, double length, double speed) {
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

void check_semi_crosses_bridges(rigsim_terrain *(*load)(const char *map)) {
    rigsim_terrain *terrain = load(BAKER_RANCH);
    outing trip = outing_on(terrain, shared_path(SEMI));
    drive_along(&trip, 1, 1, 500, 12);
    close_outing(&trip);
    terrain = load(ST_HELENS);
    trip = outing_on(terrain, shared_path(SEMI));
    drive_along(&trip, 9, 80, 500, 10);
    close_outing(&trip);
}
