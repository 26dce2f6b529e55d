// Parts of a structure beyond beams.
#ifndef RIGSIM_STRUCTURE_H
#define RIGSIM_STRUCTURE_H

#include "keys.h"

#endif
