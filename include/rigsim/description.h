// The description: a vehicle as plain physics, in tables of rows. Parsers fill one, and so can a host.
//
// One set of calls serves every table, so the API does not grow with the physics. A row is a struct of
// 32-bit fields that begins with its source. It refers to other rows by index, to text by a rigsim_text
// and to a run of values by a rigsim_list. Start from rigsim_row_init, which gives each field its default.
// A field named for a node, a beam or another thing holds its row. Rows are checked when the rig is compiled,
// so they may be added in any order.
//
// This header has the tables of the structure. Those of engines, machinery, wings and so on are in the
// header of their topic. By convention a vehicle's nose points to -x and its left side is +z.
#ifndef RIGSIM_DESCRIPTION_H
#define RIGSIM_DESCRIPTION_H

#include "base.h"

#define RIGSIM_MAX_NODES 1000000
#define RIGSIM_MAX_ROWS 4000000 // in any other table

typedef struct rigsim_desc rigsim_desc;

// Names a string of the description. 0 is the empty string.
typedef uint32_t rigsim_text;

// Names a run of indices or numbers of the description. All zero is the empty list.
typedef struct rigsim_list {
    uint32_t first, count;
} rigsim_list;

// Where a row was written, for diagnostics. All zero for a row made in code.
typedef struct rigsim_source {
    rigsim_text file;
    uint32_t line; // from 1
} rigsim_source;

enum {
    RIGSIM_TABLE_VEHICLE = 0x00,      // rigsim_vehicle; always has exactly one row
    RIGSIM_TABLE_NODES = 0x01,        // rigsim_node
    RIGSIM_TABLE_BEAMS = 0x02,        // rigsim_beam
    RIGSIM_TABLE_SHOCKS = 0x03,       // rigsim_shock
    RIGSIM_TABLE_TRIANGLES = 0x04,    // rigsim_triangle
    RIGSIM_TABLE_WHEELS = 0x05,       // rigsim_wheel
    RIGSIM_TABLE_BREAK_GROUPS = 0x06, // rigsim_break_group
};

// What a vehicle is, for the host's menus. The physics does not read it.
enum {
    RIGSIM_KIND_LOAD = 0, // nothing drives it
    RIGSIM_KIND_LAND = 1,
    RIGSIM_KIND_AIRCRAFT = 2,
    RIGSIM_KIND_BOAT = 3,
    RIGSIM_KIND_HOVER = 4,
    RIGSIM_KIND_TRAILER = 5, // a load with wheels
    RIGSIM_KIND_FIXED = 6,   // a load with fixed nodes
};

enum {
    // A corner of a triangle keeps its last two linear beams: they stretch instead of breaking.
    RIGSIM_VEHICLE_KEEP_CORNERS = 1 << 0,
    // Compiling lowers damping that is more than the masses bear, with a warning. If that is not enough to
    // make the rig stable, it lowers the springs at fault too.
    RIGSIM_VEHICLE_CAP_DAMPING = 1 << 1,
    // Its nodes rest on what they touch instead of hopping, and friction stops them without ever reversing
    // them. Light nodes under heavy loads need this.
    RIGSIM_VEHICLE_FIRM_CONTACT = 1 << 2,
    // Its skin is its own triangles alone: no cover is generated over its beams and tyres.
    RIGSIM_VEHICLE_NO_COVER = 1 << 8,
};

typedef struct rigsim_vehicle {
    rigsim_source source;
    rigsim_text name;
    uint32_t kind;  // RIGSIM_KIND_*
    uint32_t flags; // RIGSIM_VEHICLE_*
    // The vehicle's frame: forward runs from the back node to the centre node, and right from the left
    // node to the centre node, or the other way if that would have it described upside down. With
    // RIGSIM_NONE (the default) it faces -x. With nodes on one line, or an offset, it is level as described.
    uint32_t centre_node, back_node, left_node;
    float heading_offset;  // rad about +y by which forward is turned from that line
    float node_drag;       // N s^2/m^2: air drag on each node; 0.05
    float turbulence;      // the random part of that drag, as a fraction of it; 0.005
    float collision_range; // m: how far nodes stand off this rig's triangles; 0.02
} rigsim_vehicle;

