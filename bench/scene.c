#include "scene.h"

#include <math.h>

#define GRID_SPACING 20.0      // m
#define OPEN_ROAD_SPACING 60.0 // m
#define QUEUE_GAP 2.0          // m between vehicles
#define CRASH_SPEED 12.0       // m/s
#define RING_SPEED 15.0        // m/s
#define INNER_RING 18.0        // m
#define OUTER_RING 27.0        // m
#define QUEUES 4

const scene named_scenes[] = {
    {"hauler", "the sample truck, accelerating", RIG_FOLDER "/hauler.truck", 1, 1, FORMATION_GRID,
     GROUND_PLANE, 2, 2, NULL},
    {"runabout", "the sample car, accelerating", RIG_FOLDER "/runabout.truck", 1, 1, FORMATION_GRID,
     GROUND_PLANE, 2, 2, NULL},
    {"sprig", "the sample JBeam car, accelerating", RIG_FOLDER "/sprig", 1, 1, FORMATION_GRID, GROUND_PLANE,
     2, 2, NULL},
    {"plane", "one vehicle, accelerating on the plane", NULL, 1, 1, FORMATION_GRID, GROUND_PLANE, 2, 4, NULL},
    {"heightfield", "the same on hills", NULL, 1, 1, FORMATION_GRID, GROUND_HEIGHTFIELD, 2, 4, "plane"},
    {"mesh", "the same hills as a million triangles", NULL, 1, 1, FORMATION_GRID, GROUND_MESH, 2, 4, "plane"},
    {"street", "the same on a town's tiles", NULL, 1, 1, FORMATION_GRID, GROUND_STREET, 2, 4, "plane"},
    {"road", "the same on a map's road", NULL, 1, 1, FORMATION_GRID, GROUND_ROAD, 2, 4, "plane"},
    {"fleet-10", "10 vehicles, far apart", NULL, 10, 1, FORMATION_GRID, GROUND_PLANE, 0.05, 0.1, NULL},
    {"fleet-100", "100 of them", NULL, 100, 1, FORMATION_GRID, GROUND_PLANE, 0.05, 0.1, "fleet-10"},
    {"fleet-1000", "1,000 of them", NULL, 1000, 1, FORMATION_GRID, GROUND_PLANE, 0.05, 0.1, "fleet-10"},
    {"two-threads", "100 on two threads", NULL, 100, 2, FORMATION_GRID, GROUND_PLANE, 0.05, 0.1, "fleet-100"},
    {"asleep", "10 vehicles, asleep", NULL, 10, 1, FORMATION_PARKED, GROUND_PLANE, 20, 2, "fleet-10"},
    {"apart", "20 vehicles at 12 m/s, far apart", NULL, 20, 1, FORMATION_OPEN_ROAD, GROUND_PLANE, 0.5, 3,
     NULL},
    {"pile-up", "20 that crash at a crossroads", NULL, 20, 1, FORMATION_CROSSROADS, GROUND_PLANE, 0.5, 3,
     "apart"},
    {"jbeam-apart", "20 JBeam cars, far apart", RIG_FOLDER "/sprig", 20, 1, FORMATION_OPEN_ROAD, GROUND_PLANE,
     0.5, 3, NULL},
    {"jbeam-pile-up", "those at the crossroads", RIG_FOLDER "/sprig", 20, 1, FORMATION_CROSSROADS,
     GROUND_PLANE, 0.5, 3, "jbeam-apart"},
    {"ring-apart", "30 vehicles, far apart", NULL, 30, 1, FORMATION_OPEN_ROAD, GROUND_PLANE, 0.1, 0.3, NULL},
    {"ring", "30 that coast into one spot", NULL, 30, 1, FORMATION_RING, GROUND_PLANE, 0.5, 2, "ring-apart"},
    {"ring-shared", "the same on two threads", NULL, 30, 2, FORMATION_RING, GROUND_PLANE, 0.5, 2, "ring"},
};
const size_t named_scene_count = COUNT_OF(named_scenes);

scene scene_of_file(const char *path) {
    scene plan = named_scenes[0];
    plan.name = plan.file = path;
    return plan;
}

// The least and greatest coordinate of a rig's nodes along an axis.
static void measure(const rigsim_rig *rig, int axis, double *low, double *high) {
    rigsim_node node;
    *low = INFINITY;
    *high = -INFINITY;
    for (uint32_t i = 0; !rigsim_desc_get(rigsim_rig_desc(rig), RIGSIM_TABLE_NODES, i, &node, sizeof node);
         i++) {
        *low = fmin(*low, node.position[axis]);
        *high = fmax(*high, node.position[axis]);
    }
}

