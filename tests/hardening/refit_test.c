// A damaged vehicle, saved in each format, is restored on to a rig that has changed as a parser's fix would
// change it, and held against the same save on the rig that made it.
#include "edits.h"
#include "fixtures.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

typedef struct opened {
    rigsim_world *world;
    rigsim_actor actor;
    rigsim_report *report;
    uint32_t node_count, beam_count;
} opened;

// The car's own snapshot, or the wreck's world. It destroys the description.
static rigsim_status try_to_open(int format, const char *name, rigsim_desc *desc, opened *at) {
    *at = (opened){new_world(GRAVITY, 0), .node_count = rigsim_desc_count(desc, RIGSIM_TABLE_NODES),
                   .beam_count = rigsim_desc_count(desc, RIGSIM_TABLE_BEAMS)};
    rigsim_rig *rig = compile(desc), *taken = NULL;
    fixture saved = read_fixture(format, name);
    CHECK_OK(rigsim_actor_spawn(at->world, rig, NULL, &at->actor));
    rigsim_status status =
        strcmp(name, "actor") == 0
            ? rigsim_actor_restore(at->world, at->actor, saved.bytes, saved.size, &at->report)
            : rigsim_world_restore(at->world, saved.bytes, saved.size, &rig, 1, &at->report);
    CHECK_OK(rigsim_actor_get_rig(at->world, at->actor, &taken));
    CHECK(taken == rig);
    free(saved.bytes);
    rigsim_rig_release(rig);
    return status;
}

static opened open_on(int format, const char *name, rigsim_desc *desc) {
    opened at;
    CHECK_OK(try_to_open(format, name, desc, &at));
    return at;
}

static void close_both(opened a, opened b) {
    rigsim_world_destroy(a.world), rigsim_world_destroy(b.world);
    rigsim_report_destroy(a.report), rigsim_report_destroy(b.report);
}

static void check_warning(opened at, const char *words) {
    rigsim_diagnostic warning;
    CHECK(find_diagnostic(at.report, "rig-changed", &warning));
    CHECK_THAT(strstr(warning.message, words), "it says: %s", warning.message);
    CHECK_EQUAL(rigsim_report_count(at.report), 1);
}

static void check_same_nodes(opened was, opened now, uint32_t shift) {
    for (uint32_t i = 0; i < was.node_count; i++) {
        rigsim_node_state a = node_of(was.world, was.actor, i), b = node_of(now.world, now.actor, i + shift);
        CHECK(distance_between(a.position, b.position) == 0 && distance_between(a.velocity, b.velocity) == 0);
    }
}

static void check_same_beams(opened was, opened now, uint32_t first, int32_t shift) {
    static rigsim_beam_state a[4096], b[4096];
    CHECK_OK(rigsim_actor_read_beams(was.world, was.actor, a, sizeof *a, 4096));
    CHECK_OK(rigsim_actor_read_beams(now.world, now.actor, b, sizeof *b, 4096));
    uint32_t damaged = 0;
    for (uint32_t i = first; i < was.beam_count; i++) {
        const rigsim_beam_state *other = &b[i + (uint32_t)shift];
        CHECK_THAT(a[i].flags == other->flags && a[i].rest_length == other->rest_length &&
                       a[i].strength == other->strength && a[i].stress == other->stress,
                   "beam %u differs", (unsigned)i);
        damaged += (a[i].flags & (RIGSIM_BEAM_STATE_BENT | RIGSIM_BEAM_STATE_BROKEN)) != 0;
    }
    CHECK(damaged > 10);
}

