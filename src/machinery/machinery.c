// The family as the world sees it: its keys, and the life of its two halves, actuators and couplings.
#include "machinery/machinery.h"

#include "machinery/actuators.h"
#include "machinery/links.h"

static const rigsim_key_info keys[] = {
    RS_CONTROL(RIGSIM_CONTROL_COMMAND, "command", "", RS_INDEXED, 0, 1, 0, "how far a command key is held"),
    RS_CONTROL(RIGSIM_CONTROL_STEERING_MODE, "steering_mode", "", RS_WHOLE, 0, RIGSIM_STEERING_KEYS_STEADY, 0,
               "0 analogue, 1 keys, 2 keys at one rate"),
    RS_CONTROL(RIGSIM_CONTROL_STEERING_SMOOTHING, "steering_smoothing", "", 0, 0.5, 2, 1,
               "slows analogue steering"),
    RS_CONTROL(RIGSIM_CONTROL_STEERING_SENSITIVITY, "steering_sensitivity", "", 0, 0.5, 2, 1,
               "quickens large movements of analogue steering"),
    RS_CONTROL(RIGSIM_CONTROL_PUMP_SPEED, "pump_speed", "", 0, 0, 5, 0,
               "multiplies the rates of commands; at 0 the engine does"),
    RS_CONTROL(RIGSIM_CONTROL_LOCK, "lock", "", RS_WHOLE, 0, 1, 0,
               "locks or opens manual hooks and slide nodes"),
    RS_CONTROL(RIGSIM_CONTROL_HOOK, "hook", "", RS_WHOLE | RS_INDEXED, 0, 1, 0, "locks or opens one hook"),
    RS_CONTROL(RIGSIM_CONTROL_RELEASE, "release", "", RS_WHOLE, 0, 1, 0, "holds automatic hooks open"),
    RS_CONTROL(RIGSIM_CONTROL_TIE, "tie", "", RS_WHOLE, 0, 1, 0, "fastens or undoes the ties"),
    RS_CONTROL(RIGSIM_CONTROL_ROPE, "rope", "", RS_WHOLE, 0, 1, 0, "fastens or undoes the ropes"),
    RS_CONTROL(RIGSIM_CONTROL_FORWARD_COMMANDS, "forward_commands", "", RS_WHOLE, 0, RIGSIM_FORWARD_LINKED, 0,
               "passes command keys on: 1 to actors nearby, 2 only to linked ones"),
    RS_CONTROL(RIGSIM_CONTROL_TRAILER_PARKING_BRAKE, "trailer_parking_brake", "", RS_WHOLE, 0, 1, 0,
               "the parking brake of actors on its hooks"),
    RS_SIGNAL(RIGSIM_SIGNAL_STEERING, "steering", "", 0, "where the steering has got to"),
    RS_SIGNAL(RIGSIM_SIGNAL_AILERON_POSITION, "aileron_position", "", 0, "where the ailerons have got to"),
    RS_SIGNAL(RIGSIM_SIGNAL_ELEVATOR_POSITION, "elevator_position", "", 0, "where the elevator has got to"),
    RS_SIGNAL(RIGSIM_SIGNAL_RUDDER_POSITION, "rudder_position", "", 0, "where the rudder has got to"),
    RS_SIGNAL(RIGSIM_SIGNAL_STEERING_LOAD, "steering_load", "N m", 0,
              "the load on the steering, for force feedback"),
    RS_SIGNAL(RIGSIM_SIGNAL_LEVELLING_TRIM, "levelling_trim", "", 0,
              "the active suspension's trim against roll"),
    RS_SIGNAL(RIGSIM_SIGNAL_COMMAND_VALUE, "command_value", "", RS_INDEXED,
              "a command key, as held by the host or by triggers"),
    RS_SIGNAL(RIGSIM_SIGNAL_COMMAND_RATIO, "command_ratio", "", RS_INDEXED,
              "a command's length over its length at spawn"),
    RS_SIGNAL(RIGSIM_SIGNAL_ROTATOR_ANGLE, "rotator_angle", "rad", RS_INDEXED, "a rotator's target"),
    RS_SIGNAL(RIGSIM_SIGNAL_TRIGGER_STATE, "trigger_state", "", RS_WHOLE | RS_INDEXED,
              "-1 short, 0 inside or disabled, 1 long"),
    RS_SIGNAL(RIGSIM_SIGNAL_HOOK_STATE, "hook_state", "", RS_WHOLE | RS_INDEXED,
              "0 open, 1 reeling in, 2 locked"),
    RS_SIGNAL(RIGSIM_SIGNAL_TIES_HOLDING, "ties_holding", "", RS_WHOLE, "how many ties are fastened"),
    RS_SIGNAL(RIGSIM_SIGNAL_LINKED_MASS, "linked_mass", "kg", 0, "the mass of the actors linked to this one"),
    RS_SIGNAL(RIGSIM_SIGNAL_BANK, "bank", "rad", 0, "roll, through a whole turn"),
};

