// A node's friction multiplies BeamNG's table of grounds, which is not the table that a world starts with.
// These rows turn the one into the other.
#include "jbeam/build.h"

// Each is BeamNG's figure over the stock surface's.
static const struct {
    uint32_t surface;
    float static_friction, sliding_friction, viscous_friction, stribeck_speed;
} GROUNDS[] = {
    {RIGSIM_NONE, 0.98f / 1.2f, 0.7f / 0.75f, 0, 4.5f / 6}, // asphalt, concrete and a map's own
    {RIGSIM_SURFACE_GRAVEL, 0.7f / 0.85f, 0.7f / 0.6f, 0.007f / 0.006f, 1.0f / 3},
    {RIGSIM_SURFACE_ROCK, 1, 0.65f / 0.7f, 0, 5.0f / 8},
    {RIGSIM_SURFACE_ICE, 0.4f / 0.3f, 1, 0, 0.2f / 3},
    {RIGSIM_SURFACE_SNOW, 1, 1, 0.01f / 0.004f, 3.0f / 6},
    {RIGSIM_SURFACE_METAL, 0.85f / 0.7f, 0.65f / 0.4f, 0, 0.2f / 3},
    {RIGSIM_SURFACE_GRASS, 0.7f / 0.8f, 0.6f / 0.55f, 0.004f / 0.005f, 3.0f / 7},
    // The viscous ratio here would be 100, which a map that gives its sand more of its own would not bear.
    {RIGSIM_SURFACE_SAND, 0.8f / 0.7f, 0.6f / 0.55f, 1, 6.0f / 9},
};

void rs_jbeam_add_grounds(jbeam *j) {
    for (uint32_t i = 0; i < RS_COUNT_OF(GROUNDS); i++) {
        rigsim_grip *grip = rs_jbeam_add(j, RIGSIM_TABLE_GRIPS, NULL);
        grip->surface = GROUNDS[i].surface;
        grip->static_friction = GROUNDS[i].static_friction;
        grip->sliding_friction = GROUNDS[i].sliding_friction;
        grip->viscous_friction = GROUNDS[i].viscous_friction;
        grip->stribeck_speed = GROUNDS[i].stribeck_speed;
    }
}