static void check_same_keys(opened was, opened now) {
    static const uint32_t SIGNALS[] = {RIGSIM_SIGNAL_BROKEN_BEAMS, RIGSIM_SIGNAL_ENGINE_RPM,
                                       RIGSIM_SIGNAL_GEAR, RIGSIM_SIGNAL_GAS_PRESSURE,
                                       RIGSIM_SIGNAL_SERVO_OUTPUT};
    rigsim_rig *rig;
    rigsim_key_info key;
    CHECK_OK(rigsim_actor_get_rig(was.world, was.actor, &rig));
    for (uint32_t n = 0; rigsim_key_at(n, &key, sizeof key) == RIGSIM_OK; n++) {
        bool stored = key.flags & RIGSIM_KEY_CONTROL;
        for (size_t i = 0; i < sizeof SIGNALS / sizeof *SIGNALS; i++)
            stored |= key.key == SIGNALS[i];
        for (uint32_t i = 0; stored && i < rigsim_rig_key_count(rig, key.key); i++)
            CHECK_THAT(signal_of(was.world, was.actor, key.key, i) ==
                           signal_of(now.world, now.actor, key.key, i),
                       "%s %u differs", key.name, (unsigned)i);
    }
}

// A small change to a vehicle makes a small change to what it does next.
static void check_same_course(opened was, opened now) {
    run_for(was.world, 0.1), run_for(now.world, 0.1);
    CHECK_NEAR(
        distance_between(state_of(was.world, was.actor).position, state_of(now.world, now.actor).position), 0,
        0.02);
    CHECK_EQUAL(signal_of(now.world, now.actor, RIGSIM_SIGNAL_BROKEN_BEAMS, 0),
                signal_of(was.world, was.actor, RIGSIM_SIGNAL_BROKEN_BEAMS, 0));
}

static const struct {
    const char *name;
    int role;
} DAMAGED[] = {{"actor", SCENE_CAR}, {"wreck", SCENE_PARTS_CAR}};

static void check_mast(opened now, uint32_t node, uint32_t first_foot, uint32_t first_beam) {
    rigsim_node_state top = node_of(now.world, now.actor, node);
    rigsim_rig *rig;
    CHECK_OK(rigsim_actor_get_rig(now.world, now.actor, &rig));
    uint32_t unstrained = 0;
    for (uint32_t i = 0; i < MAST_BEAMS; i++) {
        rigsim_beam row;
        GET_ROW(rigsim_rig_desc(rig), RIGSIM_TABLE_BEAMS, first_beam + i, row);
        CHECK(row.a == node && row.b - first_foot < MAST_BEAMS);
        rigsim_node_state foot = node_of(now.world, now.actor, row.b);
        double length = distance_between(top.position, foot.position);
        CHECK_NEAR(beam_of(now.world, now.actor, first_beam + i).rest_length, length, 1e-5);
        unstrained +=
            fabs(length - row.rest_length) < 1e-4 && distance_between(top.velocity, foot.velocity) < 10;
    }
    CHECK(unstrained > 0); // the foot that it was placed from
}

static void a_rig_that_has_gained_a_node_and_beams_takes_the_same_state(void) {
    for (int format = 1; format <= LATEST_FORMAT; format++) {
        for (int trial = 0; trial < 4; trial++) {
            bool at_front = trial % 2;
            rigsim_desc *desc = stored_desc(DAMAGED[trial / 2].role);
            uint32_t mast = add_mast(desc, at_front);
            opened was = open_on(format, DAMAGED[trial / 2].name, stored_desc(DAMAGED[trial / 2].role));
            opened now = open_on(format, DAMAGED[trial / 2].name, desc);
            check_warning(now, "gained 1 node, 4 beams, and lost nothing");
            check_same_nodes(was, now, at_front);
            check_same_beams(was, now, 0, at_front ? MAST_BEAMS : 0);
            check_same_keys(was, now);
            check_mast(now, mast, at_front, at_front ? 0 : was.beam_count);
            check_same_course(was, now);
            close_both(was, now);
        }
    }
}

static void marks_go_with_a_packed_rig(void) {
    static unsigned char bytes[1 << 18];
    uint64_t size;
    rigsim_desc *desc = stored_desc(SCENE_CAR), *unpacked = NULL;
    add_mast(desc, true);
    CHECK_OK(rigsim_desc_pack(desc, bytes, sizeof bytes, &size));
    CHECK_OK(rigsim_desc_unpack(bytes, size, NULL, &unpacked, NULL));
    opened direct = open_on(1, "actor", desc), packed = open_on(1, "actor", unpacked);
    CHECK(hash_of(direct.world) == hash_of(packed.world));
    close_both(direct, packed);
}

