// Which flares are lit, and how brightly.
#include "base/curve.h"
#include "view/model.h"

#include <rigsim/powertrain.h>

#define BRAKING 0.01f // of full brake: more lights the brake lamps
#define TURNING 0.1f  // of full lock: coming back from this cancels the indicator

static const rigsim_flare *flare_at(const rigsim_rig *rig, uint32_t row) {
    return (const rigsim_flare *)rs_desc_rows(rig->desc, RIGSIM_TABLE_FLARES) + row;
}

void rs_lamps_compile(rs_view_model *model, rigsim_rig *rig) {
    uint32_t count = rs_desc_count(rig->desc, RIGSIM_TABLE_FLARES);
    model->flares = RS_TAKE(&rig->pool, rs_flare_plan, count);
    model->fading = RS_TAKE(&rig->pool, uint32_t, count);
    for (uint32_t row = 0; row < count && !rig->pool.failed; row++) {
        const rigsim_flare *flare = flare_at(rig, row);
        bool fades = flare->rise_curve.count || flare->fall_curve.count;
        model->flares[row] = (rs_flare_plan){rs_gauge_find(rigsim_desc_text(rig->desc, flare->gauge)),
                                             fades ? model->fade_count : RIGSIM_NONE};
        if (fades)
            model->fading[model->fade_count++] = row;
    }
}

float rs_indicating(const rs_actor *actor) {
    return actor->view && !actor->view->cancelled ? rs_control(actor, RIGSIM_CONTROL_INDICATOR, 0) : 0;
}

// What the powertrain makes of a control, or on a rig without one the control itself.
static float applied(const rs_actor *actor, uint32_t signal, uint32_t control) {
    return rs_reading(actor, rigsim_rig_key_count(actor->rig, signal) ? signal : control, 0);
}

bool rs_lamp_is_on(const rs_actor *actor, uint32_t lamp, uint32_t number) {
    switch (lamp) {
    case RIGSIM_LAMP_LOW_BEAM:
    case RIGSIM_LAMP_TAIL:
        return rs_reading(actor, RIGSIM_CONTROL_LOW_BEAMS, 0) != 0;
    case RIGSIM_LAMP_HIGH_BEAM:
        return rs_reading(actor, RIGSIM_CONTROL_HIGH_BEAMS, 0) != 0;
    case RIGSIM_LAMP_FOG:
        return rs_reading(actor, RIGSIM_CONTROL_FOG_LIGHTS, 0) != 0;
    case RIGSIM_LAMP_SIDE:
        return rs_reading(actor, RIGSIM_CONTROL_SIDE_LIGHTS, 0) != 0;
    case RIGSIM_LAMP_BRAKE:
        return applied(actor, RIGSIM_SIGNAL_APPLIED_BRAKE, RIGSIM_CONTROL_BRAKE) > BRAKING &&
               applied(actor, RIGSIM_SIGNAL_PARKING_BRAKE_ON, RIGSIM_CONTROL_PARKING_BRAKE) == 0;
    case RIGSIM_LAMP_REVERSE:
        return rs_reading(actor, RIGSIM_SIGNAL_GEAR, 0) < 0;
    case RIGSIM_LAMP_LEFT_INDICATOR:
        return rs_indicating(actor) < 0 || rs_reading(actor, RIGSIM_CONTROL_HAZARD_LIGHTS, 0) != 0;
    case RIGSIM_LAMP_RIGHT_INDICATOR:
        return rs_indicating(actor) > 0 || rs_reading(actor, RIGSIM_CONTROL_HAZARD_LIGHTS, 0) != 0;
    case RIGSIM_LAMP_PARKING_BRAKE:
        return applied(actor, RIGSIM_SIGNAL_PARKING_BRAKE_ON, RIGSIM_CONTROL_PARKING_BRAKE) != 0;
    case RIGSIM_LAMP_SWITCH:
        return rs_reading(actor, RIGSIM_CONTROL_LIGHT_SWITCH, number) != 0;
    default:
        return false;
    }
}

// Linked actors share an island, so the other's state is safe to read while stepping. Other islands' actors
// are only asked for their group, which no island changes.
const rs_actor *rs_tractor_of(const rs_actor *actor) {
    if (!actor->bus.link_group || actor->bus.has_engine)
        return NULL;
    for (uint32_t slot = 0; slot < actor->scene->slot_count; slot++) {
        const rs_actor *other = actor->scene->actors[slot];
        if (other && other->bus.link_group == actor->bus.link_group && other->bus.has_engine)
            return other;
    }
    return NULL;
}

// By the world's clock, which also runs while the actor sleeps, and keeps a trailer in time with its tractor.
static bool is_in_dark_phase(const rs_actor *actor, float blink_time) {
    double period = 2 * floor((double)blink_time * RIGSIM_STEPS_PER_SECOND + 0.5);
    return period > 0 && fmod((double)actor->scene->step, period) >= period / 2;
}

static bool shows(const rs_actor *actor, const rs_actor *tractor, uint32_t row) {
    const rigsim_flare *flare = flare_at(actor->rig, row);
    if (is_in_dark_phase(actor, flare->blink_time))
        return false;
    if (flare->lamp == RIGSIM_LAMP_GAUGE)
        return rs_gauge_read(actor, actor->rig->view->flares[row].gauge) != 0;
    return rs_lamp_is_on(actor, flare->lamp, flare->number) ||
           (tractor && !(flare->flags & RIGSIM_FLARE_NOT_IMPORTED) &&
            rs_lamp_is_on(tractor, flare->lamp, flare->number));
}

float rs_flare_brightness(const rs_actor *actor, const rs_actor *tractor, uint32_t row) {
    const rigsim_flare *flare = flare_at(actor->rig, row);
    bool lit = shows(actor, tractor, row);
    rigsim_list curve = lit ? flare->rise_curve : flare->fall_curve;
    // Nothing fades on an actor that is not being stepped.
    if (!curve.count || !(rs_actor_is_live(actor) || actor->puppet))
        return lit;
    float position = actor->view->fades[actor->rig->view->flares[row].fade] * (float)(curve.count - 1);
    return rs_clamp(rs_spline(rs_desc_numbers(actor->rig->desc, curve), curve.count, position), 0, 1);
}

static void cancel_indicator(rs_actor *actor) {
    rs_view *view = actor->view;
    if (rs_control_changed(actor, RIGSIM_CONTROL_INDICATOR, 0))
        view->turning = view->cancelled = false;
    float side = rs_indicating(actor);
    if (side == 0)
        return;
    bool turning = side * actor->bus.steering > TURNING;
    view->cancelled = view->turning && !turning;
    view->turning = turning;
}

void rs_lamps_tick(rs_actor *actor) {
    const rs_view_model *model = actor->rig->view;
    cancel_indicator(actor);
    const rs_actor *tractor = model->fade_count ? rs_tractor_of(actor) : NULL;
    for (uint32_t i = 0; i < model->fade_count; i++) {
        const rigsim_flare *flare = flare_at(actor->rig, model->fading[i]);
        bool lit = shows(actor, tractor, model->fading[i]);
        float time = rs_max(lit ? flare->rise_time : flare->fall_time, RS_TICK_SECONDS);
        actor->view->fades[i] = rs_towards(actor->view->fades[i], lit, RS_TICK_SECONDS / time);
    }
}
