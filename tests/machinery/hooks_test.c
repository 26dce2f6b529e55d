// Hooks with each option, and what being linked means for two actors.
#include "yard.h"

#include <string.h>

// Node 0 is a fixed hook at the origin, and beam 0 is its own.
#define HOOK "nodes\n0,0,0,0,h\n1,5,0,0\nfixes\n0\n1\nhooks\n0"
#define WEIGHT "nodes\n0,0,0,0\n"
#define FIXED WEIGHT "fixes\n0\n"

static double hook_state(yard at) {
    return get(at, RIGSIM_SIGNAL_HOOK_STATE, 0);
}

static double height_of(yard at) {
    return node_of(at.world, at.actor, 0).position[1];
}

static yard hang_weight(yard *weight) {
    yard at = yard_of(rig_of(HOOK), GRAVITY);
    *weight = beside(at, rig_of(WEIGHT), 0, -0.3, 0);
    flip(at, RIGSIM_CONTROL_LOCK, 1);
    return at;
}

static void a_hook_reels_in_locks_and_lets_go(void) {
    yard weight, at = hang_weight(&weight);
    rigsim_event event;
    CHECK_EQUAL(count_events(at.world, RIGSIM_EVENT_LOCK, &event), 1);
    CHECK(event.actor == at.actor && event.other == weight.actor && event.value == RIGSIM_LINK_HOOK);
    run_for(at.world, 0.4 - TICK);
    CHECK(hook_state(at) == RIGSIM_HOOK_STATE_REELING);
    CHECK_NEAR(rest_length(at, 0), 0.1, 1e-3);
    run_for(at.world, 3);
    CHECK(hook_state(at) == RIGSIM_HOOK_STATE_LOCKED);
    CHECK_NEAR(height_of(weight), -0.001 - 50 * GRAVITY / 9e6, 1e-5);
    CHECK_NEAR(beam_of(at.world, at.actor, 0).stress, -50 * GRAVITY, 2);
    CHECK(get(at, RIGSIM_SIGNAL_LINKED_MASS, 0) == 50 && get(weight, RIGSIM_SIGNAL_LINKED_MASS, 0) == 100);

    set(at, RIGSIM_CONTROL_LOCK, 0);
    run_for(at.world, 1);
    CHECK_EQUAL(count_events(at.world, RIGSIM_EVENT_UNLOCK, NULL), 1);
    CHECK_NEAR(height_of(weight), -GRAVITY / 2, 0.01);
    CHECK(get(weight, RIGSIM_SIGNAL_LINKED_MASS, 0) == 0);
    close_yard(at);
}

// Which of three actors, 0.35, 0.2 and 0.6 m away, a hook with these options catches; -1 for none.
static int caught_by(const char *options, const char *nearest) {
    yard at = open_yard(HOOK "%s", options);
    const yard others[] = {beside(at, rig_of(FIXED), 0.35, 0, 0),
                           beside(at, rig_of("%s", nearest), 0, 0.2, 0),
                           beside(at, rig_of(FIXED "lockgroups\n7,0"), 0, 0, 0.6)};
    flip(at, RIGSIM_CONTROL_LOCK, 1);
    rigsim_link link = {0};
    links_of(at, &link);
    close_yard(at);
    for (int i = 0; i < 3; i++) {
        if (link.other == others[i].actor)
            return i;
    }
    return -1;
}

static void it_takes_the_nearest_node_of_its_lock_group_in_range(void) {
    CHECK_EQUAL(caught_by("", FIXED), 1);
    CHECK_EQUAL(caught_by("", FIXED "lockgroups\n9999,0"), 0);
    CHECK_EQUAL(caught_by("", "lockgroup_default_nolock\n" FIXED), 0);
    CHECK_EQUAL(caught_by(",hookrange:0.1", FIXED), -1);
    CHECK_EQUAL(caught_by(",lockgroup:7", FIXED), -1);
    CHECK_EQUAL(caught_by(",lockgroup:7,hookrange:1", FIXED), 2);
    CHECK_EQUAL(caught_by(",hookgroup:-3", FIXED), -1);
}

