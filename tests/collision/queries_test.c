// The broad phase against brute force, and the queries that go through it.
#include "collision/actor_index.h"
#include "scenes.h"

#include <stdlib.h>

enum {
    SLOTS = 1500,
};

static rs_box box_near(uint64_t *seed, rs_vec centre, double spread) {
    rs_vec at = {(float)random_between(seed, -spread, spread), (float)random_between(seed, -2, 2),
                 (float)random_between(seed, -spread, spread)};
    at = rs_add(at, centre);
    return rs_box_grown((rs_box){at, at}, (float)random_between(seed, 0.5, 6));
}

static void check_searches(const rs_broad_phase *index, const rs_box *boxes, const bool *has,
                           uint64_t *seed) {
    rs_box box = rs_box_grown(box_near(seed, (rs_vec){0, 0, 0}, 200), 20);
    uint32_t wanted = 0, along = 0;
    for (uint32_t slot = 0; slot < SLOTS; slot++) {
        wanted += has[slot] && rs_boxes_overlap(box, boxes[slot]);
        along +=
            has[slot] && rs_boxes_overlap((rs_box){{-1e4f, 0, box.min.z}, {1e4f, 0, box.min.z}}, boxes[slot]);
    }
    rs_broad_search search = rs_broad_within(index, RS_WIDTH_PLAIN, box);
    for (uint32_t slot; (slot = rs_broad_next(&search)) != RIGSIM_NONE; wanted--)
        CHECK(has[slot] && rs_boxes_overlap(box, boxes[slot]));
    rs_walk walk;
    rs_walk_along(&walk, (rs_vec){-1e4f, 0, box.min.z}, (rs_vec){1, 0, 0}, 2e4f);
    for (uint32_t item;
         (item = RS_DISPATCH(RS_WIDTH_PLAIN, rs_walk_next)(&walk, &index->tree)) != RIGSIM_NONE; along--)
        CHECK((uint32_t)index->order[item] != RIGSIM_NONE);
    CHECK_EQUAL(wanted, 0);
    CHECK_EQUAL(along, 0);
}

// It fills, churns and empties, at first without ever being tidied.
static void the_broad_phase_finds_what_brute_force_does(void) {
    static rs_box boxes[SLOTS];
    static bool has[SLOTS];
    const rigsim_allocator heap = {0};
    rs_broad_phase index = {0};
    uint64_t seed = 3;
    for (uint32_t edit = 0; edit < 24000; edit++) {
        uint32_t room = edit + 1 < SLOTS ? edit + 1 : SLOTS,
                 slot = (uint32_t)random_between(&seed, 0, room) % room;
        CHECK(rs_broad_reserve(&index, &heap, room < 20 ? room : SLOTS));
        bool moves_a_little = has[slot] && edit % 3 == 0;
        has[slot] = random_between(&seed, 0, 1) > (edit % 12000 < 6000 ? 0.2 : 0.99);
        boxes[slot] = moves_a_little ? box_near(&seed, rs_midpoint(boxes[slot].min, boxes[slot].max), 3)
                                     : box_near(&seed, (rs_vec){0, 0, 0}, 200);
        if (has[slot])
            rs_broad_put(&index, slot, boxes[slot]);
        else
            rs_broad_remove(&index, slot);
        if (edit > 12000 && edit % 50 == 0)
            rs_broad_tidy(&index);
        if (edit < 200 || edit % 16 == 0)
            check_searches(&index, boxes, has, &seed);
    }
    rs_broad_release(&index, &heap);
}

static rigsim_ray_hit look_down(const rigsim_world *world, double x, double z, uint32_t ignored_layers) {
    rigsim_ray ray;
    rigsim_ray_hit hit = {0};
    rigsim_ray_init(&ray, sizeof ray);
    ray.origin[0] = x, ray.origin[1] = 50, ray.origin[2] = z, ray.ignored_layers = ignored_layers;
    rigsim_world_cast_ray(world, &ray, &hit, sizeof hit);
    return hit;
}

