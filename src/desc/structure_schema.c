// The tables of rigsim/structure.h.
#include "desc/schema.h"

#include <rigsim/structure.h>

enum {
    MAX_CONTROLLED = 65536, // rows of a table that has a control for each
};

#define ROW rigsim_strut
static const ROW strut = {.short_travel = RIGSIM_UNLIMITED,
                          .long_travel = RIGSIM_UNLIMITED,
                          .split_speed = RIGSIM_UNLIMITED,
                          .rebound_split_speed = -1};
static const rs_field strut_fields[] = {
    RS_BEAM(beam),        RS_REAL(short_travel), RS_REAL(long_travel),        RS_NON_NEGATIVE(split_speed),
    RS_REAL(compression), RS_REAL(rebound),      RS_REAL(rebound_split_speed)};
#undef ROW

#define ROW rigsim_gas_spring
static const ROW gas_spring = {.pressure = 2e5f,
                               .area = 0.01f,
                               .squeeze = 1,
                               .burst_pressure = RIGSIM_UNLIMITED,
                               .max_pressure = RIGSIM_UNLIMITED};
static const rs_field gas_spring_fields[] = {RS_BEAM(beam),           RS_REAL(pressure),
                                             RS_REAL(area),           RS_REAL(squeeze),
                                             RS_REAL(burst_pressure), RS_REAL(max_pressure)};
#undef ROW

#define ROW rigsim_elbow
static const ROW elbow = {.open_spring = -1, .open_damping = -1};
static const rs_field elbow_fields[] = {RS_BEAM(beam), RS_NODE(corner), RS_REAL(open_spring),
                                        RS_REAL(open_damping)};
#undef ROW

#define ROW rigsim_torsion_bar
static const ROW torsion_bar = {.reverse_spring = -1,
                                .reverse_damping = -1,
                                .yield_torque = RIGSIM_UNLIMITED,
                                .strength = RIGSIM_UNLIMITED};
static const rs_field torsion_bar_fields[] = {RS_TEXT(name),
                                              RS_NODE(nodes),
                                              RS_REAL(spring),
                                              RS_REAL(damping),
                                              RS_REAL(reverse_spring),
                                              RS_REAL(reverse_damping),
                                              RS_NON_NEGATIVE(yield_torque),
                                              RS_NON_NEGATIVE(strength),
                                              RS_REAL(rest_twist),
                                              RS_NON_NEGATIVE(settle_time)};
#undef ROW

#define ROW rigsim_face
static const ROW face = {
    .triangle = RIGSIM_NONE, .pressure_group = RIGSIM_NONE, .drag = 1, .lift = 1, .stall_angle = 0.58f};
static const rs_field face_fields[] = {RS_NODE(nodes),
                                       RS_WORD(flags),
                                       RS_OPTIONAL_ROW(triangle, RIGSIM_TABLE_TRIANGLES),
                                       RS_OPTIONAL_ROW(pressure_group, RIGSIM_TABLE_PRESSURE_GROUPS),
                                       RS_REAL(drag),
                                       RS_REAL(lift),
                                       RS_REAL(skin_drag),
                                       RS_REAL(stall_angle)};
#undef ROW

#define ROW rigsim_pressure_group
static const ROW pressure_group = {.pressure = 2e5f, .burst_pressure = RIGSIM_UNLIMITED, .leak_time = 0.5f};
static const rs_field pressure_group_fields[] = {RS_TEXT(name), RS_ROW_LIST(beams, RIGSIM_TABLE_BEAMS),
                                                 RS_REAL(pressure), RS_REAL(burst_pressure),
                                                 RS_NON_NEGATIVE(leak_time)};
#undef ROW

#define ROW rigsim_custom_input
static const ROW custom_input = {.name = 0};
static const rs_field custom_input_fields[] = {RS_TEXT(name)};
#undef ROW