static void a_rig_that_has_lost_a_beam_takes_the_rest(void) {
    for (int format = 1; format <= LATEST_FORMAT; format++) {
        rigsim_desc *desc = stored_desc(SCENE_CAR);
        rigsim_beam *beams = rs_desc_rows(desc, RIGSIM_TABLE_BEAMS);
        memmove(beams, beams + 1, --desc->tables[RIGSIM_TABLE_BEAMS].count * sizeof *beams);
        renumber_all(desc, RIGSIM_TABLE_BEAMS, 1, -1);
        rs_desc_mark_removed(desc, RIGSIM_TABLE_BEAMS, 0, 1);
        opened was = open_on(format, "actor", stored_desc(SCENE_CAR)), now = open_on(format, "actor", desc);
        check_warning(now, "gained nothing, and lost 1 beam;");
        check_same_nodes(was, now, 0);
        check_same_beams(was, now, 1, -1);
        close_both(was, now);
    }
}

static void state_and_controls_follow_their_rows(void) {
    for (int format = 1; format <= LATEST_FORMAT; format++) {
        rigsim_desc *desc = stored_desc(SCENE_PARTS_CAR);
        NEW_ROW(rigsim_pressure_group, group, RIGSIM_TABLE_PRESSURE_GROUPS);
        ADD_ROW(desc, RIGSIM_TABLE_PRESSURE_GROUPS, group);
        rs_desc_mark_added(desc, RIGSIM_TABLE_PRESSURE_GROUPS, to_front(desc, RIGSIM_TABLE_PRESSURE_GROUPS),
                           1);
        NEW_ROW(rigsim_torsion_bar, bar, RIGSIM_TABLE_TORSION_BARS);
        memcpy(bar.nodes, (uint32_t[]){0, 1, 2, 7}, sizeof bar.nodes);
        bar.spring = 1e4f;
        ADD_ROW(desc, RIGSIM_TABLE_TORSION_BARS, bar);
        rs_desc_mark_added(desc, RIGSIM_TABLE_TORSION_BARS, to_front(desc, RIGSIM_TABLE_TORSION_BARS), 1);
        opened was = open_on(format, "wreck", stored_desc(SCENE_PARTS_CAR)),
               now = open_on(format, "wreck", desc);
        check_warning(now, "gained 1 torsion bar, 1 pressure group,");
        CHECK_EQUAL(signal_of(now.world, now.actor, RIGSIM_CONTROL_PUNCTURE, 3), 1);
        for (uint32_t tyre = 0; tyre < 4; tyre++)
            CHECK(signal_of(now.world, now.actor, RIGSIM_SIGNAL_GAS_VOLUME, tyre + 1) ==
                  signal_of(was.world, was.actor, RIGSIM_SIGNAL_GAS_VOLUME, tyre));
        CHECK(signal_of(now.world, now.actor, RIGSIM_SIGNAL_BAR_TORQUE, 1) ==
              signal_of(was.world, was.actor, RIGSIM_SIGNAL_BAR_TORQUE, 0));
        CHECK_OK(rigsim_world_step(now.world, 1));
        CHECK_NEAR(signal_of(now.world, now.actor, RIGSIM_SIGNAL_BAR_TORQUE, 0), 0,
                   5); // N m: at rest as it is bent
        close_both(was, now);
    }
}

