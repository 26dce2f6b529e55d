// Makes a body that has only been shown fit to bear forces.
#ifndef RS_BODY_RESUME_H
#define RS_BODY_RESUME_H

#include "body/body.h"

// Skips the settling that follows a spawn.
void rs_settle_at_once(rs_actor *actor);

// For nodes whose places are rounded by millimetres, which to a stiff beam is a crash.
void rs_ease_into_shape(rs_actor *actor);

#endif
