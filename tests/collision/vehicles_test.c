// Whole vehicles: parking, loads on decks, crashes, and the faults that other simulators are known for.
#include "scenes.h"

#include <stdio.h>

#define BUS shared_path("corpus/truck/official/95bbUID-agoras.truck")
#define SEMI shared_path("corpus/truck/official/b6b0UID-semi.truck")
#define TRAILER shared_path("corpus/truck/official/b6b0UID-semi.trailer")
#define FLATBED shared_path("corpus/truck/ohlidalp-ror-legacy-svn-trunk/flatdaf.truck")
#define CRANE shared_path("corpus/truck/ohlidalp-ror-legacy-svn-trunk/liebherr.truck")
#define CONTAINER shared_path("corpus/truck/ohlidalp-ror-legacy-svn-trunk/acontainer.load")
#define CRATE shared_path("corpus/truck/ohlidalp-ror-legacy-svn-trunk/crate.load")

static const double BUS_LIFT = 0.45; // m from its file's coordinates to standing on y = 0

enum {
    CRASHES = 100,
// That run is for its figure. Under sanitizers, which are ten times as slow, a sample will do.
#ifdef RS_SANITIZED
    PARKED_SECONDS = 5
#else
    PARKED_SECONDS = 60
#endif
};

static void drive(rigsim_world *world, rigsim_actor actor, double throttle, double brake) {
    set_control(world, actor, RIGSIM_CONTROL_ENGINE, 0, 1);
    set_control(world, actor, RIGSIM_CONTROL_THROTTLE, 0, throttle);
    set_control(world, actor, RIGSIM_CONTROL_BRAKE, 0, brake);
}

// How far a braked rig moves on 15 degrees in `seconds`, after 10 s of settling.
static double drift_on_slope(const char *path, uint32_t surface, double heading, double seconds) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND | RIGSIM_WORLD_NO_SLEEP);
    add_slope(world, 15, surface);
    rigsim_actor truck = stand(world, load_desc(path), 0, 0, 0);
    double lift = state_of(world, truck).origin[1], tilt = 15 * DEGREES;
    double s = sin(tilt / 2), c = cos(tilt / 2), hs = sin(heading / 2), hc = cos(heading / 2);
    rigsim_spawn_options place;
    rigsim_spawn_options_init(&place, sizeof place);
    place.flags = RIGSIM_SPAWN_EXACT;
    memcpy(place.position, XYZ(-lift * sin(tilt), lift * cos(tilt), 0), sizeof place.position);
    memcpy(place.rotation, (double[]){-s * hs, c * hs, s * hc, c * hc}, sizeof place.rotation);
    CHECK_OK(rigsim_actor_reset(world, truck, &place));
    set_control(world, truck, RIGSIM_CONTROL_BRAKE, 0, 1);
    set_control(world, truck, RIGSIM_CONTROL_PARKING_BRAKE, 0, 1);
    run_for(world, 10);
    rigsim_actor_state before = state_of(world, truck);
    run_for(world, seconds);
    double drift = distance_between(before.position, state_of(world, truck).position);
    rigsim_world_destroy(world);
    return drift;
}

static void check_stays_put(const char *path, double seconds) {
    for (int quarter = 0; quarter < 4; quarter++) {
        double drift = drift_on_slope(path, RIGSIM_SURFACE_CONCRETE, quarter * 90 * DEGREES, seconds);
        printf("# heading %d: %.2f mm\n", quarter * 90, drift * 1000);
        CHECK_NEAR(drift, 0, 0.01);
    }
    CHECK(drift_on_slope(path, RIGSIM_SURFACE_ICE, 0, 10) > 0.5);
}

static void a_braked_truck_stays_on_a_slope(void) {
    check_stays_put(SAMPLE_TRUCK, 10);
}

static void the_braked_semi_stays_on_a_slope(void) {
    check_stays_put(SEMI, PARKED_SECONDS);
}