static void only_selflock_catches_its_own_actor(void) {
    for (uint32_t self = 0; self < 2; self++) {
        yard at = open_yard(HOOK ",hookrange:6%s", self ? ",selflock" : "");
        flip(at, RIGSIM_CONTROL_LOCK, 1);
        rigsim_link link;
        CHECK_EQUAL(links_of(at, &link), self);
        CHECK(!self || (link.other == at.actor && link.other_node == 1));
        close_yard(at);
    }
}

static void speedcoef_and_shortlimit_shape_the_reeling(void) {
    yard at = open_yard(HOOK ",speedcoef:0.5,shortlimit:0.1");
    beside(at, rig_of(WEIGHT), 0.3, 0, 0);
    set_control(at.world, at.actor, RIGSIM_CONTROL_HOOK, 0, 1);
    run_for(at.world, 0.4);
    CHECK_NEAR(rest_length(at, 0), 0.2, 1e-3);
    run_for(at.world, 1);
    CHECK(hook_state(at) == RIGSIM_HOOK_STATE_LOCKED);
    CHECK_NEAR(rest_length(at, 0), 0.1, 1e-3);
    close_yard(at);
}

static void maxforce_lets_go_unless_nodisable(void) {
    for (int holds = 0; holds < 2; holds++) {
        yard at = open_yard(HOOK ",maxforce:90000%s", holds ? ",nodisable" : "");
        beside(at, rig_of(FIXED), 0.3, 0, 0);
        set(at, RIGSIM_CONTROL_LOCK, 1);
        run_for(at.world, 1);
        CHECK(hook_state(at) == (holds ? RIGSIM_HOOK_STATE_LOCKED : RIGSIM_HOOK_STATE_OPEN));
        CHECK_NEAR(beam_of(at.world, at.actor, 0).stress, holds ? -90000 : 0, 2500);
        close_yard(at);
    }
}

static void norope_also_pushes(void) {
    for (int rigid = 0; rigid < 2; rigid++) {
        yard at = open_yard(HOOK ",shortlimit:1%s", rigid ? ",norope" : "");
        yard weight = beside(at, rig_of(WEIGHT), 0, 0.3, 0);
        push(weight, 0, 0, -50, 0);
        set(at, RIGSIM_CONTROL_LOCK, 1);
        run_for(at.world, 0.5);
        CHECK(rigid ? fabs(height_of(weight) - 0.3) < 1e-3 : height_of(weight) < 0.25);
        close_yard(at);
    }
}

static void autolock_waits_for_its_timer_after_a_release(void) {
    yard at = open_yard(HOOK ",autolock,timer:2,shortlimit:1");
    beside(at, rig_of(FIXED), 0.3, 0, 0);
    run_for(at.world, TICK);
    CHECK(hook_state(at) == RIGSIM_HOOK_STATE_LOCKED);
    flip(at, RIGSIM_CONTROL_RELEASE, 1);
    set(at, RIGSIM_CONTROL_RELEASE, 0);
    run_for(at.world, 1.9);
    CHECK(hook_state(at) == RIGSIM_HOOK_STATE_OPEN);
    run_for(at.world, 0.2);
    CHECK(hook_state(at) == RIGSIM_HOOK_STATE_LOCKED);
    close_yard(at);
}

static void an_overloaded_hook_breaks(void) {
    yard at = open_yard("set_beam_defaults 100000,1000,400000,5000\n" HOOK);
    yard weight = beside(at, rig_of(WEIGHT), 0, -0.1, 0);
    flip(at, RIGSIM_CONTROL_LOCK, 1);
    push(weight, 0, 0, -400000, 0);
    run_for(at.world, 0.2);
    CHECK_EQUAL(count_events(at.world, RIGSIM_EVENT_BEAM_BREAK, NULL), 1);
    CHECK_EQUAL(links_of(at, NULL), 0);
    close_yard(at);
}

static void a_link_keeps_momentum(void) {
    yard at = open_yard("nodes\n0,0,0,0,h\n1,1,0,0\nbeams\n0,1");
    yard weight = beside(at, rig_of(WEIGHT), -0.2, 0.2, 0.1);
    set(at, RIGSIM_CONTROL_LOCK, 1);
    run_for(at.world, 0.3);
    rigsim_actor_state hook = state_of(at.world, at.actor), held = state_of(at.world, weight.actor);
    CHECK(get(weight, RIGSIM_SIGNAL_SPEED, 0) > 0.1);
    for (int axis = 0; axis < 3; axis++)
        CHECK_NEAR(100 * hook.velocity[axis] + 50 * held.velocity[axis], 0, 1e-2);
    close_yard(at);
}

