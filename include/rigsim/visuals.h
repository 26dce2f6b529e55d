// What a description carries for the host to draw and play.
#ifndef RIGSIM_VISUALS_H
#define RIGSIM_VISUALS_H

#include "keys.h"

#endif
