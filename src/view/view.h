// What a renderer needs. None of it affects motion.
#ifndef RS_VIEW_VIEW_H
#define RS_VIEW_VIEW_H

#include "actor/actor.h"

extern const rs_family rs_view_family;

void rs_view_tick(rs_actor *actor);

#endif
