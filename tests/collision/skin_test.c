// The skin: that it closes a body, keeps its hollows, and tears.
#include "scenes.h"

#define LEGACY(name) shared_path("corpus/truck/ohlidalp-ror-legacy-svn-trunk/" name)

// How far a ray goes to an actor; -1 if it meets none.
static double reach(const rigsim_world *world, const double from[3], const double direction[3]) {
    rigsim_ray ray;
    rigsim_ray_hit hit;
    rigsim_ray_init(&ray, sizeof ray);
    ray.flags = RIGSIM_RAY_NO_COLLIDERS;
    memcpy(ray.origin, from, sizeof ray.origin);
    memcpy(ray.direction, direction, sizeof ray.direction);
    return rigsim_world_cast_ray(world, &ray, &hit, sizeof hit) ? -1 : hit.distance;
}

static rigsim_desc *without_cover(rigsim_desc *desc) {
    rigsim_vehicle vehicle;
    GET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    vehicle.flags |= RIGSIM_VEHICLE_NO_COVER;
    SET_ROW(desc, RIGSIM_TABLE_VEHICLE, 0, vehicle);
    return desc;
}

static void cover_closes_a_braced_body_unless_it_is_turned_off(void) {
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    rigsim_desc *desc = new_desc();
    for (int i = -2; i < 2; i++)
        add_slab(desc, XYZ(i, -1, -1), XYZ(i + 1, 1, 1), 10);
    place(world, desc, 0, 0, 0);
    place(world, without_cover(block_desc(2, 2, 2, 400)), 0, 0, 100);
    uint64_t seed = 2;
    for (int i = 0; i < 500; i++) {
        double from[3], length = 0;
        for (int axis = 0; axis < 3; axis++)
            from[axis] = random_between(&seed, -1, 1), length = hypot(length, from[axis]);
        double inside = length / fmax(fabs(from[0]) / 2, fmax(fabs(from[1]), fabs(from[2])));
        CHECK_NEAR(reach(world, XYZ(9 * from[0] / length, 9 * from[1] / length, 9 * from[2] / length),
                         XYZ(-from[0], -from[1], -from[2])),
                   9 - inside, 1e-3);
    }
    CHECK_EQUAL(reach(world, XYZ(0.1, 9, 100.2), XYZ(0, -1, 0)), -1);
    rigsim_world_destroy(world);
}

static void rays_meet_a_tyre_and_say_that_it_is_no_triangle(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_desc *desc = load_desc(SAMPLE_TRUCK);
    rigsim_wheel wheel;
    GET_ROW(desc, RIGSIM_TABLE_WHEELS, 0, wheel);
    rigsim_actor truck = stand(world, desc, 0, 0, 0);
    const rigsim_node_state hub = node_of(world, truck, wheel.axle_a);
    rigsim_ray ray;
    rigsim_ray_hit hit;
    rigsim_ray_init(&ray, sizeof ray);
    memcpy(ray.origin, XYZ(hub.position[0], 0.1, 9), sizeof ray.origin);
    memcpy(ray.direction, XYZ(0, 0, -1), sizeof ray.direction);
    CHECK_OK(rigsim_world_cast_ray(world, &ray, &hit, sizeof hit));
    CHECK(hit.actor == truck && hit.index == RIGSIM_NONE && hit.position[2] > 0.7);
    rigsim_world_destroy(world);
}

// A floor, two walls and a roof, each a braced slab, open at both ends.
static rigsim_desc *tunnel(double length, double height, double width, double thickness, double node_mass) {
    rigsim_desc *desc = new_desc();
    const double ys[] = {0, thickness, thickness + height, 2 * thickness + height},
                 zs[] = {-width / 2 - thickness, -width / 2, width / 2, width / 2 + thickness};
    for (int y = 0; y < 3; y++)
        for (int z = 0; z < 3; z++)
            if (y != 1 || z != 1)
                add_slab(desc, XYZ(-length / 2, ys[y], zs[z]), XYZ(length / 2, ys[y + 1], zs[z + 1]),
                         node_mass);
    return desc;
}

