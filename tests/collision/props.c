#include "props.h"

#include <pthread.h>

#include <stdlib.h>

rigsim_collider_options shape_at(uint32_t shape, double x, double y, double z) {
    rigsim_collider_options options;
    rigsim_collider_options_init(&options, sizeof options);
    options.shape = shape;
    options.position[0] = x, options.position[1] = y, options.position[2] = z;
    return options;
}

rigsim_collider add_collider(rigsim_world *world, rigsim_collider_options options) {
    rigsim_collider collider = 0;
    CHECK_OK(rigsim_collider_add(world, &options, &collider));
    return collider;
}

rigsim_collider add_box(rigsim_world *world, const double centre[3], const double half_extents[3]) {
    rigsim_collider_options box = shape_at(RIGSIM_SHAPE_BOX, centre[0], centre[1], centre[2]);
    memcpy(box.half_extents, half_extents, sizeof box.half_extents);
    return add_collider(world, box);
}

rigsim_collider add_slope(rigsim_world *world, double degrees, uint32_t surface) {
    rigsim_collider_options plane = shape_at(RIGSIM_SHAPE_PLANE, 0, 0, 0);
    plane.rotation[2] = sin(degrees * DEGREES / 2), plane.rotation[3] = cos(degrees * DEGREES / 2);
    plane.surface = surface;
    return add_collider(world, plane);
}

rigsim_collider add_geometry(rigsim_world *world, rigsim_geometry *geometry, double x, double y, double z) {
    rigsim_collider_options options = shape_at(RIGSIM_SHAPE_GEOMETRY, x, y, z);
    options.geometry = geometry;
    rigsim_collider collider = add_collider(world, options);
    rigsim_geometry_release(geometry);
    return collider;
}

rigsim_geometry *mesh_of(const float (*vertices)[3], uint32_t vertex_count, const uint32_t (*triangles)[3],
                         uint32_t triangle_count) {
    rigsim_mesh_data data;
    rigsim_geometry *mesh = NULL;
    rigsim_mesh_data_init(&data, sizeof data);
    data.vertices = vertices, data.vertex_count = vertex_count;
    data.indices = *triangles, data.triangle_count = triangle_count;
    CHECK_OK(rigsim_geometry_create_mesh(&data, NULL, &mesh));
    return mesh;
}

static rigsim_geometry *mesh_over(const float *heights, uint32_t cells, double spacing) {
    uint32_t side = cells + 1;
    float(*vertices)[3] = calloc(side * side, sizeof *vertices);
    uint32_t(*triangles)[3] = calloc(2 * cells * cells, sizeof *triangles);
    CHECK(vertices && triangles);
    for (uint32_t at = 0, count = 0, i = 0, j = 0; j < side;
         at++, j += i == cells, i = i == cells ? 0 : i + 1) {
        memcpy(vertices[at], (float[]){(float)(i * spacing), heights[at], (float)(j * spacing)},
               sizeof *vertices);
        if (i < cells && j < cells) {
            memcpy(triangles[count++], (uint32_t[]){at, at + side + 1, at + 1}, sizeof *triangles);
            memcpy(triangles[count++], (uint32_t[]){at, at + side, at + side + 1}, sizeof *triangles);
        }
    }
    rigsim_geometry *mesh =
        mesh_of((const float(*)[3])vertices, side * side, (const uint32_t(*)[3])triangles, 2 * cells * cells);
    free(vertices);
    free(triangles);
    return mesh;
}

rigsim_geometry *land(bool as_mesh, uint32_t cells, double spacing, height_function height) {
    uint32_t side = cells + 1;
    float *heights = calloc(side * side, sizeof *heights);
    CHECK(heights);
    for (uint32_t j = 0; j < side; j++)
        for (uint32_t i = 0; i < side; i++)
            heights[j * side + i] = (float)height(i * spacing, j * spacing);
    rigsim_geometry *geometry = NULL;
    rigsim_heightfield_data data;
    rigsim_heightfield_data_init(&data, sizeof data);
    data.columns = data.rows = side;
    data.spacing[0] = data.spacing[1] = spacing;
    data.heights = heights;
    if (as_mesh)
        geometry = mesh_over(heights, cells, spacing);
    else
        CHECK_OK(rigsim_geometry_create_heightfield(&data, NULL, &geometry));
    free(heights);
    return geometry;
}