static void buses_rebound_from_a_head_on_crash(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_rig *rig = compile(load_desc(BUS));
    rigsim_actor buses[] = {launch_rig(world, rig, XYZ(0, BUS_LIFT, 0), 0, XYZ(0, 0, 0)),
                            launch_rig(world, rig, XYZ(-40, BUS_LIFT, 2.5), 180 * DEGREES, XYZ(0, 0, 0))};
    rigsim_rig_release(rig);
    const double phases[][3] = {{2, 0, 1}, {4, 1, 0}, {1.8, 0, 0}}; // seconds, throttle, brake
    for (int phase = 0; phase < 3; phase++) {
        drive(world, buses[0], phases[phase][1], phases[phase][2]);
        drive(world, buses[1], phases[phase][1], phases[phase][2]);
        // Left in gear, they would meet right at a shift point, and the engine might or might not stop them.
        for (int i = 0; i < 2 && phase == 2; i++)
            set_control(world, buses[i], RIGSIM_CONTROL_SELECTOR, 0, RIGSIM_SELECTOR_NEUTRAL);
        run_for(world, phases[phase][0]);
    }
    for (int i = 0; i < 2; i++) {
        double rebound = state_of(world, buses[i]).velocity[0] * (i ? -1 : 1);
        printf("# rebound %.2f m/s\n", rebound);
        CHECK_NEAR(rebound, 2.4, 0.3 * 2.4);
        CHECK_EQUAL(signal_of(world, buses[i], RIGSIM_SIGNAL_BROKEN_BEAMS, 0), 0);
    }
    rigsim_world_destroy(world);
}

// Where a point is on a deck: its distance from each of three nodes.
static void distances_to(const rigsim_world *world, rigsim_actor deck, const uint32_t corners[3],
                         const double point[3], double distances[3]) {
    for (int i = 0; i < 3; i++)
        distances[i] = distance_between(node_of(world, deck, corners[i]).position, point);
}

static void a_crate_does_not_creep_on_a_deck(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor truck = stand(world, load_desc(FLATBED), 0, 0, 0);
    drive(world, truck, 0, 1);
    run_for(world, 3);
    rigsim_actor_state body = state_of(world, truck);
    rigsim_ray ray;
    rigsim_ray_hit deck;
    rigsim_ray_init(&ray, sizeof ray);
    memcpy(ray.origin, XYZ(body.bounds_max[0] - 3, 10, body.position[2]), sizeof ray.origin);
    CHECK_OK(rigsim_world_cast_ray(world, &ray, &deck, sizeof deck));
    CHECK(deck.actor == truck);

    rigsim_actor crate = stand(world, load_desc(CRATE), 0, 50, 0);
    rigsim_actor_state aloft = state_of(world, crate);
    CHECK_OK(rigsim_actor_destroy(world, crate));
    crate = stand(world, load_desc(CRATE), deck.position[0] - aloft.position[0], deck.position[1] + 0.05,
                  deck.position[2] - aloft.position[2]);
    run_for(world, 3);

    rigsim_rig *rig;
    rigsim_triangle under;
    double before[3], after[3];
    CHECK_OK(rigsim_actor_get_rig(world, truck, &rig));
    GET_ROW(rigsim_rig_desc(rig), RIGSIM_TABLE_TRIANGLES, deck.index, under);
    distances_to(world, truck, under.nodes, node_of(world, crate, 0).position, before);
    drive(world, truck, 0.4, 0);
    run_for(world, 12);
    set_control(world, truck, RIGSIM_CONTROL_STEER, 0, 0.15);
    run_for(world, 12);
    drive(world, truck, 0, 0.2);
    run_for(world, 6);
    distances_to(world, truck, under.nodes, node_of(world, crate, 0).position, after);
    double driven = distance_between(body.position, state_of(world, truck).position);
    printf("# crept %.2f mm in %.0f m\n", 1000 * distance_between(before, after), driven);
    CHECK(driven > 50);
    CHECK_NEAR(distance_between(before, after), 0, 0.02);
    rigsim_world_destroy(world);
}

static bool boxes_overlap(rigsim_actor_state a, rigsim_actor_state b) {
    for (int axis = 0; axis < 3; axis += 2)
        if (a.bounds_min[axis] > b.bounds_max[axis] || b.bounds_min[axis] > a.bounds_max[axis])
            return false;
    return true;
}