static void rays_find_actors_after_every_kind_of_change(void) {
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    rigsim_rig *rig = compile(crate_desc(1, 1, 1, 400));
    rigsim_actor crates[40];
    for (int i = 0; i < 40; i++)
        crates[i] = launch_rig(world, rig, XYZ(0, 0, 10 * i), 0, XYZ(2 * i, 0, 0));
    static char saved[1 << 18];
    uint64_t size;
    CHECK_OK(rigsim_world_save(world, saved, sizeof saved, &size));
    CHECK_OK(rigsim_world_step(world, 1013));
    for (int i = 0; i < 40; i++)
        CHECK(look_down(world, 1.013 * i, 10 * i, 0).actor == crates[i]);

    rigsim_spawn_options far;
    rigsim_spawn_options_init(&far, sizeof far);
    far.position[0] = -3e7;
    CHECK_OK(rigsim_actor_teleport(world, crates[1], &far));
    CHECK_OK(rigsim_actor_reset(world, crates[39], NULL));
    CHECK_OK(rigsim_actor_destroy(world, crates[2]));
    CHECK(look_down(world, -3e7, 0, 0).actor == crates[1] && !look_down(world, 1, 10, 0).actor);
    CHECK(look_down(world, 0, 390, 0).actor == crates[39] && !look_down(world, 2, 20, 0).actor);

    // A ghost that is no longer one is seen at once, by rays that pass through all the other ghosts.
    for (int i = 3; i < 6; i++) {
        set_control(world, crates[i], RIGSIM_CONTROL_COLLISION_LAYERS, 0, 2);
        set_control(world, crates[i], RIGSIM_CONTROL_IGNORED_LAYERS, 0, 2);
    }
    CHECK_OK(rigsim_world_step(world, 20));
    CHECK(look_down(world, 3, 30, 1).actor == crates[3] && !look_down(world, 3, 30, 2).actor);
    CHECK_OK(rigsim_actor_set_mode(world, crates[3], RIGSIM_MODE_KINEMATIC));
    set_control(world, crates[3], RIGSIM_CONTROL_COLLISION_LAYERS, 0, 4);
    CHECK(look_down(world, 3, 30, 2).actor == crates[3]);

    CHECK_OK(rigsim_world_restore(world, saved, size, NULL, 0, NULL));
    for (int i = 0; i < 40; i++)
        CHECK(look_down(world, 0, 10 * i, 0).actor == crates[i]);
    rigsim_rig_release(rig);
    rigsim_world_destroy(world);
}

// The sweep passes over runs of ghosts, and must not pass over what meets them.
static void a_solid_actor_is_met_among_ghosts(void) {
    for (int solid = 0; solid < 5; solid++) {
        rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
        for (int i = 0; i < 5; i++) {
            rigsim_actor actor = place(world, crate_desc(1, 1, 1, 400), 0, 0, 0);
            set_control(world, actor, RIGSIM_CONTROL_COLLISION_LAYERS, 0, i == solid ? 1 : 2 << i % 2);
            set_control(world, actor, RIGSIM_CONTROL_IGNORED_LAYERS, 0, i == solid ? 4 : 6);
        }
        rigsim_world_info info;
        CHECK_OK(rigsim_world_step(world, 1));
        CHECK_OK(rigsim_world_get_info(world, &info, sizeof info));
        CHECK_EQUAL(info.island_count, solid % 2 ? 2 : 3);
        rigsim_world_destroy(world);
    }
}

static void events_come_in_one_order_however_they_are_drained(void) {
    static rigsim_event events[2][600];
    uint32_t counts[2] = {0, 0};
    for (int singly = 0; singly < 2; singly++) {
        rigsim_world *world = new_world(GRAVITY, 0);
        for (int i = 0; i < 12; i++)
            set_control(world, place(world, lone_node(5), 10 * i, 0.01 * (i * 7 % 12), 0),
                        RIGSIM_CONTROL_CONTACT_EVENTS, 0, 1);
        // Some are left in the queue while more are raised.
        for (uint32_t round = 0, got; round < 400; round++) {
            CHECK_OK(rigsim_world_step(world, round < 50 ? 13 : 0));
            CHECK_OK(rigsim_world_drain_events(world, events[singly] + counts[singly], sizeof **events,
                                               singly        ? 1
                                               : round == 50 ? 600
                                                             : 0,
                                               &got));
            counts[singly] += got;
        }
        rigsim_world_destroy(world);
    }
    CHECK(counts[0] > 100 && counts[0] == counts[1]);
    for (uint32_t i = 1; i < counts[0]; i++) {
        const rigsim_event *before = &events[0][i - 1], *event = &events[0][i];
        CHECK(event->step > before->step || (event->step == before->step && event->actor > before->actor));
        CHECK(event->step == events[1][i].step && event->actor == events[1][i].actor);
    }
}

