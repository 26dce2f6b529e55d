// The atmosphere, and the wind and updraughts that the host has set.
#ifndef RS_AERO_AIR_H
#define RS_AERO_AIR_H

#include "actor/actor.h"

#include <rigsim/aero.h>

typedef struct rs_air {
    rs_vec wind; // m/s
    rigsim_updraught *updraughts;
    uint32_t updraught_count, updraught_room;
} rs_air;

// The air where one part of a rig is.
typedef struct rs_local_air {
    rs_vec wind;   // m/s
    float density; // kg/m^3
} rs_local_air;

// The air round one actor: the run of updraughts outside which none can reach its nodes.
typedef struct rs_breeze {
    const rs_actor *actor;
    uint32_t first, end;
} rs_breeze;

// kg/m^3 at a world y.
float rs_air_density(double altitude);

// m/s at any place in the world.
rs_vec rs_wind_at(const rs_scene *scene, rs_point place);

// m/s in the middle of an actor.
rs_vec rs_wind_round(const rs_actor *actor);

// Holds while the actor's bounds do, which is at the start of a tick.
rs_breeze rs_breeze_round(const rs_actor *actor);
rs_local_air rs_air_at_node(const rs_breeze *breeze, uint32_t node);

void rs_transfer_local_air(rs_archive *archive, rs_local_air *air);

rigsim_status rs_air_open(rs_scene *scene);
void rs_air_close(rs_scene *scene);
void rs_air_transfer(rs_scene *scene, rs_archive *archive);

#endif
