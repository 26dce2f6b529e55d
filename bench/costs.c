// rigsim-costs: what one vehicle's step is made of, what its other operations cost in steps, and how the cost
// of a beam grows with the size of a rig.
#include "host.h"
#include "lattice.h"

#include <math.h>
#include <stdlib.h>

enum {
    ROUNDS = 200,
    LEAD_IN_STEPS = 4000,
    UPDATE_STEPS = 100,
    MOST_STAGES = 32,
};

typedef struct subject {
    const char *path;
    rigsim_desc *desc;
    rigsim_rig *rig;
    rigsim_world *world;
    rigsim_actor actor;
    void *snapshot;
    uint64_t snapshot_size;
} subject;

static void open_subject(subject *s) {
    rigsim_world_options options;
    rigsim_world_options_init(&options, sizeof options);
    options.flags = RIGSIM_WORLD_NO_SLEEP;
    require(rigsim_rig_create(s->desc, NULL, &s->rig, NULL), "compile the rig");
    require(rigsim_world_create(&options, &s->world), "create the world");
    require(rigsim_actor_spawn(s->world, s->rig, NULL, &s->actor), "spawn");
    rigsim_actor_set(s->world, s->actor, RIGSIM_CONTROL_ENGINE, 0, 1);
    rigsim_actor_set(s->world, s->actor, RIGSIM_CONTROL_THROTTLE, 0, 1);
}

static void close_subject(subject *s) {
    free(s->snapshot);
    rigsim_world_destroy(s->world);
    rigsim_rig_release(s->rig);
    rigsim_desc_destroy(s->desc);
}

static void run_tick(subject *s) {
    rigsim_world_step(s->world, RIGSIM_STEPS_PER_TICK);
}

static void load_and_compile(subject *s) {
    rigsim_desc *desc;
    rigsim_rig *rig;
    require(rigsim_load_file(s->path, NULL, &desc, NULL), "load the file");
    require(rigsim_rig_create(desc, NULL, &rig, NULL), "compile the rig");
    rigsim_rig_release(rig);
    rigsim_desc_destroy(desc);
}

static void spawn_and_destroy(subject *s) {
    rigsim_actor actor;
    require(rigsim_actor_spawn(s->world, s->rig, NULL, &actor), "spawn");
    rigsim_actor_destroy(s->world, actor);
}

static void save_and_restore(subject *s) {
    uint64_t size;
    require(rigsim_world_save(s->world, s->snapshot, s->snapshot_size, &size), "save");
    require(rigsim_world_restore(s->world, s->snapshot, size, NULL, 0, NULL), "restore");
}

// Other work on the machine only ever adds time.
static double best_seconds(void (*operation)(subject *), subject *s) {
    double best = INFINITY;
    for (int round = 0; round < ROUNDS; round++) {
        double start = wall_seconds();
        operation(s);
        best = fmin(best, wall_seconds() - start);
    }
    return best;
}

static uint64_t nanoseconds(void *user) {
    (void)user;
    return (uint64_t)(wall_seconds() * 1e9);
}

// The best of many ticks for each stage, less the cost of reading the clock, which an empty stage shows.
static void put_profile(subject *s) {
    double best[MOST_STAGES], readings[MOST_STAGES], reading_cost = INFINITY, total = 0;
    uint32_t count = 0;
    for (; count < MOST_STAGES && rigsim_stage_name(count); count++)
        best[count] = INFINITY, readings[count] = 1;
    for (int round = 0; round < ROUNDS; round++) {
        rigsim_world_set_clock(s->world, nanoseconds, NULL);
        run_tick(s);
        for (uint32_t stage = 0; stage < count; stage++) {
            rigsim_stage_time time;
            require(rigsim_world_get_stage_time(s->world, stage, &time, sizeof time), "read a timer");
            best[stage] = fmin(best[stage], (double)time.time);
            readings[stage] = (double)time.readings;
            reading_cost = fmin(reading_cost, best[stage] / readings[stage]);
        }
    }
    rigsim_world_set_clock(s->world, NULL, NULL);
    for (uint32_t stage = 0; stage < count; stage++)
        total += best[stage] = (best[stage] - reading_cost * readings[stage]) / RIGSIM_STEPS_PER_TICK;
    printf("%-24s %9s %7s\n", "stage", "ns/step", "share");
    for (uint32_t stage = 0; stage < count; stage++)
        printf("%-24s %9.0f %6.0f%%\n", rigsim_stage_name(stage), best[stage], 100 * best[stage] / total);
}

