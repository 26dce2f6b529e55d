// A rig of four fixed nodes to hang things on: the origin, (2, 0, 0), (0, 0, 1) and (0, 1, 0).
#ifndef TESTS_VIEW_STUDIO_H
#define TESTS_VIEW_STUDIO_H

#include "../support/workshop.h"

#include <math.h>
#include <string.h>

#define PI 3.14159265358979323846
#define ON_FRAME(row) ((row).nodes[0] = 0, (row).nodes[1] = 1, (row).nodes[2] = 2)
#define CHECK_VECTOR(got, x, y, z)                                                                           \
    (CHECK_NEAR((got)[0], x, 1e-4), CHECK_NEAR((got)[1], y, 1e-4), CHECK_NEAR((got)[2], z, 1e-4))
// Column 3 is the origin.
#define CHECK_COLUMN(placed, column, x, y, z) CHECK_VECTOR(column_of((placed), (column)).xyz, x, y, z)

typedef struct studio {
    rigsim_world *world;
    rigsim_actor actor;
} studio;

typedef struct vector {
    float xyz[3];
} vector;

rigsim_desc *new_frame(void);
// Without gravity, ground or sleep.
studio open_studio(rigsim_desc *desc);
rigsim_placement placement_of(studio at, uint32_t kind, uint32_t row);
vector column_of(rigsim_placement placed, uint32_t column);
// Sets a control and lets time pass.
void hold(studio at, uint32_t key, uint32_t index, double value, double seconds);

#endif
