// The tables of rigsim/powertrain.h.
#include "desc/schema.h"

#include <rigsim/damage.h>
#include <rigsim/powertrain.h>

enum {
    MAX_DIFFERENTIALS = 8192,
    MAX_SHAFTS = 1024,
    MAX_BREAKDOWNS = 2 * MAX_SHAFTS,
    MAX_WHEEL_BRAKES = 8192,
};

#define ROW rigsim_engine
static const ROW engine = {.torque = 1000,
                           .braking_torque = -1,
                           .inertia = 10,
                           .shift_down_rpm = 1000,
                           .shift_up_rpm = 2500,
                           .idle_rpm = -1,
                           .stall_rpm = 300,
                           .idle_throttle = 0.1f,
                           .reverse_ratio = 4,
                           .final_ratio = 4,
                           .drive_factor = 1,
                           .clutch_stiffness = -1,
                           .shift_time = 0.5f,
                           .clutch_time = 0.2f,
                           .post_shift_time = 0.2f,
                           .speed_limit = RIGSIM_UNLIMITED,
                           .clutch_torque = -1,
                           .launch_rpm = 2000,
                           .launched_rpm = 3000,
                           .shift_pause = 0.5f,
                           .variator_range = 1,
                           .gentle_shift_time = -1,
                           .eagerness_hold_time = 2.25f,
                           .up_slip_power = RIGSIM_UNLIMITED,
                           .down_slip_power = RIGSIM_UNLIMITED,
                           .reverse_speed_limit = -1,
                           .regeneration_pedal = 0.15f};
// Ratios and times are only real, as a rig with a useless gear is still worth loading.
static const rs_field engine_fields[] = {RS_WORD(flags),
                                         RS_REAL(torque),
                                         RS_NUMBER_LIST(torque_curve),
                                         RS_REAL(braking_torque),
                                         RS_POSITIVE(inertia),
                                         RS_NON_NEGATIVE(shift_down_rpm),
                                         RS_NON_NEGATIVE(shift_up_rpm),
                                         RS_REAL(idle_rpm),
                                         RS_REAL(stall_rpm),
                                         RS_REAL(idle_throttle),
                                         RS_REAL(min_throttle),
                                         RS_NUMBER_LIST(gears),
                                         RS_REAL(reverse_ratio),
                                         RS_REAL(final_ratio),
                                         RS_REAL(drive_factor),
                                         RS_REAL(clutch_stiffness),
                                         RS_REAL(shift_time),
                                         RS_REAL(clutch_time),
                                         RS_REAL(post_shift_time),
                                         RS_REAL(cruise_min_speed),
                                         RS_REAL(speed_limit),
                                         RS_NON_NEGATIVE(friction),
                                         RS_NON_NEGATIVE(viscous_friction),
                                         RS_NON_NEGATIVE(pumping_torque),
                                         RS_NON_NEGATIVE(idle_gain),
                                         RS_NON_NEGATIVE(limiter_rpm),
                                         RS_NON_NEGATIVE(limiter_drop_rpm),
                                         RS_NON_NEGATIVE(limiter_time),
                                         RS_CHOICE(clutch, RIGSIM_CLUTCH_CENTRIFUGAL),
                                         RS_REAL(clutch_torque),
                                         RS_NON_NEGATIVE(launch_rpm),
                                         RS_NON_NEGATIVE(launched_rpm),
                                         RS_NUMBER_LIST(shift_points),
                                         RS_NON_NEGATIVE(shift_pause),
                                         RS_POSITIVE(variator_range),
                                         RS_NON_NEGATIVE(limiter_fade_rpm),
                                         RS_NON_NEGATIVE(ignition_cut_time),
                                         RS_REAL(gentle_shift_time),
                                         RS_NON_NEGATIVE(eagerness_hold_time),
                                         RS_NON_NEGATIVE(up_slip_power),
                                         RS_NON_NEGATIVE(down_slip_power),
                                         RS_NON_NEGATIVE(clutch_slip_rpm),
                                         RS_NON_NEGATIVE(gearbox_friction),
                                         RS_NON_NEGATIVE(gearbox_viscous_friction),
                                         RS_REAL(reverse_speed_limit),
                                         RS_NON_NEGATIVE(speed_limit_gains),
                                         RS_NUMBER_LIST(regeneration_curve),
                                         RS_NON_NEGATIVE(regeneration_pedal)};
#undef ROW

