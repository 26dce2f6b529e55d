// The walk over a powertrain's state. What a driver would notice lasts, and the solver's memory is a cache.
#include "powertrain/parts.h"

static void transfer_regulators(rs_regulator *regulators, uint32_t count, rs_archive *archive) {
    for (uint32_t i = 0; i < count; i++) {
        rs_archive_floats(archive, &regulators[i].sum, 1);
        rs_archive_floats(archive, &regulators[i].lagging_error, 1);
    }
}

// A gearbox that has lost gears since the save takes its highest.
static void transfer_gear(rs_archive *archive, int32_t *gear, int32_t top_gear) {
    uint32_t from_reverse = (uint32_t)(*gear + 1);
    rs_archive_below(archive, &from_reverse, RIGSIM_MAX_GEARS + 2);
    if (rs_archive_restoring(archive))
        *gear = (int32_t)from_reverse - 1 < top_gear ? (int32_t)from_reverse - 1 : top_gear;
}

static void transfer_gearbox(rs_powertrain *state, rs_archive *archive) {
    rs_gearbox *gearbox = &state->gearbox;
    RS_RECORD(archive, "gearbox", 1) {
        rs_archive_below(archive, &gearbox->mode, RIGSIM_GEARBOX_RANGES + 1);
        rs_archive_below(archive, &gearbox->selector, RIGSIM_SELECTOR_FIRST + 1);
        transfer_gear(archive, &gearbox->gear, state->model->engine.top_gear);
        transfer_gear(archive, &gearbox->next_gear, state->model->engine.top_gear);
        rs_archive_below(archive, &gearbox->phase, RS_SHIFT_SETTLING + 1);
        rs_archive_words(archive, &gearbox->phase_steps, 1);
        rs_archive_below(archive, &gearbox->range, RIGSIM_MAX_GEARS);
        rs_archive_floats(archive, &state->clutch.engagement, 1);
        rs_archive_floats(archive, &gearbox->ratio_factor, 1);
        rs_archive_floats(archive, &gearbox->blend_rate, 1);
    }
    RS_CACHE(archive, "clutch") {
        rs_archive_floats(archive, &state->clutch.torque, 1);
        rs_archive_floats(archive, &state->clutch.load, 1);
        rs_archive_floats(archive, &state->clutch.held, 1);
        rs_archive_floats(archive, &state->clutch.fluid, 1);
    }
    RS_CACHE(archive, "shift memory") {
        rs_automatic_transfer(&state->memory, archive);
        rs_archive_words(archive, &state->memory.idle_ticks, 1);
        rs_archive_words(archive, &gearbox->ignition_cut, 1);
    }
}

static void transfer_engine(rs_engine *engine, rs_turbos *turbos, rs_archive *archive) {
    RS_RECORD(archive, "engine", 1) {
        rs_archive_floats(archive, &engine->rpm, 1);
        rs_archive_floats(archive, &engine->demand, 1);
        rs_archive_floats(archive, &engine->throttle, 1);
        rs_archive_floats(archive, &engine->scale, 1);
        rs_archive_floats(archive, &engine->air, 1);
        rs_archive_bool(archive, &engine->ignition);
        rs_archive_bool(archive, &engine->running);
        rs_archive_bool(archive, &engine->starter);
        rs_archive_floats(archive, turbos->speed, RIGSIM_MAX_TURBOS);
        rs_archive_floats(archive, turbos->felt, RIGSIM_MAX_TURBOS);
        rs_archive_floats(archive, &turbos->pressure, 1);
        rs_archive_floats(archive, &turbos->supercharger_pressure, 1);
        rs_archive_words(archive, &engine->leak_ticks, 1);
    }
    RS_CACHE(archive, "combustion") {
        rs_archive_floats(archive, &engine->turbo_torque, 1);
        rs_archive_words(archive, &engine->cut_steps, 1);
        rs_archive_bool(archive, &turbos->gate_open);
        rs_archive_bool(archive, &turbos->venting);
        rs_archive_bool(archive, &turbos->backfired);
        rs_archive_floats(archive, &engine->boost, 1);
        rs_archive_floats(archive, &turbos->last_load, 1);
        transfer_regulators(&turbos->gate, 1, archive);
        rs_archive_bool(archive, &engine->is_dead);
    }
}

static void transfer_cruise(rs_cruise *cruise, rs_archive *archive) {
    RS_RECORD(archive, "cruise", 1) {
        rs_archive_bool(archive, &cruise->engaged);
        rs_archive_floats(archive, &cruise->speed, 1);
        rs_archive_floats(archive, &cruise->rpm, 1);
    }
    RS_CACHE(archive, "cruise ring") {
        rs_archive_floats(archive, cruise->throttles, RS_CRUISE_HISTORY);
        rs_archive_below(archive, &cruise->next, RS_CRUISE_HISTORY);
        rs_archive_below(archive, &cruise->count, RS_CRUISE_HISTORY + 1);
    }
}