static void a_fork_enters_a_pallet_and_lifts_it(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor pallet = place(world, tunnel(1.2, 0.2, 0.8, 0.1, 2), 0, 0, 0);
    rigsim_desc *desc = new_desc();
    add_slab(desc, XYZ(0, 0, -0.3), XYZ(2, 0.06, -0.15), 20);
    add_slab(desc, XYZ(0, 0, 0.15), XYZ(2, 0.06, 0.3), 20);
    rigsim_actor fork = launch(world, desc, XYZ(1, 0.17, 0), XYZ(-1, 0, 0));
    CHECK_OK(rigsim_actor_set_mode(world, fork, RIGSIM_MODE_KINEMATIC));
    run_for(world, 2);
    CHECK_NEAR(state_of(world, pallet).position[0], 0, 1e-3);
    float velocities[16][3];
    for (int i = 0; i < 16; i++)
        velocities[i][0] = velocities[i][2] = 0, velocities[i][1] = 0.5f;
    CHECK_OK(rigsim_actor_write_velocities(world, fork, NULL, velocities, 0, 16));
    run_for(world, 2);
    CHECK_NEAR(state_of(world, pallet).bounds_min[1], 1 - 0.06, 0.02);
    rigsim_world_destroy(world);
}

static void check_drives_in(rigsim_desc *box, double floor) {
    rigsim_world *world = new_world(GRAVITY, 0);
    place(world, box, 0, 0, 0);
    add_box(world, XYZ(15.01, 0, 0), XYZ(10, floor + 0.02, 5));
    rigsim_rig *rig = compile(load_desc(SAMPLE_CAR));
    rigsim_actor car = launch_rig(world, rig, XYZ(0, 0, 0), 0, XYZ(0, 0, 0));
    double lift = -state_of(world, car).bounds_min[1], ahead = state_of(world, car).bounds_min[0];
    CHECK_OK(rigsim_actor_destroy(world, car));
    car = launch_rig(world, rig, XYZ(5.5 - ahead, floor + 0.03 + lift, -0.05), 0, XYZ(-5, 0, 0));
    rigsim_rig_release(rig);
    run_for(world, 2);
    rigsim_actor_state state = state_of(world, car);
    CHECK_THAT(state.position[0] < 1 && state.velocity[0] < -3, "it is at %g, doing %g", state.position[0],
               state.velocity[0]);
    CHECK_NEAR(state.bounds_min[1], floor + 0.02, 0.01);
    rigsim_world_destroy(world);
}

static void a_car_drives_into_a_box(void) {
    check_drives_in(tunnel(10, 2.2, 2.6, 0.3, 200), 0.3);

    // Here beams cross the doorway and the inside, but the author's triangles say what is solid.
    static const uint32_t PANELS[5][4] = {
        {0, 1, 5, 4}, {2, 3, 7, 6}, {0, 1, 3, 2}, {4, 5, 7, 6}, {0, 2, 6, 4}};
    rigsim_desc *desc = new_desc();
    add_slab(desc, XYZ(-5, 0, -1.3), XYZ(5, 2.4, 1.3), 1000);
    for (int i = 0; i < 5; i++) {
        add_triangle(desc, PANELS[i][0], PANELS[i][1], PANELS[i][2]);
        add_triangle(desc, PANELS[i][0], PANELS[i][2], PANELS[i][3]);
    }
    check_drives_in(desc, 0);
}

static void a_car_drives_over_the_bridge(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rigsim_actor bridge = stand(world, load_desc(LEGACY("bridge.fixed")), 0, 0, 0);
    run_for(world, 2);
    rigsim_actor_state span = state_of(world, bridge);
    double z = (span.bounds_min[2] + span.bounds_max[2]) / 2;
    add_box(world, XYZ(span.bounds_max[0] + 10, -1, z), XYZ(10, 1.02, 10));
    add_box(world, XYZ(span.bounds_min[0] - 10, -1, z), XYZ(10, 1.02, 10));
    rigsim_rig *rig = compile(load_desc(SAMPLE_CAR));
    rigsim_actor car = roll(world, rig, span.bounds_max[0] + 4, z, 0, 8);
    rigsim_rig_release(rig);
    set_control(world, car, RIGSIM_CONTROL_ENGINE, 0, 1);
    set_control(world, car, RIGSIM_CONTROL_THROTTLE, 0, 0.5);
    for (int i = 0; i < 150 && state_of(world, car).position[0] > span.bounds_min[0] - 3; i++)
        run_for(world, 0.1);
    CHECK(state_of(world, car).position[0] <= span.bounds_min[0] - 3);
    CHECK_NEAR(state_of(world, car).bounds_min[1], 0, 0.1);
    rigsim_world_destroy(world);
}

