// The rows of actuators and couplings.
#include "parsed.h"

static void hydro_letters_choose_inputs(void) {
    parse(FOUR_NODES "hydros\n0,1,1\n0,1,1,ia\n0,1,1,ai\n0,1,1,j\n0,1,1,y\n");
    const uint32_t inputs[] = {RIGSIM_HYDRO_STEERING, RIGSIM_HYDRO_STEERING | RIGSIM_HYDRO_AILERON,
                               RIGSIM_HYDRO_AILERON, 0,
                               RIGSIM_HYDRO_MINUS_AILERON | RIGSIM_HYDRO_MINUS_RUDDER};
    for (uint32_t i = 0; i < 5; i++)
        CHECK_EQUAL(ROW(hydro, HYDROS, i)->inputs, inputs[i]);
    CHECK(BEAM(0)->flags == 0 && BEAM(3)->flags == RIGSIM_BEAM_HIDDEN);
}

static void commands_read_every_optional_field(void) {
    parse(FOUR_NODES "commands2\n0,1,0.1,0.2,0.5,2,3,4,pcfr,Tip_up,2,3,linear,slow25,0.5,no,0\n"
                     "set_inertia_defaults 7\ncommands\n0,1,0.3,0.5,2,5,6,cop,_,2,0\nset_inertia_defaults "
                     "-1\n0,1,1,1,2,7,8\n");
    const rigsim_command *full = ROW(command, COMMANDS, 0), *plain = ROW(command, COMMANDS, 1);
    CHECK(full->lengthen_rate == 0.2f && full->max_ratio == 2 && full->lengthen_key == 4 && is_quiet());
    CHECK(full->flags == (RIGSIM_COMMAND_ONE_PRESS | RIGSIM_COMMAND_GOVERNED | RIGSIM_COMMAND_SILENT));
    CHECK(text_is(full->description, "Tip up") && full->engine_coupling == 0.5f &&
          BEAM(0)->law == RIGSIM_LAW_ROPE);
    const rigsim_inertia *own = ROW(inertia, INERTIAS, full->inertia);
    CHECK(own->stop_pace == 3 && numbers_are(own->start_curve, "0 1") &&
          numbers_are(own->stop_curve, "0.25 0.25"));
    CHECK(plain->flags ==
          (RIGSIM_COMMAND_SELF_CENTRING | RIGSIM_COMMAND_ONE_PRESS | RIGSIM_COMMAND_NEEDS_ENGINE));
    CHECK(plain->lengthen_rate == 0.3f && !plain->description &&
          ROW(inertia, INERTIAS, plain->inertia)->start_pace == 7);
    CHECK_EQUAL(ROW(command, COMMANDS, 2)->inertia, RIGSIM_NONE);
}

static void triggers_take_the_first_role_that_fits(void) {
    parse(FOUR_NODES "triggers\n0,1,0.75,1.5,1,2,cbx\n0,1,0,0,1,2,Bb\n0,1,0,0,1,-1,s\n0,1,0,0,1,2,s,3\n"
                     "0,1,0,0,-3,-1,H\n0,1,0,0,0,2,Et\n0,1,0,0,0,2\n");
    const uint32_t actions[] = {RIGSIM_TRIGGER_PRESS, RIGSIM_TRIGGER_DISABLE, RIGSIM_TRIGGER_BLOCK_KEY,
                                RIGSIM_TRIGGER_SWAP,  RIGSIM_TRIGGER_LOCK,    RIGSIM_TRIGGER_THROTTLE};
    for (uint32_t i = 0; i < 6; i++)
        CHECK_EQUAL(ROW(trigger, TRIGGERS, i)->action, actions[i]);
    CHECK(COUNT(TRIGGERS) == 6 && warned("bad-value", 14, 9) && ROW(trigger, TRIGGERS, 3)->interval == 3);
    CHECK(ROW(trigger, TRIGGERS, 0)->flags ==
          (RIGSIM_TRIGGER_STARTS_BLOCKING | RIGSIM_TRIGGER_STARTS_DISABLED));
    CHECK(ROW(trigger, TRIGGERS, 1)->flags == 0 && BEAM(0)->short_bound == 0.25f &&
          BEAM(0)->long_bound == 0.5f);
}