// ---- spheres and overlaps

// Its distance is -1 for a miss.
static rigsim_ray_hit sweep(const rigsim_world *world, const double from[3], const double way[3],
                            double radius) {
    rigsim_ray ray;
    rigsim_ray_hit hit = {.distance = -1};
    rigsim_ray_init(&ray, sizeof ray);
    memcpy(ray.origin, from, sizeof ray.origin);
    memcpy(ray.direction, way, sizeof ray.direction);
    ray.radius = radius;
    rigsim_status status = rigsim_world_cast_ray(world, &ray, &hit, sizeof hit);
    CHECK(status == RIGSIM_OK || status == RIGSIM_ERROR_NOT_FOUND);
    return hit;
}

static void check_hit(rigsim_ray_hit hit, double distance, const double position[3], const double normal[3]) {
    CHECK_NEAR(hit.distance, distance, 1e-4);
    CHECK_NEAR(distance_between(hit.position, position), 0, 1e-4);
    CHECK_NEAR(distance_between(hit.normal, normal), 0, 1e-4);
}

// The same cube, as a box, a mesh and a skin: on a face, an edge and a corner.
static void spheres_meet_each_shape(void) {
    const double *down = XYZ(0, -1, 0), far = 1e5, rise = sqrt(0.07);
    for (int kind = 0; kind < 3; kind++) {
        rigsim_world *world = new_world(0, 0);
        uint64_t cube = kind == 2 ? place(world, crate_desc(2, 2, 2, 400), far, 1, 0)
                                  : add_solid(world, kind ? RIGSIM_SHAPE_GEOMETRY : RIGSIM_SHAPE_BOX,
                                              XYZ(far, 2, 0), XYZ(1, 1, 1));
        rigsim_ray_hit hit = sweep(world, XYZ(far + 0.2, 10, 0.7), down, 0.5);
        check_hit(hit, 6.5, XYZ(far + 0.2, 3, 0.7), XYZ(0, 1, 0));
        CHECK((hit.actor | hit.collider) == cube && (hit.index == RIGSIM_NONE) == (kind == 0));
        check_hit(sweep(world, XYZ(far + 1.3, 10, 0), down, 0.5), 6.6, XYZ(far + 1, 3, 0), XYZ(0.6, 0.8, 0));
        check_hit(sweep(world, XYZ(far + 1.3, 10, 1.3), down, 0.5), 7 - rise, XYZ(far + 1, 3, 1),
                  XYZ(0.6, 2 * rise, 0.6));
        check_hit(sweep(world, XYZ(far + 1.51, 10, 0), down, 0.5), 9.5, XYZ(far + 1.51, 0, 0), XYZ(0, 1, 0));
        // Against it, a sphere cannot go in, but can slide along or leave.
        CHECK(sweep(world, XYZ(far, 3.4, 0), down, 0.5).distance == 0);
        CHECK(sweep(world, XYZ(far, 3.4, 0), XYZ(0, 1, 0), 0.5).distance < 0);
        CHECK(sweep(world, XYZ(far, 3.5, 0.3), XYZ(1, 0, 0), 0.499).distance < 0);
        rigsim_world_destroy(world);
    }
    rigsim_world *world = new_world(0, 0);
    add_collider(world, shape_at(RIGSIM_SHAPE_CAPSULE, 0, 2, 0));
    check_hit(sweep(world, XYZ(0.6, 9, 0), down, 0.5), 5.7, XYZ(0.3, 2.9, 0), XYZ(0.6, 0.8, 0));
    check_hit(sweep(world, XYZ(0.6, 2.2, 5), XYZ(0, 0, -1), 0.5), 4.2, XYZ(0.3, 2.2, 0.4), XYZ(0.6, 0, 0.8));
    rigsim_world_destroy(world);
}

static uint32_t count_overlaps(const rigsim_world *world, rigsim_collider_options shape) {
    uint32_t count;
    CHECK_OK(rigsim_world_overlap(world, &shape, 0, NULL, 0, &count));
    return count;
}

