// The automatic gearbox's decision, made at each tick from the engine's speed and the driver's recent habits.
#include "powertrain/parts.h"

enum {
    RECENT_TICKS = 50,
    HOLD_TICKS = 100,     // after a shift at the limit
    PATIENCE_TICKS = 100, // that the sportiest driver must cruise before a shift up
    // A sample is packed into one word, as the history is most of the powertrain's memory.
    THROTTLE_UNITS = 1000,
    BRAKE_UNITS = 100,
    BRAKE_SHIFT = 10,
    RPM_SHIFT = 17,
    MAX_SAMPLED_RPM = 32767,
};

static const float HARD_PEDAL = 0.8f, FIRM_PEDAL = 0.6f, GENTLE_PEDAL = 0.5f, MODERATE_PEDAL = 0.4f,
                   LIGHT_PEDAL = 0.2f;
static const float PEDAL_JUMP = 0.1f;       // above its mean, which shows that the driver wants more
static const float SPORTINESS_RATE = 0.01f; // a tick
static const float MAX_COMFORT_G = 0.25f;
static const float CLOSED_CLUTCH = 0.99f; // its engagement
// Divisors of the band of rpm.
static const float SPORTY_PART = 4;  // how much sooner the sportiest driver shifts down
static const float STEADY_PART = 20; // how far a cruising engine may be below its mean speed
static const float WORTH_UP_PART = 9, WORTH_DOWN_PART = 18; // the least change that is worth a shift
static const float ROLLBACK_RPM = 10;                       // of the wheels, times the gear
static const float PROTECTION_RPM = 2;                      // of excess, at which the clutch is half open

// The present values, and their means over the last half second and the last two.
typedef struct habits {
    float throttle, recent_throttle, lasting_throttle;
    float brake, recent_brake, lasting_brake;
    float lasting_rpm;
} habits;

static uint32_t pack(float throttle, float brake, float rpm) {
    return (uint32_t)(rs_clamp(throttle, 0, 1) * THROTTLE_UNITS + 0.5f) |
           (uint32_t)(rs_clamp(brake, 0, 1) * BRAKE_UNITS + 0.5f) << BRAKE_SHIFT |
           (uint32_t)(rs_clamp(rpm, 0, MAX_SAMPLED_RPM) + 0.5f) << RPM_SHIFT;
}

static rs_driving_sums unpack(uint32_t sample) {
    return (rs_driving_sums){sample % (1u << BRAKE_SHIFT), sample % (1u << RPM_SHIFT) >> BRAKE_SHIFT,
                             sample >> RPM_SHIFT};
}

static void slide(rs_driving_sums *sums, uint32_t entering, uint32_t leaving) {
    rs_driving_sums in = unpack(entering), out = unpack(leaving);
    sums->throttle += in.throttle - out.throttle;
    sums->brake += in.brake - out.brake;
    sums->rpm += in.rpm - out.rpm;
}

// Samples not yet taken are 0.
static uint32_t sample_before(const rs_shift_memory *memory, uint32_t ticks) {
    return memory->samples[(memory->next + RS_SHIFT_HISTORY - ticks) % RS_SHIFT_HISTORY];
}

static habits observe(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    rs_shift_memory *memory = &state->memory;
    float throttle = rs_engine_mixture(actor), brake = actor->bus.brake;
    uint32_t sample = pack(throttle, brake, state->engine.rpm);
    slide(&memory->recent, sample, sample_before(memory, RECENT_TICKS));
    slide(&memory->lasting, sample, memory->samples[memory->next]);
    memory->samples[memory->next] = sample;
    memory->next = (memory->next + 1) % RS_SHIFT_HISTORY;
    memory->count += memory->count < RS_SHIFT_HISTORY;
    float lasting = (float)memory->count, recent = rs_min(lasting, RECENT_TICKS);
    return (habits){.throttle = throttle,
                    .recent_throttle = (float)memory->recent.throttle / (recent * THROTTLE_UNITS),
                    .lasting_throttle = (float)memory->lasting.throttle / (lasting * THROTTLE_UNITS),
                    .brake = brake,
                    .recent_brake = (float)memory->recent.brake / (recent * BRAKE_UNITS),
                    .lasting_brake = (float)memory->lasting.brake / (lasting * BRAKE_UNITS),
                    .lasting_rpm = (float)memory->lasting.rpm / lasting};
}

