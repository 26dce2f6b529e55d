// Scenes that several of the core tests share.
#ifndef TESTS_CORE_SCENES_H
#define TESTS_CORE_SCENES_H

#include "../support/workshop.h"

// A block with collision triangles on all six faces.
rigsim_desc *crate(double side, double mass);

// Spawns a rig at a place, turned about y, and moving along x.
rigsim_actor launch(rigsim_world *world, rigsim_rig *rig, double x, double y, double z, double yaw,
                    double speed);

// Sample trucks driving and turning, one falling, and crates that hit each other.
void stage_traffic(rigsim_world *world);

// Runs each task on a thread of its own.
void run_on_threads(void *user, rigsim_task task, void *context, uint32_t count);

#endif
