// Colliders with mass, as a host with rigid bodies of its own uses them.
#include "base/vec.h"
#include "scenes.h"

#include <stdio.h>

// The host's rigid body. Its inertia is the same about every axis.
typedef struct body {
    rigsim_collider collider;
    rigsim_collider_options state;
    double inertia, gravity;
} body;

static rigsim_collider_options cube(double x, double y, double z, double side, double mass) {
    rigsim_collider_options options = shape_at(RIGSIM_SHAPE_BOX, x, y, z);
    options.half_extents[0] = options.half_extents[1] = options.half_extents[2] = side / 2;
    options.mass = mass;
    return options;
}

static rigsim_collider_options character(double x, double feet, double z) {
    rigsim_collider_options options = shape_at(RIGSIM_SHAPE_CAPSULE, x, feet + 0.9, z);
    options.radius = 0.3, options.half_extents[1] = 0.6;
    options.mass = 80, options.flags = RIGSIM_COLLIDER_NO_SPIN;
    return options;
}

static body add_body(rigsim_world *world, rigsim_collider_options options, double gravity) {
    double side = 2 * options.half_extents[0];
    return (body){add_collider(world, options), options,
                  options.flags & RIGSIM_COLLIDER_NO_SPIN ? INFINITY : options.mass * side * side / 6,
                  gravity};
}

static rigsim_collider_options collider_of(const rigsim_world *world, rigsim_collider collider) {
    rigsim_collider_options options;
    CHECK_OK(rigsim_collider_get(world, collider, &options, sizeof options));
    return options;
}

static double length_of(const double v[3]) {
    return distance_between(v, XYZ(0, 0, 0));
}

static void integrate(body *it, const double impulse[3], const double moment[3], double seconds) {
    double *v = it->state.velocity, *w = it->state.angular_velocity, *q = it->state.rotation, turn[4] = {0};
    v[1] -= it->gravity * seconds;
    for (int i = 0; i < 3; i++) {
        v[i] += impulse[i] / it->state.mass, w[i] += moment[i] / it->inertia;
        it->state.position[i] += v[i] * seconds;
    }
    for (int i = 0; i < 3; i++) {
        turn[i] = w[i] * q[3] + w[(i + 1) % 3] * q[(i + 2) % 3] - w[(i + 2) % 3] * q[(i + 1) % 3];
        turn[3] -= w[i] * q[i];
    }
    for (int i = 0; i < 4; i++)
        q[i] += turn[i] * seconds / 2;
}

// The manual's loop.
static void play(rigsim_world *world, body *bodies, int count, double rate, double seconds) {
    for (int frame = 0; frame < (int)(seconds * rate + 0.5); frame++) {
        for (body *it = bodies; it < bodies + count; it++)
            CHECK_OK(rigsim_collider_move(world, it->collider, it->state.position, it->state.rotation,
                                          it->state.velocity, it->state.angular_velocity));
        CHECK_OK(rigsim_world_advance(world, 1 / rate));
        for (body *it = bodies; it < bodies + count; it++) {
            double impulse[3], moment[3];
            CHECK_OK(rigsim_collider_take_impulse(world, it->collider, impulse, moment));
            const rigsim_collider_options struck = collider_of(world, it->collider);
            double shift[3];
            for (int i = 0; i < 3; i++)
                shift[i] = struck.position[i] - it->state.position[i] - struck.velocity[i] / rate;
            integrate(it, impulse, moment, 1 / rate);
            for (int i = 0; i < 3; i++)
                it->state.position[i] += shift[i];
        }
    }
}

