// A towing tank, and a box to float in it.
#ifndef TESTS_WATER_TANK_H
#define TESTS_WATER_TANK_H

#include "../support/workshop.h"

#define BOX_MASS 4000.0                                     // kg
#define BOX_DRAUGHT (BOX_MASS * GRAVITY / (9810 * 4 * 2.0)) // m

typedef struct river {
    double height;  // m
    double current; // m/s along x
} river;

// Still water at y = 0, with gravity and without a bottom.
rigsim_world *new_tank(void);

// Closed, 4 m long, 1 m tall and 2 m wide, with its bottom at y = 0.
rigsim_desc *new_box(void);

// As the host's own surface. The world reads *stream for as long as it has this water.
void set_river(rigsim_world *world, river *stream);

#endif