#define ROW rigsim_turbo
static const ROW turbo = {.count = 1,
                          .inertia = 1,
                          .max_pressure = 20 * RIGSIM_PASCALS_PER_PSI,
                          .blow_off_pressure = 11 * RIGSIM_PASCALS_PER_PSI,
                          .wastegate_pressure = 20 * RIGSIM_PASCALS_PER_PSI,
                          .anti_lag_chance = 0.9975f,
                          .anti_lag_rpm = 3000,
                          .anti_lag_power = 170,
                          .lag_time = 0.5f,
                          .spindle_inertia = 0.075f,
                          .back_pressure = 5e-4f,
                          .pressure_rate = 30 * RIGSIM_PASCALS_PER_PSI};
static const rs_field turbo_fields[] = {RS_WORD(flags),
                                        RS_CHOICE(count, RIGSIM_MAX_TURBOS),
                                        RS_REAL(inertia),
                                        RS_REAL(max_pressure),
                                        RS_REAL(torque),
                                        RS_REAL(start_rpm),
                                        RS_REAL(blow_off_pressure),
                                        RS_REAL(wastegate_pressure),
                                        RS_REAL(wastegate_margin),
                                        RS_REAL(anti_lag_chance),
                                        RS_REAL(anti_lag_rpm),
                                        RS_REAL(anti_lag_power),
                                        RS_NUMBER_LIST(gain_curve),
                                        RS_NON_NEGATIVE(lag_time),
                                        RS_NUMBER_LIST(pressure_curve),
                                        RS_NUMBER_LIST(exhaust_curve),
                                        RS_NUMBER_LIST(gear_pressures),
                                        RS_NON_NEGATIVE(spindle_inertia),
                                        RS_NON_NEGATIVE(spindle_friction),
                                        RS_NON_NEGATIVE(back_pressure),
                                        RS_NON_NEGATIVE(pressure_rate),
                                        RS_NON_NEGATIVE(anti_lag_spindle_rpm)};
#undef ROW

#define ROW rigsim_supercharger
static const ROW supercharger = {.gain = 8.7e-6f, .pressure_rate = 50 * RIGSIM_PASCALS_PER_PSI};
static const rs_field supercharger_fields[] = {RS_NUMBER_LIST(pressure_curve), RS_NUMBER_LIST(loss_curve),
                                               RS_NUMBER_LIST(throttle_curve), RS_NON_NEGATIVE(gain),
                                               RS_NON_NEGATIVE(pressure_rate)};
#undef ROW

#define ROW rigsim_differential
static const ROW differential = {.damping = 1e4f, .spring = 1e6f};
static const rs_field differential_fields[] = {RS_WORD(flags),
                                               RS_ROW_LIST(side_a, RIGSIM_TABLE_WHEELS),
                                               RS_ROW_LIST(side_b, RIGSIM_TABLE_WHEELS),
                                               RS_WORD_LIST(couplings),
                                               RS_NON_NEGATIVE(damping),
                                               RS_NON_NEGATIVE(spring)};
#undef ROW

#define ROW rigsim_transfer_case
static const ROW transfer_case = {.flags = 0};
static const rs_field transfer_case_fields[] = {RS_WORD(flags), RS_ROW_LIST(wheels, RIGSIM_TABLE_WHEELS),
                                                RS_NUMBER_LIST(ratios)};
#undef ROW

#define ROW rigsim_brakes
static const ROW brakes = {.torque = 30000, .parking_torque = -1};
static const rs_field brakes_fields[] = {RS_REAL(torque), RS_REAL(parking_torque)};
#undef ROW

#define ROW rigsim_slip_control
static const ROW slip_control = {.flags = RIGSIM_SLIP_CONTROL_ON, .exponent = 1};
static const rs_field slip_control_fields[] = {RS_WORD(flags),
                                               RS_REAL(exponent),
                                               RS_REAL(min_speed),
                                               RS_NON_NEGATIVE(pulse_time),
                                               RS_NON_NEGATIVE(target_slip),
                                               RS_NON_NEGATIVE(gains),
                                               RS_NON_NEGATIVE(least_throttle)};
#undef ROW

#define ROW rigsim_stability_control
static const ROW stability = {.flags = RIGSIM_SLIP_CONTROL_ON,
                              .characteristic_speed = 40,
                              .side_acceleration = 9,
                              .yaw_threshold = 0.1f,
                              .angle_threshold = 0.08f,
                              .yaw_brake = {.proportional = 2},
                              .angle_brake = {.proportional = 5},
                              .yaw_throttle = {.proportional = 2},
                              .angle_throttle = {.proportional = 5}};
static const rs_field stability_fields[] = {RS_WORD(flags),
                                            RS_POSITIVE(characteristic_speed),
                                            RS_NON_NEGATIVE(side_acceleration),
                                            RS_NON_NEGATIVE(yaw_threshold),
                                            RS_NON_NEGATIVE(angle_threshold),
                                            RS_NON_NEGATIVE(yaw_brake),
                                            RS_NON_NEGATIVE(angle_brake),
                                            RS_NON_NEGATIVE(yaw_throttle),
                                            RS_NON_NEGATIVE(angle_throttle)};