// A cast sphere stops where it first overlaps, and a tiny one where a ray does.
static void casts_and_overlaps_agree(void) {
    uint64_t seed = 7;
    for (int kind = 0; kind < 3; kind++) {
        rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
        if (kind < 2)
            add_geometry(world, land(kind, 32, 1, rolling_hills), -16, 0, -16);
        else
            stand(world, load_desc(SAMPLE_CAR), 0, 0, 0);
        int hits = 0;
        for (int trial = 0; trial < 150; trial++) {
            const double from[] = {random_between(&seed, -9, 9), 6, random_between(&seed, -9, 9)};
            const double way[] = {random_between(&seed, -2, 2) - from[0], -5.5,
                                  random_between(&seed, -1, 1) - from[2]};
            const double radius = random_between(&seed, 0.05, 1.5),
                         length = distance_between(way, XYZ(0, 0, 0));
            const rigsim_ray_hit hit = sweep(world, from, way, radius), thin = sweep(world, from, way, 0);
            if (thin.distance < 0)
                continue;
            hits++;
            CHECK(hit.distance >= 0 && hit.distance <= thin.distance - radius + 1e-3);
            CHECK_NEAR(sweep(world, from, way, 1e-5).distance, thin.distance, 5e-3);
            for (int part = 1; part <= 8; part++) {
                rigsim_collider_options ball = shape_at(RIGSIM_SHAPE_SPHERE, 0, 0, 0);
                for (int i = 0; i < 3; i++)
                    ball.position[i] = from[i] + way[i] / length * hit.distance * (8 + part) / 16;
                ball.radius = radius - 1e-3;
                CHECK_EQUAL(count_overlaps(world, ball), 0);
                ball.radius = radius + 1e-3;
                CHECK(part < 8 || count_overlaps(world, ball) == 1);
            }
        }
        CHECK(hits > 50);
        rigsim_world_destroy(world);
    }
}

static double reach_along(const rs_basis *axes, const double half[3], rs_vec way) {
    return half[0] * fabsf(rs_dot(axes->x, way)) + half[1] * fabsf(rs_dot(axes->y, way)) +
           half[2] * fabsf(rs_dot(axes->z, way));
}

// Two boxes are apart just if a face's normal, or a line square to an edge of each, parts them.
static void boxes_overlap_as_their_separating_axes_say(void) {
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    rigsim_collider handle = add_box(world, XYZ(0, 0, 0), XYZ(1, 1, 1));
    uint64_t seed = 13;
    int overlaps = 0;
    for (int trial = 0; trial < 3000; trial++) {
        rigsim_collider_options boxes[2];
        rs_basis axes[2];
        for (int k = 0; k < 2; k++) {
            boxes[k] = shape_at(RIGSIM_SHAPE_BOX, 0, 0, 0);
            for (int i = 0; i < 3; i++) {
                boxes[k].position[i] = random_between(&seed, -1.5, 1.5);
                boxes[k].half_extents[i] = pow(10, random_between(&seed, -1.5, 0.5));
                boxes[k].rotation[i] = trial % 4 > i ? random_between(&seed, -2, 2) : 0;
            }
            rs_basis_from_quaternion(boxes[k].rotation, &axes[k]);
        }
        const rs_vec apart =
            rs_sub(rs_vec_of_doubles(boxes[0].position), rs_vec_of_doubles(boxes[1].position));
        const rs_vec sides[] = {axes[0].x, axes[0].y, axes[0].z, axes[1].x, axes[1].y, axes[1].z};
        double gap = -1e9;
        for (int i = 0; i < 15; i++) {
            rs_vec way = i < 6 ? sides[i] : rs_unit(rs_cross(sides[i % 3], sides[1 + i / 3]));
            if (rs_length(way) > 0)
                gap =
                    fmax(gap, fabsf(rs_dot(apart, way)) - reach_along(&axes[0], boxes[0].half_extents, way) -
                                  reach_along(&axes[1], boxes[1].half_extents, way));
        }
        CHECK_OK(rigsim_collider_set(world, handle, &boxes[0]));
        CHECK_THAT(fabs(gap) < 1e-4 || count_overlaps(world, boxes[1]) == (gap < 0), "trial %d, %g m apart",
                   trial, gap);
        overlaps += gap < 0;
    }
    CHECK(overlaps > 300 && overlaps < 2700);
    rigsim_world_destroy(world);
}