static void a_crate_rests_on_cover_and_does_not_creep(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_desc *desc = new_desc();
    add_slab(desc, XYZ(-2, 0, -1), XYZ(2, 0.5, 1), 100);
    rigsim_actor bed = place(world, desc, 0, 0, 0),
                 crate = place(world, block_desc(1, 1, 1, 200), 0.3, 0.55, 0.1);
    CHECK_OK(rigsim_actor_set_node_load(world, crate, RIGSIM_NONE, RIGSIM_NODE_LOAD_FORCE,
                                        XYZ(0.3 * 200 * GRAVITY, 0, 0)));
    run_for(world, 1);
    rigsim_actor_state before = state_of(world, crate);
    run_for(world, 5);
    CHECK_NEAR(before.bounds_min[1], 0.52, 0.002);
    CHECK_NEAR(state_of(world, crate).position[0] - state_of(world, bed).position[0], before.position[0],
               0.01);

    rigsim_contact contacts[32];
    uint32_t count, on_bed = 0;
    CHECK_OK(rigsim_world_read_contacts(world, contacts, sizeof *contacts, 32, &count));
    for (uint32_t i = 0; i < count; i++) {
        if (contacts[i].other != crate)
            continue;
        on_bed++;
        CHECK_NEAR(contacts[i].position[1], 0.5, 0.003);
        CHECK_NEAR(contacts[i].normal[1], -1, 1e-3);
    }
    double touches = signal_of(world, bed, RIGSIM_SIGNAL_CONTACT_TOUCHES, 1) +
                     signal_of(world, crate, RIGSIM_SIGNAL_CONTACT_TOUCHES, 1);
    CHECK(on_bed >= 3 && on_bed == touches && count > on_bed);
    CHECK(signal_of(world, bed, RIGSIM_SIGNAL_CONTACT_PAIRS, 1) +
              signal_of(world, crate, RIGSIM_SIGNAL_CONTACT_PAIRS, 1) >=
          touches);
    rigsim_world_destroy(world);
}

// A ram between two blocks is no edge of a face, so the gap stays open.
static void cover_joins_no_parts_that_move(void) {
    for (int is_rigid = 0; is_rigid < 2; is_rigid++) {
        rigsim_desc *desc = new_desc();
        add_slab(desc, XYZ(-2, 0, -1), XYZ(-1, 1, 1), 10);
        add_slab(desc, XYZ(1, 0, -1), XYZ(2, 1, 1), 10);
        for (uint32_t a = 1; a < 8; a += 2) {
            for (uint32_t b = 8; b < 16; b += 2) {
                NEW_ROW(rigsim_shock, shock, RIGSIM_TABLE_SHOCKS);
                shock.beam = add_beam(desc, a, b, 1e5, 100);
                if (!is_rigid)
                    ADD_ROW(desc, RIGSIM_TABLE_SHOCKS, shock);
            }
        }
        rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
        place(world, desc, 0, 0, 0);
        CHECK_NEAR(reach(world, XYZ(0.1, 5, 0.2), XYZ(0, -1, 0)), is_rigid ? 4 : -1, 1e-4);
        rigsim_world_destroy(world);
    }
}

static void cover_tears_with_the_beams_beneath(void) {
    rigsim_desc *desc = new_desc();
    add_slab(desc, XYZ(-2, 0, -1), XYZ(-1, 1, 1), 50);
    add_slab(desc, XYZ(1, 0, -1), XYZ(2, 1, 1), 50);
    for (uint32_t a = 1; a < 8; a += 2) {
        for (uint32_t b = 8; b < 16; b += 2) {
            rigsim_beam beam;
            uint32_t index = add_beam(desc, a, b, 1e6, 100);
            GET_ROW(desc, RIGSIM_TABLE_BEAMS, index, beam);
            beam.strength = 100;
            SET_ROW(desc, RIGSIM_TABLE_BEAMS, index, beam);
        }
    }
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    rigsim_actor rig = place(world, desc, 0, 0, 0);
    CHECK_NEAR(reach(world, XYZ(0.1, 5, 0.2), XYZ(0, -1, 0)), 4, 1e-4);
    for (uint32_t node = 8; node < 16; node++)
        CHECK_OK(rigsim_actor_apply_impulse(world, rig, node, XYZ(50 * 5, 0, 0)));
    run_for(world, 0.4);
    CHECK_EQUAL(reach(world, XYZ(0.1, 5, 0.2), XYZ(0, -1, 0)), -1);
    CHECK_NEAR(reach(world, XYZ(-1.4, 5, 0.2), XYZ(0, -1, 0)), 4, 1e-2);
    rigsim_world_destroy(world);
}