static uint32_t count_coupling_key(const rigsim_rig *rig, uint32_t key) {
    bool forwards = rs_machine_flags(rig) & RIGSIM_MACHINE_FORWARDS;
    uint32_t hooks = rs_grip_count(rig, RIGSIM_LINK_HOOK);
    switch (key) {
    case RIGSIM_CONTROL_LOCK:
        return hooks || rs_grip_count(rig, RIGSIM_LINK_SLIDE_NODE);
    case RIGSIM_CONTROL_HOOK:
    case RIGSIM_SIGNAL_HOOK_STATE:
        return hooks;
    case RIGSIM_CONTROL_RELEASE:
        return hooks > 0;
    case RIGSIM_CONTROL_TIE:
        return forwards || rs_grip_count(rig, RIGSIM_LINK_TIE);
    case RIGSIM_CONTROL_ROPE:
        return forwards || rs_grip_count(rig, RIGSIM_LINK_ROPE);
    case RIGSIM_CONTROL_FORWARD_COMMANDS:
        return forwards;
    case RIGSIM_CONTROL_TRAILER_PARKING_BRAKE:
        return forwards && hooks;
    case RIGSIM_SIGNAL_TIES_HOLDING:
        return rs_grip_count(rig, RIGSIM_LINK_TIE) > 0;
    default:
        return key == RIGSIM_SIGNAL_LINKED_MASS || key == RIGSIM_SIGNAL_BANK;
    }
}

static uint32_t count_key(const rigsim_rig *rig, uint32_t key) {
    static const rs_machinery_model nothing;
    const rs_machinery_model *model = rig->machinery ? rig->machinery : &nothing;
    switch (key) {
    case RIGSIM_CONTROL_COMMAND:
        return model->flags & RIGSIM_MACHINE_FORWARDS ? RS_KEY_SLOTS : model->commands.key_count;
    case RIGSIM_CONTROL_PUMP_SPEED:
        return model->commands.plan_count > 0;
    case RIGSIM_CONTROL_STEERING_MODE:
    case RIGSIM_CONTROL_STEERING_SMOOTHING:
    case RIGSIM_CONTROL_STEERING_SENSITIVITY:
    case RIGSIM_SIGNAL_STEERING:
    case RIGSIM_SIGNAL_AILERON_POSITION:
    case RIGSIM_SIGNAL_ELEVATOR_POSITION:
    case RIGSIM_SIGNAL_RUDDER_POSITION:
        return rig->machinery != NULL;
    case RIGSIM_SIGNAL_STEERING_LOAD:
        return model->servos.felt_count > 0;
    case RIGSIM_SIGNAL_LEVELLING_TRIM:
        return model->leveller_count > 0;
    case RIGSIM_SIGNAL_COMMAND_VALUE:
        return model->commands.key_count;
    case RIGSIM_SIGNAL_COMMAND_RATIO:
        return model->commands.count;
    case RIGSIM_SIGNAL_ROTATOR_ANGLE:
        return model->rotator_count;
    case RIGSIM_SIGNAL_TRIGGER_STATE:
        return model->trigger_count;
    default:
        return count_coupling_key(rig, key);
    }
}

static double command_ratio(const rs_actor *actor, uint32_t index) {
    rs_ram ram = rs_ram_of(actor->rig, actor->rig->machinery->commands.rows[index].beam);
    return ram.length > 0 ? (double)rs_ram_length(actor, ram) / (double)ram.length : 1;
}