static void no_value_changes_what_is_stored(void) {
    for (int format = 1; format <= LATEST_FORMAT; format++) {
        rigsim_desc *desc = stored_desc(SCENE_PARTS_CAR);
        rigsim_beam *beams = rs_desc_rows(desc, RIGSIM_TABLE_BEAMS);
        rigsim_face *faces = rs_desc_rows(desc, RIGSIM_TABLE_FACES);
        beams[0].damping_cutoff = beams[0].damping_cutoff > 0 ? 0 : 500;
        for (uint32_t i = 0; i < rs_desc_count(desc, RIGSIM_TABLE_FACES); i++)
            faces[i].drag = faces[i].lift = faces[i].skin_drag = 0;
        opened was = open_on(format, "wreck", stored_desc(SCENE_PARTS_CAR)),
               now = open_on(format, "wreck", desc);
        CHECK_EQUAL(rigsim_report_count(now.report), 0);
        check_same_nodes(was, now, 0);
        check_same_beams(was, now, 0, 0);
        check_same_keys(was, now);
        check_same_course(was, now);
        close_both(was, now);
    }
}

// Its beams would break at once if they took the lengths that the rig now gives them.
static void a_node_that_the_rig_now_has_elsewhere_stays_where_it_was_saved(void) {
    for (int format = 1; format <= LATEST_FORMAT; format++) {
        rigsim_desc *desc = stored_desc(SCENE_PARTS_CAR);
        rigsim_node *nodes = rs_desc_rows(desc, RIGSIM_TABLE_NODES);
        rigsim_beam *beams = rs_desc_rows(desc, RIGSIM_TABLE_BEAMS);
        const uint32_t moved = 20;
        nodes[moved].position[1] += 0.3f;
        for (uint32_t i = 0; i < rs_desc_count(desc, RIGSIM_TABLE_BEAMS); i++)
            beams[i].rest_length = beams[i].a == moved || beams[i].b == moved ? -1 : beams[i].rest_length;
        add_mast(desc, false);
        opened was = open_on(format, "wreck", stored_desc(SCENE_PARTS_CAR)),
               now = open_on(format, "wreck", desc);
        check_warning(now, "gained 1 node, 4 beams, and lost nothing");
        check_same_nodes(was, now, 0);
        check_same_course(was, now);
        CHECK_NEAR(distance_between(node_of(was.world, was.actor, moved).position,
                                    node_of(now.world, now.actor, moved).position),
                   0, 0.02);
        close_both(was, now);
    }
}

static rigsim_link hook_of_tractor(int format, bool edited) {
    rigsim_rig *rigs[SCENE_ACTORS];
    for (int role = 0; role < SCENE_ACTORS; role++) {
        rigsim_desc *desc = stored_desc(role);
        if (edited)
            add_mast(desc, true);
        rigs[role] = compile(desc);
    }
    rigsim_world *world = new_world(GRAVITY, 0);
    fixture saved = read_fixture(format, "snapshot");
    rigsim_actor actors[SCENE_ACTORS];
    rigsim_link link;
    uint32_t count;
    CHECK_OK(rigsim_world_restore(world, saved.bytes, saved.size, rigs, SCENE_ACTORS, NULL));
    CHECK_OK(rigsim_world_list_actors(world, actors, SCENE_ACTORS, &count));
    CHECK_OK(rigsim_actor_list_links(world, actors[SCENE_TRACTOR], &link, sizeof link, 1, &count));
    CHECK(count == 1 && link.other == actors[SCENE_TRAILER]);
    for (int role = 0; role < SCENE_ACTORS; role++)
        rigsim_rig_release(rigs[role]);
    free(saved.bytes);
    rigsim_world_destroy(world);
    return link;
}

static void a_hook_holds_the_same_node_under_its_new_number(void) {
    for (int format = 1; format <= LATEST_FORMAT; format++) {
        rigsim_link was = hook_of_tractor(format, false), now = hook_of_tractor(format, true);
        CHECK(now.node == was.node + 1 && now.other_node == was.other_node + 1);
    }
}

