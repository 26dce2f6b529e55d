// Gearboxes that go by a table of shift points, and ratios that change without a break in the drive.
#include "powertrain/parts.h"

// The driver's eagerness follows the throttle times this, up to 1, at these rates.
static const float EAGERNESS_PER_THROTTLE = 4.0f / 3;
static const float ROUSING_RATE = 1.5f, CALMING_RATE = 0.15f; // a second
static const float VARIATOR_RATE = RS_STEP_SECONDS / 0.25f;   // of the way
// Shares of the engine's speed, and of a lower gear's shift-up speed.
static const float NEARLY_COUPLED = 0.8f, DOWN_SHIFT_ROOM = 0.9f;
static const float LABOURING = 1.2f; // of the idle speed

static float between(float gentle, float hard, float eagerness) {
    return gentle + (hard - gentle) * eagerness * eagerness;
}

static float up_rpm(const rs_powertrain *state, int32_t gear) {
    const rs_shift_points *points = &state->model->engine.shift_points[gear - 1];
    return between(points->gentle_up, points->hard_up, state->memory.sportiness);
}

// The wheels' speed decides, as the engine's is high whenever the clutch slips. But a converter always does.
static bool wants_higher(const rs_powertrain *state, int32_t gear) {
    float rpm = rs_rpm_in_gear(state, gear), engine = state->engine.rpm;
    bool converts = state->model->engine.clutch == RIGSIM_CLUTCH_CONVERTER && rpm > NEARLY_COUPLED * engine;
    return gear < rs_selector_top_gear(state) &&
           (converts ? rs_max(rpm, engine) : rpm) > up_rpm(state, gear) &&
           rs_rpm_in_gear(state, gear + 1) > LABOURING * state->model->engine.idle_rpm;
}

// Never into a gear that it would leave again at once, even when the wheels are locked for the present.
static bool wants_lower(const rs_powertrain *state, int32_t gear, float road_rpm) {
    const rs_engine_model *model = &state->model->engine;
    const rs_shift_points *points = &model->shift_points[gear - 1];
    float rpm = rs_rpm_in_gear(state, gear);
    float down = between(points->gentle_down, points->hard_down, state->memory.sportiness);
    if (gear <= 1 || road_rpm * rs_gear_ratio(state, gear - 1) > model->cutoff_rpm)
        return false;
    bool has_room = rs_rpm_in_gear(state, gear - 1) < DOWN_SHIFT_ROOM * up_rpm(state, gear - 1);
    return rpm < model->idle_rpm || (has_room && rpm < rs_max(down, LABOURING * model->idle_rpm));
}

static float eagerness_for(float throttle) {
    return rs_clamp(EAGERNESS_PER_THROTTLE * throttle, 0, 1);
}

// A driver who brakes for a bend, or lifts for a moment, is no less eager for it.
static void judge_eagerness(rs_powertrain *state) {
    rs_shift_memory *memory = &state->memory;
    uint32_t hold = state->model->engine.eagerness_hold_ticks;
    bool is_lifted = state->engine.demand == 0;
    memory->idle_ticks = is_lifted ? memory->idle_ticks + (memory->idle_ticks <= hold) : 0;
    float wanted = eagerness_for(state->engine.demand);
    bool is_held = state->brake > 0 || (is_lifted && memory->idle_ticks <= hold);
    float rate = wanted > memory->sportiness ? ROUSING_RATE : is_held ? 0 : CALMING_RATE;
    memory->sportiness = rs_towards(memory->sportiness, wanted, rate * RS_TICK_SECONDS);
}

void rs_shift_by_points(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_engine_model *model = &state->model->engine;
    rs_shift_memory *memory = &state->memory;
    judge_eagerness(state);
    if (state->gearbox.blend_rate > 0)
        return;
    if (memory->hold) {
        memory->hold--;
        return;
    }
    float road_rpm = rs_road_rpm(actor);
    float slip_power = fabsf(state->clutch.torque * (state->wheel_rpm - road_rpm)) / RIGSIM_RPM_PER_RADIAN;
    int32_t gear = state->gearbox.gear;
    if (wants_higher(state, gear))
        gear += slip_power <= model->up_slip_power;
    else
        while (slip_power <= model->down_slip_power && wants_lower(state, gear, road_rpm))
            gear--;
    if (gear == state->gearbox.gear)
        return;
    memory->hold = model->pause_ticks;
    rs_gearbox_request(actor, gear);
}

int32_t rs_gear_by_points(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    // At rest the gear is first, and the driver's eagerness can build up as usual.
    if (rs_rpm_in_gear(state, 1) > state->model->engine.idle_rpm)
        state->memory.sportiness =
            rs_max(state->memory.sportiness, eagerness_for(rs_control(actor, RIGSIM_CONTROL_THROTTLE, 0)));
    int32_t gear = 1;
    while (gear < rs_selector_top_gear(state) && rs_rpm_in_gear(state, gear) > up_rpm(state, gear) &&
           rs_rpm_in_gear(state, gear + 1) > LABOURING * state->model->engine.idle_rpm)
        gear++;
    return gear;
}

// It holds the engine at a speed that rises with the throttle through its band.
static void vary_ratio(rs_powertrain *state, float rate) {
    const rs_engine_model *model = &state->model->engine;
    rs_gearbox *gearbox = &state->gearbox;
    float wanted = between(model->shift_down_rpm, model->shift_up_rpm, state->engine.demand);
    float factor =
        rs_clamp(wanted / rs_max(rs_rpm_in_gear(state, gearbox->gear), 1), model->variator_range, 1);
    gearbox->ratio_factor = rs_mix(gearbox->ratio_factor, factor, rate);
}

void rs_variator_settle(rs_powertrain *state) {
    state->gearbox.blend_rate = 0;
    vary_ratio(state, 1);
    rs_gearbox_refresh(state);
}

static void blend_ratio(rs_gearbox *gearbox) {
    float left = 1 - gearbox->ratio_factor;
    float next = gearbox->ratio_factor + copysignf(gearbox->blend_rate, left);
    // A step too small to tell would leave the shift unfinished for ever.
    bool done = fabsf(left) <= gearbox->blend_rate || next == gearbox->ratio_factor;
    gearbox->ratio_factor = done ? 1 : next;
    gearbox->blend_rate = done ? 0 : gearbox->blend_rate;
}

void rs_ratio_step(rs_powertrain *state) {
    if (state->gearbox.blend_rate > 0)
        blend_ratio(&state->gearbox);
    else if (state->gearbox.gear > 0 && state->model->engine.variator_range < 1)
        vary_ratio(state, VARIATOR_RATE);
    else
        return;
    rs_gearbox_refresh(state);
}
