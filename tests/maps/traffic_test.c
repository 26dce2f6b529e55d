// Convoys of mixed vehicles that follow a map's road under rigsim_actor_drive_towards. The twenty are spread
// along their road for a few seconds; RIGSIM_TRAFFIC_SECONDS=300 has them drive it nose to tail.
#include "outing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define OLD "corpus/truck/ohlidalp-ror-legacy-svn-trunk/"
#define OFFICIAL "corpus/truck/official/"
#define JBEAM "corpus/jbeam/"

#define FRAME 0.05      // s
#define STARTING_TIME 3 // s
#define HEADWAY 2       // s
enum {
    MOST_CARS = 20,
    MOUNTAIN_ROAD = 3, // of St Helens: 3 km long and 8 m wide, with slopes of 16% and bends of 18 m
};

static const char *const CORPUS_FLEET[MOST_CARS] = {
    OLD "NSX.truck",
    JBEAM "ProgUn1corn-Qlourie_Astral_R/qlourie_astral_r/configs/rx3.pc",
    JBEAM "Automation-game-Oxygen-motors-oxygen-challenger/doge_charger",
    OLD "DodgeCharger.truck",
    OLD "turbotwin.truck",
    OLD "rockeaterSXL2.truck",
    OLD "dakar2007_renault_kerax.truck",
    "examples/rigs/sprig",
    "examples/rigs/runabout.truck",
    JBEAM "ntoff-beamng-mods/ekart",
    OFFICIAL "b6b0UID-semi.truck",
    "examples/rigs/hauler.truck",
    OLD "dodgepolice.truck",
    OLD "ampliroll.truck",
    OLD "flatdaf.truck",
    OLD "multibenne.truck",
    OLD "liebherr.truck",
    JBEAM "dave180sx-beamng-mercedes-citaro/citaro",
    OFFICIAL "95bbUID-agoras.truck",
    OFFICIAL "95bbUID-agoral.truck",
};

typedef struct car {
    rigsim_actor actor;
    const rigsim_desc *desc;
    uint32_t next; // the road point that it aims at
    double driven; // m
    double widest; // m from the centre line that a hub has been
} car;

typedef struct convoy {
    rigsim_terrain *map;
    rigsim_world *world;
    rigsim_map_road road;
    car cars[MOST_CARS];
} convoy;

static rigsim_map_road_point point_at(const convoy *all, uint32_t index) {
    CHECK_THAT(index < all->road.point_count, "the road has run out");
    MAP_ITEM(rigsim_map_road_point, point, all->map, RIGSIM_MAP_ROAD_POINTS, all->road.first_point + index);
    return point;
}

static car start_car(const convoy *all, const char *path, uint32_t index) {
    rigsim_map_road_point here = point_at(all, index), ahead = point_at(all, index + 1);
    double heading = heading_to(here.position, ahead.position);
    rigsim_spawn_options at = {sizeof at, RIGSIM_SPAWN_ON_GROUND,
                               .rotation = {0, sin(heading / 2), 0, cos(heading / 2)}};
    memcpy(at.position, here.position, sizeof at.position);
    rigsim_rig *rig = compile(load_desc(strncmp(path, "corpus", 6) ? source_path(path) : shared_path(path)));
    car started = {.desc = rigsim_rig_desc(rig), .next = index + 1};
    CHECK_OK(rigsim_actor_spawn(all->world, rig, &at, &started.actor));
    rigsim_rig_release(rig);
    // A file's origin may be at one side.
    rigsim_actor_state placed = state_of(all->world, started.actor);
    for (int axis = 0; axis < 3; axis += 2)
        at.position[axis] += here.position[axis] - placed.position[axis];
    CHECK_OK(rigsim_actor_reset(all->world, started.actor, &at));
    return started;
}

// As the manual has it, but slower behind a leader that is near.
static void follow_road(const convoy *all, car *own, const car *leader, double speed) {
    rigsim_actor_state at = state_of(all->world, own->actor);
    double pace = speed_of(&at);
    while (level_distance(point_at(all, own->next).position, at.position) < 4 + 0.4 * pace)
        own->next++;
    if (leader) {
        double gap = level_distance(at.position, state_of(all->world, leader->actor).position);
        speed = fmin(speed, fmax(0, (gap - 16) / HEADWAY));
    }
    CHECK_OK(rigsim_actor_drive_towards(all->world, own->actor, point_at(all, own->next).position, speed));
    own->driven += pace * FRAME;
}