enum {
    RIGSIM_NODE_FIXED = 1 << 0,          // never moves
    RIGSIM_NODE_TOUCHES_GROUND = 1 << 1, // meets colliders; set by default
    RIGSIM_NODE_TOUCHES_OTHERS = 1 << 2, // meets the triangles of actors not linked to its own; by default
    RIGSIM_NODE_TOUCHES_LINKED = 1 << 3, // meets the triangles of linked actors
    RIGSIM_NODE_TOUCHES_SELF = 1 << 4,   // meets its own actor's triangles
    // The rest are for the host.
    RIGSIM_NODE_TYRE = 1 << 8,
    RIGSIM_NODE_RIM = 1 << 9,
    RIGSIM_NODE_LOADED = 1 << 10, // carries cargo
    RIGSIM_NODE_CAMERA = 1 << 11,
    RIGSIM_NODE_NO_GRAB = 1 << 12,
    RIGSIM_NODE_NO_SPARKS = 1 << 13,
    RIGSIM_NODE_NO_PARTICLES = 1 << 14,
};

typedef struct rigsim_node {
    rigsim_source source;
    rigsim_text name;
    uint32_t flags;     // RIGSIM_NODE_*
    float position[3];  // m
    float mass;         // kg, above 0; 50
    float payload;      // kg: the part of the mass that RIGSIM_CONTROL_PAYLOAD_SCALE scales
    float friction;     // multiplies the surface's friction; 1
    float volume;       // multiplies buoyancy in mud; 1
    float area;         // multiplies drag in mud; 1
    float buoyancy;     // N under water, on a rig without hull triangles
    int32_t lock_group; // which hooks may catch it; -1
    float sliding_grip; // multiplies `friction` once it slides; 1
    float slide_speed;  // multiplies the surface's stribeck_speed; 1
    // Under a load of F newtons, `friction` is multiplied by max(least_grip, 1 - grip_fade F); 0 and 0.
    float grip_fade, least_grip;
    float stribeck_exponent; // in place of the surface's; 0 (the default) for that
} rigsim_node;

// With extension x and rate v, a beam pushes with -k x - d v. Its law chooses k and d.
//
// For other rates in tension than in compression, use BOUNDED and RIGSIM_BEAM_BLEND_CAPPED with a long bound
// of 0, and give the rates in tension as the stop's; with those and `blend_length` 0, it can only push.
// Struts, gas springs and elbows are in structure.h.
enum {
    RIGSIM_LAW_LINEAR = 0,  // always `spring` and `damping`
    RIGSIM_LAW_ROPE = 1,    // when short, no spring and a tenth of the damping
    RIGSIM_LAW_SUPPORT = 2, // the same when long
    RIGSIM_LAW_BOUNDED = 3, // past a bound, they move to the stop's values over `blend_length`
};

enum {
    RIGSIM_BEAM_YIELDS = 1 << 0,       // bends for good above its yield force; set by default
    RIGSIM_BEAM_IDLE = 1 << 1,         // exerts nothing until machinery attaches it
    RIGSIM_BEAM_BLEND_CAPPED = 1 << 2, // the blend ends at the stop's values instead of going on
    RIGSIM_BEAM_SUSPENSION = 1 << 3,   // scaled by the spring and damping scale controls
    RIGSIM_BEAM_SENSOR = 1 << 4,       // only measures: it holds no corner and braces nothing
    // It yields without hardening or weakening: its spring's force never passes the yield force, until its
    // rest length reaches `min_set` or `max_set`.
    RIGSIM_BEAM_PLASTIC = 1 << 5,
    RIGSIM_BEAM_SPARES_FACES = 1 << 6, // its breaking tears no face
    RIGSIM_BEAM_HIDDEN = 1 << 8,       // for the host: not drawn
};