// A point mass meets it off centre, without friction, and does not bounce.
static void a_blow_follows_the_closed_form(void) {
    const double mass = 20, node_mass = 5, speed = 8, arm = 0.4, r = 0.25, h = 0.5;
    const double in_ball = 4 * r / 3 / (4 * r / 3 + 2 * h);
    const double capsule =
        mass * ((1 - in_ball) * (r * r / 4 + h * h / 3) + in_ball * (0.4 * r * r + h * h + 0.75 * h * r));
    const double inertias[] = {mass * (r * r + h * h) / 3, capsule, 7, INFINITY};
    for (int kind = 0; kind < 4; kind++) {
        rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
        rigsim_collider_options options =
            shape_at(kind == 1 ? RIGSIM_SHAPE_CAPSULE : RIGSIM_SHAPE_BOX, 1e5, 0, 0);
        options.half_extents[0] = options.radius = r, options.half_extents[1] = h, options.mass = mass;
        options.flags = kind == 3 ? RIGSIM_COLLIDER_NO_SPIN : 0;
        if (kind == 2) // turned, so that its own x is the world's z
            options.inertia[0] = 7, options.inertia[1] = 5, options.inertia[2] = 3, options.rotation[1] = 1;
        rigsim_collider handle = add_collider(world, options);
        rigsim_actor node = launch(world, lone_node(node_mass), XYZ(1e5 - 0.6, arm, 0), XYZ(speed, 0, 0));
        set_control(world, node, RIGSIM_CONTROL_GRIP_SCALE, 0, 0);
        run_for(world, 0.05); // before the body has turned far enough to be struck again
        const double blow = speed / (1 / mass + 1 / node_mass + arm * arm / inertias[kind]);
        double impulse[3], moment[3];
        options = collider_of(world, handle);
        CHECK_OK(rigsim_collider_take_impulse(world, handle, impulse, moment));
        CHECK_NEAR(options.velocity[0], blow / mass, 0.01 * blow / mass);
        CHECK_NEAR(options.angular_velocity[2], -blow * arm / inertias[kind],
                   0.01 * blow * arm / inertias[kind]);
        CHECK_NEAR(impulse[0], mass * options.velocity[0], 1e-4);
        CHECK_NEAR(moment[2], -blow * arm, 0.01 * blow * arm);
        CHECK_NEAR(impulse[0] + node_mass * state_of(world, node).velocity[0], node_mass * speed, 1e-3);
        rigsim_world_destroy(world);
    }
}

static rigsim_geometry *tetrahedron(void) {
    static const float CORNERS[][3] = {
        {0.3f, 0.3f, 0.3f}, {0.3f, -0.3f, -0.3f}, {-0.3f, 0.3f, -0.3f}, {-0.3f, -0.3f, 0.3f}};
    static const uint32_t FACES[][3] = {{0, 1, 2}, {0, 3, 1}, {0, 2, 3}, {1, 3, 2}};
    return mesh_of(CORNERS, 4, FACES, 4);
}

// Every shape, at any angle and of any mass, thrown at a crate's face, between its nodes.
static void blows_keep_momentum_and_add_no_energy(void) {
    rigsim_rig *rig = compile(crate_desc(2, 2, 2, 400));
    rigsim_geometry *mesh = tetrahedron();
    uint64_t seed = 11;
    for (int trial = 0; trial < 80; trial++) {
        rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
        rigsim_actor crate = launch_rig(world, rig, XYZ(0, -1, 0), 0, XYZ(0, 0, 0));
        const double mass = pow(10, random_between(&seed, -1, 3.5)), speed = random_between(&seed, 2, 30);
        rigsim_collider_options thrown =
            cube(-2, random_between(&seed, -0.5, 0.5), random_between(&seed, -0.5, 0.5), 0.4, mass);
        thrown.shape = RIGSIM_SHAPE_BOX + trial % 4, thrown.radius = 0.15, thrown.geometry = mesh;
        thrown.velocity[0] = speed;
        for (int i = 0; i < 4; i++)
            thrown.rotation[i] = random_between(&seed, -1, 1), thrown.inertia[i % 3] = 0.03 * mass;
        rigsim_collider handle = add_collider(world, thrown);
        run_for(world, 1 / speed + 0.15);
        thrown = collider_of(world, handle);
        const rigsim_actor_state after = state_of(world, crate);
        for (int i = 0; i < 3; i++)
            CHECK_NEAR(mass * thrown.velocity[i] + 400 * after.velocity[i], i ? 0 : mass * speed,
                       1e-3 * mass * speed);
        const double energy =
            mass * (pow(length_of(thrown.velocity), 2) + 0.03 * pow(length_of(thrown.angular_velocity), 2)) /
            2;
        CHECK_THAT(energy + kinetic_energy(world, crate) < mass * speed * speed / 2, "trial %d gained energy",
                   trial);
        CHECK_THAT(400 * after.velocity[0] > 0.15 * speed / (1 / mass + 1.0 / 400), "trial %d passed through",
                   trial);
        const double *at = thrown.position, *centre = after.position;
        CHECK_THAT(distance_between(at, centre) > 1, "trial %d is inside", trial);
        rigsim_world_destroy(world);
    }
    rigsim_geometry_release(mesh);
    rigsim_rig_release(rig);
}

