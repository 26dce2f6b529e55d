// Wings, drag, and the engines that push on air or water.
#include "tables/airfoil.h"
#include "truck/references.h"

#include <rigsim/aero.h>
#include <rigsim/water.h>
#include <string.h>

static const float KILO = 1000; // thrust is written in kN, and power in kW

enum {
    PIVOT_RIGHT = RIGSIM_WING_ALL_MOVING,
    PIVOT_LEFT = RIGSIM_WING_ALL_MOVING | RIGSIM_WING_PIVOT_LEFT,
};

// The format's rudder is positive to the left, and ours to the right.
static const struct {
    char letter;
    uint32_t flags;
    float aileron, elevator, rudder, flap;
} SURFACES[] = {
    {'a', 0, 1, 0, 0, 0},          {'b', 0, -1, 0, 0, 0},
    {'f', 0, 0, 0, 0, 1},          {'e', 0, 0, 1, 0, 0},
    {'r', 0, 0, 0, -1, 0},         {'S', PIVOT_RIGHT, 0, 1, 0, 0},
    {'T', PIVOT_LEFT, 0, 1, 0, 0}, {'c', 0, 0.5f, 0.5f, 0, 0},
    {'d', 0, -0.5f, 0.5f, 0, 0},   {'V', PIVOT_LEFT, 0.5f, 0.5f, 0, 0},
    {'g', 0, 0.5f, 0, 0, 0.5f},    {'U', PIVOT_RIGHT, -0.5f, 0.5f, 0, 0},
    {'h', 0, -0.5f, 0, 0, 0.5f},   {'i', 0, 0, -0.5f, -0.5f, 0},
    {'j', 0, 0, 0.5f, -0.5f, 0},   {'n', 0, 0, 0, 0, 0},
};

static uint32_t airfoil_at(truck_fields *in, uint32_t index) {
    truck *t = in->truck;
    return rs_airfoil_named(t->loader, t->desc, rs_truck_field(in, index), rs_truck_source(t, in->line));
}

static void set_surface(truck_fields *in, rs_slice letter, rigsim_wing *wing) {
    for (uint32_t i = 0; i < RS_COUNT_OF(SURFACES); i++) {
        if (SURFACES[i].letter != rs_slice_at(letter, 0))
            continue;
        wing->flags = SURFACES[i].flags;
        wing->aileron = SURFACES[i].aileron;
        wing->elevator = SURFACES[i].elevator;
        wing->rudder = SURFACES[i].rudder;
        wing->flap = SURFACES[i].flap;
        return;
    }
    rs_truck_complain(in, letter, "unknown-option", "'%.*s' is not a control surface, so this wing has none",
                      RS_QUOTE(letter));
}

static void add_wing(truck_fields *in) {
    uint32_t nodes[8];
    if (in->count <= WING_AIRFOIL) {
        rs_truck_warn(in, rs_truck_field(in, in->count), "too-few-fields",
                      "a wing needs an airfoil as its 21st field, so the line is skipped");
        return;
    }
    if (!rs_truck_nodes(in, FIELD_NODES, 8, nodes))
        return;
    rigsim_wing *wing = rs_truck_add_row(in, RIGSIM_TABLE_WINGS);
    memcpy(wing->nodes, nodes, sizeof nodes);
    rs_truck_reals(in, WING_TEXTURE, 8, wing->texture);
    set_surface(in, rs_truck_field(in, WING_SURFACE), wing);
    wing->hinge = rs_truck_real(in, WING_HINGE);
    wing->min_deflection = rs_truck_radians(in, WING_MIN_DEFLECTION);
    wing->max_deflection = rs_truck_radians(in, WING_MAX_DEFLECTION);
    wing->airfoil = airfoil_at(in, WING_AIRFOIL);
    wing->efficacy = rs_truck_real_or(in, WING_EFFICACY, 1);
}

static void add_airbrake(truck_fields *in) {
    uint32_t nodes[4];
    if (!rs_truck_nodes(in, FIELD_NODES, 4, nodes))
        return;
    rigsim_airbrake *airbrake = rs_truck_add_row(in, RIGSIM_TABLE_AIRBRAKES);
    memcpy(airbrake->nodes, nodes, sizeof nodes);
    rs_truck_reals(in, AIRBRAKE_OFFSET, 3, airbrake->offset);
    airbrake->width = rs_truck_real(in, AIRBRAKE_WIDTH);
    airbrake->length = rs_truck_real(in, AIRBRAKE_LENGTH);
    airbrake->max_angle = rs_truck_radians(in, AIRBRAKE_MAX_ANGLE);
    rs_truck_reals(in, AIRBRAKE_TEXTURE, 4, airbrake->texture);
}

