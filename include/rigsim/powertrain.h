// Engines, gearboxes, differentials and brakes.
#ifndef RIGSIM_POWERTRAIN_H
#define RIGSIM_POWERTRAIN_H

#include "keys.h"

#endif
