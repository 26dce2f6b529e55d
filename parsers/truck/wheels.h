// The five kinds of generated wheel.
#ifndef RS_TRUCK_WHEELS_H
#define RS_TRUCK_WHEELS_H

#include "truck/fields.h"

// Where a kind's line has each value. A spring is followed by its damping.
typedef struct truck_wheel_kind {
    truck_keyword keyword;
    truck_origin origin;
    uint8_t rings;
    uint8_t tyre_radius, rim_radius, rays, tyre_spring, rim_spring;
    uint8_t looks; // the first of the fields for drawing it
} truck_wheel_kind;

typedef struct truck_rates {
    float spring, damping;
} truck_rates;

// A ring has two nodes a ray, the first about axle[0]. With two rings, the rim's nodes come first.
typedef struct truck_wheel {
    struct truck_wheel *next;
    const truck_wheel_kind *kind;
    const truck_line *line;
    uint32_t rays, first_rim, first_tyre;
    uint32_t axle[2], rigidity_node, arm_node;
    uint32_t flags; // RIGSIM_WHEEL_*
    float tyre_radius, rim_radius, mass;
    truck_rates tyre, rim;
} truck_wheel;

// NULL for any other keyword.
const truck_wheel_kind *rs_truck_wheel_kind(truck_keyword keyword);

// Visits the lines of all wheels, in the order in which they are numbered.
void rs_truck_each_wheel(truck *t, truck_visitor visit, void *context);

// How many nodes a wheel's line makes. Too many rays end the load.
uint32_t rs_truck_wheel_nodes(truck_fields *in, const truck_wheel_kind *kind);

// Adds the nodes of all wheels, which are the vehicle's last, and returns the wheels in order.
truck_wheel *rs_truck_add_wheel_nodes(truck *t);

// Adds their beams and their rows.
void rs_truck_add_wheel_beams(truck *t, const truck_wheel *wheels);

#endif
