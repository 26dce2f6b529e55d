// The tables of rigsim/description.h.
#include "desc/schema.h"

#include <rigsim/structure.h>

enum {
    MAX_WHEELS = 4096,
};

#define ROW rigsim_vehicle
static const ROW vehicle = {.centre_node = RIGSIM_NONE,
                            .back_node = RIGSIM_NONE,
                            .left_node = RIGSIM_NONE,
                            .node_drag = 0.05f,
                            .turbulence = 0.005f,
                            .collision_range = 0.02f};
static const rs_field vehicle_fields[] = {RS_TEXT(name),
                                          RS_CHOICE(kind, RIGSIM_KIND_FIXED),
                                          RS_WORD(flags),
                                          RS_OPTIONAL_NODE(centre_node),
                                          RS_OPTIONAL_NODE(back_node),
                                          RS_OPTIONAL_NODE(left_node),
                                          RS_REAL(heading_offset),
                                          RS_NON_NEGATIVE(node_drag),
                                          RS_NON_NEGATIVE(turbulence),
                                          RS_NON_NEGATIVE(collision_range)};
#undef ROW

#define ROW rigsim_node
static const ROW node = {.flags = RIGSIM_NODE_TOUCHES_GROUND | RIGSIM_NODE_TOUCHES_OTHERS,
                         .mass = 50,
                         .friction = 1,
                         .volume = 1,
                         .area = 1,
                         .lock_group = -1,
                         .sliding_grip = 1,
                         .slide_speed = 1};
static const rs_field node_fields[] = {RS_TEXT(name),
                                       RS_WORD(flags),
                                       RS_REAL(position),
                                       RS_POSITIVE(mass),
                                       RS_NON_NEGATIVE(payload),
                                       RS_REAL(friction),
                                       RS_REAL(volume),
                                       RS_REAL(area),
                                       RS_REAL(buoyancy),
                                       RS_WORD(lock_group),
                                       RS_NON_NEGATIVE(sliding_grip),
                                       RS_POSITIVE(slide_speed),
                                       RS_REAL(grip_fade),
                                       RS_NON_NEGATIVE(least_grip),
                                       RS_NON_NEGATIVE(stribeck_exponent)};
#undef ROW

#define ROW rigsim_beam
static const ROW beam = {.flags = RIGSIM_BEAM_YIELDS,
                         .spring = 9e6f,
                         .damping = 12e3f,
                         .rest_length = -1,
                         .yield_force = 4e5f,
                         .strength = 1e6f,
                         .break_stretch = RIGSIM_UNLIMITED,
                         .short_bound = RIGSIM_UNLIMITED,
                         .long_bound = RIGSIM_UNLIMITED,
                         .stop_spring = 9e6f,
                         .stop_damping = 12e3f,
                         .blend_length = 1,
                         .diameter = 0.05f,
                         .max_set = RIGSIM_UNLIMITED};
static const rs_field beam_fields[] = {RS_TEXT(name),
                                       RS_NODE(a),
                                       RS_NODE(b),
                                       RS_CHOICE(law, RIGSIM_LAW_BOUNDED),
                                       RS_WORD(flags),
                                       RS_REAL(spring),
                                       RS_REAL(damping),
                                       RS_REAL(rest_length),
                                       RS_REAL(yield_force),
                                       RS_REAL(strength),
                                       RS_REAL(overload_force),
                                       RS_REAL(plasticity),
                                       RS_NON_NEGATIVE(break_stretch),
                                       RS_REAL(short_bound),
                                       RS_REAL(long_bound),
                                       RS_REAL(stop_spring),
                                       RS_REAL(stop_damping),
                                       RS_NON_NEGATIVE(blend_length),
                                       RS_REAL(diameter),
                                       RS_TEXT(material),
                                       RS_NON_NEGATIVE(damping_cutoff),
                                       RS_NON_NEGATIVE(settle_time),
                                       RS_NON_NEGATIVE(min_set),
                                       RS_NON_NEGATIVE(max_set)};
#undef ROW

#define ROW rigsim_shock
static const ROW shock = {.compression = {.slow_factor = 1, .fast_factor = 1},
                          .rebound = {.slow_factor = 1, .fast_factor = 1}};
static const rs_field shock_fields[] = {RS_BEAM(beam), RS_CHOICE(law, RIGSIM_SHOCK_TWO_SPEED),
                                        RS_REAL(compression), RS_REAL(rebound)};
#undef ROW

#define ROW rigsim_triangle
static const ROW triangle = {.flags = 0};
static const rs_field triangle_fields[] = {RS_NODE(nodes), RS_WORD(flags), RS_TEXT(surface)};
#undef ROW

#define ROW rigsim_wheel
static const ROW wheel = {.arm_node = RIGSIM_NONE, .near_node = RIGSIM_NONE, .reaction = 1, .radius = 0.5f};
static const rs_field wheel_fields[] = {RS_TEXT(name),
                                        RS_WORD(flags),
                                        RS_NODE(axle_a),
                                        RS_NODE(axle_b),
                                        RS_ROW_LIST(ring, RIGSIM_TABLE_NODES),
                                        RS_ROW_LIST(other_ring, RIGSIM_TABLE_NODES),
                                        RS_ROW_LIST(pressure_beams, RIGSIM_TABLE_BEAMS),
                                        RS_OPTIONAL_NODE(arm_node),
                                        RS_OPTIONAL_NODE(near_node),
                                        RS_REAL(reaction),
                                        RS_POSITIVE(radius),
                                        RS_NON_NEGATIVE(mass)};
#undef ROW

#define ROW rigsim_break_group
static const ROW break_group = {.name = 0};
static const rs_field break_group_fields[] = {RS_TEXT(name),
                                              RS_ROW_LIST(triggers, RIGSIM_TABLE_BEAMS),
                                              RS_ROW_LIST(beams, RIGSIM_TABLE_BEAMS),
                                              RS_ROW_LIST(wheels, RIGSIM_TABLE_WHEELS),
                                              RS_WORD(flags),
                                              RS_ROW_LIST(faces, RIGSIM_TABLE_FACES),
                                              RS_ROW_LIST(torsion_bars, RIGSIM_TABLE_TORSION_BARS),
                                              RS_ROW_LIST(latches, RIGSIM_TABLE_LATCHES)};
#undef ROW

static const rs_table tables[] = {
    RS_TABLE("vehicle", vehicle, vehicle_fields, 1),
    RS_TABLE("node", node, node_fields, RIGSIM_MAX_NODES),
    RS_TABLE("beam", beam, beam_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("shock", shock, shock_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("triangle", triangle, triangle_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("wheel", wheel, wheel_fields, MAX_WHEELS),
    RS_TABLE("break group", break_group, break_group_fields, RIGSIM_MAX_ROWS),
};

const rs_schema rs_body_schema = {tables, RS_COUNT_OF(tables)};