#define ROW rigsim_servo
static const ROW servo = {.beam = RIGSIM_NONE,
                          .torsion_bar = RIGSIM_NONE,
                          .key = RIGSIM_CONTROL_STEER,
                          .min_input = -1,
                          .max_input = 1,
                          .fall_rate = 2,
                          .rise_rate = 2,
                          .centring_rate = 2,
                          .max_force = RIGSIM_UNLIMITED};
static const rs_field servo_fields[] = {RS_OPTIONAL_ROW(beam, RIGSIM_TABLE_BEAMS),
                                        RS_OPTIONAL_ROW(torsion_bar, RIGSIM_TABLE_TORSION_BARS),
                                        RS_WORD(key),
                                        RS_WORD(index),
                                        RS_REAL(min_input),
                                        RS_REAL(max_input),
                                        RS_REAL(at_min),
                                        RS_REAL(at_max),
                                        RS_NON_NEGATIVE(fall_rate),
                                        RS_NON_NEGATIVE(rise_rate),
                                        RS_NON_NEGATIVE(centring_rate),
                                        RS_REAL(input_offset),
                                        RS_NON_NEGATIVE(max_force)};
#undef ROW

#define ROW rigsim_thruster
static const ROW thruster = {.key = RIGSIM_CONTROL_THROTTLE, .gain = 1, .max_thrust = RIGSIM_UNLIMITED};
static const rs_field thruster_fields[] = {RS_NODE(node),           RS_NODE(towards), RS_WORD(key),
                                           RS_WORD(index),          RS_REAL(gain),    RS_REAL(max_thrust),
                                           RS_NON_NEGATIVE(braking)};
#undef ROW

#define ROW rigsim_latch
static const ROW latch = {.start_range = 0.2f, .range = 0.01f, .speed = 0.3f, .strength = 1e6f};
static const rs_field latch_fields[] = {RS_TEXT(name),
                                        RS_NODE(a),
                                        RS_NODE(b),
                                        RS_NON_NEGATIVE(start_range),
                                        RS_NON_NEGATIVE(range),
                                        RS_NON_NEGATIVE(speed),
                                        RS_NON_NEGATIVE(strength)};
#undef ROW

#define ROW rigsim_grip
static const ROW grip = {.surface = RIGSIM_NONE,
                         .static_friction = 1,
                         .sliding_friction = 1,
                         .viscous_friction = 1,
                         .stribeck_speed = 1};
static const rs_field grip_fields[] = {RS_WORD(surface), RS_NON_NEGATIVE(static_friction),
                                       RS_NON_NEGATIVE(sliding_friction), RS_NON_NEGATIVE(viscous_friction),
                                       RS_POSITIVE(stribeck_speed)};
#undef ROW

#define ROW rigsim_deflation
static const ROW deflation = {.spring = 1, .grip = 1, .sliding_grip = 1};
static const rs_field deflation_fields[] = {RS_ROW(pressure_group, RIGSIM_TABLE_PRESSURE_GROUPS),
                                            RS_ROW_LIST(beams, RIGSIM_TABLE_BEAMS),
                                            RS_NON_NEGATIVE(spring),
                                            RS_ROW_LIST(nodes, RIGSIM_TABLE_NODES),
                                            RS_NON_NEGATIVE(grip),
                                            RS_NON_NEGATIVE(sliding_grip)};
#undef ROW

static const rs_table tables[] = {
    RS_TABLE("strut", strut, strut_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("gas spring", gas_spring, gas_spring_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("elbow", elbow, elbow_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("torsion bar", torsion_bar, torsion_bar_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("face", face, face_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("pressure group", pressure_group, pressure_group_fields, MAX_CONTROLLED),
    RS_TABLE("custom input", custom_input, custom_input_fields, MAX_CONTROLLED),
    RS_TABLE("servo", servo, servo_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("thruster", thruster, thruster_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("latch", latch, latch_fields, MAX_CONTROLLED),
    RS_TABLE("grip", grip, grip_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("deflation", deflation, deflation_fields, RIGSIM_MAX_ROWS),
};

const rs_schema rs_structure_schema = {tables, RS_COUNT_OF(tables)};