static double hook_state(const rs_grip *grip) {
    if (!rs_grip_holds(grip))
        return RIGSIM_HOOK_STATE_OPEN;
    return grip->tightening ? RIGSIM_HOOK_STATE_REELING : RIGSIM_HOOK_STATE_LOCKED;
}

static double bank(const rs_actor *actor) {
    rs_frame frame = rs_actor_frame(actor);
    double roll = rs_asin(frame.right.y);
    return frame.up.y < 0 ? copysign(RS_PI, roll) - roll : roll;
}

static double read_signal(const rs_actor *actor, uint32_t key, uint32_t index) {
    switch (key) {
    case RIGSIM_SIGNAL_STEERING:
        return actor->bus.steering;
    case RIGSIM_SIGNAL_AILERON_POSITION:
        return actor->bus.aileron;
    case RIGSIM_SIGNAL_ELEVATOR_POSITION:
        return actor->bus.elevator;
    case RIGSIM_SIGNAL_RUDDER_POSITION:
        return actor->bus.rudder;
    case RIGSIM_SIGNAL_STEERING_LOAD:
        return actor->machinery->servos.load;
    case RIGSIM_SIGNAL_LEVELLING_TRIM:
        return actor->machinery->levellers.trim;
    case RIGSIM_SIGNAL_COMMAND_VALUE:
        return rs_key_value(&actor->machinery->commands.keys[index]);
    case RIGSIM_SIGNAL_COMMAND_RATIO:
        return command_ratio(actor, index);
    case RIGSIM_SIGNAL_ROTATOR_ANGLE:
        return actor->machinery->rotators[index].angle;
    case RIGSIM_SIGNAL_TRIGGER_STATE:
        return actor->machinery->triggers[index].side;
    case RIGSIM_SIGNAL_HOOK_STATE:
        return hook_state(rs_grip_at(actor, RIGSIM_LINK_HOOK, index));
    case RIGSIM_SIGNAL_TIES_HOLDING:
        return actor->links->holding[RIGSIM_LINK_TIE];
    case RIGSIM_SIGNAL_LINKED_MASS:
        return actor->bus.linked_mass;
    default:
        return bank(actor);
    }
}

static void compile(rigsim_rig *rig, rs_log *log) {
    rs_actuators_compile(rig, log);
    rs_links_compile(rig, log);
}

static void lay_out(rs_actor *actor, rs_carver *carver) {
    if (actor->rig->machinery)
        rs_actuators_lay_out(actor, carver);
    if (actor->rig->links)
        rs_links_lay_out(actor, carver);
}

static void reset(rs_actor *actor) {
    if (actor->machinery)
        rs_actuators_reset(actor);
    if (actor->links)
        rs_links_reset(actor);
}

static void moved(rs_actor *actor) {
    if (actor->links && actor->links->reseat_pending)
        rs_slides_reseat(actor);
}

static void resume(rs_actor *actor) {
    actor->bus.aileron = rs_limit(rs_reading(actor, RIGSIM_SIGNAL_AILERON_POSITION, 0), 1);
    actor->bus.elevator = rs_limit(rs_reading(actor, RIGSIM_SIGNAL_ELEVATOR_POSITION, 0), 1);
    actor->bus.rudder = rs_limit(rs_reading(actor, RIGSIM_SIGNAL_RUDDER_POSITION, 0), 1);
    if (actor->machinery) {
        actor->machinery->levellers.trim = rs_limit(rs_reading(actor, RIGSIM_SIGNAL_LEVELLING_TRIM, 0), 1);
        rs_rotators_resume(actor);
        rs_animators_resume(actor);
    }
    if (actor->links) {
        actor->links->attach_pending = false;
        rs_slides_reseat(actor);
    }
}

static void transfer(rs_actor *actor, rs_archive *archive) {
    if (actor->machinery)
        rs_actuators_transfer(actor, archive);
    if (actor->links)
        rs_links_transfer(actor, archive);
}

const rs_family rs_machinery_family = {
    .topic = RS_TOPIC_MACHINERY,
    .keys = keys,
    .key_count = RS_COUNT_OF(keys),
    .compile = compile,
    .count_key = count_key,
    .signal = read_signal,
    .lay_out = lay_out,
    .reset = reset,
    .release = rs_links_release,
    .moved = moved,
    .resume = resume,
    .transfer = transfer,
};