static bool is_asleep(yard at) {
    return state_of(at.world, at.actor).flags & RIGSIM_ACTOR_ASLEEP;
}

static void linked_actors_sleep_and_wake_together_without_a_jolt(void) {
    yard at = yard_of(rig_of(HOOK ",hookrange:30,shortlimit:30"), GRAVITY);
    yard weight = beside(at, rig_of(WEIGHT), 0, -20, 0);
    set(at, RIGSIM_CONTROL_LOCK, 1);
    run_for(at.world, 11);
    CHECK(is_asleep(at) && is_asleep(weight));
    CHECK_OK(rigsim_actor_apply_impulse(at.world, weight.actor, 0, (double[]){10, 0, 0}));
    for (int step = 0; step < 200; step++) {
        CHECK_OK(rigsim_world_step(at.world, 1));
        CHECK(!is_asleep(at) && !is_asleep(weight));
        CHECK_NEAR(beam_of(at.world, at.actor, 0).stress, -50 * GRAVITY, 50);
    }
    close_yard(at);
}

static void a_sleeping_load_can_be_caught(void) {
    yard at = open_yard(HOOK), weight = beside(at, rig_of(WEIGHT), 0, -0.3, 0);
    run_for(at.world, 11);
    CHECK(is_asleep(weight));
    flip(at, RIGSIM_CONTROL_LOCK, 1);
    CHECK(links_of(at, NULL) == 1 && !is_asleep(weight));
    close_yard(at);
}

static void destroying_the_load_frees_the_hook_for_another(void) {
    yard weight, at = hang_weight(&weight);
    CHECK_OK(rigsim_world_step(at.world, 7));
    CHECK_OK(rigsim_actor_destroy(at.world, weight.actor));
    CHECK_EQUAL(count_events(at.world, RIGSIM_EVENT_UNLOCK, NULL), 1);
    yard next = beside(at, rig_of(WEIGHT), 0, -0.2, 0);
    flip(at, RIGSIM_CONTROL_LOCK, 0);
    CHECK_EQUAL(links_of(at, NULL), 0);
    flip(at, RIGSIM_CONTROL_LOCK, 1);
    rigsim_link link;
    CHECK(links_of(at, &link) == 1 && link.other == next.actor);
    uint32_t count;
    CHECK_EQUAL(rigsim_actor_list_links(at.world, weight.actor, NULL, 0, 0, &count),
                RIGSIM_ERROR_STALE_HANDLE);
    close_yard(at);
}

static void a_sleeping_load_falls_when_its_holder_is_reset_or_destroyed(void) {
    for (int destroy = 0; destroy < 2; destroy++) {
        yard weight, at = hang_weight(&weight);
        run_for(at.world, 12);
        CHECK(is_asleep(weight));
        CHECK_OK(destroy ? rigsim_actor_destroy(at.world, at.actor)
                         : rigsim_actor_reset(at.world, at.actor, NULL));
        run_for(at.world, 1);
        CHECK_NEAR(height_of(weight), -GRAVITY / 2, 0.01);
        close_yard(at);
    }
}

static void teleporting_one_actor_parts_them_gently(void) {
    yard weight, at = hang_weight(&weight);
    run_for(at.world, 2);
    rigsim_spawn_options away;
    rigsim_spawn_options_init(&away, sizeof away);
    away.position[0] = 8;
    CHECK_OK(rigsim_actor_teleport(at.world, weight.actor, &away));
    run_for(at.world, 0.1);
    CHECK_EQUAL(links_of(at, NULL), 0);
    CHECK_NEAR(state_of(at.world, weight.actor).position[0], 8, 0.01);
    close_yard(at);
}

static void a_hook_on_a_plain_node_is_reported(void) {
    CHECK_EQUAL(warning_line("bad-value", "nodes\n0,0,0,0,h\n1,1,0,0\nhooks\n1,autolock"), 5);
    rigsim_desc *desc = rig_of("nodes\n0,0,0,0\n1,1,0,0\nbeams\n0,1");
    NEW_ROW(rigsim_hook, hook, RIGSIM_TABLE_HOOKS);
    hook.source.line = 12;
    ADD_ROW(desc, RIGSIM_TABLE_HOOKS, hook);
    CHECK_EQUAL(compile_warning_line("busy-beam", desc), 12);
}

