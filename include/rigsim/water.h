// Water, hulls and screws.
#ifndef RIGSIM_WATER_H
#define RIGSIM_WATER_H

#include "keys.h"

#endif
