// The tables of rigsim/machinery.h.
#include "desc/term_schema.h"

#include <rigsim/machinery.h>

enum {
    // Some of these are searched for one another, so the limit also bounds the time that a tick can take.
    MAX_PARTS = 16384,
};

#define INERTIA RS_OPTIONAL_ROW(inertia, RIGSIM_TABLE_INERTIAS)

#define ROW rigsim_machine
static const ROW machine = {.flags = 0};
static const rs_field machine_fields[] = {RS_WORD(flags)};
#undef ROW

#define ROW rigsim_inertia
static const ROW inertia = {.start_pace = 1, .stop_pace = 1, .rate = 2};
static const rs_field inertia_fields[] = {RS_NUMBER_LIST(start_curve), RS_NUMBER_LIST(stop_curve),
                                          RS_REAL(start_pace), RS_REAL(stop_pace), RS_NON_NEGATIVE(rate)};
#undef ROW

#define ROW rigsim_hydro
static const ROW hydro = {.inputs = RIGSIM_HYDRO_STEERING, .fade_speed = 12, .inertia = RIGSIM_NONE};
static const rs_field hydro_fields[] = {RS_BEAM(beam), RS_WORD(inputs), RS_REAL(factor),
                                        RS_POSITIVE(fade_speed), INERTIA};
#undef ROW

#define ROW rigsim_leveller
static const ROW leveller = {.gain = 1};
static const rs_field leveller_fields[] = {RS_BEAM(beam), RS_REAL(gain)};
#undef ROW

#define ROW rigsim_animator
static const ROW animator = {.min_ratio = 0.00001f, .max_ratio = 1000001, .inertia = RIGSIM_NONE};
static const rs_field animator_fields[] = {
    RS_BEAM(beam),      RS_ROW_LIST(terms, RIGSIM_TABLE_ANIMATOR_TERMS),
    RS_REAL(factor),    RS_REAL(min_ratio),
    RS_REAL(max_ratio), INERTIA};
#undef ROW

#define ROW rigsim_command
static const ROW command = {.flags = RIGSIM_COMMAND_NEEDS_ENGINE,
                            .shorten_rate = 0.1f,
                            .lengthen_rate = 0.1f,
                            .min_ratio = 1,
                            .max_ratio = 1,
                            .engine_coupling = 1,
                            .inertia = RIGSIM_NONE};
static const rs_field command_fields[] = {RS_TEXT(description),
                                          RS_BEAM(beam),
                                          RS_WORD(flags),
                                          RS_WORD(shorten_key),
                                          RS_WORD(lengthen_key),
                                          RS_REAL(shorten_rate),
                                          RS_REAL(lengthen_rate),
                                          RS_REAL(min_ratio),
                                          RS_REAL(max_ratio),
                                          RS_REAL(engine_coupling),
                                          INERTIA};
#undef ROW

#define ROW rigsim_rotator
static const ROW rotator = {.rate = 0.1f, .stiffness = 1e7f, .engine_coupling = 1, .inertia = RIGSIM_NONE};
static const rs_field rotator_fields[] = {RS_TEXT(description),
                                          RS_NODE(axis),
                                          RS_NODE(base),
                                          RS_NODE(plate),
                                          RS_WORD(flags),
                                          RS_WORD(left_key),
                                          RS_WORD(right_key),
                                          RS_REAL(rate),
                                          RS_REAL(stiffness),
                                          RS_REAL(tolerance),
                                          RS_REAL(engine_coupling),
                                          INERTIA};
#undef ROW

#define ROW rigsim_trigger
static const ROW trigger = {.interval = 1};
static const rs_field trigger_fields[] = {RS_BEAM(beam),        RS_CHOICE(action, RIGSIM_TRIGGER_NOTHING),
                                          RS_WORD(flags),       RS_WORD(short_target),
                                          RS_WORD(long_target), RS_REAL(ramp_start),
                                          RS_REAL(interval)};
#undef ROW

#define ROW rigsim_hook
static const ROW hook = {.group = RIGSIM_HOOK_GROUP_MANUAL,
                         .lock_group = RIGSIM_LOCK_GROUP_ANY,
                         .range = 0.4f,
                         .speed = 0.5f,
                         .max_force = 1e7f,
                         .relock_delay = 5};
static const rs_field hook_fields[] = {RS_BEAM(beam),       RS_WORD(flags),      RS_WORD(group),
                                       RS_WORD(lock_group), RS_REAL(range),      RS_REAL(speed),
                                       RS_REAL(max_force),  RS_REAL(min_length), RS_REAL(relock_delay)};
#undef ROW

#define ROW rigsim_tie
static const ROW tie = {.rate = 0.5f, .max_force = 1e5f};
static const rs_field tie_fields[] = {RS_BEAM(beam), RS_WORD(flags), RS_REAL(rate), RS_REAL(min_ratio),
                                      RS_REAL(max_force)};
#undef ROW

#define ROW rigsim_rope
static const ROW rope = {.beam = 0};
static const rs_field rope_fields[] = {RS_BEAM(beam)};
#undef ROW

#define ROW rigsim_anchor
static const ROW anchor = {.flags = 0};
static const rs_field anchor_fields[] = {RS_NODE(node), RS_WORD(flags)};
#undef ROW

#define ROW rigsim_rail
static const ROW rail = {.name = 0};
static const rs_field rail_fields[] = {RS_TEXT(name), RS_ROW_LIST(nodes, RIGSIM_TABLE_NODES), RS_WORD(flags)};
#undef ROW

#define ROW rigsim_slide_node
static const ROW slide_node = {.rail = RIGSIM_NONE,
                               .spring = 9e6f,
                               .break_force = RIGSIM_UNLIMITED,
                               .attach_range = 0.1f,
                               .attach_rate = 1,
                               .end_force = RIGSIM_UNLIMITED};
static const rs_field slide_node_fields[] = {RS_NODE(node),
                                             RS_OPTIONAL_ROW(rail, RIGSIM_TABLE_RAILS),
                                             RS_WORD(flags),
                                             RS_REAL(spring),
                                             RS_REAL(break_force),
                                             RS_REAL(tolerance),
                                             RS_REAL(attach_range),
                                             RS_REAL(attach_rate),
                                             RS_NON_NEGATIVE(end_force)};
#undef ROW

static const rs_table tables[] = {
    RS_TABLE("machine", machine, machine_fields, 1),
    RS_TABLE("inertia", inertia, inertia_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("hydro", hydro, hydro_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("leveller", leveller, leveller_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("animator term", term, term_fields, RIGSIM_MAX_ROWS),
    RS_TABLE("animator", animator, animator_fields, MAX_PARTS),
    RS_TABLE("command", command, command_fields, MAX_PARTS),
    RS_TABLE("rotator", rotator, rotator_fields, MAX_PARTS),
    RS_TABLE("trigger", trigger, trigger_fields, MAX_PARTS),
    RS_TABLE("hook", hook, hook_fields, MAX_PARTS),
    RS_TABLE("tie", tie, tie_fields, MAX_PARTS),
    RS_TABLE("rope", rope, rope_fields, MAX_PARTS),
    RS_TABLE("anchor", anchor, anchor_fields, MAX_PARTS),
    RS_TABLE("rail", rail, rail_fields, MAX_PARTS),
    RS_TABLE("slide node", slide_node, slide_node_fields, MAX_PARTS),
};

const rs_schema rs_machinery_schema = {tables, RS_COUNT_OF(tables)};