static void the_host_can_put_a_hook_on_from_out_of_range(void) {
    yard at = yard_of(rig_of(HOOK), GRAVITY);
    yard near = beside(at, rig_of(WEIGHT), 0, -0.1, 0), far = beside(at, rig_of(WEIGHT), 0, -1, 0);
    rigsim_link link;
    CHECK_OK(rigsim_world_step(at.world, 7));
    CHECK_OK(rigsim_actor_set_hook(at.world, at.actor, 0, near.actor, 0));
    CHECK_OK(rigsim_actor_set_hook(at.world, at.actor, 0, far.actor, RIGSIM_NONE));
    CHECK(links_of(at, &link) == 1 && link.other == far.actor &&
          get(far, RIGSIM_SIGNAL_LINKED_MASS, 0) == 100);
    CHECK_EQUAL(count_events(at.world, RIGSIM_EVENT_LOCK, NULL), 2);

    CHECK_EQUAL(rigsim_actor_set_hook(at.world, at.actor, 1, near.actor, 0), RIGSIM_ERROR_ARGUMENT);
    CHECK_EQUAL(rigsim_actor_set_hook(at.world, at.actor, 0, near.actor, 1), RIGSIM_ERROR_ARGUMENT);
    CHECK_EQUAL(rigsim_actor_set_hook(at.world, at.actor, 0, at.actor, 0), RIGSIM_ERROR_ARGUMENT);
    CHECK_OK(rigsim_actor_set_mode(at.world, near.actor, RIGSIM_MODE_DISABLED));
    CHECK_EQUAL(rigsim_actor_set_hook(at.world, at.actor, 0, near.actor, 0), RIGSIM_ERROR_NOT_FOUND);
    run_for(at.world, 4);
    CHECK(hook_state(at) == RIGSIM_HOOK_STATE_LOCKED);
    CHECK_NEAR(height_of(far), -0.001 - 50 * GRAVITY / 9e6, 1e-5);

    run_for(at.world, 12);
    CHECK_OK(rigsim_actor_set_hook(at.world, at.actor, 0, 0, 0));
    run_for(at.world, 1);
    CHECK_NEAR(height_of(far), -GRAVITY / 2, 0.01);
    close_yard(at);
}

// ---- hitches

static rigsim_status hitch_of(rigsim_desc *tractor, rigsim_desc *trailer, rigsim_hitch *hitch) {
    rigsim_rig *rigs[] = {compile(tractor), compile(trailer)};
    rigsim_status status = rigsim_rig_find_hitch(rigs[0], rigs[1], hitch, sizeof *hitch);
    rigsim_rig_release(rigs[0]);
    rigsim_rig_release(rigs[1]);
    return status;
}

#define SAMPLE(name) load_desc(source_path("examples/rigs/" name))
#define OFFICIAL(name) load_desc(shared_path("corpus/truck/official/b6b0UID-" name))

static void a_hitch_is_found_by_shape(void) {
    rigsim_hitch hitch;
    CHECK_OK(hitch_of(SAMPLE("hauler.truck"), SAMPLE("flatbed.trailer"), &hitch));
    CHECK(hitch.node == 50 && hitch.eye == 0 && hitch.hook == 0 && hitch.flags == 0);
    CHECK_EQUAL(hitch_of(SAMPLE("runabout.truck"), SAMPLE("flatbed.trailer"), &hitch),
                RIGSIM_ERROR_NOT_FOUND);
    CHECK_EQUAL(hitch_of(SAMPLE("flatbed.trailer"), SAMPLE("hauler.truck"), &hitch), RIGSIM_ERROR_NOT_FOUND);
    CHECK_EQUAL(hitch_of(SAMPLE("jib-crane.fixed"), SAMPLE("flatbed.trailer"), &hitch),
                RIGSIM_ERROR_NOT_FOUND);
    CHECK_EQUAL(rigsim_rig_find_hitch(NULL, NULL, &hitch, sizeof hitch), RIGSIM_ERROR_ARGUMENT);
}

