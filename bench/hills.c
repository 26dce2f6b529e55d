// Ground to drive on that is not a plane.
#include "scene.h"

#include <math.h>
#include <stdlib.h>

#define SIDE 709 // samples, for a little over a million triangles
#define CELLS (SIDE - 1)
#define SPACING 0.5    // m
#define HILL_HEIGHT 1  // m
#define HILL_LENGTH 60 // m from crest to crest
#define FULL_TURN 6.283185307179586

// The middle is the top of a hill, at y = 0, so that a rig spawns as it does on the plane.
static float height_at(uint32_t i, uint32_t j) {
    double phase = FULL_TURN * SPACING / HILL_LENGTH;
    return (float)(HILL_HEIGHT / 4.0 * (cos(phase * (i - CELLS / 2.0)) + cos(phase * (j - CELLS / 2.0)) - 2));
}

static rigsim_geometry *new_heightfield(void) {
    float *heights = new_array((size_t)SIDE * SIDE, sizeof *heights);
    for (uint32_t n = 0; n < SIDE * SIDE; n++)
        heights[n] = height_at(n % SIDE, n / SIDE);
    rigsim_heightfield_data data;
    rigsim_heightfield_data_init(&data, sizeof data);
    data.columns = data.rows = SIDE;
    data.spacing[0] = data.spacing[1] = SPACING;
    data.heights = heights;
    rigsim_geometry *geometry;
    require(rigsim_geometry_create_heightfield(&data, NULL, &geometry), "make the heightfield");
    free(heights);
    return geometry;
}

static rigsim_geometry *new_mesh(void) {
    static const uint32_t corners[6] = {0, SIDE, SIDE + 1, 0, SIDE + 1, 1}; // of a cell's two triangles
    float *vertices = new_array((size_t)SIDE * SIDE, 3 * sizeof *vertices);
    uint32_t *indices = new_array((size_t)CELLS * CELLS, sizeof corners);
    for (uint32_t n = 0; n < SIDE * SIDE; n++) {
        uint32_t i = n % SIDE, j = n / SIDE;
        vertices[3 * n] = (float)(i * SPACING);
        vertices[3 * n + 1] = height_at(i, j);
        vertices[3 * n + 2] = (float)(j * SPACING);
        for (uint32_t k = 0; k < 6 && i < CELLS && j < CELLS; k++)
            indices[6 * (j * CELLS + i) + k] = n + corners[k];
    }
    rigsim_mesh_data data;
    rigsim_mesh_data_init(&data, sizeof data);
    data.vertex_count = SIDE * SIDE;
    data.triangle_count = 2 * CELLS * CELLS;
    data.vertices = vertices;
    data.indices = indices;
    rigsim_geometry *geometry;
    require(rigsim_geometry_create_mesh(&data, NULL, &geometry), "make the mesh");
    free(vertices);
    free(indices);
    return geometry;
}

void add_hills(rigsim_world *world, ground form) {
    rigsim_collider_options options;
    rigsim_collider_options_init(&options, sizeof options);
    options.shape = RIGSIM_SHAPE_GEOMETRY;
    options.flags = RIGSIM_COLLIDER_UNMEASURED; // as the plane is
    options.position[0] = options.position[2] = -CELLS * SPACING / 2;
    options.geometry = form == GROUND_MESH ? new_mesh() : new_heightfield();
    require(rigsim_collider_add(world, &options, NULL), "add the hills");
    rigsim_geometry_release(options.geometry);
}
