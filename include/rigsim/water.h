// Water, hulls and screws.
//
// A world is dry until the host gives it water: one unbounded sheet, which lies under the land too. A rig
// with hull triangles floats on their pressure, and any other on the `buoyancy` of its nodes. Currents carry
// both.
#ifndef RIGSIM_WATER_H
#define RIGSIM_WATER_H

#include "keys.h"

enum {
    RIGSIM_TABLE_HULL_TRIANGLES = 0x80, // rigsim_hull_triangle
    RIGSIM_TABLE_SCREWS = 0x81,         // rigsim_screw
    RIGSIM_TABLE_INTAKES = 0x82,        // rigsim_intake
};

// A surface that water presses on. If a beam between two corners of one that has buoyancy fails, the whole
// hull loses its pressure and sinks. Rows with the same corners add up.
typedef struct rigsim_hull_triangle {
    rigsim_source source;
    uint32_t nodes[3]; // anticlockwise, seen from the water
    float buoyancy;    // multiplies the pressure; 1
    float drag;        // multiplies the drag, which acts along its normal on either face; 1
} rigsim_hull_triangle;

// A steerable screw, which pushes its node while that is under water. It follows RIGSIM_CONTROL_THROTTLE,
// and the sum of _RUDDER and _STEER.
typedef struct rigsim_screw {
    rigsim_source source;
    uint32_t node;
    uint32_t ahead_node; // the thrust is towards this node
    uint32_t top_node;   // above the screw: the thrust is steered about the line between them
    float thrust;        // N at full throttle
    float rudder_angle;  // rad at full rudder, which turns a boat right if the screw is astern; 45 degrees
} rigsim_screw;

// Where a land engine breathes. It stalls while any intake is under water.
typedef struct rigsim_intake {
    rigsim_source source;
    uint32_t node;
} rigsim_intake;

enum {
    RIGSIM_SIGNAL_DRAUGHT = 0x1100, // m of water over the deepest node; 0 when dry
    RIGSIM_SIGNAL_SUNK = 0x1101,    // 1 once the hull has lost its pressure
    RIGSIM_SIGNAL_DROWNED = 0x1102, // 1 while an intake is under water
    // For screw `index`.
    RIGSIM_SIGNAL_SCREW_THROTTLE = 0x1103, // -1 to 1
    RIGSIM_SIGNAL_SCREW_RUDDER = 0x1104,   // -1 to 1 (turns right)
    RIGSIM_SIGNAL_SCREW_THRUST = 0x1105,   // N; 0 out of the water
    // m: the least height of a node above the colliders that it meets, in water or not; 10,000 if none is
    // nearer
    RIGSIM_SIGNAL_KEEL_CLEARANCE = 0x1106,
};

enum {
    // index: a node that has just gone under; speed: how fast it met the water. Of the nodes that do so at
    // over 2 m/s, the fastest is reported, and then none for a tenth of a second.
    RIGSIM_EVENT_SPLASH = 0x100,
    RIGSIM_EVENT_SUNK = 0x101, // index: the beam whose failure breached the hull
};

#define RIGSIM_MAX_WAVE_TRAINS 16

// A sine wave that runs at 1.25 m/s times the square root of its length in metres.
typedef struct rigsim_wave_train {
    double wavelength;    // m, from 0.01
    double gain;          // its amplitude is this times the sea state...
    double max_amplitude; // ...up to this, in m
    double direction;     // rad: where it comes from, 0 being +z and a quarter turn +x
} rigsim_wave_train;

// The host fills arrays of these, so it never grows.
typedef struct rigsim_water_sample {
    double height;      // m: world y of the surface
    double velocity[3]; // m/s
} rigsim_water_sample;

// The host's own water. For each of `count` positions (three doubles each) it fills a sample, which arrives
// holding the level and no velocity. `seconds` is the world's time. It is called while stepping and by calls
// that read the water, move an actor or set the wind, maybe from several threads at once, and must not call
// the library.
typedef void (*rigsim_water_surface)(void *user, double seconds, const double *positions,
                                     rigsim_water_sample *samples, uint32_t count);

typedef struct rigsim_water_options {
    uint32_t size;
    uint32_t train_count; // up to RIGSIM_MAX_WAVE_TRAINS; 0 (the default) for five built-in trains
    double level;         // m: world y of the calm surface
    double sea_state;     // m at `calm_centre`, which scales the waves; 0 for none
    // 1/m: the sea state grows by this times the square of the distance from `calm_centre`; 0. With 3.3e-7
    // a calm harbour has a full sea some 3.5 km out.
    double sea_state_growth;
    double calm_centre[2];           // m: x and z
    double surface_reach;            // m above `level` that the host's surface may rise; 10
    const rigsim_wave_train *trains; // copied
    rigsim_water_surface surface;    // takes the place of the waves; may be NULL
    void *surface_user;              // passed to `surface`
    void *reserved_pointer;
} rigsim_water_options;

RIGSIM_API void rigsim_water_options_init(rigsim_water_options *options, uint32_t size);

// Gives the world water, in place of any that it had. This and the next two wake every actor on a change.
RIGSIM_API rigsim_status rigsim_world_set_water(rigsim_world *world, const rigsim_water_options *options);

// The same, for flat water with its surface at world y = `level`.
RIGSIM_API rigsim_status rigsim_world_set_still_water(rigsim_world *world, double level);

// Makes the world dry again.
RIGSIM_API rigsim_status rigsim_world_remove_water(rigsim_world *world);

// The water now, over or under a position, as hulls feel it. Fails with NOT_FOUND in a dry world.
RIGSIM_API rigsim_status rigsim_world_sample_water(const rigsim_world *world, const double position[3],
                                                   rigsim_water_sample *sample, uint32_t size);

#endif