static void overlapping_vehicles_part_gently(void) {
    rigsim_rig *rig = compile(load_desc(SAMPLE_CAR));
    const double offsets[][3] = {{0, 0, 0}, {1, 0.4, 0}, {0.3, 0, 50}};
    for (int trial = 0; trial < 3; trial++) {
        rigsim_world *world = new_world(GRAVITY, 0);
        rigsim_actor cars[] = {
            roll(world, rig, 0, 0, 0, 0),
            roll(world, rig, offsets[trial][0], offsets[trial][1], offsets[trial][2] * DEGREES, 0)};
        for (int tick = 0; tick < 30; tick++) {
            run_for(world, 0.1);
            CHECK(speed_of(world, cars[0]) < 1 && speed_of(world, cars[1]) < 1);
        }
        CHECK(distance_between(state_of(world, cars[0]).position, state_of(world, cars[1]).position) > 1.5);
        CHECK_EQUAL(signal_of(world, cars[0], RIGSIM_SIGNAL_BROKEN_BEAMS, 0) +
                        signal_of(world, cars[1], RIGSIM_SIGNAL_BROKEN_BEAMS, 0),
                    0);
        rigsim_world_destroy(world);
    }
    rigsim_rig_release(rig);
}

static void a_load_that_is_put_into_its_bed_rises_out_of_it(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    place(world, block_desc(4, 0.5, 2, 800), 0, 0, 0);
    rigsim_actor crate = place(world, block_desc(1, 1, 1, 200), 0.3, 0.4, 0.1);
    run_for(world, 1);
    CHECK_NEAR(state_of(world, crate).bounds_min[1], 0.52, 0.002);
    CHECK_NEAR(state_of(world, crate).position[0], 0.3, 0.02);
    rigsim_world_destroy(world);
}

static void odd_rigs_get_a_sound_skin_or_none(void) {
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    // A sheet, a line, a point, and a star with a rim of thousands.
    rigsim_desc *descs[4] = {new_desc(), new_desc(), new_desc(), new_desc()};
    for (int i = 0; i < 4; i++) {
        add_node(descs[0], i % 2, 0, i > 1, 10);
        add_node(descs[1], i, 0, 0, 10);
        add_node(descs[2], 0, 0, 0, 10);
    }
    for (int i = 0; i < 3; i++)
        brace(descs[i], (uint32_t[]){0, 1, 2, 3}, 4);
    add_node(descs[3], 0, 0, 0, 1e4);
    for (uint32_t i = 1; i <= 20000; i++) {
        add_beam(descs[3], 0, add_node(descs[3], cos(i * 3e-4), 0, sin(i * 3e-4), 10), 10, 0);
        add_beam(descs[3], i, i > 1 ? i - 1 : 0, 10, 0);
    }
    rigsim_actor actors[4];
    for (int i = 0; i < 4; i++)
        actors[i] = place(world, descs[i], 0, 0, 10 * i);
    CHECK_NEAR(reach(world, XYZ(0.3, 2, 0.6), XYZ(0, -1, 0)), 2, 1e-5);
    CHECK_OK(rigsim_world_step(world, 5));
    for (int i = 0; i < 4; i++)
        CHECK(!is_blown_up(world, actors[i]));
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(cover_closes_a_braced_body_unless_it_is_turned_off),
          CASE(rays_meet_a_tyre_and_say_that_it_is_no_triangle), CASE(a_fork_enters_a_pallet_and_lifts_it),
          CASE(a_car_drives_into_a_box), CASE(a_car_drives_over_the_bridge),
          CASE(a_crate_rests_on_cover_and_does_not_creep), CASE(cover_joins_no_parts_that_move),
          CASE(cover_tears_with_the_beams_beneath), CASE(overlapping_vehicles_part_gently),
          CASE(a_load_that_is_put_into_its_bed_rises_out_of_it), CASE(odd_rigs_get_a_sound_skin_or_none))