#define WEDGE(nose)                                                                                          \
    "nodes\n0,0,1,0" nose "\n1,2,1,1\n2,2,1,-1\n3,2,0,0\nbeams\n0,1\n0,2\n0,3\n1,2\n2,3\n3,1\n"

static void lock_groups_name_a_hitch_on_either_rig(void) {
    yard tractor = open_yard(WEDGE("") "lockgroups\n7,2\n");
    yard trailer = beside(tractor, rig_of(WEDGE(",h") "hooks\n0,lockgroup,7\n"), 30, 5, 0);
    CHECK_OK(rigsim_actor_couple(tractor.world, tractor.actor, trailer.actor));
    rigsim_link link;
    CHECK_EQUAL(links_of(trailer, &link), 1);
    CHECK(link.other == tractor.actor && link.node == 0 && link.other_node == 2);
    CHECK_EQUAL(rigsim_actor_couple(tractor.world, trailer.actor, trailer.actor), RIGSIM_ERROR_ARGUMENT);
    CHECK_OK(rigsim_actor_set_mode(tractor.world, tractor.actor, RIGSIM_MODE_DISABLED));
    uint64_t hash = hash_of(tractor.world);
    CHECK_EQUAL(rigsim_actor_couple(tractor.world, tractor.actor, trailer.actor), RIGSIM_ERROR_NOT_FOUND);
    CHECK(hash_of(tractor.world) == hash);
    close_yard(tractor);
}

// Across a slope of one in ten, from wherever the trailer lay.
static void check_tows(rigsim_desc *tractor_desc, rigsim_desc *trailer_desc, uint32_t eye) {
    yard tractor = {new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND), 0};
    rigsim_collider_options slope;
    rigsim_collider_options_init(&slope, sizeof slope);
    slope.shape = RIGSIM_SHAPE_PLANE, slope.rotation[2] = 0.05;
    CHECK_OK(rigsim_collider_add(tractor.world, &slope, NULL));
    yard trailer = beside(tractor, trailer_desc, 0, 0, 0);
    tractor = beside(tractor, tractor_desc, 0, 0, 0);
    rigsim_spawn_options start = {
        sizeof start, RIGSIM_SPAWN_ON_GROUND, {40, 50, 9}, {0, 0.4, 0, 1}, .seed = 0};
    CHECK_OK(rigsim_actor_reset(tractor.world, tractor.actor, &start));
    CHECK_OK(rigsim_actor_couple(tractor.world, tractor.actor, trailer.actor));
    set(tractor, RIGSIM_CONTROL_ENGINE, 1);
    set(tractor, RIGSIM_CONTROL_THROTTLE, 1);
    run_for(tractor.world, 2.5);
    rigsim_link link;
    uint32_t count;
    CHECK_OK(rigsim_actor_list_holders(tractor.world, trailer.actor, &link, sizeof link, 1, &count));
    CHECK(count == 1 && link.other == tractor.actor && link.kind == RIGSIM_LINK_HOOK && link.node == eye);
    CHECK(distance_between(node_of(tractor.world, trailer.actor, link.node).position,
                           node_of(tractor.world, tractor.actor, link.other_node).position) < 0.05);
    CHECK(get(trailer, RIGSIM_SIGNAL_FORWARD_SPEED, 0) > 1);
    CHECK(get(trailer, RIGSIM_SIGNAL_DAMAGE, 0) == 0 && get(tractor, RIGSIM_SIGNAL_DAMAGE, 0) == 0);
    CHECK_OK(rigsim_actor_list_holders(tractor.world, tractor.actor, NULL, sizeof link, 0, &count));
    CHECK_EQUAL(count, 0);
    close_yard(tractor);
}

static void the_sample_trailer_is_coupled_and_towed(void) {
    check_tows(SAMPLE("hauler.truck"), SAMPLE("flatbed.trailer"), 0);
}

static void real_trailers_are_coupled_by_their_kingpins(void) {
    shared_path("corpus"); // skips before anything is loaded
    check_tows(OFFICIAL("semi.truck"), OFFICIAL("semi.trailer"), 0);
    check_tows(OFFICIAL("semi.truck"), OFFICIAL("semiflat.trailer"), 82);
}

