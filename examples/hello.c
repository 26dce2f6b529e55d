// Loads a vehicle, and drives it for five seconds.
#include <rigsim/rigsim.h>
#include <stdio.h>

int main(int argc, char **argv) {
    rigsim_desc *desc = NULL;
    rigsim_rig *rig = NULL;
    rigsim_world *world = NULL;
    rigsim_actor truck;
    if (argc != 2 || rigsim_load_file(argv[1], NULL, &desc, NULL) ||
        rigsim_rig_create(desc, NULL, &rig, NULL) || rigsim_world_create(NULL, &world) ||
        rigsim_actor_spawn(world, rig, NULL, &truck)) {
        fprintf(stderr, "usage: hello FILE, where FILE is a vehicle that `rigsim check` accepts\n");
        return 1;
    }

    rigsim_actor_set(world, truck, RIGSIM_CONTROL_ENGINE, 0, 1);
    rigsim_actor_set(world, truck, RIGSIM_CONTROL_THROTTLE, 0, 1);
    for (int second = 1; second <= 5; second++) {
        double speed = 0, rpm = 0;
        rigsim_world_advance(world, 1.0);
        rigsim_actor_get(world, truck, RIGSIM_SIGNAL_SPEED, 0, &speed);
        rigsim_actor_get(world, truck, RIGSIM_SIGNAL_ENGINE_RPM, 0, &rpm);
        printf("%d s: %4.1f m/s, %4.0f rpm\n", second, speed, rpm);
    }

    rigsim_world_destroy(world);
    rigsim_rig_release(rig);
    rigsim_desc_destroy(desc);
    return 0;
}
