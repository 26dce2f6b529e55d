#include "scenes.h"

#include <math.h>
#include <pthread.h>

enum {
    MAX_THREADS = 16,
};

rigsim_desc *crate(double side, double mass) {
    static const uint32_t faces[6][4] = {{0, 4, 6, 2}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {2, 6, 7, 3}, {0, 2, 3, 1}, {4, 5, 7, 6}};
    rigsim_desc *desc = new_desc();
    add_block(desc, side, side, side, mass);
    for (int i = 0; i < 12; i++) {
        NEW_ROW(rigsim_triangle, triangle, RIGSIM_TABLE_TRIANGLES);
        for (int corner = 0; corner < 3; corner++)
            triangle.nodes[corner] = faces[i / 2][corner ? corner + i % 2 : 0];
        ADD_ROW(desc, RIGSIM_TABLE_TRIANGLES, triangle);
    }
    return desc;
}

rigsim_actor launch(rigsim_world *world, rigsim_rig *rig, double x, double y, double z, double yaw,
                    double speed) {
    rigsim_spawn_options options;
    rigsim_actor actor = 0;
    rigsim_spawn_options_init(&options, sizeof options);
    options.position[0] = x, options.position[1] = y, options.position[2] = z;
    options.rotation[1] = sin(yaw / 2), options.rotation[3] = cos(yaw / 2);
    options.velocity[0] = speed;
    CHECK_OK(rigsim_actor_spawn(world, rig, &options, &actor));
    return actor;
}

void stage_traffic(rigsim_world *world) {
    rigsim_rig *truck = compile(load_desc(source_path("examples/rigs/hauler.truck")));
    rigsim_rig *big = compile(crate(2, 400)), *small = compile(crate(1, 100));
    for (int i = 0; i < 4; i++) {
        rigsim_actor actor = launch(world, truck, 0, i == 3 ? 8 : 0, 40 * i, 0, 0);
        set_control(world, actor, RIGSIM_CONTROL_ENGINE, 0, 1);
        set_control(world, actor, RIGSIM_CONTROL_THROTTLE, 0, 1);
        set_control(world, actor, RIGSIM_CONTROL_STEER, 0, 0.3 * i);
        launch(world, big, 50, 0, 40 * i, 0, 0);
        launch(world, small, 55, 0.3, 40 * i, 0.2 * i, -12);
    }
    rigsim_rig_release(truck), rigsim_rig_release(big), rigsim_rig_release(small);
}

typedef struct job {
    rigsim_task task;
    void *context;
    uint32_t index;
    pthread_t thread;
} job;

static void *run_job(void *argument) {
    job *one = argument;
    one->task(one->context, one->index);
    return NULL;
}

void run_on_threads(void *user, rigsim_task task, void *context, uint32_t count) {
    job jobs[MAX_THREADS];
    CHECK(count <= MAX_THREADS);
    for (uint32_t i = 0; i < count; i++) {
        jobs[i] = (job){.task = task, .context = context, .index = i};
        CHECK(pthread_create(&jobs[i].thread, NULL, run_job, &jobs[i]) == 0);
    }
    for (uint32_t i = 0; i < count; i++)
        pthread_join(jobs[i].thread, NULL);
    if (user)
        *(uint32_t *)user = count;
}