// A car coasts at 10 m/s, on ground without friction, into a box at x. Gives both velocities.
static void ram(rigsim_rig *rig, double mass, double x, double rate, double *car_velocity,
                double box_velocity[3]) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_surface slick;
    rigsim_surface_init(&slick, sizeof slick);
    CHECK_OK(rigsim_surface_set(world, "concrete", &slick, NULL));
    rigsim_actor car = roll(world, rig, 0, 0, 0, 10);
    rigsim_collider_options options = cube(x, 0.5, 0, 1, mass);
    options.surface = RIGSIM_SURFACE_METAL;
    body box = add_body(world, options, 0);
    play(world, &box, 1, rate, 0.3);
    *car_velocity = state_of(world, car).velocity[0];
    memcpy(box_velocity, box.state.velocity, sizeof box.state.velocity);
    rigsim_world_destroy(world);
}

// Wherever in a frame the blow falls.
static void a_car_sends_boxes_off_at_60_hz_as_at_every_step(void) {
    rigsim_rig *rig = compile(load_desc(SAMPLE_CAR));
    rigsim_rig_info info;
    CHECK_OK(rigsim_rig_get_info(rig, &info, sizeof info));
    const double masses[] = {5, 80, 1000};
    double unhindered, car, box[3], finely[3];
    ram(rig, 1, -50, 60, &unhindered, box);
    for (int i = 0; i < 3; i++) {
        ram(rig, masses[i], -3.5, RIGSIM_STEPS_PER_SECOND, &car, finely);
        for (int quarter = 0; quarter < 4; quarter++) {
            ram(rig, masses[i], -3.5 - quarter / 24.0, 60, &car, box);
            const double lost = info.mass * (unhindered - car), gained = masses[i] * box[0];
            printf("# %g kg leaves at %.2f m/s (%.2f at every step), with %.1f%% of what the car lost\n",
                   masses[i], length_of(box), length_of(finely), 100 * gained / lost);
            CHECK(length_of(box) > 5 && length_of(box) < 20);
            CHECK_NEAR(length_of(box), length_of(finely), 0.05 * length_of(finely));
            CHECK_NEAR(gained / lost, 1, 0.02);
        }
    }
    rigsim_rig_release(rig);
}

static void a_character_is_pushed_aside(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_rig *rig = compile(load_desc(SAMPLE_CAR));
    rigsim_actor car = roll(world, rig, 0, 0, 0, 5);
    const rigsim_actor_state start = state_of(world, car);
    body walker = add_body(world, character(-4, 0, start.bounds_max[2] + 0.1), 0);
    play(world, &walker, 1, 60, 1.2);
    const rigsim_actor_state end = state_of(world, car);
    CHECK(walker.state.position[2] > end.bounds_max[2] + 0.3 && length_of(walker.state.velocity) < 7);
    CHECK(end.velocity[0] < -4 && length_of(collider_of(world, walker.collider).angular_velocity) == 0);
    rigsim_rig_release(rig);
    rigsim_world_destroy(world);
}

static double height_at(const rigsim_world *world, double x, double z) {
    rigsim_ray ray;
    rigsim_ray_hit hit;
    rigsim_ray_init(&ray, sizeof ray);
    ray.origin[0] = x, ray.origin[1] = 9, ray.origin[2] = z, ray.flags = RIGSIM_RAY_NO_COLLIDERS;
    CHECK_OK(rigsim_world_cast_ray(world, &ray, &hit, sizeof hit));
    return hit.position[1];
}

// In the deck's own axes.
static rs_vec place_on(const rigsim_world *world, rigsim_actor deck, const body *rider) {
    const rigsim_actor_state state = state_of(world, deck);
    rs_basis axes;
    rs_basis_from_quaternion(state.rotation, &axes);
    return rs_unrotate(&axes, rs_point_sub(rs_point_of(rider->state.position), rs_point_of(state.origin)));
}

