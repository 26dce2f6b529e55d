// Gearboxes that go by a table of shift points, and ratios that change without a break in the drive.
#include "powertrain/state.h"

static const float ROUSING_RATE = RS_TICK_SECONDS / 0.25f, CALMING_RATE = RS_TICK_SECONDS / 3; // of the way
static const float VARIATOR_RATE = RS_STEP_SECONDS / 0.25f;                                    // of the way
// Shares of the engine's speed, and of a lower gear's shift-up speed.
static const float NEARLY_COUPLED = 0.8f, DOWN_SHIFT_ROOM = 0.9f;
static const float LABOURING = 1.2f; // of the idle speed

static float between(float gentle, float hard, float eagerness) {
    return gentle + (hard - gentle) * eagerness * eagerness;
}

static float up_rpm(const rs_powertrain *state, int32_t gear) {
    const rs_shift_points *points = &state->model->engine.details.shift_points[gear - 1];
    return between(points->gentle_up, points->hard_up, state->memory.sportiness);
}

// The wheels' speed decides, as the engine's is high whenever the clutch slips. But a converter always does.
static bool wants_higher(const rs_powertrain *state, int32_t gear) {
    float rpm = rs_rpm_in_gear(state, gear), engine = state->engine.rpm;
    bool converts =
        state->model->engine.details.clutch == RIGSIM_CLUTCH_CONVERTER && rpm > NEARLY_COUPLED * engine;
    return gear < rs_selector_top_gear(state) &&
           (converts ? rs_max(rpm, engine) : rpm) > up_rpm(state, gear) &&
           rs_rpm_in_gear(state, gear + 1) > LABOURING * state->model->engine.idle_rpm;
}

// Never into a gear that it would leave again at once.
static bool wants_lower(const rs_powertrain *state, int32_t gear) {
    const rs_engine_model *model = &state->model->engine;
    const rs_shift_points *points = &model->details.shift_points[gear - 1];
    float rpm = rs_rpm_in_gear(state, gear);
    float down = between(points->gentle_down, points->hard_down, state->memory.sportiness);
    if (gear <= 1)
        return false;
    bool has_room = rs_rpm_in_gear(state, gear - 1) < DOWN_SHIFT_ROOM * up_rpm(state, gear - 1);
    return rpm < model->idle_rpm || (has_room && rpm < rs_max(down, LABOURING * model->idle_rpm));
}

void rs_shift_by_points(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    rs_shift_memory *memory = &state->memory;
    float rate = state->engine.demand > memory->sportiness ? ROUSING_RATE : CALMING_RATE;
    memory->sportiness = rs_snap(rs_mix(memory->sportiness, state->engine.demand, rate));
    if (state->gearbox.blend_rate > 0)
        return;
    if (memory->hold) {
        memory->hold--;
        return;
    }
    int32_t gear = state->gearbox.gear;
    if (wants_higher(state, gear))
        gear++;
    else
        while (wants_lower(state, gear))
            gear--;
    if (gear == state->gearbox.gear)
        return;
    memory->hold = state->model->engine.details.pause_ticks;
    rs_gearbox_request(actor, gear);
}

// It holds the engine at a speed that rises with the throttle through its band.
static void vary_ratio(rs_powertrain *state) {
    const rs_engine_model *model = &state->model->engine;
    rs_gearbox *gearbox = &state->gearbox;
    float wanted = between(model->shift_down_rpm, model->shift_up_rpm, state->engine.demand);
    float factor =
        rs_clamp(wanted / rs_max(rs_rpm_in_gear(state, gearbox->gear), 1), model->details.variator_range, 1);
    gearbox->ratio_factor = rs_mix(gearbox->ratio_factor, factor, VARIATOR_RATE);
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
    else if (state->gearbox.gear > 0 && state->model->engine.details.variator_range < 1)
        vary_ratio(state);
    else
        return;
    rs_gearbox_refresh(state);
}
