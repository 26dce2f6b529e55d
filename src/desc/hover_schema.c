// The tables of rigsim/hover.h.
#include "desc/schema.h"

#include <rigsim/hover.h>

#define ROW rigsim_cushion
static const ROW cushion = {.airborne_gravity = 1,
                            .max_damped_rise = RIGSIM_UNLIMITED,
                            .floating_thrust = 1,
                            .jet_thrust = 1,
                            .vertical_drag = 1,
                            .floating_drag = 1,
                            .trail_speed = 1};
static const rs_field cushion_fields[] = {RS_NON_NEGATIVE(design_gravity),
                                          RS_REAL(airborne_gravity),
                                          RS_NON_NEGATIVE(reach),
                                          RS_NON_NEGATIVE(rest_length),
                                          RS_NON_NEGATIVE(fast_length),
                                          RS_NON_NEGATIVE(fast_speed),
                                          RS_REAL(spring),
                                          RS_REAL(damping),
                                          RS_REAL(max_damped_rise),
                                          RS_REAL(forward_thrust),
                                          RS_REAL(reverse_thrust),
                                          RS_REAL(strafe_thrust),
                                          RS_REAL(floating_thrust),
                                          RS_REAL(jet_thrust),
                                          RS_NON_NEGATIVE(max_energy),
                                          RS_REAL(start_energy),
                                          RS_REAL(energy_drain),
                                          RS_REAL(energy_recharge),
                                          RS_NON_NEGATIVE(drag),
                                          RS_NON_NEGATIVE(vertical_drag),
                                          RS_NON_NEGATIVE(floating_drag),
                                          RS_NON_NEGATIVE(braking),
                                          RS_REAL(braking_speed),
                                          RS_REAL(yaw_torque),
                                          RS_REAL(roll_torque),
                                          RS_REAL(pitch_torque),
                                          RS_REAL(aligning_torque),
                                          RS_REAL(righting_torque),
                                          RS_NON_NEGATIVE(spin_drag),
                                          RS_NON_NEGATIVE(buoyancy),
                                          RS_NON_NEGATIVE(least_immersion),
                                          RS_NON_NEGATIVE(air_drag),
                                          RS_NON_NEGATIVE(water_drag),
                                          RS_NON_NEGATIVE(medium_spin_drag),
                                          RS_REAL(trail_height),
                                          RS_POSITIVE(trail_speed),
                                          RS_REAL(trail_offset),
                                          RS_REAL(dust_height)};
#undef ROW

static const rs_table tables[] = {RS_TABLE("cushion", cushion, cushion_fields, 1)};

const rs_schema rs_hover_schema = {tables, RS_COUNT_OF(tables)};