// Each is pulled away from the other by its own weight, a little upwards so that skidding does not resist.
static bool pull_apart(rigsim_world *world, const rigsim_actor pair[2]) {
    for (int round = 0; round < 50; round++) {
        rigsim_actor_state states[] = {state_of(world, pair[0]), state_of(world, pair[1])};
        double x = states[0].position[0] - states[1].position[0],
               z = states[0].position[2] - states[1].position[2];
        if (!boxes_overlap(states[0], states[1]) || hypot(x, z) > 30)
            return !((states[0].flags | states[1].flags) & RIGSIM_ACTOR_BLOWN_UP);
        for (int i = 0; i < 2; i++) {
            double weight = GRAVITY * signal_of(world, pair[i], RIGSIM_SIGNAL_MASS, 0);
            double level = (i ? -0.8 : 0.8) * weight / hypot(x, z);
            CHECK_OK(rigsim_actor_set_node_load(world, pair[i], RIGSIM_NONE, RIGSIM_NODE_LOAD_FORCE,
                                                XYZ(level * x, 0.6 * weight, level * z)));
        }
        run_for(world, 0.1);
    }
    return false;
}

// Spawns it standing on the ground, at x = 0 and z = `target_z`, or if it has speed, 14 m short of there.
static rigsim_actor aim(rigsim_world *world, rigsim_rig *rig, double target_z, double yaw, double speed) {
    rigsim_spawn_options place;
    rigsim_actor actor;
    rigsim_spawn_options_init(&place, sizeof place);
    place.rotation[1] = sin(yaw / 2), place.rotation[3] = cos(yaw / 2);
    CHECK_OK(rigsim_actor_spawn(world, rig, &place, &actor));
    rigsim_actor_state state = state_of(world, actor);
    place.velocity[0] = -speed * cos(yaw), place.velocity[2] = speed * sin(yaw);
    double run_up = speed > 0 ? 14 / speed : 0; // s
    place.position[0] = -state.position[0] - place.velocity[0] * run_up;
    place.position[2] = target_z - state.position[2] - place.velocity[2] * run_up;
    CHECK_OK(rigsim_actor_reset(world, actor, &place));
    return actor;
}

static bool met(rigsim_world *world, rigsim_actor other) {
    rigsim_event event;
    uint32_t count;
    bool found = false;
    while (rigsim_world_drain_events(world, &event, sizeof event, 1, &count) == RIGSIM_OK && count)
        found |= event.kind == RIGSIM_EVENT_IMPACT && event.other == other;
    return found;
}

static void wrecks_can_be_pulled_apart(void) {
    rigsim_rig *rigs[] = {compile(load_desc(BUS)), compile(load_desc(FLATBED)), compile(load_desc(SEMI))};
    uint64_t seed = 1;
    int parted = 0;
    for (int tried = 0; tried < CRASHES; tried++) {
        rigsim_world *world = new_world(GRAVITY, 0);
        double yaw = random_between(&seed, 0, 360 * DEGREES), offset = random_between(&seed, -1.5, 1.5);
        double speed = random_between(&seed, 10, 30);
        rigsim_actor pair[] = {aim(world, rigs[tried % 3], 0, yaw, 0),
                               aim(world, rigs[tried / 3 % 3], offset, 0, speed)};
        bool crashed = false;
        for (int i = 0; i < 15 + 140 / speed; i++) {
            run_for(world, 0.1);
            crashed |= met(world, pair[0]);
        }
        CHECK_THAT(crashed, "in crash %d they passed through each other", tried);
        bool free = pull_apart(world, pair);
        parted += free;
        if (!free)
            printf("# crash %d stayed together\n", tried);
        rigsim_world_destroy(world);
    }
    for (int i = 0; i < 3; i++)
        rigsim_rig_release(rigs[i]);
    printf("# %d of %d parted\n", parted, CRASHES);
    CHECK(100 * parted >= 99 * CRASHES);
}