#undef ROW

#define ROW rigsim_converter
static const ROW converter = {.capacity = 9e-5f,
                              .stiffness = 10,
                              .stall_ratio = 2,
                              .coupling_point = 0.85f,
                              .lockup_gear = 2,
                              .unlock_brake = 1};
static const rs_field converter_fields[] = {
    RS_NON_NEGATIVE(capacity),       RS_NON_NEGATIVE(stiffness),        RS_NON_NEGATIVE(stall_ratio),
    RS_NON_NEGATIVE(coupling_point), RS_NON_NEGATIVE(lockup_torque),    RS_WORD(lockup_gear),
    RS_NON_NEGATIVE(lockup_rpm),     RS_NON_NEGATIVE(lockup_range_rpm), RS_NON_NEGATIVE(unlock_brake)};
#undef ROW

#define ROW rigsim_shaft
static const ROW shaft = {
    .input = RIGSIM_NONE, .share = 1, .ratio = 1, .wheel = RIGSIM_NONE, .motor_control = RIGSIM_NONE};
static const rs_field shaft_fields[] = {RS_OPTIONAL_ROW(input, RIGSIM_TABLE_SHAFTS),
                                        RS_NON_NEGATIVE(share),
                                        RS_REAL(ratio),
                                        RS_OPTIONAL_ROW(wheel, RIGSIM_TABLE_WHEELS),
                                        RS_NON_NEGATIVE(friction),
                                        RS_NON_NEGATIVE(viscous_friction),
                                        RS_NON_NEGATIVE(loss),
                                        RS_NON_NEGATIVE(lock_torque),
                                        RS_NON_NEGATIVE(lock_share),
                                        RS_NON_NEGATIVE(overrun_lock_share),
                                        RS_NON_NEGATIVE(lock_slip),
                                        RS_NUMBER_LIST(motor_curve),
                                        RS_WORD(flags),
                                        RS_NUMBER_LIST(modes),
                                        RS_NUMBER_LIST(regeneration_curve),
                                        RS_WORD(motor_control),
                                        RS_ROW_LIST(mount, RIGSIM_TABLE_NODES)};
#undef ROW

#define ROW rigsim_wheel_brake
static const ROW wheel_brake = {.knee = 1, .knee_gain = 1};
static const rs_field wheel_brake_fields[] = {
    RS_ROW(wheel, RIGSIM_TABLE_WHEELS), RS_NON_NEGATIVE(torque),
    RS_NON_NEGATIVE(parking_torque),    RS_NON_NEGATIVE(knee),
    RS_NON_NEGATIVE(knee_gain),         RS_WORD(flags),
    RS_NON_NEGATIVE(apply_time),        RS_NON_NEGATIVE(release_time),
    RS_NON_NEGATIVE(target_slip)};
#undef ROW

#define ROW rigsim_breakdown
static const ROW breakdown = {.shaft = RIGSIM_NONE, .leak_time = 20};
static const rs_field breakdown_fields[] = {
    RS_CHOICE(kind, RIGSIM_BREAKDOWN_SHAFT), RS_ROW_LIST(beams, RIGSIM_TABLE_BEAMS),
    RS_OPTIONAL_ROW(shaft, RIGSIM_TABLE_SHAFTS), RS_NON_NEGATIVE(leak_time)};
#undef ROW

static const rs_table tables[] = {
    RS_TABLE("engine", engine, engine_fields, 1),
    RS_TABLE("turbo", turbo, turbo_fields, 1),
    RS_TABLE("differential", differential, differential_fields, MAX_DIFFERENTIALS),
    RS_TABLE("transfer case", transfer_case, transfer_case_fields, 1),
    RS_TABLE("brakes", brakes, brakes_fields, 1),
    RS_TABLE("anti-lock brakes", slip_control, slip_control_fields, 1),
    RS_TABLE("traction control", slip_control, slip_control_fields, 1),
    RS_TABLE("torque converter", converter, converter_fields, 1),
    RS_TABLE("shaft", shaft, shaft_fields, MAX_SHAFTS),
    RS_TABLE("wheel brake", wheel_brake, wheel_brake_fields, MAX_WHEEL_BRAKES),
    RS_TABLE("supercharger", supercharger, supercharger_fields, 1),
    RS_TABLE("stability control", stability, stability_fields, 1),
    RS_TABLE("breakdown", breakdown, breakdown_fields, MAX_BREAKDOWNS),
};

const rs_schema rs_powertrain_schema = {tables, RS_COUNT_OF(tables)};