double rolling_hills(double x, double z) {
    return 0.6 * sin(x / 7) * cos(z / 9) + 0.05 * sin(x + 2 * z);
}

void add_triangle(rigsim_desc *desc, uint32_t a, uint32_t b, uint32_t c) {
    NEW_ROW(rigsim_triangle, triangle, RIGSIM_TABLE_TRIANGLES);
    triangle.nodes[0] = a, triangle.nodes[1] = b, triangle.nodes[2] = c;
    ADD_ROW(desc, RIGSIM_TABLE_TRIANGLES, triangle);
}

void add_node_flags(rigsim_desc *desc, uint32_t node, uint32_t flags) {
    rigsim_node row;
    GET_ROW(desc, RIGSIM_TABLE_NODES, node, row);
    row.flags |= flags;
    SET_ROW(desc, RIGSIM_TABLE_NODES, node, row);
}

rigsim_desc *lone_node(double mass) {
    rigsim_desc *desc = new_desc();
    add_node(desc, 0, 0, 0, mass);
    return desc;
}

rigsim_desc *block_desc(double length, double height, double width, double mass) {
    rigsim_desc *desc = new_desc();
    add_block(desc, length, height, width, mass);
    return desc;
}

rigsim_desc *crate_desc(double length, double height, double width, double mass) {
    static const uint32_t FACES[6][4] = {{0, 1, 3, 2}, {4, 5, 7, 6}, {0, 1, 5, 4},
                                         {2, 3, 7, 6}, {0, 2, 6, 4}, {1, 3, 7, 5}};
    rigsim_desc *desc = block_desc(length, height, width, mass);
    for (uint32_t i = 0; i < 6; i++) {
        add_triangle(desc, FACES[i][0], FACES[i][1], FACES[i][2]);
        add_triangle(desc, FACES[i][0], FACES[i][2], FACES[i][3]);
    }
    return desc;
}

rigsim_desc *fixed_triangle(double size) {
    rigsim_desc *desc = new_desc();
    add_fixed_node(desc, -size, 0, -size);
    add_fixed_node(desc, 0, 0, size);
    add_fixed_node(desc, size, 0, -size);
    add_triangle(desc, 0, 1, 2);
    return desc;
}

rigsim_actor launch_rig(rigsim_world *world, rigsim_rig *rig, const double position[3], double yaw,
                        const double velocity[3]) {
    rigsim_spawn_options options;
    rigsim_actor actor = 0;
    rigsim_spawn_options_init(&options, sizeof options);
    options.flags = RIGSIM_SPAWN_EXACT;
    options.rotation[1] = sin(yaw / 2), options.rotation[3] = cos(yaw / 2);
    memcpy(options.position, position, sizeof options.position);
    memcpy(options.velocity, velocity, sizeof options.velocity);
    CHECK_OK(rigsim_actor_spawn(world, rig, &options, &actor));
    return actor;
}

rigsim_actor launch(rigsim_world *world, rigsim_desc *desc, const double position[3],
                    const double velocity[3]) {
    rigsim_rig *rig = compile(desc);
    rigsim_actor actor = launch_rig(world, rig, position, 0, velocity);
    rigsim_rig_release(rig);
    return actor;
}

double speed_of(const rigsim_world *world, rigsim_actor actor) {
    return signal_of(world, actor, RIGSIM_SIGNAL_SPEED, 0);
}

double random_between(uint64_t *seed, double low, double high) {
    *seed = *seed * 6364136223846793005u + 1442695040888963407u;
    return low + (high - low) * (double)(*seed >> 11) * 0x1p-53;
}

typedef struct job {
    rigsim_task task;
    void *context;
    uint32_t index;
} job;

static void *run_job(void *argument) {
    job *mine = argument;
    mine->task(mine->context, mine->index);
    return NULL;
}

void run_on_threads(void *user, rigsim_task task, void *context, uint32_t count) {
    pthread_t threads[MOST_WORKERS];
    job jobs[MOST_WORKERS];
    (void)user;
    for (uint32_t i = 0; i < count; i++) {
        jobs[i] = (job){task, context, i};
        CHECK(pthread_create(&threads[i], NULL, run_job, &jobs[i]) == 0);
    }
    for (uint32_t i = 0; i < count; i++)
        pthread_join(threads[i], NULL);
}