// J in the springs of its beams, roughly.
static double elastic_energy(const rigsim_world *world, rigsim_actor actor, const rigsim_rig *rig) {
    const rigsim_desc *desc = rigsim_rig_desc(rig);
    double energy = 0;
    for (uint32_t i = 0; i < rigsim_desc_count(desc, RIGSIM_TABLE_BEAMS); i++) {
        rigsim_beam beam;
        GET_ROW(desc, RIGSIM_TABLE_BEAMS, i, beam);
        const double stress = beam_of(world, actor, i).stress;
        energy += beam.spring > 1e6 ? stress * stress / (2 * beam.spring) : 0;
    }
    return energy;
}

// Its sections slide in each other, and each contact shares nodes with the next.
static void friction_does_not_winch_out_a_cranes_boom(void) {
    rigsim_rig *rig = compile(load_desc(CRANE));
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_SLEEP);
    rigsim_actor crane = roll(world, rig, 0, 0, 0, 0);
    run_for(world, 1);
    const double settled = elastic_energy(world, crane, rig);
    run_for(world, 3);
    CHECK(signal_of(world, crane, RIGSIM_SIGNAL_CONTACT_TOUCHES, 0) > 5);
    CHECK_NEAR(elastic_energy(world, crane, rig), settled, 0.2 * settled);
    rigsim_rig_release(rig);
    rigsim_world_destroy(world);
}

// Each rests on the edges of the one below, and the four contacts share its corners.
static void a_crooked_stack_of_containers_stands_still(void) {
    rigsim_rig *rig = compile(load_desc(CONTAINER));
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_SLEEP);
    rigsim_actor top = 0;
    for (int i = 0; i < 4; i++) {
        rigsim_spawn_options at;
        rigsim_spawn_options_init(&at, sizeof at);
        at.rotation[1] = sin(0.15 * i), at.rotation[3] = cos(0.15 * i);
        const double floor = top ? state_of(world, top).bounds_max[1] : 0;
        at.position[1] = 30, at.flags = 0;
        CHECK_OK(rigsim_actor_spawn(world, rig, &at, &top));
        const rigsim_actor_state high = state_of(world, top);
        at.position[0] = 0.02 * (i % 2) - high.position[0], at.position[2] = -high.position[2];
        at.position[1] += floor + 0.03 - high.bounds_min[1];
        CHECK_OK(rigsim_actor_reset(world, top, &at));
        run_for(world, 1);
    }
    run_for(world, 3);
    const rigsim_actor_state settled = state_of(world, top);
    run_for(world, 20);
    CHECK(settled.position[1] > 8);
    CHECK_NEAR(distance_between(settled.position, state_of(world, top).position), 0, 0.01);
    rigsim_rig_release(rig);
    rigsim_world_destroy(world);
}

static void hulls_let_two_trucks_hit_each_other(void) {
    rigsim_desc *desc = load_desc(SAMPLE_TRUCK);
    CHECK_OK(rigsim_desc_add_convex_hull(desc));
    rigsim_rig *rig = compile(desc);
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor east = aim(world, rig, 0.2, 0, 15), west = aim(world, rig, 0, 180 * DEGREES, 15);
    rigsim_rig_release(rig);
    run_for(world, 2.5);
    CHECK(state_of(world, east).position[0] > state_of(world, west).position[0] + 2);
    CHECK(state_of(world, east).velocity[0] > -1);
    rigsim_world_destroy(world);
}

// A trailer's kingpin is over the tractor's frame, in a hollow that cover must leave open.
static void a_tractor_backs_under_its_trailer(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor tractor = stand(world, load_desc(SEMI), 0, 0, 0),
                 trailer = stand(world, load_desc(TRAILER), 20, 0, 0);
    run_for(world, 2);
    rigsim_actor_state front = state_of(world, tractor), back = state_of(world, trailer);
    CHECK_OK(rigsim_actor_destroy(world, tractor));
    tractor = stand(world, load_desc(SEMI), back.bounds_min[0] - front.bounds_max[0] - 0.5, 0,
                    back.position[2] - front.position[2]);
    set_control(world, trailer, RIGSIM_CONTROL_PARKING_BRAKE, 0, 1);
    run_for(world, 2);
    const uint32_t fifth_wheel = 34, kingpin = 0;
    double mass = signal_of(world, tractor, RIGSIM_SIGNAL_MASS, 0), gap = 1;
    for (int tick = 0; tick < 1500 && gap > 0.1; tick++) {
        double push = 20 * mass * (0.7 - state_of(world, tractor).velocity[0]);
        CHECK_OK(
            rigsim_actor_set_node_load(world, tractor, RIGSIM_NONE, RIGSIM_NODE_LOAD_FORCE, XYZ(push, 0, 0)));
        run_for(world, 0.01);
        gap = distance_between(node_of(world, tractor, fifth_wheel).position,
                               node_of(world, trailer, kingpin).position);
    }
    CHECK_THAT(gap <= 0.1, "it stopped %g m short", gap);
    CHECK_NEAR(state_of(world, trailer).position[0], back.position[0], 0.2);
    CHECK_EQUAL(count_events(world, RIGSIM_EVENT_BEAM_BREAK, NULL), 0);
    rigsim_world_destroy(world);
}

