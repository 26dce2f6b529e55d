// Scenery objects.
#ifndef RIGSIM_SCENERY_H
#define RIGSIM_SCENERY_H

#include "keys.h"

#endif
