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

TEST_MAIN(CASE(the_broad_phase_finds_what_brute_force_does),
          CASE(rays_find_actors_after_every_kind_of_change), CASE(a_solid_actor_is_met_among_ghosts),
          CASE(events_come_in_one_order_however_they_are_drained))