// The sample trailer with a leg (keys 1 and 2), a ram that ends at the deck's height and a level one.
static yard couple_trailer_with_rams(void) {
    rigsim_desc *desc = SAMPLE("flatbed.trailer");
    const float ends[][3] = {{1.6f, 0.05f, 0.6f}, {1.6f, 1.5f, 0.6f}, {1.6f, 0.05f, -0.6f}};
    const uint32_t first = rigsim_desc_count(desc, RIGSIM_TABLE_NODES), roots[] = {1, 1, first};
    for (uint32_t i = 0; i < 3; i++) {
        NEW_ROW(rigsim_node, node, RIGSIM_TABLE_NODES);
        memcpy(node.position, ends[i], sizeof node.position);
        ADD_ROW(desc, RIGSIM_TABLE_NODES, node);
        NEW_ROW(rigsim_command, ram, RIGSIM_TABLE_COMMANDS);
        ram.beam = rigsim_desc_count(desc, RIGSIM_TABLE_BEAMS), ram.min_ratio = 0.5f;
        ram.shorten_key = (int32_t)(2 * i + 1), ram.lengthen_key = ram.shorten_key + 1;
        ADD_ROW(desc, RIGSIM_TABLE_COMMANDS, ram);
        NEW_ROW(rigsim_beam, beam, RIGSIM_TABLE_BEAMS);
        beam.a = roots[i], beam.b = first + i, beam.spring = 1e5f, beam.damping = 1e3f;
        ADD_ROW(desc, RIGSIM_TABLE_BEAMS, beam);
    }
    yard tractor = yard_of(SAMPLE("hauler.truck"), 0), trailer = beside(tractor, desc, 30, 0, 0);
    CHECK_OK(rigsim_actor_couple(tractor.world, tractor.actor, trailer.actor));
    return trailer;
}

static void coupling_raises_legs_and_nothing_else(void) {
    yard trailer = couple_trailer_with_rams();
    run_for(trailer.world, 1); // at 0.1 m/s, of 0.5 m
    CHECK_NEAR(get(trailer, RIGSIM_SIGNAL_COMMAND_RATIO, 0), 0.8, 0.01);
    run_for(trailer.world, 2);
    CHECK_NEAR(get(trailer, RIGSIM_SIGNAL_COMMAND_RATIO, 0), 0.5, 0.01);
    CHECK(get(trailer, RIGSIM_SIGNAL_COMMAND_RATIO, 1) == 1 &&
          get(trailer, RIGSIM_SIGNAL_COMMAND_RATIO, 2) == 1);
    close_yard(trailer);
}

static void a_key_takes_over_from_rising_legs(void) {
    yard trailer = couple_trailer_with_rams();
    run_for(trailer.world, 1);
    hold_key(trailer, 2, 1, 0.5);
    hold_key(trailer, 2, 0, 1);
    CHECK_NEAR(get(trailer, RIGSIM_SIGNAL_COMMAND_RATIO, 0), 0.9, 0.01);
    close_yard(trailer);
}

TEST_MAIN(CASE(coupling_raises_legs_and_nothing_else), CASE(a_key_takes_over_from_rising_legs),
          CASE(a_hitch_is_found_by_shape), CASE(lock_groups_name_a_hitch_on_either_rig),
          CASE(the_sample_trailer_is_coupled_and_towed), CASE(real_trailers_are_coupled_by_their_kingpins),
          CASE(the_host_can_put_a_hook_on_from_out_of_range), CASE(a_hook_reels_in_locks_and_lets_go),
          CASE(it_takes_the_nearest_node_of_its_lock_group_in_range),
          CASE(only_selflock_catches_its_own_actor), CASE(speedcoef_and_shortlimit_shape_the_reeling),
          CASE(maxforce_lets_go_unless_nodisable), CASE(norope_also_pushes),
          CASE(autolock_waits_for_its_timer_after_a_release), CASE(an_overloaded_hook_breaks),
          CASE(a_link_keeps_momentum), CASE(linked_actors_sleep_and_wake_together_without_a_jolt),
          CASE(a_sleeping_load_can_be_caught), CASE(destroying_the_load_frees_the_hook_for_another),
          CASE(a_sleeping_load_falls_when_its_holder_is_reset_or_destroyed),
          CASE(teleporting_one_actor_parts_them_gently), CASE(a_hook_on_a_plain_node_is_reported))
