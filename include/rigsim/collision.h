// Colliders and surfaces.
#ifndef RIGSIM_COLLISION_H
#define RIGSIM_COLLISION_H

#include "keys.h"

#endif