static float frontal_area(const truck *t) {
    rs_box box = rs_box_empty();
    for (uint32_t node = 0; node < t->node_limit; node++)
        if (t->nodes[node].line->keyword == KEY_NODES || t->nodes[node].line->keyword == KEY_NODES2)
            box = rs_box_with(box, rs_truck_position(t, node));
    return (box.max.z - box.min.z) * (box.max.y - box.min.y);
}

static void add_fuselage(truck_fields *in) {
    uint32_t node = 0;
    if (!rs_truck_nodes(in, FIELD_NODES, 1, &node))
        return;
    // The computed area is used as though it were the width, and top speeds are tuned to that.
    float width = rs_truck_is(in, rs_truck_field(in, FUSELAGE_WIDTH), "autocalc")
                      ? frontal_area(in->truck) * rs_truck_real_or(in, FUSELAGE_AREA_FACTOR, 1)
                      : rs_truck_real(in, FUSELAGE_WIDTH);
    rigsim_fuselage *fuselage = rs_truck_add_row(in, RIGSIM_TABLE_FUSELAGES);
    fuselage->node = node;
    fuselage->drag_area = width > 0 ? width * width / 2 : 0;
    rs_desc_vehicle(in->truck->desc)->node_drag = 0;
}

static void add_jet(truck_fields *in) {
    uint32_t nodes[3];
    if (!rs_truck_nodes(in, FIELD_NODES, 3, nodes))
        return;
    rigsim_jet *jet = rs_truck_add_row(in, RIGSIM_TABLE_JETS);
    jet->front_node = nodes[0];
    jet->back_node = nodes[1];
    jet->side_node = nodes[2];
    jet->flags = rs_truck_integer(in, JET_REVERSIBLE) ? RIGSIM_JET_REVERSIBLE : 0;
    jet->dry_thrust = rs_truck_real(in, JET_DRY_THRUST) * KILO;
    jet->wet_thrust = rs_truck_real(in, JET_WET_THRUST) * KILO;
    jet->front_diameter = rs_truck_real(in, JET_FRONT_DIAMETER);
    jet->back_diameter = rs_truck_real(in, JET_BACK_DIAMETER);
    jet->nozzle_length = rs_truck_real(in, JET_NOZZLE_LENGTH);
}

static void add_propeller(truck_fields *in) {
    uint32_t nodes[PROPELLER_COUPLE_NODE], couple_node = RIGSIM_NONE, at = PROPELLER_COUPLE_NODE;
    if (!rs_truck_nodes(in, FIELD_NODES, PROPELLER_THIRD_TIP, nodes) ||
        !rs_truck_optional_node(in, PROPELLER_THIRD_TIP, &nodes[PROPELLER_THIRD_TIP]) ||
        !rs_truck_optional_node(in, PROPELLER_FOURTH_TIP, &nodes[PROPELLER_FOURTH_TIP]))
        return;
    if (in->line->keyword != KEY_TURBOPROPS && !rs_truck_optional_node(in, at++, &couple_node))
        return;
    rigsim_propeller *propeller = rs_truck_add_row(in, RIGSIM_TABLE_PROPELLERS);
    propeller->hub = nodes[PROPELLER_HUB];
    propeller->axis_node = nodes[PROPELLER_AXIS_NODE];
    memcpy(propeller->tips, nodes + PROPELLER_TIPS, sizeof propeller->tips);
    propeller->couple_node = couple_node;
    propeller->power = rs_truck_real(in, at++) * KILO;
    if (in->line->keyword == KEY_PISTONPROPS)
        propeller->fixed_pitch = rs_truck_radians(in, at++);
    propeller->airfoil = airfoil_at(in, at);
}

static void add_screw(truck_fields *in) {
    uint32_t nodes[3];
    if (!rs_truck_nodes(in, FIELD_NODES, 3, nodes))
        return;
    rigsim_screw *screw = rs_truck_add_row(in, RIGSIM_TABLE_SCREWS);
    screw->node = nodes[0];
    screw->ahead_node = nodes[1];
    screw->top_node = nodes[2];
    screw->thrust = rs_truck_real(in, SCREW_THRUST);
}

void rs_truck_build_aero(truck *t) {
    rs_truck_each(t, KEY_WINGS, add_wing, NULL);
    rs_truck_each(t, KEY_AIRBRAKES, add_airbrake, NULL);
    rs_truck_last(t, KEY_FUSEDRAG, add_fuselage, NULL);
    rs_truck_each(t, KEY_TURBOJETS, add_jet, NULL);
    rs_truck_each(t, KEY_PISTONPROPS, add_propeller, NULL);
    rs_truck_each(t, KEY_TURBOPROPS, add_propeller, NULL);
    rs_truck_each(t, KEY_SCREWPROPS, add_screw, NULL);
}