static void hooks_ties_and_rails_arrive(void) {
    parse(every_keyword());
    const rigsim_hook *hook = ROW(hook, HOOKS, 0);
    CHECK(BEAM(hook->beam)->a == 6 && hook->range == 1.5f && hook->group == RIGSIM_HOOK_GROUP_AUTOMATIC);
    CHECK(NODE(5)->lock_group == 3 && NODE(6)->lock_group == RIGSIM_LOCK_GROUP_NEVER &&
          NODE(12)->lock_group == 0);
    CHECK(BEAM(ROW(tie, TIES, 0)->beam)->rest_length == 2.5f && ROW(tie, TIES, 0)->max_force == 1e5f);
    CHECK(ROW(anchor, ANCHORS, 0)->flags == RIGSIM_ANCHOR_SHARED && BEAM(ROW(rope, ROPES, 0)->beam)->b == 4);
    CHECK(ROW(rotator, ROTATORS, 1)->stiffness == 1000 && ROW(rotator, ROTATORS, 0)->plate[2] == 11);
    CHECK_EQUAL(ROW(machine, MACHINE, 0)->flags,
                RIGSIM_MACHINE_FORWARDS | RIGSIM_MACHINE_IMPORTS | RIGSIM_MACHINE_ATTACH_AT_SPAWN);

    parse(FOUR_NODES
          "railgroups\n7, 1, 2\n7, 2, 3\nslidenodes\n0, 1, 2, 3, T0.5, cf, c\n0, 2, 3, g7\n0, g8\n0, 1\n");
    const rigsim_slide_node *slide = ROW(slide_node, SLIDE_NODES, 0);
    CHECK(indices_are(ROW(rail, RAILS, slide->rail)->nodes, "1 2 3") && slide->tolerance == 0.5f);
    CHECK(slide->flags == RIGSIM_SLIDE_OTHER_RAILS && ROW(slide_node, SLIDE_NODES, 1)->rail == 0);
    CHECK(COUNT(SLIDE_NODES) == 2 && warned("unknown-rail", 13, 4) && rigsim_report_count(report) == 2);
}

// An animator between fixed nodes 1 m apart, so that its rest length shows its sum.
#define ANIMATED(source)                                                                                     \
    FOUR_NODES "fixes\n0\n1\n2\n3\nengine\n600,2000,500,4,3,1,5,2.5,1\nanimators\n0, 1, 0.01, " source "\n"

static double animator_sum(const char *text, uint32_t control) {
    rigsim_world *world = new_world(0, 0);
    rigsim_actor actor = place(world, parse_desc(text), 0, 457.2, 0);
    set_control(world, actor, control, 0, 1);
    run_for(world, 0.05);
    double sum = (1 - beam_of(world, actor, 0).rest_length) / 0.01;
    rigsim_world_destroy(world);
    return sum;
}

static void animators_follow_their_sources(void) {
    CHECK_NEAR(animator_sum(ANIMATED("brakes"), RIGSIM_CONTROL_BRAKE), -1, 1e-4);
    CHECK_NEAR(animator_sum(ANIMATED("brakes | longlimit: 0.005"), RIGSIM_CONTROL_BRAKE), -0.5, 1e-4);
    CHECK_NEAR(animator_sum(ANIMATED("parking | accel"), RIGSIM_CONTROL_PARKING_BRAKE), -0.53, 1e-4);
    CHECK_NEAR(animator_sum(ANIMATED("shifterman1"), RIGSIM_CONTROL_BRAKE), -0.5, 1e-4);
    CHECK_NEAR(animator_sum(ANIMATED("shifterman2"), RIGSIM_CONTROL_ENGINE), 1, 1e-4);
    CHECK_NEAR(animator_sum(ANIMATED("shifterlin"), RIGSIM_CONTROL_ENGINE), -0.6, 1e-4);
    CHECK_NEAR(animator_sum(ANIMATED("tacho"), RIGSIM_CONTROL_ENGINE), -0.3, 1e-3);
    CHECK_NEAR(animator_sum(ANIMATED("altimeter1k"), RIGSIM_CONTROL_BRAKE), -0.5, 1e-4);
    CHECK_NEAR(animator_sum(ANIMATED("difflock"), RIGSIM_CONTROL_BRAKE), 0.5, 1e-4);
    parse(ANIMATED("brake"));
    CHECK(COUNT(ANIMATORS) == 0 && warned("unknown-word", 15, 13));
}

TEST_MAIN(CASE(hydro_letters_choose_inputs), CASE(commands_read_every_optional_field),
          CASE(triggers_take_the_first_role_that_fits), CASE(hooks_ties_and_rails_arrive),
          CASE(animators_follow_their_sources))
