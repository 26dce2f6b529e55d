// Times the skinning of a mesh on a moving truck, with each back end that this processor has.
#include "host.h"

#include <math.h>
#include <stdlib.h>

enum {
    SIDE = 250, // the mesh is a grid, wrapped round the truck as a tube
    VERTICES = SIDE * SIDE,
    FRAMES = 200, // the best of these counts
};

static void wrap(rigsim_vertex *vertices, const rigsim_actor_state *body) {
    const double *low = body->bounds_min, *high = body->bounds_max;
    for (int i = 0; i < VERTICES; i++) {
        int ring = i / SIDE;
        double angle = 6.283185307 * (i % SIDE) / SIDE, normal[3] = {0, cos(angle), sin(angle)};
        const double share[3] = {(double)ring / SIDE, (1 + normal[1]) / 2, (1 + normal[2]) / 2};
        for (int axis = 0; axis < 3; axis++) {
            vertices[i].position[axis] =
                (float)(low[axis] + share[axis] * (high[axis] - low[axis]) - body->origin[axis]);
            vertices[i].normal[axis] = (float)normal[axis];
        }
    }
}

static void time_backend(rigsim_rig *rig, uint32_t backend, rigsim_vertex *vertices) {
    rigsim_world_options options;
    rigsim_world_options_init(&options, sizeof options);
    options.backend = backend;
    rigsim_world *world;
    rigsim_actor actor;
    rigsim_actor_state body;
    require(rigsim_world_create(&options, &world), "create the world");
    require(rigsim_actor_spawn(world, rig, NULL, &actor), "spawn the rig");
    require(rigsim_actor_get_state(world, actor, &body, sizeof body), "read the actor");
    wrap(vertices, &body);

    rigsim_skin_options mesh;
    rigsim_skin_options_init(&mesh, sizeof mesh);
    mesh.vertex_count = VERTICES, mesh.stride = sizeof *vertices;
    mesh.positions = vertices->position, mesh.normals = vertices->normal;
    rigsim_skin *skin;
    double start = wall_seconds();
    require(rigsim_skin_create(rig, &mesh, &skin), "bind the mesh");
    double binding = wall_seconds() - start, best = INFINITY;
    for (int frame = 0; frame < FRAMES; frame++) {
        require(rigsim_world_step(world, 1), "step");
        start = wall_seconds();
        require(rigsim_actor_read_skin(world, actor, skin, NULL, vertices->position, vertices->normal,
                                       sizeof *vertices, VERTICES),
                "deform the mesh");
        best = fmin(best, wall_seconds() - start);
    }
    printf("%-6s %6.1f million vertices a second, with normals; %d bound in %.0f ms\n",
           rigsim_backend_name(backend), VERTICES / best / 1e6, VERTICES, binding * 1e3);
    rigsim_skin_destroy(skin);
    rigsim_world_destroy(world);
}

int main(void) {
    rigsim_desc *desc;
    rigsim_rig *rig;
    require(rigsim_load_file(RIG_FOLDER "/hauler.truck", NULL, &desc, NULL), "load the sample truck");
    require(rigsim_rig_create(desc, NULL, &rig, NULL), "compile the sample truck");
    rigsim_vertex *vertices = new_array(VERTICES, sizeof *vertices);
    for (uint32_t backend = RIGSIM_BACKEND_PLAIN; rigsim_backend_name(backend); backend++)
        if (rigsim_backend_available(backend))
            time_backend(rig, backend, vertices);
    free(vertices);
    rigsim_rig_release(rig);
    rigsim_desc_destroy(desc);
    return EXIT_SUCCESS;
}
