// Actuators and couplings.
#ifndef RIGSIM_MACHINERY_H
#define RIGSIM_MACHINERY_H

#include "keys.h"

#endif
