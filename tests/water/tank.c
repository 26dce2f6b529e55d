#include "tank.h"

rigsim_world *new_tank(void) {
    rigsim_world *world = new_world(GRAVITY, RIGSIM_WORLD_NO_GROUND | RIGSIM_WORLD_NO_SLEEP);
    CHECK_OK(rigsim_world_set_still_water(world, 0));
    return world;
}

rigsim_desc *new_box(void) {
    static const uint32_t faces[6][4] = {{0, 1, 5, 4}, {2, 6, 7, 3}, {0, 4, 6, 2},
                                         {1, 3, 7, 5}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    rigsim_desc *desc = new_desc();
    add_block(desc, 4, 1, 2, BOX_MASS);
    NEW_ROW(rigsim_hull_triangle, triangle, RIGSIM_TABLE_HULL_TRIANGLES);
    // Each face is cut along both its diagonals, at half weight, so that its corners share alike.
    triangle.buoyancy = triangle.drag = 0.5f;
    for (int face = 0; face < 6; face++) {
        for (int first = 0; first < 4; first++) {
            for (int corner = 0; corner < 3; corner++)
                triangle.nodes[corner] = faces[face][(first + corner) % 4];
            ADD_ROW(desc, RIGSIM_TABLE_HULL_TRIANGLES, triangle);
        }
    }
    return desc;
}

static void sample_river(void *user, double seconds, const double *positions, rigsim_water_sample *samples,
                         uint32_t count) {
    const river *stream = user;
    (void)seconds, (void)positions;
    for (uint32_t i = 0; i < count; i++) {
        samples[i].height = stream->height;
        samples[i].velocity[0] = stream->current;
    }
}

void set_river(rigsim_world *world, river *stream) {
    rigsim_water_options options;
    rigsim_water_options_init(&options, sizeof options);
    options.surface = sample_river;
    options.surface_user = stream;
    CHECK_OK(rigsim_world_set_water(world, &options));
}