static double distance_from_line(const convoy *all, uint32_t next, const double place[3]) {
    double nearest = INFINITY;
    for (uint32_t i = next > 4 ? next - 4 : 0; i <= next; i++) {
        rigsim_map_road_point a = point_at(all, i), b = point_at(all, i + 1);
        double x = b.position[0] - a.position[0], z = b.position[2] - a.position[2];
        double dx = place[0] - a.position[0], dz = place[2] - a.position[2];
        double along = fmax(0, fmin(1, (dx * x + dz * z) / (x * x + z * z)));
        nearest = fmin(nearest, hypot(dx - along * x, dz - along * z));
    }
    return nearest;
}

static void measure_hubs(const convoy *all, car *own) {
    rigsim_wheel wheel;
    for (uint32_t i = 0; !rigsim_desc_get(own->desc, RIGSIM_TABLE_WHEELS, i, &wheel, sizeof wheel); i++)
        for (int end = 0; end < 2; end++) {
            rigsim_node_state hub = node_of(all->world, own->actor, end ? wheel.axle_b : wheel.axle_a);
            own->widest = fmax(own->widest, distance_from_line(all, own->next, hub.position));
        }
}

// The last of the fleet starts at point `first`, and the others ahead of it.
static void check_convoy(const char *map, uint32_t road, const char *const *fleet, uint32_t count,
                         uint32_t first, uint32_t spacing, double speed, double seconds) {
    convoy all = {.map = load_map(map)};
    CHECK_OK(rigsim_map_get(all.map, RIGSIM_MAP_ROADS, road, &all.road, sizeof all.road));
    all.world = world_with(all.map);
    for (uint32_t i = 0; i < count; i++)
        all.cars[i] = start_car(&all, fleet[i], first + (count - 1 - i) * spacing);
    for (uint32_t frame = 0; frame * FRAME < seconds; frame++) {
        for (uint32_t i = 0; i < count; i++)
            follow_road(&all, &all.cars[i], i ? &all.cars[i - 1] : NULL, speed);
        run_for(all.world, FRAME);
        for (uint32_t i = 0; i < count; i++)
            measure_hubs(&all, &all.cars[i]);
    }
    for (uint32_t i = 0; i < count; i++) {
        const car *own = &all.cars[i];
        printf("# %s: %.0f m, hubs within %.1f m\n", strrchr(fleet[i], '/') + 1, own->driven, own->widest);
        CHECK(own->widest < point_at(&all, own->next).width / 2);
        CHECK(own->driven > 0.75 * speed * (seconds - STARTING_TIME));
        CHECK(signal_of(all.world, own->actor, RIGSIM_SIGNAL_BROKEN_BEAMS, 0) == 0);
    }
    rigsim_world_destroy(all.world);
    rigsim_terrain_destroy(all.map);
}

static void the_samples_keep_to_the_circuit_at_speed(void) {
    const char *fleet[] = {"examples/rigs/sprig", "examples/rigs/runabout.truck",
                           "examples/rigs/hauler.truck"};
    check_convoy(source_path(SAMPLE_MAP), 0, fleet, 3, 10, 5, 15, 25);
}

static void twenty_vehicles_keep_to_a_mountain_road(void) {
    const char *seconds = getenv("RIGSIM_TRAFFIC_SECONDS");
    check_convoy(corpus_path("maps", ST_HELENS), MOUNTAIN_ROAD, CORPUS_FLEET, MOST_CARS, 3, seconds ? 3 : 14,
                 8, seconds ? strtod(seconds, NULL) : 6);
}

static void an_articulated_bus_takes_its_tightest_bends(void) {
    check_convoy(corpus_path("maps", ST_HELENS), MOUNTAIN_ROAD, &CORPUS_FLEET[MOST_CARS - 1], 1, 164, 0, 8,
                 20);
}

TEST_MAIN(CASE(the_samples_keep_to_the_circuit_at_speed), CASE(twenty_vehicles_keep_to_a_mountain_road),
          CASE(an_articulated_bus_takes_its_tightest_bends))
