#include "desc/boost.h"

#include "base/curve.h"

static const float MAX_FACTOR = 1e6f;

static float curve_at(const rigsim_desc *desc, rigsim_list curve, float x, float fallback) {
    return curve.count < 2 ? fallback
                           : rs_bounded(rs_polyline(rs_desc_numbers(desc, curve), curve.count / 2, x));
}

// Where the exhaust balances the spindle's drag, unless the wastegate opens first in every gear.
static float spindle_pressure(const rigsim_desc *desc, const rigsim_turbo *turbo, float rpm) {
    float drive = (RS_IDLE_EXHAUST + RS_LOAD_EXHAUST) * curve_at(desc, turbo->exhaust_curve, rpm, 0);
    float square = rs_max(drive - turbo->spindle_friction, 0) / rs_max(turbo->back_pressure, 1 / RS_ABSURD);
    float pressure = curve_at(desc, turbo->pressure_curve, sqrtf(square) * RIGSIM_RPM_PER_RADIAN, 0),
          gate = 0;
    if (!(turbo->flags & RIGSIM_TURBO_WASTEGATE))
        return pressure;
    for (uint32_t i = 0; i < turbo->gear_pressures.count && i < RIGSIM_MAX_GEARS; i++)
        gate = rs_max(gate, rs_desc_numbers(desc, turbo->gear_pressures)[i]);
    return rs_min(pressure, turbo->gear_pressures.count ? gate : turbo->wastegate_pressure);
}

static float turbo_factor(const rigsim_desc *desc, float rpm) {
    const rigsim_turbo *turbo = rs_desc_rows(desc, RIGSIM_TABLE_TURBOS);
    if (!rs_desc_count(desc, RIGSIM_TABLE_TURBOS) || !turbo->count)
        return 1;
    float share =
        turbo->pressure_curve.count ? spindle_pressure(desc, turbo, rpm) / rs_max(turbo->max_pressure, 1) : 1;
    return rs_clamp(1 + share * curve_at(desc, turbo->gain_curve, rpm, 0), 0, MAX_FACTOR);
}

static float supercharger_factor(const rigsim_desc *desc, float rpm) {
    const rigsim_supercharger *blower = rs_desc_rows(desc, RIGSIM_TABLE_SUPERCHARGERS);
    if (!rs_desc_count(desc, RIGSIM_TABLE_SUPERCHARGERS))
        return 1;
    float pressure =
        curve_at(desc, blower->pressure_curve, rpm, 0) * curve_at(desc, blower->throttle_curve, 1, 1);
    return rs_clamp(1 + blower->gain * pressure - curve_at(desc, blower->loss_curve, rpm, 0), 0, MAX_FACTOR);
}

float rs_steady_boost(const rigsim_desc *desc, float rpm) {
    return turbo_factor(desc, rpm) * supercharger_factor(desc, rpm);
}