static void transfer_running_gear(rs_powertrain *state, rs_archive *archive) {
    RS_RECORD(archive, "running gear", 1) {
        rs_archive_floats(archive, &state->gearbox.transfer_ratio, 1);
        rs_archive_floats(archive, &state->wheel_rpm, 1);
        rs_archive_floats(archive, &state->smooth_speed, 1);
        rs_archive_floats(archive, &state->brake, 1);
        rs_archive_floats(archive, &state->brake_scale, 1);
        rs_archive_bool(archive, &state->parking_brake);
        rs_archive_bool(archive, &state->driveline.all_wheel_drive);
        rs_archive_bool(archive, &state->aids.anti_lock.on);
        rs_archive_bool(archive, &state->aids.traction.on);
        rs_archive_vec(archive, &state->aids.heading);
        rs_archive_floats(archive, &state->speedometer, 1);
        rs_archive_floats(archive, &state->tyre_pressure, 1);
        rs_archive_doubles(archive, &state->odometer, 1);
        rs_archive_bool(archive, &state->aids.stability.on);
        rs_archive_words(archive, &state->driveline.axle_mode, 1);
        rs_archive_words(archive, &state->driveline.inter_axle_mode, 1);
    }
}

static void transfer_aid(rs_aid *aid, rs_archive *archive) {
    rs_archive_bool(archive, &aid->pulse);
    rs_archive_bool(archive, &aid->acting);
    rs_archive_words(archive, &aid->pulse_steps, 1);
}

static void transfer_aids(rs_powertrain *state, uint32_t wheel_count, rs_archive *archive) {
    rs_aids *aids = &state->aids;
    transfer_aid(&aids->anti_lock, archive);
    transfer_aid(&aids->traction, archive);
    transfer_aid(&aids->stability, archive);
    transfer_regulators(aids->wheel_slips, wheel_count, archive);
    transfer_regulators(&aids->spin, 1, archive);
    transfer_regulators(&aids->speeding, 1, archive);
    transfer_regulators(aids->turning, RS_STABILITY_REGULATORS, archive);
    rs_archive_bool(archive, &aids->launching);
    rs_archive_floats(archive, &aids->sideways_speed, 1);
    rs_archive_floats(archive, &aids->traction_cut, 1);
    rs_archive_floats(archive, &aids->yaw_rate, 1);
    rs_archive_floats(archive, &state->engine.withheld, 1);
    if (!wheel_count)
        return;
    rs_archive_below(archive, &aids->braked_wheel, wheel_count);
    rs_archive_floats(archive, &aids->brake_torque, 1);
}

static void transfer_driveline(rs_powertrain *state, uint32_t wheel_count, rs_archive *archive) {
    for (uint32_t first = 0; first < wheel_count; first += RS_LANES) {
        rs_wheel_block *block = &state->wheels[first / RS_LANES];
        uint32_t lanes = wheel_count - first < RS_LANES ? wheel_count - first : RS_LANES;
        rs_archive_floats(archive, block->held.lane, lanes);
        rs_archive_floats(archive, block->pressure.lane, lanes);
        rs_archive_floats(archive, block->last_speed.lane, lanes);
        rs_archive_floats(archive, block->last_torque.lane, lanes);
        rs_archive_floats(archive, block->anti_lock_factor.lane, lanes);
        rs_archive_floats(archive, block->traction_factor.lane, lanes);
    }
    for (uint32_t i = 0; i < state->model->junction_count; i++)
        rs_archive_floats(archive, &state->driveline.junctions[i].held, 1);
    rs_archive_bool(archive, &state->has_pressure);
}

void rs_powertrain_transfer(rs_actor *actor, rs_archive *archive) {
    rs_powertrain *state = actor->powertrain;
    if (!state)
        return;
    transfer_running_gear(state, archive);
    if (rs_archive_refitting(archive))
        rs_brakes_resume(actor);
    RS_CACHE(archive, "driveline")
        transfer_driveline(state, actor->rig->wheel_count, archive);
    RS_CACHE(archive, "aids")
        transfer_aids(state, actor->rig->wheel_count, archive);
    if (state->model->has_engine) {
        transfer_engine(&state->engine, &state->turbos, archive);
        transfer_gearbox(state, archive);
        transfer_cruise(&state->cruise, archive);
    }
    if (rs_archive_restoring(archive)) {
        rs_driveline_connect(actor);
        state->engine.curve_torque = rs_curve_torque(&state->model->engine, state->engine.rpm);
        rs_gearbox_refresh(state);
    }
}