static void mud_slows_a_truck_without_harm(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor truck = stand(world, load_desc(SAMPLE_TRUCK), 0, 0, 0);
    drive(world, truck, 1, 0);
    for (int i = 0; i < 300 && speed_of(world, truck) < 60 / 3.6; i++)
        run_for(world, 0.1);
    CHECK(speed_of(world, truck) >= 60 / 3.6);
    drive(world, truck, 0, 0);

    rigsim_surface mud;
    CHECK_OK(rigsim_surface_get(world, RIGSIM_SURFACE_GRASS, &mud, sizeof mud, NULL));
    mud.mud_depth = 0.3f, mud.mud_density = 200, mud.mud_consistency = 1e4f;
    mud.mud_flow_index = 0.5f, mud.mud_anisotropy = 0.1f;
    rigsim_collider_options pit =
        shape_at(RIGSIM_SHAPE_BOX, state_of(world, truck).bounds_min[0] - 101, -0.7, 0);
    memcpy(pit.half_extents, XYZ(100, 1, 100), sizeof pit.half_extents);
    CHECK_OK(rigsim_surface_set(world, "mud", &mud, &pit.surface));
    add_collider(world, pit);
    run_for(world, 8);
    CHECK_NEAR(speed_of(world, truck), 0, 3);
    CHECK_EQUAL(state_of(world, truck).flags & RIGSIM_ACTOR_BLOWN_UP, 0);
    CHECK_EQUAL(signal_of(world, truck, RIGSIM_SIGNAL_BROKEN_BEAMS, 0), 0);
    rigsim_world_destroy(world);
}

static double level(double x, double z) {
    return 0 * (x + z);
}

// The speed after 6 s of a turn, and how far it then moves in 5 s once parked.
static void drive_and_park(uint32_t ground, double place, double *speed, double *drift) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_SLEEP | (ground ? RIGSIM_WORLD_NO_GROUND : 0));
    if (ground == 3)
        add_box(world, XYZ(place, -1, place), XYZ(100, 1, 100));
    else if (ground)
        add_geometry(world, land(ground == 2, 100, 2, level), place - 100, 0, place - 100);
    rigsim_actor truck = stand(world, load_desc(SAMPLE_TRUCK), place, 0, place);
    drive(world, truck, 1, 0);
    set_control(world, truck, RIGSIM_CONTROL_STEER, 0, 0.2);
    run_for(world, 6);
    *speed = speed_of(world, truck);
    drive(world, truck, 0, 1);
    run_for(world, 12);
    rigsim_actor_state parked = state_of(world, truck);
    run_for(world, 5);
    *drift = distance_between(parked.position, state_of(world, truck).position);
    rigsim_world_destroy(world);
}

static void it_drives_alike_on_every_shape_and_far_away(void) {
    double expected, speed, drift;
    drive_and_park(0, 0, &expected, &drift);
    CHECK(expected > 5);
    const double places[] = {0, 512, 1e5};
    for (uint32_t ground = 0; ground < 4; ground++)
        for (int i = 0; i < 3; i++) {
            drive_and_park(ground, places[i], &speed, &drift);
            CHECK_NEAR(speed, expected, 0.01 * expected);
            CHECK_NEAR(drift, 0, 0.002);
        }
}

