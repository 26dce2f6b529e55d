// The tables of rigsim/aero.h.
#include "desc/schema.h"

#include <rigsim/aero.h>

enum {
    MAX_AIRFOILS = 256, // each is compiled into a table of some kilobytes
    MAX_PANELS = 65536,
    MAX_ENGINES = 256,
};

#define ROW rigsim_airfoil
static const ROW airfoil = {.shape = RIGSIM_AIRFOIL_POLAR};
static const rs_field airfoil_fields[] = {RS_TEXT(name), RS_CHOICE(shape, RIGSIM_AIRFOIL_NACA_64_618),
                                          RS_NUMBER_LIST(polar)};
#undef ROW

#define ROW rigsim_wing
static const ROW wing = {.hinge = 1, .efficacy = 1};
static const rs_field wing_fields[] = {RS_NODE(nodes),          RS_ROW(airfoil, RIGSIM_TABLE_AIRFOILS),
                                       RS_WORD(flags),          RS_REAL(aileron),
                                       RS_REAL(elevator),       RS_REAL(rudder),
                                       RS_REAL(flap),           RS_REAL(hinge),
                                       RS_REAL(min_deflection), RS_REAL(max_deflection),
                                       RS_REAL(efficacy),       RS_REAL(texture)};
#undef ROW

#define ROW rigsim_fuselage
static const ROW fuselage = {.drag_area = 0};
static const rs_field fuselage_fields[] = {RS_NODE(node), RS_NON_NEGATIVE(drag_area)};
#undef ROW

#define ROW rigsim_airbrake
static const ROW airbrake = {.drag_coefficient = 1.2f};
static const rs_field airbrake_fields[] = {
    RS_NODE(nodes),  RS_REAL(width),  RS_REAL(length), RS_REAL(max_angle), RS_REAL(drag_coefficient),
    RS_REAL(offset), RS_REAL(texture)};
#undef ROW

#define ROW rigsim_propeller
static const ROW propeller = {.tips = {RIGSIM_NONE, RIGSIM_NONE, RIGSIM_NONE, RIGSIM_NONE},
                              .couple_node = RIGSIM_NONE,
                              .governed_rpm = 1010,
                              .blade_chord = 0.4f,
                              .warm_up = 14};
static const rs_field propeller_fields[] = {RS_NODE(hub),
                                            RS_NODE(axis_node),
                                            RS_OPTIONAL_NODE(tips),
                                            RS_OPTIONAL_NODE(couple_node),
                                            RS_ROW(airfoil, RIGSIM_TABLE_AIRFOILS),
                                            RS_REAL(power),
                                            RS_REAL(fixed_pitch),
                                            RS_POSITIVE(governed_rpm),
                                            RS_NON_NEGATIVE(blade_chord),
                                            RS_NON_NEGATIVE(warm_up)};
#undef ROW

#define ROW rigsim_jet
static const ROW jet = {.side_node = RIGSIM_NONE, .warm_up = 15};
static const rs_field jet_fields[] = {
    RS_NODE(front_node),    RS_NODE(back_node),    RS_OPTIONAL_NODE(side_node), RS_WORD(flags),
    RS_REAL(dry_thrust),    RS_REAL(wet_thrust),   RS_NON_NEGATIVE(warm_up),    RS_REAL(front_diameter),
    RS_REAL(back_diameter), RS_REAL(nozzle_length)};
#undef ROW

static const rs_table tables[] = {
    RS_TABLE("airfoil", airfoil, airfoil_fields, MAX_AIRFOILS),
    RS_TABLE("wing", wing, wing_fields, MAX_PANELS),
    RS_TABLE("fuselage", fuselage, fuselage_fields, 1),
    RS_TABLE("airbrake", airbrake, airbrake_fields, MAX_PANELS),
    RS_TABLE("propeller", propeller, propeller_fields, MAX_ENGINES),
    RS_TABLE("jet", jet, jet_fields, MAX_ENGINES),
};

const rs_schema rs_aero_schema = {tables, RS_COUNT_OF(tables)};
