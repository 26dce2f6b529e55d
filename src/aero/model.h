// A rig's compiled aircraft parts, and an actor's state of them.
//
// What changes slowly (the wind, the air's density, control surfaces, governors) is worked out at the tick
// and held. Only the forces, which follow the nodes, are worked out at each step.
#ifndef RS_AERO_MODEL_H
#define RS_AERO_MODEL_H

#include "aero/air.h"
#include "aero/polar.h"

#include <rigsim/powertrain.h>

#define RS_MAX_SPIN 1e5f // rad/s: keeps the state finite while a rig blows up

enum {
    RS_LAST_NOTCH = 5, // of the flap and airbrake levers
    RS_MAX_BLADES = 4,
    RS_PROPELLERS_PER_BLOCK = RS_LANES / RS_MAX_BLADES,
};

// A wing's corners, in the order of rigsim_wing.nodes.
enum {
    RS_FRONT_LEFT,
    RS_FRONT_RIGHT,
    RS_UPPER_FRONT_LEFT,
    RS_UPPER_FRONT_RIGHT,
    RS_REAR_LEFT,
    RS_REAR_RIGHT,
    RS_UPPER_REAR_LEFT,
    RS_UPPER_REAR_RIGHT,
    RS_WING_CORNERS,
};

// Eight wing segments. A spare lane repeats the last segment, and has no air.
typedef struct rs_wing_block {
    rs_floats efficacy;
    rs_floats left_tip, right_tip; // m^2: the area that gives induced drag at the ends of a wing
    rs_picks corners[RS_WING_CORNERS], polars;
} rs_wing_block;

typedef struct rs_wing_inputs {
    rs_vecs wind;                // m/s, with the propellers' wash
    rs_floats density;           // kg/m^3; 0 once broken
    rs_vecs coefficients;        // what the control surface adds to lift, drag and moment
    rs_floats angle, drag_angle; // rad added to the angle of attack: for lift and moment, and for drag
} rs_wing_inputs;

// A propeller's wash over a segment.
typedef struct rs_wash {
    uint32_t wing, propeller;
    float share; // of the span
} rs_wash;

typedef struct rs_wing_state {
    float deflection; // rad
    bool broken;
} rs_wing_state;

typedef struct rs_rotor {
    uint32_t blades;     // 0 for a propeller that cannot work
    float radius;        // m
    float inertia;       // kg m^2
    float per_arm;       // 1/m: one over the radius times the blades
    float couple_radius; // m; 0 without a couple node
} rs_rotor;

// The blades of two propellers, four lanes to each. A spare lane repeats a blade, with no area or mass.
typedef struct rs_blade_block {
    rs_floats present; // 1 or 0
    rs_floats area;    // m^2 of each element
    rs_floats induced; // the drag coefficient gains this times its square
    rs_floats mass;    // kg at the tip
    rs_picks hubs, axis_nodes, tips, polars;
} rs_blade_block;

typedef struct rs_air_engine {
    bool running, failed, reversed;
    bool ignition;  // the control as last seen
    float warmth;   // 0 to 1
    float throttle; // 0 to 1
    float thrust;   // N
    float spool;    // of a jet, 0 to 1
    // Of a propeller.
    rs_local_air air;
    float power;      // W
    float pitch;      // rad
    float spin;       // rad/s
    float energy;     // J that a rigid rotor would have
    float thrust_sum; // N, over the steps of this tick
    rs_vec wash;      // m/s
} rs_air_engine;

// Drag that goes with the square of one node's airspeed.
typedef struct rs_drag_state {
    rs_vec wind;  // m/s
    float factor; // kg/m, for each node that shares it
} rs_drag_state;

typedef struct rs_aero_model {
    const rs_polar *polars;
    const rigsim_wing *wings;
    const rigsim_fuselage *fuselage; // may be NULL
    const rigsim_airbrake *airbrakes;
    const rigsim_propeller *propellers;
    const rigsim_jet *jets;
    uint32_t wing_count, airbrake_count, propeller_count, jet_count, wash_count;

    rs_wing_block *wing_blocks;
    float *breaking_areas; // m^2, by segment
    rs_wash *washes;
    rs_rotor *rotors;
    rs_blade_block *blade_blocks;
} rs_aero_model;

