// The stages of air and aircraft parts.
#ifndef RS_AERO_AERO_H
#define RS_AERO_AERO_H

#include "actor/actor.h"

extern const rs_family rs_aero_family, rs_airflow_family;

// For every actor, with aircraft parts or not: samples the wind, and takes the pilot's inputs.
void rs_aero_tick(rs_actor *actor);

// For an actor with aircraft parts, just after the nodes have moved.
void rs_aero_step(rs_actor *actor);

// For an actor whose faces catch air.
void rs_airflow_step(rs_actor *actor);

#endif