static void another_vehicle_is_refused(void) {
    for (int format = 1; format <= LATEST_FORMAT; format++) {
        for (int role = 0; role < SCENE_ACTORS; role++) {
            // The last has as many rows as the car, and its name, but its beams join other nodes.
            rigsim_desc *desc = stored_desc(role);
            rigsim_beam *beams = rs_desc_rows(desc, RIGSIM_TABLE_BEAMS);
            for (uint32_t i = 0; role == SCENE_CAR && i < rs_desc_count(desc, RIGSIM_TABLE_BEAMS); i += 2) {
                beams[i].b = (beams[i].b + 17) % rs_desc_count(desc, RIGSIM_TABLE_NODES);
                beams[i].rest_length = beams[i].a == beams[i].b ? 1 : beams[i].rest_length;
            }
            opened at;
            CHECK_EQUAL(try_to_open(format, "actor", desc, &at), RIGSIM_ERROR_INPUT);
            CHECK(find_diagnostic(at.report, "missing-rig", NULL));
            close_both(at, (opened){0});
        }
    }
}

static void of_two_tunings_the_one_that_was_saved_is_taken(void) {
    for (int format = 1; format <= LATEST_FORMAT; format++) {
        rigsim_rig *rigs[2], *taken;
        for (int i = 0; i < 2; i++) {
            rigsim_desc *desc = stored_desc(SCENE_PARTS_CAR);
            rigsim_beam *beams = rs_desc_rows(desc, RIGSIM_TABLE_BEAMS);
            for (uint32_t beam = 0; i == 0 && beam < 100; beam++)
                beams[beam].spring *= 0.8f;
            add_mast(desc, false);
            rigs[i] = compile(desc);
        }
        rigsim_world *world = new_world(GRAVITY, 0);
        fixture saved = read_fixture(format, "wreck");
        rigsim_actor actor;
        CHECK_OK(rigsim_world_restore(world, saved.bytes, saved.size, rigs, 2, NULL));
        CHECK_OK(rigsim_world_list_actors(world, &actor, 1, &(uint32_t){0}));
        CHECK_OK(rigsim_actor_get_rig(world, actor, &taken));
        CHECK(taken == rigs[1]);
        free(saved.bytes);
        rigsim_rig_release(rigs[0]), rigsim_rig_release(rigs[1]);
        rigsim_world_destroy(world);
    }
}

static void move_state(rigsim_world *world, rigsim_actor from, rigsim_actor to) {
    static unsigned char bytes[1 << 15];
    uint64_t size;
    CHECK_OK(rigsim_actor_save(world, from, bytes, sizeof bytes, &size));
    CHECK_OK(rigsim_actor_restore(world, to, bytes, size, NULL));
}

// A block, and a loose node that is number 8. Its rail, if it has one, is the block's edge from node 0 to 1.
static rigsim_desc *block_and_bead(uint32_t rails) {
    rigsim_desc *desc = new_desc();
    add_block(desc, 2, 1, 1, 400);
    NEW_ROW(rigsim_slide_node, bead, RIGSIM_TABLE_SLIDE_NODES);
    bead.node = add_node(desc, 0, 0, -0.5, 50);
    for (uint32_t left = rails; left--;) {
        NEW_ROW(rigsim_rail, rail, RIGSIM_TABLE_RAILS);
        CHECK_OK(rigsim_desc_add_indices(desc, (uint32_t[]){6 * left, 6 * left + 1}, 2, &rail.nodes));
        bead.rail = ADD_ROW(desc, RIGSIM_TABLE_RAILS, rail);
    }
    if (rails)
        ADD_ROW(desc, RIGSIM_TABLE_SLIDE_NODES, bead);
    return desc;
}

static void a_slide_node_stays_on_its_rail_when_another_comes_before_it(void) {
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    rigsim_actor saved = place(world, block_and_bead(1), 0, 0, 0),
                 actor = place(world, block_and_bead(2), 50, 0, 0);
    move_state(world, saved, actor);
    rigsim_link link;
    uint32_t count;
    CHECK_OK(rigsim_actor_list_links(world, actor, &link, sizeof link, 1, &count));
    CHECK(count == 1 && link.other_node == 0);
    rigsim_world_destroy(world);
}