static void put_operations(subject *s) {
    static const struct {
        const char *name;
        void (*run)(subject *);
    } operations[] = {{"load and compile", load_and_compile},
                      {"spawn and destroy", spawn_and_destroy},
                      {"save and restore", save_and_restore}};
    double step = best_seconds(run_tick, s) / RIGSIM_STEPS_PER_TICK;
    rigsim_rig_info info;
    rigsim_rig_get_info(s->rig, &info, sizeof info);
    rigsim_world_save(s->world, NULL, 0, &s->snapshot_size);
    s->snapshot = new_array(s->snapshot_size, 1);
    printf("\n%-24s %9s %7s\n%-24s %9.2f %7d\n", "operation", "us", "steps", "step", 1e6 * step, 1);
    for (size_t i = 0; i < COUNT_OF(operations); i++) {
        double seconds = best_seconds(operations[i].run, s);
        printf("%-24s %9.2f %7.1f\n", operations[i].name, 1e6 * seconds, seconds / step);
    }
    printf("\nbytes: rig %llu, actor %llu, snapshot %llu\n", (unsigned long long)info.rig_bytes,
           (unsigned long long)info.actor_bytes, (unsigned long long)s->snapshot_size);
}

// At 20 Hz, so that each of these happens once for every UPDATE_STEPS of the live actor.
static void put_puppet(subject *s) {
    static unsigned char update[1 << 16];
    rigsim_world *client;
    rigsim_actor puppet;
    uint64_t size = 0;
    double live = INFINITY, saving = INFINITY, following = INFINITY;
    require(rigsim_world_create(NULL, &client), "create the world");
    require(rigsim_actor_spawn(client, s->rig, NULL, &puppet), "spawn");
    rigsim_actor_set_mode(client, puppet, RIGSIM_MODE_KINEMATIC);
    for (uint32_t number = 0; number < ROUNDS; number++) {
        double start = wall_seconds();
        rigsim_world_step(s->world, UPDATE_STEPS);
        double stepped = wall_seconds();
        require(rigsim_actor_save_update(s->world, s->actor, number, update, sizeof update, &size), "save");
        double saved = wall_seconds();
        require(rigsim_actor_follow_update(client, puppet, update, size, NULL), "follow");
        rigsim_world_step(client, UPDATE_STEPS);
        if (number < ROUNDS / 2) // until its queue is full, and its wheels are up to speed
            continue;
        following = fmin(following, wall_seconds() - saved);
        saving = fmin(saving, saved - stepped);
        live = fmin(live, stepped - start);
    }
    printf("\nof a live actor: sending %.0f%%, a puppet %.0f%%; an update has %llu bytes\n",
           100 * saving / live, 100 * following / live, (unsigned long long)size);
    rigsim_world_destroy(client);
}

static void put_lattices(void) {
    double first = 0;
    printf("\n%-24s %9s %7s\n", "lattice of beams", "ns/beam", "ratio");
    for (uint32_t size = 10000; size <= 100000; size *= 10) {
        subject lattice = {.desc = make_lattice(size)};
        uint32_t beams = rigsim_desc_count(lattice.desc, RIGSIM_TABLE_BEAMS);
        open_subject(&lattice);
        double cost = 1e9 * best_seconds(run_tick, &lattice) / RIGSIM_STEPS_PER_TICK / beams;
        first = first > 0 ? first : cost;
        printf("%-24u %9.2f %7.2f\n", (unsigned)beams, cost, cost / first);
        close_subject(&lattice);
    }
}

int main(int argc, char **argv) {
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        fputs("Usage: rigsim-costs [FILE]\n", stderr);
        return 2;
    }
    subject vehicle = {.path = argc == 2 ? argv[1] : RIG_FOLDER "/hauler.truck"};
    rigsim_report *report = NULL;
    rigsim_status status = rigsim_load_file(vehicle.path, NULL, &vehicle.desc, &report);
    put_report(stderr, report, RIGSIM_SEVERITY_ERROR);
    rigsim_report_destroy(report);
    if (status)
        return EXIT_FAILURE;
    open_subject(&vehicle);
    rigsim_world_step(vehicle.world, LEAD_IN_STEPS);
    put_profile(&vehicle);
    put_operations(&vehicle);
    put_puppet(&vehicle);
    close_subject(&vehicle);
    put_lattices();
    return EXIT_SUCCESS;
}
