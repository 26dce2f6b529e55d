// Air, wings and aircraft engines.
#ifndef RIGSIM_AERO_H
#define RIGSIM_AERO_H

#include "keys.h"

#endif
