// The world's water: its level, and its waves or the host's own surface.
#ifndef RS_WATER_SEA_H
#define RS_WATER_SEA_H

#include "actor/actor.h"

#include <rigsim/water.h>

typedef struct rs_wave_train {
    double turns_x, turns_z; // of phase, for each metre along that axis
    double frequency;        // Hz
    float from_x, from_z;    // the unit vector against which the crests run
    float gain, max_amplitude;
} rs_wave_train;

// The scene has one at all times, so that adding water cannot fail.
typedef struct rs_sea {
    bool present;
    uint32_t train_count; // 0 for flat water
    double level;         // m
    double reach;         // m above the level that the surface never passes
    double calm_x, calm_z;
    float state, state_growth;
    rs_wave_train trains[RIGSIM_MAX_WAVE_TRAINS];
    rigsim_water_surface surface;
    void *surface_user;
} rs_sea;

// The sea at one moment, in floats about an origin.
typedef struct rs_sea_view {
    const rs_sea *sea;
    rs_point origin;
    double seconds;
    float level;                          // m
    float calm_x, calm_z;                 // m
    float phases[RIGSIM_MAX_WAVE_TRAINS]; // turns, at the origin
} rs_sea_view;

// The water at eight points.
typedef struct rs_soundings {
    rs_floats depth; // m below the surface
    rs_vecs flow;    // m/s
} rs_soundings;

static inline bool rs_sea_is_flat(const rs_sea *sea) {
    return !sea->train_count && !sea->surface;
}

// `step` is a count of the world's.
void rs_sea_look(rs_sea_view *view, const rs_sea *sea, rs_point origin, uint64_t step);

// Asks the host, with its answers made finite.
void rs_sea_ask_host(const rs_sea_view *view, const rs_vecs *points, rs_soundings *soundings);

RS_DECLARE_KERNEL(void, rs_sea_sound,
                  (const rs_sea_view *view, const rs_vecs *points, rs_soundings *soundings));

rigsim_status rs_sea_open(rs_scene *scene);
void rs_sea_close(rs_scene *scene);
void rs_sea_transfer(rs_scene *scene, rs_archive *archive);

#endif