// Where the pilot's hands and feet have got to, each from -1 to 1.
typedef struct rs_stick {
    float aileron, elevator, rudder;
} rs_stick;

typedef struct rs_aero {
    rs_wing_inputs *wing_inputs;
    rs_wing_state *wings;
    rs_air_engine *engines;    // jets first
    rs_air_engine *propellers; // the rest of those, and a spare to fill the last block
    rs_drag_state *airbrakes;
    rs_drag_state fuselage;
    rs_stick stick;
    uint32_t flap_notch, airbrake_notch;
    bool master; // the engine control as last seen
} rs_aero;

static inline uint32_t rs_polar_pick(uint32_t airfoil) {
    return airfoil * (uint32_t)sizeof(rs_polar);
}

static inline uint32_t rs_blade_blocks_for(uint32_t propellers) {
    return (propellers + RS_PROPELLERS_PER_BLOCK - 1) / RS_PROPELLERS_PER_BLOCK;
}

// For held values, which must stay finite whatever the description and the nodes do.
static inline float rs_holdable(float value) {
    return rs_snap(rs_limit(value, RIGSIM_UNLIMITED));
}

// N m.
static inline float rs_propeller_torque(const rs_air_engine *engine) {
    const float least_rpm = 10; // below which the torque stops rising
    return engine->power / rs_max(engine->spin, least_rpm / RIGSIM_RPM_PER_RADIAN);
}

// wings.c
void rs_wings_compile(rigsim_rig *rig, rs_aero_model *model);
void rs_wings_tick(rs_actor *actor, const rs_breeze *breeze);
void rs_wings_transfer(rs_actor *actor, rs_archive *archive);
float rs_flap_command(const rs_aero *aero);
float rs_wing_angle_of_attack(const rs_actor *actor, uint32_t wing);
bool rs_wing_is_stalled(const rs_actor *actor, uint32_t wing);
float rs_stalled_share(const rs_actor *actor);
RS_DECLARE_KERNEL(void, rs_wings_step, (rs_actor * actor));

// engines.c
void rs_air_engines_tick(rs_actor *actor, const rs_breeze *breeze);
void rs_air_engines_transfer(rs_actor *actor, rs_archive *archive);

// propellers.c
void rs_propellers_compile(rigsim_rig *rig, rs_aero_model *model, rs_log *log);
bool rs_propeller_is_bent(const rs_actor *actor, uint32_t propeller);
void rs_propeller_tick(rs_actor *actor, uint32_t propeller, const rs_breeze *breeze);
RS_DECLARE_KERNEL(void, rs_propellers_step, (rs_actor * actor));

// jets.c
bool rs_jet_is_bent(const rs_actor *actor, uint32_t jet);
bool rs_jet_is_afterburning(const rigsim_jet *jet, const rs_air_engine *engine);
void rs_jet_tick(const rigsim_jet *jet, rs_air_engine *engine);
void rs_jets_step(rs_actor *actor);

// drag.c
float rs_airbrake_angle(const rs_actor *actor, uint32_t airbrake);
void rs_drag_tick(rs_actor *actor, const rs_breeze *breeze);
void rs_drag_step(rs_actor *actor);
void rs_drag_transfer(rs_actor *actor, rs_archive *archive);
RS_DECLARE_KERNEL(void, rs_push_all_nodes, (rs_actor * actor, const rs_vec *force));

// keys.c
enum {
    RS_AERO_KEY_COUNT = 24,
};
extern const rigsim_key_info rs_aero_keys[RS_AERO_KEY_COUNT];
uint32_t rs_aero_count_key(const rigsim_rig *rig, uint32_t key);
double rs_aero_signal(const rs_actor *actor, uint32_t key, uint32_t index);

#endif
