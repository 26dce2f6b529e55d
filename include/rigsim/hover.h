// Hover vehicles.
#ifndef RIGSIM_HOVER_H
#define RIGSIM_HOVER_H

#include "keys.h"

#endif
