// The actuators' share of an actor's life, and of its tick and step.
#include "machinery/actuators.h"
#include "machinery/machinery.h"

#include <rigsim/aero.h>
#include <rigsim/structure.h>

#define SPHERE_MARGIN 1.2f // of the forwarding sphere over the farthest node

static bool needs_machinery(const rigsim_rig *rig) {
    for (uint32_t table = RIGSIM_TABLE_MACHINE; table <= RIGSIM_TABLE_TRIGGERS; table++) {
        if (rs_desc_count(rig->desc, table))
            return true;
    }
    return rig->wheel_count || rs_desc_count(rig->desc, RIGSIM_TABLE_WINGS) ||
           rs_desc_count(rig->desc, RIGSIM_TABLE_SERVOS);
}

static float sphere_radius(const rigsim_rig *rig) {
    rs_vec sum = {0, 0, 0};
    for (uint32_t i = 0; i < rig->node_count; i++)
        sum = rs_add(sum, rs_described_position(rig, i));
    rs_vec mean = rs_scale(sum, 1 / (float)rig->node_count);
    float farthest = 0;
    for (uint32_t i = 0; i < rig->node_count; i++)
        farthest = rs_max(rs_distance(rs_described_position(rig, i), mean), farthest);
    return SPHERE_MARGIN * farthest;
}

void rs_actuators_compile(rigsim_rig *rig, rs_log *log) {
    const rigsim_desc *desc = rig->desc;
    rs_machinery_model *model = needs_machinery(rig) ? RS_TAKE(&rig->pool, rs_machinery_model, 1) : NULL;
    if (!model)
        return;
    rs_servos_compile(&model->servos, rig);
    rs_commands_compile(&model->commands, rig, log);
    rs_animators_check(rig, log);
    rs_triggers_check(rig, log);
    model->leveller_count = rs_desc_count(desc, RIGSIM_TABLE_LEVELLERS);
    model->term_count = rs_desc_count(desc, RIGSIM_TABLE_ANIMATOR_TERMS);
    model->animator_count = rs_desc_count(desc, RIGSIM_TABLE_ANIMATORS);
    model->rotator_count = rs_desc_count(desc, RIGSIM_TABLE_ROTATORS);
    model->trigger_count = rs_desc_count(desc, RIGSIM_TABLE_TRIGGERS);
    model->only_steers = !model->leveller_count && !model->animator_count && !model->commands.key_count &&
                         !model->rotator_count;
    const rigsim_machine *machine = rs_only_row(rig, RIGSIM_TABLE_MACHINE);
    model->flags = machine ? machine->flags : 0;
    model->radius = sphere_radius(rig);
    rig->machinery = model;
}

void rs_actuators_lay_out(rs_actor *actor, rs_carver *carver) {
    const rs_machinery_model *model = actor->rig->machinery;
    rs_machinery state = {.rotators = RS_CARVE(carver, rs_rotator, model->rotator_count)};
    state.triggers = RS_CARVE(carver, rs_trigger, model->trigger_count);
    state.servos.items = RS_CARVE(carver, rs_servo, model->servos.count);
    state.animators.terms = RS_CARVE(carver, rs_term, model->term_count);
    state.animators.items = RS_CARVE(carver, rs_animator, model->animator_count);
    state.commands.keys = RS_CARVE(carver, rs_key, model->commands.key_count);
    state.commands.filters =
        RS_CARVE(carver, rs_inertia_filter, (size_t)model->commands.plan_count * RS_VISIT_KINDS);
    state.commands.travels = RS_CARVE(carver, rs_travel, model->commands.count);
    actor->machinery = rs_carve_copy(carver, &state, sizeof state);
}

void rs_actuators_reset(rs_actor *actor) {
    for (uint32_t i = 0; i < actor->rig->machinery->rotator_count; i++)
        rs_rotator_set_angle(&actor->machinery->rotators[i], 0);
    rs_triggers_reset(actor);
    // Self-centring commands may have somewhere to go from the start.
    actor->machinery->commands.awake = actor->rig->machinery->commands.plan_count > 0;
}

void rs_actuators_transfer(rs_actor *actor, rs_archive *archive) {
    RS_CACHE(archive, "driver")
        rs_driver_transfer(&actor->machinery->driver, archive);
    if (actor->rig->machinery->leveller_count)
        rs_levellers_transfer(&actor->machinery->levellers, archive);
    rs_animators_transfer(actor, archive);
    rs_commands_transfer(actor, archive);
    rs_rotators_transfer(actor, archive);
    rs_triggers_transfer(actor, archive);
}

void rs_machinery_tick(rs_actor *actor) {
    const rs_machinery_model *model = actor->rig->machinery;
    rs_driver_tick(actor);
    rs_servos_tick(actor);
    if (model->leveller_count)
        rs_levellers_tick(actor);
    if (model->animator_count)
        rs_animators_tick(actor);
    if (model->commands.key_count)
        rs_commands_tick(actor);
}

static void steer(rs_actor *actor, const rs_driver *driver) {
    float steering = actor->bus.steering;
    if (driver->steering_gain > 0)
        steering = rs_mix(steering, driver->steering_command, driver->steering_gain);
    else
        steering = rs_steer_by_keys(driver, steering);
    actor->bus.steering = steering;
}

void rs_machinery_step(rs_actor *actor) {
    const rs_machinery_model *model = actor->rig->machinery;
    const rs_machinery *state = actor->machinery;
    if (state->driver.steering_moves)
        steer(actor, &state->driver);
    if (state->driver.surfaces_move)
        rs_driver_move_surfaces(actor);
    if (state->servos.are_busy)
        rs_servos_step(actor);
    if (model->only_steers)
        return;
    if (state->levellers.direction != 0)
        rs_levellers_step(actor);
    if (model->animator_count)
        rs_animators_step(actor);
    if (state->commands.awake || actor->bus.pump_demand)
        rs_commands_step(actor);
    if (model->rotator_count)
        rs_rotators_step(actor);
}

void rs_machinery_sense(rs_actor *actor) {
    const rs_machinery_model *model = actor->rig->machinery;
    rs_servos_sense(actor);
    if (model->trigger_count)
        rs_triggers_sense(actor);
}
