// Changing gear: the levers of each mode, and the timed shift of an automatic clutch.
#include "powertrain/parts.h"

enum {
    GEARS_PER_RANGE = 6,
};

static const float CLUTCH_RESERVE = 1.5f; // what it carries, over the engine's torque through first gear
static const float GRINDING_ENGAGEMENT = 0.25f;
static const float MAX_BLEND = 100;         // between the ratios of a power shift
static const float GENTLE_EAGERNESS = 0.5f; // up to which a power shift takes its gentle time

void rs_gearbox_refresh(rs_powertrain *state) {
    rs_gearbox *gearbox = &state->gearbox;
    gearbox->per_ratio = gearbox->gear ? 1 / rs_present_ratio(state) : 0;
    gearbox->clutch_gain = gearbox->gear ? CLUTCH_RESERVE * fabsf(rs_gear_ratio(state, 1)) : 0;
}

static void set_gear(rs_actor *actor, int32_t gear) {
    if (gear == actor->powertrain->gearbox.gear)
        return;
    actor->powertrain->gearbox.gear = gear;
    actor->powertrain->gearbox.ratio_factor = 1;
    actor->powertrain->gearbox.blend_rate = 0;
    rs_gearbox_refresh(actor->powertrain);
    rs_powertrain_event(actor, RIGSIM_EVENT_SHIFT, (float)gear);
}

static void begin_phase(rs_gearbox *gearbox, uint32_t phase) {
    gearbox->phase = phase;
    gearbox->phase_steps = 0;
}

void rs_gearbox_engage(rs_actor *actor, int32_t gear) {
    begin_phase(&actor->powertrain->gearbox, RS_SHIFT_NONE);
    set_gear(actor, gear);
}

static bool would_grind(const rs_powertrain *state) {
    return state->clutch.engagement > GRINDING_ENGAGEMENT;
}

// The new gear starts at the ratio that the old one had.
static void power_shift(rs_actor *actor, int32_t gear) {
    rs_powertrain *state = actor->powertrain;
    rs_gearbox *gearbox = &state->gearbox;
    float before = rs_present_ratio(state);
    const rs_engine_model *model = &state->model->engine;
    float haste = rs_ramp(state->memory.sportiness, GENTLE_EAGERNESS, 1 - GENTLE_EAGERNESS);
    float seconds = rs_max(rs_mix(model->gentle_shift_time, model->shift_time, haste), RS_STEP_SECONDS);
    rs_gearbox_engage(actor, gear);
    gearbox->ratio_factor = rs_clamp(before / rs_gear_ratio(state, gear), 1 / MAX_BLEND, MAX_BLEND);
    gearbox->blend_rate = fabsf(gearbox->ratio_factor - 1) * RS_STEP_SECONDS / seconds;
    rs_gearbox_refresh(state);
}

// The cut takes the load off the dogs, and lets the engine drop to the new gear's speed.
static void instant_shift(rs_actor *actor, int32_t gear) {
    rs_powertrain *state = actor->powertrain;
    if (gear > state->gearbox.gear && state->engine.throttle > 0)
        state->gearbox.ignition_cut = state->model->engine.ignition_cut_steps;
    rs_gearbox_engage(actor, gear);
}

void rs_gearbox_request(rs_actor *actor, int32_t gear) {
    rs_powertrain *state = actor->powertrain;
    rs_gearbox *gearbox = &state->gearbox;
    if (gear < -1 || gear > state->model->engine.top_gear ||
        (gear == gearbox->gear && gearbox->phase != RS_SHIFT_OPENING))
        return;
    uint32_t flags = gear > 0 && gearbox->gear > 0 ? state->model->engine.flags : 0;
    if (flags & RIGSIM_ENGINE_POWER_SHIFT) {
        power_shift(actor, gear);
    } else if (flags & RIGSIM_ENGINE_INSTANT_SHIFT) {
        instant_shift(actor, gear);
    } else if (rs_clutch_is_automatic(gearbox)) {
        gearbox->next_gear = gear;
        begin_phase(gearbox, RS_SHIFT_OPENING);
    } else if (would_grind(state)) {
        rs_powertrain_event(actor, RIGSIM_EVENT_GEAR_GRIND, (float)gear);
    } else {
        set_gear(actor, gear);
    }
}

// The lowest gear, up to `top`, that does not take the engine to its limit.
static int32_t gear_for_speed(const rs_powertrain *state, int32_t top) {
    float limit = state->model->engine.shift_up_rpm - RS_SHIFT_MARGIN_RPM;
    int32_t gear = 1;
    while (gear < top && rs_rpm_in_gear(state, gear) > limit)
        gear++;
    return gear;
}

void rs_gearbox_suit_speed(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    rs_gearbox_engage(actor, state->model->engine.shift_points
                                 ? rs_gear_by_points(actor)
                                 : gear_for_speed(state, rs_selector_top_gear(state)));
    rs_variator_settle(state);
}

void rs_gearbox_select(rs_actor *actor, uint32_t selector) {
    rs_powertrain *state = actor->powertrain;
    bool electric = state->model->engine.flags & RIGSIM_ENGINE_ELECTRIC;
    if (selector == RIGSIM_SELECTOR_AUTOMATIC)
        selector = state->engine.running ? RIGSIM_SELECTOR_DRIVE : RIGSIM_SELECTOR_NEUTRAL;
    if (electric && selector > RIGSIM_SELECTOR_DRIVE)
        selector = RIGSIM_SELECTOR_DRIVE;
    int32_t before = state->gearbox.gear;
    state->gearbox.selector = selector;
    if (selector == RIGSIM_SELECTOR_REVERSE)
        rs_gearbox_engage(actor, -1);
    else if (selector == RIGSIM_SELECTOR_NEUTRAL)
        rs_gearbox_engage(actor, 0);
    else
        rs_gearbox_suit_speed(actor);
    if (state->gearbox.gear != before)
        rs_engine_match_wheels(actor, true);
}