typedef struct rigsim_beam {
    rigsim_source source;
    rigsim_text name;
    uint32_t a, b;     // nodes
    uint32_t law;      // RIGSIM_LAW_*
    uint32_t flags;    // RIGSIM_BEAM_*
    float spring;      // N/m; 9e6
    float damping;     // N s/m; 12e3
    float rest_length; // m; negative (the default) for the distance between the nodes
    float yield_force; // N; 4e5
    float strength;    // N: the force that breaks it; 1e6
    // N: below this force it neither yields nor breaks, whatever its strength. 0 (the default) for the
    // lesser of the two.
    float overload_force;
    float plasticity;              // the share of the yield force's deflection that yielding gives up too
    float break_stretch;           // it tears at this extension, as a fraction of its rest length; unlimited
    float short_bound, long_bound; // free travel, as fractions of the rest length; unlimited
    float stop_spring;             // N/m; 9e6
    float stop_damping;            // N s/m; 12e3
    float blend_length;            // m past a bound at which the stop's values are reached; 1
    float diameter;                // m, for the host; 0.05
    rigsim_text material;          // for the host
    float damping_cutoff;          // Hz of a first-order low-pass on the rate that is damped; 0 for none
    float settle_time; // s after spawning in which its rest length goes from its nodes' distance to its own
    float min_set, max_set; // limits of a plastic beam's rest length, as ratios to its own; 0 and unlimited
} rigsim_beam;

enum {
    RIGSIM_SHOCK_PROGRESSIVE = 0, // rates grow with the square of the travel; hard stops at the bounds
    RIGSIM_SHOCK_CUSHIONED = 1,   // the same, with a cushion over the last fifth of the travel
    RIGSIM_SHOCK_TWO_SPEED = 2,   // one damping factor up to a split speed and another above; blended stops
};

// A shock's values for one direction of motion.
typedef struct rigsim_stroke {
    float spring;                                  // N/m
    float damping;                                 // N s/m
    float spring_progression, damping_progression; // the fraction gained at full travel
    float split_speed;                             // m/s
    float slow_factor, fast_factor;                // multiply the damping below and above that speed; 1
} rigsim_stroke;

// Gives a beam rates that depend on how it moves, in place of its own law. Bounds and stops are the beam's.
typedef struct rigsim_shock {
    rigsim_source source;
    uint32_t beam;
    uint32_t law; // RIGSIM_SHOCK_*
    rigsim_stroke compression, rebound;
} rigsim_shock;

enum {
    // Meets only actors that are not linked to its own, and always pushes their nodes to the side from which
    // its corners run anticlockwise.
    RIGSIM_TRIANGLE_CONVEX_HULL = 1 << 0,
};

// A two-sided surface that nodes collide with.
typedef struct rigsim_triangle {
    rigsim_source source;
    uint32_t nodes[3];
    uint32_t flags;      // RIGSIM_TRIANGLE_*
    rigsim_text surface; // the name of one of the world's surfaces; concrete if empty or unknown
} rigsim_triangle;

enum {
    RIGSIM_WHEEL_DRIVEN = 1 << 0,
    RIGSIM_WHEEL_REVERSED = 1 << 1, // torque and speed count the other way round
    RIGSIM_WHEEL_SERVICE_BRAKE = 1 << 2,
    RIGSIM_WHEEL_PARKING_BRAKE = 1 << 3,
    RIGSIM_WHEEL_BRAKES_TURNING_RIGHT = 1 << 4, // skid steering
    RIGSIM_WHEEL_BRAKES_TURNING_LEFT = 1 << 5,
    // `ring` is a rim, or any nodes off the axle, at any radius and anywhere along it. They take the whole
    // torque, the arm reacts it however it leans, and the wheel's speed is their turning times `radius`.
    RIGSIM_WHEEL_RIM_DRIVEN = 1 << 6,
};

// Nodes that turn about an axle, and take drive and brake torque. Its nodes and beams are ordinary rows.
// Positive torque turns it right-handedly about the line from axle_a to axle_b.
typedef struct rigsim_wheel {
    rigsim_source source;
    rigsim_text name;
    uint32_t flags;          // RIGSIM_WHEEL_*
    uint32_t axle_a, axle_b; // nodes
    // The nodes that take the torque, in order round the wheel: the first, third and so on lie on axle_a's
    // side, and the others on axle_b's.
    rigsim_list ring;
    // A second ring of as many nodes, if it has one: the rim, or the tyre of a driven rim. It steps fastest
    // if nodes at the same place in the two lists are neighbours.
    rigsim_list other_ring;
    rigsim_list pressure_beams; // beams whose spring follows the tyre pressure control
    uint32_t arm_node;          // takes the reaction, with near_node; RIGSIM_NONE (the default) for none
    uint32_t near_node;
    float reaction; // the share of the torque that is reacted; 1
    float radius;   // m, rolling; 0.5
    float mass;     // kg at that radius that the brakes reckon with; 0 (the default) for that of `ring`
} rigsim_wheel;