static void judge_sportiness(rs_shift_memory *memory, const habits *driver) {
    float most = rs_max(rs_max(driver->recent_throttle, driver->lasting_throttle),
                        rs_max(driver->recent_brake, driver->lasting_brake));
    if (most > HARD_PEDAL)
        memory->sportiness = rs_min(memory->sportiness + SPORTINESS_RATE, 1);
    else if (rs_max(most, rs_max(driver->throttle, driver->brake)) < GENTLE_PEDAL)
        memory->sportiness = rs_snap(memory->sportiness / (1 + SPORTINESS_RATE));
}

// What the engine would turn at if the wheels rolled without slip.
static float ground_rpm_in(const rs_actor *actor, int32_t gear) {
    if (!actor->rig->wheel_count)
        return 0;
    float speed = rs_ground_speed(actor, rs_actor_frame(actor).forward);
    return speed * RIGSIM_RPM_PER_RADIAN / rs_usable_radius(actor->rig->wheels) *
           rs_gear_ratio(actor->powertrain, gear);
}

static float torque_in(const rs_powertrain *state, int32_t gear) {
    return rs_engine_torque_at(state, rs_rpm_in_gear(state, gear));
}

// Keeps the engine within its band.
static int32_t limit_gear(const rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_engine_model *model = &state->model->engine;
    int32_t gear = state->gearbox.gear;
    float rpm = state->engine.rpm, limit = model->shift_up_rpm - RS_SHIFT_MARGIN_RPM;
    if (rs_rpm_in_gear(state, gear) > limit || (gear > 1 && rpm > limit)) {
        // Wheels that would overspeed the engine keep the clutch open, and must not keep the gear too.
        bool slipping = state->gearbox.selector == RIGSIM_SELECTOR_DRIVE &&
                        state->clutch.engagement <= CLOSED_CLUTCH &&
                        ground_rpm_in(actor, gear) < model->cutoff_rpm;
        if (gear >= rs_selector_top_gear(state) || slipping)
            return gear;
        state->memory.hold = HOLD_TICKS;
        return gear + 1;
    }
    if (gear == 1)
        return gear;
    float sporty_rpm = model->shift_down_rpm + state->memory.sportiness * model->band_rpm / SPORTY_PART;
    bool labouring = rpm < model->shift_down_rpm ||
                     (rpm < sporty_rpm && torque_in(state, gear - 1) > torque_in(state, gear));
    return labouring && ground_rpm_in(actor, gear - 1) < model->shift_up_rpm ? gear - 1 : gear;
}

// The gear below, if it pulls harder and keeps the engine under `most_rpm`.
static int32_t down_under(const rs_powertrain *state, int32_t gear, float most_rpm) {
    bool better = gear > 1 && rs_rpm_in_gear(state, gear - 1) < most_rpm &&
                  torque_in(state, gear - 1) * rs_gear_ratio(state, gear - 1) >
                      torque_in(state, gear) * rs_gear_ratio(state, gear);
    return better ? gear - 1 : gear;
}

static int32_t kick_down(const rs_powertrain *state, float most_rpm) {
    int32_t gear = state->gearbox.gear;
    while (down_under(state, gear, most_rpm) != gear)
        gear--;
    return gear;
}

// An engine speed as a place in the band: 0 at the shift-down speed and 6 at the shift-up speed.
static float sixths(const rs_engine_model *model, float place) {
    return model->shift_down_rpm + model->band_rpm * (place / 6);
}

// The lighter the throttle, the earlier the next gear will do.
static bool can_cruise_higher(const rs_powertrain *state, float throttle) {
    const rs_engine_model *model = &state->model->engine;
    float rpm = state->engine.rpm, next = rs_rpm_in_gear(state, state->gearbox.gear + 1);
    if (throttle > MODERATE_PEDAL && throttle < FIRM_PEDAL)
        return rpm > sixths(model, 2) && rpm < sixths(model, 4) && next > sixths(model, 2);
    if (throttle > LIGHT_PEDAL && throttle < MODERATE_PEDAL)
        return rpm > sixths(model, 2) && next > sixths(model, 1);
    return throttle < LIGHT_PEDAL && rpm > sixths(model, 1) && rpm < sixths(model, 3) &&
           next > sixths(model, 1);
}