void rs_gearbox_set_mode(rs_actor *actor, uint32_t mode) {
    rs_gearbox *gearbox = &actor->powertrain->gearbox;
    gearbox->mode = mode;
    if (!rs_clutch_is_automatic(gearbox))
        begin_phase(gearbox, RS_SHIFT_NONE);
    if (mode != RIGSIM_GEARBOX_AUTOMATIC)
        gearbox->selector = RIGSIM_SELECTOR_AUTOMATIC;
    else if (gearbox->gear)
        gearbox->selector = gearbox->gear > 0 ? RIGSIM_SELECTOR_DRIVE : RIGSIM_SELECTOR_REVERSE;
    else
        gearbox->selector = RIGSIM_SELECTOR_NEUTRAL;
}

static int32_t lever_gear(const rs_actor *actor) {
    int32_t position = (int32_t)rs_control(actor, RIGSIM_CONTROL_GEAR_LEVER, 0);
    return position == RIGSIM_LEVER_NEUTRAL ? 0 : position;
}

// A stick that is held against a closed clutch grinds once, and goes in when the clutch opens.
static void follow_stick(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    rs_gearbox *gearbox = &state->gearbox;
    int32_t gear = lever_gear(actor);
    if (gearbox->mode == RIGSIM_GEARBOX_RANGES) {
        int32_t top_range = state->model->engine.top_gear / GEARS_PER_RANGE;
        if (gearbox->gear == 0)
            gearbox->range =
                (uint32_t)rs_min(rs_control(actor, RIGSIM_CONTROL_GEAR_RANGE, 0), (float)top_range);
        if (gear > GEARS_PER_RANGE)
            return;
        if (gear > 0)
            gear += GEARS_PER_RANGE * (int32_t)gearbox->range;
    }
    if (!would_grind(state) || rs_control_changed(actor, RIGSIM_CONTROL_GEAR_LEVER, 0))
        rs_gearbox_request(actor, gear);
}

void rs_gearbox_follow_levers(rs_actor *actor) {
    const rs_gearbox *gearbox = &actor->powertrain->gearbox;
    if (gearbox->mode >= RIGSIM_GEARBOX_STICK) {
        follow_stick(actor);
        return;
    }
    if (gearbox->mode == RIGSIM_GEARBOX_AUTOMATIC) {
        if (rs_control_changed(actor, RIGSIM_CONTROL_SELECTOR, 0))
            rs_gearbox_select(actor, (uint32_t)rs_control(actor, RIGSIM_CONTROL_SELECTOR, 0));
    } else if (rs_control_changed(actor, RIGSIM_CONTROL_GEAR_LEVER, 0)) {
        rs_gearbox_request(actor, lever_gear(actor));
    }
    if (rs_control_changed(actor, RIGSIM_CONTROL_SHIFT, 0) && rs_control_on(actor, RIGSIM_CONTROL_SHIFT))
        rs_gearbox_request(actor, gearbox->gear + (int32_t)rs_control(actor, RIGSIM_CONTROL_SHIFT, 0));
}

// The throttle comes the rest of the way back; or, without any, the clutch closes for engine braking.
static void settle(rs_powertrain *state, float seconds) {
    float duration = state->model->engine.post_shift_time;
    if (seconds > duration || duration == 0)
        begin_phase(&state->gearbox, RS_SHIFT_NONE);
    else if (state->engine.demand > 0)
        state->engine.throttle = state->engine.demand / 2 * (1 + seconds / duration);
    else if (state->gearbox.gear && state->wheel_rpm > state->engine.rpm * state->gearbox.per_ratio)
        state->clutch.engagement = rs_max(state->clutch.engagement, sqrtf(seconds / duration));
}

void rs_gearbox_step_shift(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_engine_model *model = &state->model->engine;
    rs_gearbox *gearbox = &state->gearbox;
    float seconds = (float)++gearbox->phase_steps * RS_STEP_SECONDS;
    if (gearbox->phase == RS_SHIFT_SETTLING) {
        settle(state, seconds);
    } else if (gearbox->phase == RS_SHIFT_OPENING && seconds <= model->declutch_time) {
        float left = 1 - seconds / model->declutch_time;
        state->clutch.engagement = rs_min(state->clutch.engagement, left * left);
        state->engine.throttle = rs_min(state->engine.demand, left * left);
    } else if (gearbox->phase == RS_SHIFT_OPENING) {
        if (gearbox->selector != RIGSIM_SELECTOR_NEUTRAL)
            set_gear(actor, gearbox->next_gear);
        gearbox->phase = RS_SHIFT_CLOSING;
    } else if (seconds > model->shift_time) {
        state->engine.throttle = state->engine.demand;
        begin_phase(gearbox, RS_SHIFT_SETTLING);
        settle(state, 0); // at once: a step at full throttle would close the clutch too far, for good
    } else {
        float closing = seconds - (model->shift_time - model->clutch_time);
        if (gearbox->gear && closing > 0)
            state->engine.throttle =
                state->engine.demand / 2 * sqrtf(rs_min(closing / model->clutch_time, 1));
    }
}