static void ride_at(double rate) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_actor truck = stand(world, load_desc(source_path("examples/rigs/hauler.truck")), 0, 0, 0),
                 deck = stand(world, load_desc(source_path("examples/rigs/flatbed.trailer")), 20, 0, 0);
    CHECK_OK(rigsim_actor_couple(world, truck, deck));
    run_for(world, 0.5);
    const rigsim_actor_state start = state_of(world, deck);
    const double x = start.origin[0], z = start.origin[2], y = height_at(world, x + 3, z) + 0.05;
    body riders[] = {add_body(world, character(x + 2.1, y, z + 0.5), GRAVITY),
                     add_body(world, cube(x + 4.7, y + 0.25, z + 0.4, 0.5, 5), GRAVITY),
                     add_body(world, cube(x + 3.4, y + 0.5, z - 0.3, 1, 500), GRAVITY)};
    play(world, riders, 3, rate, 0.5);
    rs_vec places[3];
    for (int i = 0; i < 3; i++)
        places[i] = place_on(world, deck, &riders[i]);
    set_control(world, truck, RIGSIM_CONTROL_ENGINE, 0, 1);
    set_control(world, truck, RIGSIM_CONTROL_THROTTLE, 0, 0.7);
    set_control(world, truck, RIGSIM_CONTROL_STEER, 0, 0.2);
    play(world, riders, 3, rate, 4);
    CHECK(distance_between(state_of(world, deck).position, start.position) > 10);
    for (int i = 0; i < 3; i++) {
        const rs_vec slid = rs_sub(place_on(world, deck, &riders[i]), places[i]);
        const double clear = places[i].y - 1.15 - (i ? riders[i].state.half_extents[1] : 0.9);
        CHECK_NEAR(clear, 0, 0.015);
        // Its weight comes once a frame, and between those it lags the deck's acceleration.
        CHECK_NEAR(rs_length(slid), 0, 2 * speed_of(world, deck) / rate);
    }
    rigsim_world_destroy(world);
}

static void a_character_and_crates_ride_a_deck(void) {
    ride_at(30);
    ride_at(60);
    ride_at(144);
}

// No host puts it back, so it is the steps alone that keep it out of the wall.
static void a_body_pinned_against_a_wall_stops_a_vehicle(void) {
    rigsim_rig *rig = compile(crate_desc(2, 2, 2, 400));
    rigsim_geometry *mesh = tetrahedron();
    for (uint32_t shape = RIGSIM_SHAPE_BOX; shape <= RIGSIM_SHAPE_GEOMETRY; shape++) {
        rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
        rigsim_collider wall = add_solid(world, shape % 2 ? RIGSIM_SHAPE_BOX : RIGSIM_SHAPE_GEOMETRY,
                                         XYZ(1.3, 0, 0), XYZ(1, 4, 4));
        rigsim_collider_options options = cube(0, 0.1, 0.2, 0.6, 40);
        options.shape = shape, options.radius = 0.3, options.geometry = mesh;
        rigsim_collider pinned = add_collider(world, options);
        rigsim_actor crate = launch_rig(world, rig, XYZ(-1.4, -1, 0), 0, XYZ(3, 0, 0));
        run_for(world, 0.1);
        const rigsim_actor_state after = state_of(world, crate);
        options = collider_of(world, pinned);
        double on_wall[3], on_body[3];
        CHECK_OK(rigsim_collider_take_impulse(world, wall, on_wall, NULL));
        CHECK_OK(rigsim_collider_take_impulse(world, pinned, on_body, NULL));
        CHECK(after.velocity[0] < 0.5 && after.position[0] < -1.25 && options.position[0] < 0.03);
        CHECK_NEAR(on_body[0], 40 * options.velocity[0], 0.1);
        CHECK_NEAR(on_wall[0] + on_body[0] + 400 * after.velocity[0], 400 * 3, 1);
        rigsim_world_destroy(world);
    }
    rigsim_geometry_release(mesh);
    rigsim_rig_release(rig);
}

// The host keeps it in place, and the ground bears it between frames.
static void a_car_rolls_over_a_loose_plank(void) {
    rigsim_world *world = new_world(GRAVITY, 0);
    rigsim_rig *rig = compile(load_desc(SAMPLE_CAR));
    rigsim_actor car = roll(world, rig, 0, 0, 0, 3);
    rigsim_collider_options plank = cube(-4, 0.03, 0, 4, 100);
    plank.half_extents[1] = 0.03;
    rigsim_collider handle = add_collider(world, plank);
    for (int frame = 0; frame < 80; frame++) {
        CHECK_OK(rigsim_collider_set(world, handle, &plank));
        CHECK_OK(rigsim_world_advance(world, 1.0 / 60));
        CHECK(length_of(collider_of(world, handle).velocity) < 3);
    }
    CHECK_NEAR(state_of(world, car).position[0], -4, 0.6);
    const double on_plank = state_of(world, car).position[1];
    CHECK_OK(rigsim_collider_remove(world, handle));
    run_for(world, 1.5);
    CHECK_NEAR(on_plank - state_of(world, car).position[1], 0.06, 0.015);
    rigsim_rig_release(rig);
    rigsim_world_destroy(world);
}