// The gear that suits the way the throttle is being used.
static int32_t comfort_gear(rs_powertrain *state, const habits *driver) {
    const rs_engine_model *model = &state->model->engine;
    int32_t gear = state->gearbox.gear;
    float rpm = state->engine.rpm;
    if (driver->recent_throttle > HARD_PEDAL && rpm < sixths(model, 4))
        return kick_down(state, sixths(model, 4));
    bool pressing = driver->throttle > driver->recent_throttle + PEDAL_JUMP && driver->throttle < HARD_PEDAL;
    if (pressing && driver->recent_throttle > MODERATE_PEDAL && rpm < sixths(model, 3))
        return down_under(state, gear, sixths(model, driver->recent_throttle > FIRM_PEDAL ? 3 : 2));
    bool cruising = driver->lasting_brake < LIGHT_PEDAL &&
                    driver->throttle < rs_min(driver->lasting_throttle + PEDAL_JUMP, 1) &&
                    rpm > driver->lasting_rpm - model->band_rpm / STEADY_PART;
    if (!cruising || gear >= rs_selector_top_gear(state))
        return gear;
    if (!can_cruise_higher(state, driver->lasting_throttle)) {
        state->memory.up_proposals = 0;
        return gear;
    }
    state->memory.up_proposals += state->memory.up_proposals <= PATIENCE_TICKS;
    return gear + 1;
}

static bool is_worth_shifting(const rs_actor *actor, int32_t gear) {
    const rs_powertrain *state = actor->powertrain;
    const rs_shift_memory *memory = &state->memory;
    float change = fabsf(rs_rpm_in_gear(state, gear) - rs_rpm_in_gear(state, state->gearbox.gear));
    float band = state->model->engine.band_rpm;
    bool waited = (float)memory->up_proposals > PATIENCE_TICKS * memory->sportiness;
    bool wanted = gear > state->gearbox.gear ? waited && change > band / WORTH_UP_PART
                                             : !memory->hold && change > band / WORTH_DOWN_PART;
    return wanted && fabsf(rs_actor_g_force(actor).x) < MAX_COMFORT_G;
}

// Slips the clutch when the wheels would overspeed the engine or turn it backwards.
static void protect(rs_powertrain *state) {
    float rpm = rs_rpm_in_gear(state, state->gearbox.gear), cutoff = state->model->engine.cutoff_rpm;
    float rollback = -(float)state->gearbox.gear * state->wheel_rpm - ROLLBACK_RPM;
    float excess = rs_max(fabsf(rpm) > cutoff ? fabsf(rpm - cutoff) : 0, rollback);
    if (excess > 0)
        state->clutch.engagement = rs_min(state->clutch.engagement, 1 / (1 + excess / PROTECTION_RPM));
}

void rs_automatic_decide(rs_actor *actor) {
    rs_powertrain *state = actor->powertrain;
    const rs_gearbox *gearbox = &state->gearbox;
    if ((gearbox->selector != RIGSIM_SELECTOR_DRIVE && gearbox->selector != RIGSIM_SELECTOR_SECOND) ||
        gearbox->gear < 1 || gearbox->phase != RS_SHIFT_NONE)
        return;
    if (state->model->engine.shift_points) {
        rs_shift_by_points(actor);
        return;
    }
    if (state->model->engine.flags & RIGSIM_ENGINE_ELECTRIC)
        return;
    int32_t gear = limit_gear(actor);
    habits driver = observe(actor);
    judge_sportiness(&state->memory, &driver);
    int32_t proposal = comfort_gear(state, &driver);
    if (proposal != gearbox->gear && is_worth_shifting(actor, proposal))
        gear = proposal;
    if (gear != gearbox->gear)
        rs_gearbox_request(actor, gear);
    state->memory.hold -= state->memory.hold > 0;
    protect(state);
}

void rs_automatic_transfer(rs_shift_memory *memory, rs_archive *archive) {
    rs_archive_words(archive, memory->samples, RS_SHIFT_HISTORY);
    rs_archive_below(archive, &memory->next, RS_SHIFT_HISTORY);
    rs_archive_below(archive, &memory->count, RS_SHIFT_HISTORY + 1);
    rs_archive_floats(archive, &memory->sportiness, 1);
    rs_archive_words(archive, &memory->hold, 1);
    rs_archive_words(archive, &memory->up_proposals, 1);
    if (!rs_archive_restoring(archive))
        return;
    memory->recent = memory->lasting = unpack(0);
    for (uint32_t ticks = 1; ticks <= RS_SHIFT_HISTORY; ticks++) {
        slide(&memory->lasting, sample_before(memory, ticks), 0);
        if (ticks == RECENT_TICKS)
            memory->recent = memory->lasting;
    }
}
