// Colliders and small rigs for the tests of contact.
#ifndef TESTS_COLLISION_PROPS_H
#define TESTS_COLLISION_PROPS_H

#include "../support/workshop.h"

#include <math.h>
#include <string.h>

#define DEGREES (3.14159265358979323846 / 180)
#define XYZ(x, y, z) ((const double[3]){x, y, z})
#define SAMPLE_TRUCK source_path("examples/rigs/hauler.truck")

rigsim_collider_options shape_at(uint32_t shape, double x, double y, double z);
rigsim_collider add_collider(rigsim_world *world, rigsim_collider_options options);
rigsim_collider add_box(rigsim_world *world, const double centre[3], const double half_extents[3]);
// Through the origin, rising towards +x.
rigsim_collider add_slope(rigsim_world *world, double degrees, uint32_t surface);
// Takes over the caller's reference.
rigsim_collider add_geometry(rigsim_world *world, rigsim_geometry *geometry, double x, double y, double z);

rigsim_geometry *mesh_of(const float (*vertices)[3], uint32_t vertex_count, const uint32_t (*triangles)[3],
                         uint32_t triangle_count);

// The same land as either kind of geometry: `cells` square, from 0 along x and z.
typedef double (*height_function)(double x, double z);
rigsim_geometry *land(bool as_mesh, uint32_t cells, double spacing, height_function height);
double rolling_hills(double x, double z);

void add_triangle(rigsim_desc *desc, uint32_t a, uint32_t b, uint32_t c);
void add_node_flags(rigsim_desc *desc, uint32_t node, uint32_t flags);
rigsim_desc *lone_node(double mass);
rigsim_desc *block_desc(double length, double height, double width, double mass);
// A block with a triangle over each half of each face.
rigsim_desc *crate_desc(double length, double height, double width, double mass);
// A level triangle round the origin, on fixed nodes.
rigsim_desc *fixed_triangle(double size);

// Spawns exactly, turned about +y, without releasing the rig.
rigsim_actor launch_rig(rigsim_world *world, rigsim_rig *rig, const double position[3], double yaw,
                        const double velocity[3]);
rigsim_actor launch(rigsim_world *world, rigsim_desc *desc, const double position[3],
                    const double velocity[3]);

double speed_of(const rigsim_world *world, rigsim_actor actor);
double random_between(uint64_t *seed, double low, double high);

// A task runner with a thread for each of up to MOST_WORKERS tasks.
#define MOST_WORKERS 7
void run_on_threads(void *user, rigsim_task task, void *context, uint32_t count);

#endif
