// What a renderer needs of an actor.
#ifndef RIGSIM_VIEW_H
#define RIGSIM_VIEW_H

#include "keys.h"

#endif