// Each queue faces the middle, a quarter turn on from the last.
static void join_queue(const rigsim_rig *rig, uint32_t copy, rigsim_spawn_options *pose) {
    static const double outward[QUEUES][2] = {{1, 0}, {0, -1}, {-1, 0}, {0, 1}}; // x, z
    static const double turn[QUEUES][2] = {{0, 1}, {1, 1}, {1, 0}, {-1, 1}};     // y, w of the rotation
    double nose, tail, right, left;
    measure(rig, 0, &nose, &tail);
    measure(rig, 2, &right, &left);
    double middle = (right + left) / 2;
    uint32_t queue = copy % QUEUES, ahead = copy / QUEUES;
    double distance = CRASH_SPEED / 2 - nose + ahead * (tail - nose + QUEUE_GAP);
    pose->position[0] = distance * outward[queue][0] + middle * outward[queue][1];
    pose->position[2] = distance * outward[queue][1] - middle * outward[queue][0];
    pose->velocity[0] = -CRASH_SPEED * outward[queue][0];
    pose->velocity[2] = -CRASH_SPEED * outward[queue][1];
    pose->rotation[1] = turn[queue][0];
    pose->rotation[3] = turn[queue][1];
}

static void join_ring(const scene *plan, const rigsim_rig *rig, uint32_t copy, rigsim_spawn_options *pose) {
    double nose, tail, right, left;
    measure(rig, 0, &nose, &tail);
    measure(rig, 2, &right, &left);
    const double angle = 2 * acos(-1) * copy / plan->copies, c = cos(angle), s = sin(angle);
    const double distance = (copy % 2 ? INNER_RING : OUTER_RING) - (nose + tail) / 2,
                 middle = (right + left) / 2;
    pose->position[0] = distance * c - middle * s, pose->position[2] = -distance * s - middle * c;
    pose->velocity[0] = -RING_SPEED * c, pose->velocity[2] = RING_SPEED * s;
    pose->rotation[1] = sin(angle / 2), pose->rotation[3] = cos(angle / 2);
}

static void add_vehicle(rigsim_world *world, const scene *plan, rigsim_rig *rig, uint32_t copy,
                        const double start[3]) {
    rigsim_spawn_options pose;
    rigsim_spawn_options_init(&pose, sizeof pose);
    if (plan->formation == FORMATION_CROSSROADS) {
        join_queue(rig, copy, &pose);
    } else if (plan->formation == FORMATION_RING) {
        join_ring(plan, rig, copy, &pose);
    } else {
        bool moving = plan->formation == FORMATION_OPEN_ROAD;
        uint32_t side = (uint32_t)ceil(sqrt(plan->copies)), row = copy / side;
        pose.position[0] = (moving ? OPEN_ROAD_SPACING : GRID_SPACING) * (copy % side);
        pose.position[2] = GRID_SPACING * row;
        pose.velocity[0] = moving ? -CRASH_SPEED : 0;
    }
    for (int axis = 0; axis < 3; axis++)
        pose.position[axis] += start[axis];
    rigsim_actor actor;
    require(rigsim_actor_spawn(world, rig, &pose, &actor), "spawn the rig");
    if (plan->formation == FORMATION_RING)
        return;
    // A rig may lack these controls, and is timed all the same.
    bool parked = plan->formation == FORMATION_PARKED;
    rigsim_actor_set(world, actor, RIGSIM_CONTROL_ENGINE, 0, !parked);
    rigsim_actor_set(world, actor, parked ? RIGSIM_CONTROL_BRAKE : RIGSIM_CONTROL_THROTTLE, 0, 1);
}

rigsim_world *build_scene(const scene *plan, rigsim_rig *rig, uint32_t backend, thread_pool *pool) {
    rigsim_world_options options;
    rigsim_world_options_init(&options, sizeof options);
    options.flags |= plan->formation == FORMATION_PARKED ? 0 : RIGSIM_WORLD_NO_SLEEP;
    options.flags |= plan->ground == GROUND_PLANE ? 0 : RIGSIM_WORLD_NO_GROUND;
    options.backend = backend;
    options.workers = plan->threads;
    options.run_tasks = pool ? thread_pool_run : NULL;
    options.task_user = pool;
    rigsim_world *world;
    require(rigsim_world_create(&options, &world), "create the world");
    double start[3] = {0};
    if (plan->ground >= GROUND_STREET)
        add_town(world, plan->ground, start);
    else if (plan->ground != GROUND_PLANE)
        add_hills(world, plan->ground);
    for (uint32_t copy = 0; copy < plan->copies; copy++)
        add_vehicle(world, plan, rig, copy, start);
    return world;
}