static void a_new_beam_does_not_fetch_back_what_has_come_off(void) {
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    rigsim_desc *tethered = block_and_bead(0);
    uint32_t tether = add_beam(tethered, 0, 8, 1e5, 10);
    rigsim_actor saved = place(world, block_and_bead(0), 0, 0, 0), actor = place(world, tethered, 50, 0, 0);
    CHECK_OK(rigsim_actor_apply_impulse(world, saved, 8, (double[]){0, 0, -1000}));
    run_for(world, 0.3);
    move_state(world, saved, actor);
    CHECK_EQUAL(beam_of(world, actor, tether).flags, RIGSIM_BEAM_STATE_BROKEN);
    rigsim_world_destroy(world);
}

// On a body that is turned and moving, a wheel that it has gained keeps its shape and goes with it.
static void a_new_wheel_is_round_and_moves_with_the_body(void) {
    rigsim_world *world = new_world(0, RIGSIM_WORLD_NO_GROUND);
    rigsim_rig *rigs[2];
    for (int wheels = 0; wheels < 2; wheels++) {
        rigsim_desc *desc = new_desc();
        rs_desc_vehicle(desc)->name = rs_desc_add_text(desc, "cart", 4);
        add_block(desc, 2, 1, 1, 400);
        rigsim_wheel_plan plan;
        rigsim_wheel_plan_init(&plan, sizeof plan);
        plan.axle_a = 0, plan.axle_b = 4, plan.rays = 3;
        if (wheels)
            CHECK_OK(rigsim_desc_add_wheel(desc, &plan, NULL));
        rigs[wheels] = compile(desc);
    }
    rigsim_spawn_options pose;
    rigsim_actor actors[2];
    rigsim_spawn_options_init(&pose, sizeof pose);
    CHECK_OK(rigsim_actor_spawn(world, rigs[1], &pose, &actors[1]));
    memcpy(pose.rotation, (double[]){0.5, -0.5, 0.1, 0.7}, sizeof pose.rotation);
    pose.velocity[0] = 20, pose.angular_velocity[1] = 2;
    CHECK_OK(rigsim_actor_spawn(world, rigs[0], &pose, &actors[0]));
    move_state(world, actors[0], actors[1]);
    const rigsim_desc *desc = rigsim_rig_desc(rigs[1]);
    for (uint32_t a = 0; a < rs_desc_count(desc, RIGSIM_TABLE_NODES); a++) {
        for (uint32_t b = 0; b < a; b++) {
            rigsim_node_state p = node_of(world, actors[1], a), q = node_of(world, actors[1], b);
            double described = 0, parting = 0;
            for (int axis = 0; axis < 3; axis++) {
                described =
                    hypot(described, node_row(desc, a).position[axis] - node_row(desc, b).position[axis]);
                parting += (p.position[axis] - q.position[axis]) * (p.velocity[axis] - q.velocity[axis]);
            }
            CHECK_NEAR(distance_between(p.position, q.position), described, 1e-4);
            CHECK_NEAR(parting, 0, 0.05);
        }
    }
    rigsim_rig_release(rigs[0]), rigsim_rig_release(rigs[1]);
    rigsim_world_destroy(world);
}

TEST_MAIN(CASE(a_rig_that_has_gained_a_node_and_beams_takes_the_same_state), CASE(marks_go_with_a_packed_rig),
          CASE(a_rig_that_has_lost_a_beam_takes_the_rest), CASE(state_and_controls_follow_their_rows),
          CASE(no_value_changes_what_is_stored),
          CASE(a_node_that_the_rig_now_has_elsewhere_stays_where_it_was_saved),
          CASE(a_hook_holds_the_same_node_under_its_new_number), CASE(another_vehicle_is_refused),
          CASE(of_two_tunings_the_one_that_was_saved_is_taken),
          CASE(a_slide_node_stays_on_its_rail_when_another_comes_before_it),
          CASE(a_new_beam_does_not_fetch_back_what_has_come_off),
          CASE(a_new_wheel_is_round_and_moves_with_the_body))
