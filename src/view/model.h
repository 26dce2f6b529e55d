// Lights and animations. Whatever follows from the actor's present state is worked out when the host asks, so
// only what has a memory (a fading lamp, a turning fan, a travelling lever) costs anything at a tick.
#ifndef RS_VIEW_MODEL_H
#define RS_VIEW_MODEL_H

#include "actor/terms.h"

#include <rigsim/view.h>
#include <rigsim/visuals.h>

enum {
    RS_LIGHT_SWITCHES = 10,
    RS_CHANNELS = 10, // of a prop: three angles, three offsets, and four turns about the mesh's own axes
    RS_FIRST_OWN_TURN = 6,
    RS_LAST_OWN_TURN = 9,
};

// A dashboard value, found by its name. One that is unknown has no `kind`, and reads 0.
typedef struct rs_gauge {
    const struct rs_gauge_kind *kind;
    uint32_t index;
} rs_gauge;

typedef struct rs_flare_plan {
    rs_gauge gauge;
    uint32_t fade; // its place among the fades, or RIGSIM_NONE
} rs_flare_plan;

typedef struct rs_animation_plan {
    rs_gauge gauge;
    uint32_t motion; // its place among the motions, or RIGSIM_NONE
    uint32_t next;   // the next animation of the same prop, or RIGSIM_NONE
} rs_animation_plan;

typedef struct rs_view_model {
    bool has_switches, has_inputs;
    rs_flare_plan *flares;
    rs_animation_plan *animations;
    uint32_t *first_animation; // for each prop, or RIGSIM_NONE
    uint32_t *fading, *moving; // the rows of the flares and animations that have a memory
    uint32_t *watched;         // the rows of the terms of those animations
    uint32_t *place_of_term;   // among the watched
    uint32_t fade_count, motion_count, watched_count;
    uint32_t *lead_corner; // for each corner of a panel, the first that shares its normal
} rs_view_model;

typedef struct rs_motion {
    float sum, target, speed; // `sum` travels to `target` at `speed` a second
    float travelled;          // by a continuous one
    bool reversed, latched;
} rs_motion;

typedef struct rs_view {
    float *fades; // 0 dark to 1 lit
    rs_motion *motions;
    rs_term *terms;
    bool primed;
    bool turning, cancelled; // of the indicator
} rs_view;

rs_gauge rs_gauge_find(const char *name);
float rs_gauge_read(const rs_actor *actor, rs_gauge gauge);

void rs_lamps_compile(rs_view_model *model, rigsim_rig *rig);
void rs_lamps_tick(rs_actor *actor);
float rs_indicating(const rs_actor *actor);
// Whether a RIGSIM_LAMP_* other than a gauge has power.
bool rs_lamp_is_on(const rs_actor *actor, uint32_t lamp, uint32_t number);
// The actor whose lights this one repeats, or NULL.
const rs_actor *rs_tractor_of(const rs_actor *actor);
float rs_flare_brightness(const rs_actor *actor, const rs_actor *tractor, uint32_t row);

void rs_animations_compile(rs_view_model *model, rigsim_rig *rig);
void rs_animations_tick(rs_actor *actor);
// Gives the prop's rotation, its offset and its own turns, as they are now.
void rs_animate_prop(const rs_actor *actor, uint32_t prop, float channels[RS_CHANNELS]);

void rs_panels_compile(rs_view_model *model, rigsim_rig *rig);

#endif
