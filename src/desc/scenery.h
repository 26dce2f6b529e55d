// A scenery as data: a parser fills it, and the world builds from it.
#ifndef RS_DESC_SCENERY_H
#define RS_DESC_SCENERY_H

#include "base/memory.h"

#include <rigsim/scenery.h>

struct rigsim_scenery {
    rs_pool pool;
    rs_array objects; // of rigsim_scenery_object
    rigsim_scenery_info info;
};

#endif