static void wheels_report_load_slip_and_surface(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    add_slope(world, 0, RIGSIM_SURFACE_SNOW);
    rigsim_actor truck = stand(world, load_desc(SAMPLE_TRUCK), 0, 0.1, 0);
    run_for(world, 0.05);
    CHECK_EQUAL(signal_of(world, truck, RIGSIM_SIGNAL_WHEEL_SURFACE, 0), -1);
    CHECK_NEAR(signal_of(world, truck, RIGSIM_SIGNAL_WHEEL_LOAD, 0), 0, 0);
    run_for(world, 5);
    rigsim_rig *rig;
    CHECK_OK(rigsim_actor_get_rig(world, truck, &rig));
    double load = 0, weight = GRAVITY * signal_of(world, truck, RIGSIM_SIGNAL_MASS, 0);
    for (int tick = 0; tick < 100; tick++) {
        run_for(world, 0.01);
        for (uint32_t wheel = 0; wheel < rigsim_rig_key_count(rig, RIGSIM_SIGNAL_WHEEL_LOAD); wheel++)
            load += signal_of(world, truck, RIGSIM_SIGNAL_WHEEL_LOAD, wheel) / 100;
    }
    CHECK_NEAR(load, weight, 0.01 * weight);
    CHECK_EQUAL(signal_of(world, truck, RIGSIM_SIGNAL_WHEEL_SURFACE, 0), RIGSIM_SURFACE_SNOW);
    CHECK_NEAR(signal_of(world, truck, RIGSIM_SIGNAL_WHEEL_SLIP, 0), 0, 0.1);

    // Thrown sideways, its tyres slide at its own speed.
    CHECK_OK(rigsim_actor_apply_impulse(world, truck, RIGSIM_NONE, XYZ(0, 0, weight)));
    run_for(world, 0.5);
    CHECK_NEAR(signal_of(world, truck, RIGSIM_SIGNAL_WHEEL_SLIP, 0), speed_of(world, truck), 1);
    CHECK(speed_of(world, truck) > 5);
    rigsim_world_destroy(world);
}

static void a_lost_part_stays_put_while_the_rest_drives_away(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    add_box(world, XYZ(0, -1, 0), XYZ(5000, 1, 100));
    rigsim_desc *desc = load_desc(SAMPLE_TRUCK);
    uint32_t lost = add_block(desc, 0.5, 0.5, 40, 100);
    rigsim_actor truck = stand(world, desc, 0, 0, 0);
    run_for(world, 2);
    rigsim_node_state before = node_of(world, truck, lost);
    drive(world, truck, 1, 0);
    for (int i = 0; i < 200 && node_of(world, truck, 0).position[0] > -2000; i++)
        run_for(world, 1);
    CHECK(node_of(world, truck, 0).position[0] < -2000);
    CHECK_NEAR(distance_between(before.position, node_of(world, truck, lost).position), 0, 0.05);
    rigsim_world_destroy(world);
}

static void rolling_is_no_impact(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor truck = stand(world, load_desc(SAMPLE_TRUCK), 0, 0, 0);
    drive(world, truck, 1, 0);
    run_for(world, 15);
    CHECK(speed_of(world, truck) > 15);
    CHECK_EQUAL(count_events(world, RIGSIM_EVENT_IMPACT, NULL), 0);
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(a_braked_truck_stays_on_a_slope), CASE(the_braked_semi_stays_on_a_slope),
          CASE(buses_rebound_from_a_head_on_crash), CASE(a_crate_does_not_creep_on_a_deck),
          CASE(wrecks_can_be_pulled_apart), CASE(friction_does_not_winch_out_a_cranes_boom),
          CASE(a_crooked_stack_of_containers_stands_still), CASE(hulls_let_two_trucks_hit_each_other),
          CASE(a_tractor_backs_under_its_trailer), CASE(mud_slows_a_truck_without_harm),
          CASE(it_drives_alike_on_every_shape_and_far_away), CASE(wheels_report_load_slip_and_surface),
          CASE(a_lost_part_stays_put_while_the_rest_drives_away), CASE(rolling_is_no_impact))