enum {
    // A trigger sets it off however it breaks: also when it tears, or goes with another group.
    RIGSIM_GROUP_ANY_BREAK = 1 << 0,
};

// Things that come off together.
typedef struct rigsim_break_group {
    rigsim_source source;
    rigsim_text name;
    rigsim_list triggers; // beams: overloading any of them until it breaks sets the group off
    rigsim_list beams;    // these break with it
    rigsim_list wheels;   // these lose drive and brakes
    uint32_t flags;       // RIGSIM_GROUP_*
    rigsim_list faces, torsion_bars, latches; // rows of structure.h, which break with it too
} rigsim_break_group;

// Makes an empty description, which the caller owns. `allocator` may be NULL. This and the calls that add to
// it can fail with MEMORY.
RIGSIM_API rigsim_status rigsim_desc_create(const rigsim_allocator *allocator, rigsim_desc **desc);

// NULL is allowed. Rigs made from it live on.
RIGSIM_API void rigsim_desc_destroy(rigsim_desc *desc);

// Fills a row of a table with its defaults.
RIGSIM_API rigsim_status rigsim_row_init(uint32_t table, void *row, uint32_t size);

// The number of rows; 0 for an unknown table.
RIGSIM_API uint32_t rigsim_desc_count(const rigsim_desc *desc, uint32_t table);

// Appends a row and gives its index (`index` may be NULL). Fails with LIMIT when the table is full.
RIGSIM_API rigsim_status rigsim_desc_add(rigsim_desc *desc, uint32_t table, const void *row, uint32_t size,
                                         uint32_t *index);

// Copies a row out.
RIGSIM_API rigsim_status rigsim_desc_get(const rigsim_desc *desc, uint32_t table, uint32_t index, void *row,
                                         uint32_t size);

// Replaces a row. Fields past `size` keep their values.
RIGSIM_API rigsim_status rigsim_desc_set(rigsim_desc *desc, uint32_t table, uint32_t index, const void *row,
                                         uint32_t size);

// These copy text or values into the description, and give the name by which rows refer to them.
RIGSIM_API rigsim_status rigsim_desc_add_text(rigsim_desc *desc, const char *string, rigsim_text *text);
RIGSIM_API rigsim_status rigsim_desc_add_indices(rigsim_desc *desc, const uint32_t *indices, uint32_t count,
                                                 rigsim_list *list);
RIGSIM_API rigsim_status rigsim_desc_add_numbers(rigsim_desc *desc, const float *numbers, uint32_t count,
                                                 rigsim_list *list);

// These lend what a name stands for, until the description next changes. Text that is not there is empty,
// and a list that is empty or not there is NULL.
RIGSIM_API const char *rigsim_desc_text(const rigsim_desc *desc, rigsim_text text);
RIGSIM_API const uint32_t *rigsim_desc_indices(const rigsim_desc *desc, const rigsim_list *list);
RIGSIM_API const float *rigsim_desc_numbers(const rigsim_desc *desc, const rigsim_list *list);

// A wheel to be generated: a ring of tyre nodes on spokes between two axle nodes.
typedef struct rigsim_wheel_plan {
    uint32_t size;
    uint32_t flags;          // RIGSIM_WHEEL_*
    uint32_t axle_a, axle_b; // nodes; with axle_b on the left, positive torque drives towards -x
    uint32_t arm_node;       // takes the reaction; RIGSIM_NONE
    uint32_t rays;           // tyre nodes on each side, 3 to 256; 12
    float radius;            // m; 0.5
    float mass;              // kg, of all its tyre nodes; 200
    float spring;            // N/m, of each beam; 8e5
    float damping;           // N s/m; 2e3
} rigsim_wheel_plan;

RIGSIM_API void rigsim_wheel_plan_init(rigsim_wheel_plan *plan, uint32_t size);

// Adds the wheel's nodes, beams and row, and gives the row's index (`index` may be NULL).
RIGSIM_API rigsim_status rigsim_desc_add_wheel(rigsim_desc *desc, const rigsim_wheel_plan *plan,
                                               uint32_t *index);

#endif