static void overlaps_are_listed_in_order_and_filtered(void) {
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    uint64_t all[60], found[61];
    uint32_t count;
    for (int i = 0; i < 30; i++) {
        all[i] = place(world, crate_desc(1, 1, 1, 400), i * 7 % 30 * 2, 0, 0);
        all[30 + i] = add_box(world, XYZ(i * 11 % 30 * 2, 2, 0), XYZ(0.5, 0.5, 0.5));
    }
    CHECK_OK(rigsim_world_step(world, 1));
    rigsim_collider_options pole = shape_at(RIGSIM_SHAPE_CAPSULE, 30, 1.2, 0);
    pole.half_extents[1] = 40, pole.rotation[2] = 1, pole.radius = 0.31;
    for (uint32_t capacity = 1; capacity <= 61; capacity += 10) {
        CHECK_OK(rigsim_world_overlap(world, &pole, 0, found, capacity, &count));
        CHECK(count == 60 && memcmp(found, all, (capacity < 60 ? capacity : 60) * sizeof *all) == 0);
    }
    CHECK_OK(rigsim_world_overlap(world, &pole, RIGSIM_RAY_NO_ACTORS, found, 61, &count));
    CHECK(count == 30 && found[0] == all[30]);
    pole.radius = 0.29;
    CHECK_EQUAL(count_overlaps(world, pole), 30);
    pole.ignored_layers = 1;
    CHECK_EQUAL(count_overlaps(world, pole), 0);

    // Planes and heightfields are solid all the way down.
    add_geometry(world, land(false, 8, 1, rolling_hills), 100, 0, 0);
    CHECK_EQUAL(count_overlaps(world, shape_at(RIGSIM_SHAPE_BOX, 104, -30, 4)), 1);
    add_slope(world, 0, RIGSIM_SURFACE_ICE);
    CHECK_EQUAL(count_overlaps(world, shape_at(RIGSIM_SHAPE_SPHERE, -50, 0.49, 0)), 1);
    CHECK_EQUAL(count_overlaps(world, shape_at(RIGSIM_SHAPE_SPHERE, -50, 0.51, 0)), 0);
    rigsim_world_destroy(world);
}

static void bad_queries_are_refused(void) {
    rigsim_world *world = new_world(0, 0);
    rigsim_collider_options shapes[] = {
        shape_at(RIGSIM_SHAPE_PLANE, 0, 0, 0), shape_at(RIGSIM_SHAPE_GEOMETRY, 0, 0, 0),
        shape_at(RIGSIM_SHAPE_BOX, NAN, 0, 0), shape_at(RIGSIM_SHAPE_SPHERE, 0, 0, 0)};
    uint32_t count = 77;
    CHECK_EQUAL(rigsim_world_overlap(world, &shapes[3], RIGSIM_RAY_OWN_LAYERS, NULL, 0, &count),
                RIGSIM_ERROR_ARGUMENT);
    CHECK_EQUAL(rigsim_world_overlap(world, &shapes[3], 0, NULL, 1, &count), RIGSIM_ERROR_ARGUMENT);
    shapes[3].radius = -1;
    for (int i = 0; i < 4; i++) {
        CHECK_EQUAL(rigsim_world_overlap(world, &shapes[i], 0, NULL, 0, &count), RIGSIM_ERROR_ARGUMENT);
        rigsim_ray ray;
        rigsim_ray_hit hit;
        rigsim_ray_init(&ray, sizeof ray);
        ray.radius = (const double[]){-1, NAN, INFINITY, 1e7}[i];
        CHECK_EQUAL(rigsim_world_cast_ray(world, &ray, &hit, sizeof hit), RIGSIM_ERROR_ARGUMENT);
    }
    CHECK_EQUAL(count, 77);
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(the_broad_phase_finds_what_brute_force_does),
          CASE(rays_find_actors_after_every_kind_of_change), CASE(a_solid_actor_is_met_among_ghosts),
          CASE(events_come_in_one_order_however_they_are_drained), CASE(spheres_meet_each_shape),
          CASE(casts_and_overlaps_agree), CASE(boxes_overlap_as_their_separating_axes_say),
          CASE(overlaps_are_listed_in_order_and_filtered), CASE(bad_queries_are_refused))