static void a_kinematic_deck_carries_a_character(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND);
    rigsim_actor lift = launch(world, crate_desc(4, 1, 4, 400), XYZ(0, 0, 0), XYZ(1, 0.5, 0));
    CHECK_OK(rigsim_actor_set_mode(world, lift, RIGSIM_MODE_KINEMATIC));
    body walker = add_body(world, character(0, 1, 0.5), GRAVITY);
    play(world, &walker, 1, 60, 3);
    CHECK_NEAR(distance_between(walker.state.velocity, XYZ(1, 0.5, 0)), 0, 0.02);
    CHECK_NEAR(distance_between(walker.state.position, XYZ(3, 1 + 1.5 + 0.9, 0.5)), 0, 0.05);
    rigsim_world_destroy(world);
}

// In each of three lanes, two crates that never come near each other strike the ends of one long bar, which
// then sweeps a loose cube into a third.
static rigsim_world *bar_scene(rigsim_rig *rig, uint32_t workers, uint32_t backend) {
    rigsim_world_options options;
    rigsim_world *world;
    rigsim_world_options_init(&options, sizeof options);
    options.workers = workers, options.run_tasks = run_on_threads, options.backend = backend;
    CHECK_OK(rigsim_world_create(&options, &world));
    for (int lane = 0; lane < 3; lane++) {
        rigsim_collider_options bar = cube(0, 0.6, 21 * lane, 0.6, 150);
        bar.half_extents[2] = 10;
        add_collider(world, bar);
        add_collider(world, cube(-1.1, 0.5, 21 * lane - 8, 0.3, 2));
        add_box(world, XYZ(0, 3, 21 * lane), XYZ(1, 1, 1));
        for (int i = -1; i <= 1; i++)
            launch_rig(world, rig, XYZ(i ? -2 - 0.1 * lane : 1.5, 0, 21 * lane + 8 * i), 0.2 * i,
                       XYZ(i ? 12 + i : 0, 0, 0));
    }
    return world;
}

static void threads_slices_and_snapshots_give_the_same_bits(void) {
    static char saved[1 << 17];
    rigsim_rig *rig = compile(crate_desc(1, 1, 1, 400));
    rigsim_world *world = bar_scene(rig, 1, RIGSIM_BACKEND_BEST);
    uint64_t size, at_rest;
    rigsim_collider colliders[10];
    uint32_t count;
    CHECK_OK(rigsim_world_save(world, saved + sizeof saved / 2, sizeof saved / 2, &at_rest));
    CHECK_OK(rigsim_world_step(world, 227));
    CHECK_OK(rigsim_world_save(world, saved, sizeof saved / 2, &size));
    CHECK_OK(rigsim_world_step(world, 573));
    const uint64_t hash = hash_of(world);
    CHECK_OK(rigsim_world_list_colliders(world, colliders, 10, &count));
    CHECK(collider_of(world, colliders[1]).velocity[0] > 3);

    // A body that was at rest in the snapshot is put back too.
    CHECK_OK(rigsim_world_restore(world, saved + sizeof saved / 2, at_rest, NULL, 0, NULL));
    CHECK(collider_of(world, colliders[1]).position[0] == 0);
    CHECK_OK(rigsim_world_step(world, 800));
    CHECK(hash_of(world) == hash);
    rigsim_world_destroy(world);

    for (uint32_t workers = 2; workers <= 4; workers++) {
        world = bar_scene(rig, workers, workers == 2 ? RIGSIM_BACKEND_PLAIN : RIGSIM_BACKEND_BEST);
        if (workers == 4)
            CHECK_OK(rigsim_world_restore(world, saved, size, NULL, 0, NULL));
        for (uint32_t left = workers == 4 ? 573 : 800, slice; left; left -= slice)
            CHECK_OK(rigsim_world_step(world, slice = left < 7 * workers ? left : 7 * workers));
        CHECK_THAT(hash_of(world) == hash, "other bits with %u workers", workers);
        rigsim_world_destroy(world);
    }
    rigsim_rig_release(rig);
}

static void a_snapshot_needs_only_the_bodies_that_move(void) {
    static char saved[1 << 12];
    uint64_t size;
    rigsim_world *world = new_world(0, 0);
    rigsim_collider_options flying = cube(0, 5, 0, 1, 7);
    flying.velocity[0] = 1;
    rigsim_collider resting = add_collider(world, cube(9, 1, 0, 1, 5)), moving = add_collider(world, flying);
    CHECK_OK(rigsim_world_save(world, saved, sizeof saved, &size));
    CHECK_OK(rigsim_collider_remove(world, resting));
    CHECK_OK(rigsim_world_restore(world, saved, size, NULL, 0, NULL));
    CHECK_OK(rigsim_collider_remove(world, moving));
    CHECK_EQUAL(rigsim_world_restore(world, saved, size, NULL, 0, NULL), RIGSIM_ERROR_INPUT);
    rigsim_world_destroy(world);
}

static void mass_can_be_given_and_taken_between_steps(void) {
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    rigsim_collider_options options = cube(0, 0.5, 0, 0.5, 0);
    rigsim_collider handle = add_collider(world, options);
    rigsim_actor crate = launch(world, crate_desc(1, 1, 1, 400), XYZ(-0.8, 0, 0), XYZ(5, 0, 0));
    CHECK_OK(rigsim_world_step(world, 3));
    options.mass = 4;
    CHECK_OK(rigsim_collider_set(world, handle, &options));
    run_for(world, 0.2);
    CHECK(state_of(world, crate).velocity[0] > 4.8 && collider_of(world, handle).velocity[0] > 4.8);
    CHECK_OK(rigsim_world_step(world, 3));
    options.mass = 0, options.position[0] = 2;
    CHECK_OK(rigsim_collider_set(world, handle, &options));
    run_for(world, 0.5);
    CHECK(state_of(world, crate).velocity[0] < 0.1 && collider_of(world, handle).position[0] == 2);
    rigsim_world_destroy(world);
}

static void senseless_masses_are_refused(void) {
    rigsim_world *world = new_world(0, 0);
    rigsim_collider good = add_collider(world, cube(0, 0, 0, 1, 5));
    rigsim_geometry *field = land(false, 2, 1, rolling_hills);
    const double masses[] = {-1, NAN, INFINITY, 1e-9, 1e12};
    const double inertias[][3] = {{1, 1, -1},     {1, 1, 0},
                                  {1, NAN, 1},    {INFINITY, INFINITY, INFINITY},
                                  {1, 1, 3},      {1e-12, 1e-12, 1e-12},
                                  {1e9, 1e9, 1e9}};
    for (int i = 0; i < 16; i++) {
        rigsim_collider_options bad = cube(0, 0, 0, 1, i < 5 ? masses[i] : i == 12 ? 0 : 10);
        if (i >= 5 && i <= 12)
            memcpy(bad.inertia, i == 12 ? XYZ(1, 1, 1) : inertias[i - 5], sizeof bad.inertia);
        bad.shape = i == 13 ? RIGSIM_SHAPE_PLANE : i == 14 ? RIGSIM_SHAPE_GEOMETRY : bad.shape;
        bad.geometry = field, bad.flags = i == 15 ? RIGSIM_COLLIDER_CONVEYOR : 0;
        CHECK_THAT(rigsim_collider_add(world, &bad, NULL) == RIGSIM_ERROR_ARGUMENT, "case %d was added", i);
        CHECK_EQUAL(rigsim_collider_set(world, good, &bad), RIGSIM_ERROR_ARGUMENT);
    }
    CHECK(collider_of(world, good).mass == 5);
    rigsim_geometry_release(field);
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(a_blow_follows_the_closed_form), CASE(blows_keep_momentum_and_add_no_energy),
          CASE(a_car_sends_boxes_off_at_60_hz_as_at_every_step), CASE(a_character_is_pushed_aside),
          CASE(a_character_and_crates_ride_a_deck), CASE(a_body_pinned_against_a_wall_stops_a_vehicle),
          CASE(a_car_rolls_over_a_loose_plank), CASE(a_kinematic_deck_carries_a_character),
          CASE(threads_slices_and_snapshots_give_the_same_bits),
          CASE(a_snapshot_needs_only_the_bodies_that_move), CASE(mass_can_be_given_and_taken_between_steps),
          CASE(senseless_masses_are_refused))
