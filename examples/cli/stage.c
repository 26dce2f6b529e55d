#include "stage.h"

#include "inputs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define GRAVITY 9.807   // m/s^2
#define GRID_SPACING 20 // m between copies
#define RADIANS_PER_DEGREE 0.017453292519943295

// Controls act within the next step, which is therefore taken and then undone.
void preview_engines(stage *set) {
    uint64_t size = 0;
    rigsim_world_save(set->world, NULL, 0, &size);
    void *now = new_array((size_t)size, 1);
    require(rigsim_world_save(set->world, now, size, &size), "save the world");
    require(rigsim_world_step(set->world, 1), "step the world");
    for (vehicle *group = set->vehicles; group < set->vehicles + set->vehicle_count; group++) {
        group->next_rpm = signal_or_zero(set->world, group->actors[0], RIGSIM_SIGNAL_ENGINE_RPM, 0);
        group->next_gear = signal_or_zero(set->world, group->actors[0], RIGSIM_SIGNAL_GEAR, 0);
    }
    require(rigsim_world_restore(set->world, now, size, NULL, 0, NULL), "restore the world");
    free(now);
}

double read_signal(const stage *set, rigsim_actor actor, uint32_t key, uint32_t index) {
    const vehicle *group = &set->vehicles[actor_state(set->world, actor).user];
    if (group->has_preview && index == 0 && (key == RIGSIM_SIGNAL_ENGINE_RPM || key == RIGSIM_SIGNAL_GEAR))
        return key == RIGSIM_SIGNAL_GEAR ? group->next_gear : group->next_rpm;
    return signal_or_zero(set->world, actor, key, index);
}

gauges read_gauges(const stage *set, rigsim_actor actor) {
    rigsim_actor_state state = actor_state(set->world, actor);
    const double *v = state.velocity;
    return (gauges){
        .position = {state.position[0], state.position[1], state.position[2]},
        .speed = sqrt(v[0] * v[0] + v[1] * v[1] + v[2] * v[2]),
        .rpm = read_signal(set, actor, RIGSIM_SIGNAL_ENGINE_RPM, 0),
        .gear = read_signal(set, actor, RIGSIM_SIGNAL_GEAR, 0),
        .broken = signal_or_zero(set->world, actor, RIGSIM_SIGNAL_BROKEN_BEAMS, 0),
    };
}

// The sine of an angle within a turn of 0, by its series. The C library's differs in the last bit from one
// system to the next, and a run must start from the same bits on all.
static double sine(double angle) {
    enum {
        TERMS = 24
    };
    double term = angle, sum = angle;
    for (int n = 1; n < TERMS; n++) {
        term *= -angle * angle / (2 * n * (2 * n + 1));
        sum += term;
    }
    return sum;
}

static double cosine(double angle) {
    double half = sine(angle / 2);
    return 1 - 2 * half * half;
}

// Where copy number `copy` starts, before it is lifted clear of a terrain.
static rigsim_spawn_options start_pose(const stage *set, const file_request *file, uint32_t copy) {
    rigsim_spawn_options pose;
    rigsim_spawn_options_init(&pose, sizeof pose);
    const double *place = file->place.given ? file->place.value : set->start;
    uint32_t side = (uint32_t)ceil(sqrt(file->copies));
    uint32_t column = copy % side, row = copy / side;
    pose.position[0] = place[0] + GRID_SPACING * column;
    pose.position[1] = place[1] + (set->terrain ? 0 : file->height);
    pose.position[2] = place[2] + GRID_SPACING * row;
    double angle = file->heading.given ? file->heading.value[0] * RADIANS_PER_DEGREE
                                       : fmod(set->start_heading, 360 * RADIANS_PER_DEGREE);
    pose.rotation[1] = sine(angle / 2);
    pose.rotation[3] = cosine(angle / 2);
    if (file->speed != 0) {
        pose.velocity[0] = -file->speed * cosine(angle);
        pose.velocity[2] = file->speed * sine(angle);
    }
    return pose;
}

// How far an actor must rise for all its nodes to be above the terrain, and its lowest above any water.
// It is negative if the actor could come down.
static double clearance_needed(const stage *set, const vehicle *group, rigsim_actor actor, double base) {
    double rise = set->water.given ? set->water.value[0] - base : -INFINITY;
    for (uint32_t i = 0, nodes = info_of(group->rig).node_count; i < nodes; i++) {
        rigsim_node row;
        rigsim_node_state node;
        require(rigsim_desc_get(rigsim_rig_desc(group->rig), RIGSIM_TABLE_NODES, i, &row, sizeof row),
                "read a node");
        require(rigsim_actor_get_node(set->world, actor, i, &node, sizeof node), "read a node");
        double height;
        if ((row.flags & RIGSIM_NODE_TOUCHES_GROUND) &&
            floor_height(set, (double[]){node.position[0], base, node.position[2]}, &height))
            rise = fmax(rise, height - node.position[1]);
    }
    return isfinite(rise) ? rise : 0;
}

// Paving lies a little above the ground on which the actor was put.
static void lift_onto_paving(const stage *set, const vehicle *group, rigsim_actor actor,
                             rigsim_spawn_options pose) {
    double rise = 0;
    for (uint32_t i = 0, nodes = info_of(group->rig).node_count; i < nodes; i++) {
        rigsim_node_state node;
        require(rigsim_actor_get_node(set->world, actor, i, &node, sizeof node), "read a node");
        rise = fmax(rise, depth_in_paving(set, node.position));
    }
    pose.position[1] += rise;
    require(rigsim_actor_reset(set->world, actor, &pose), "place the rig");
}

static void spawn_copies(stage *set, vehicle *group) {
    group->actors = new_array(group->file->copies, sizeof *group->actors);
    for (uint32_t copy = 0; copy < group->file->copies; copy++) {
        rigsim_spawn_options pose = start_pose(set, group->file, copy);
        pose.user = (uint64_t)(group - set->vehicles);
        require(rigsim_actor_spawn(set->world, group->rig, &pose, &group->actors[copy]), "spawn the rig");
        set->actor_count++;
        if (set->terrain) {
            double rise = clearance_needed(set, group, group->actors[copy], pose.position[1]);
            pose.position[1] += (group->file->place.given ? fmax(0, rise) : rise) + group->file->height;
            require(rigsim_actor_reset(set->world, group->actors[copy], &pose), "place the rig");
        }
        if (set->site)
            lift_onto_paving(set, group, group->actors[copy], pose);
    }
}

// A number is in the final numbering. A name in another case will do, if there is none better.
static bool find_node(const rigsim_rig *rig, const char *word, uint32_t *node) {
    const rigsim_desc *desc = rigsim_rig_desc(rig);
    uint32_t count = info_of(rig).node_count;
    char *end;
    double number = strtod(word, &end);
    bool is_index = !*end && number >= 0 && number < count && number == floor(number);
    *node = is_index ? (uint32_t)number : RIGSIM_NONE;
    rigsim_node row;
    for (uint32_t i = 0;
         !is_index && rigsim_desc_get(desc, RIGSIM_TABLE_NODES, i, &row, sizeof row) == RIGSIM_OK; i++) {
        const char *name = rigsim_desc_text(desc, row.name);
        if (!strcmp(name, word) || (*node == RIGSIM_NONE && has_start(name, word) && has_start(word, name)))
            *node = i;
    }
    char range[80];
    snprintf(range, sizeof range, "; --node takes a name from the file, or a number from 0 to %u",
             (unsigned)count - 1);
    return *node != RIGSIM_NONE || complain("there is no node", word, range);
}

static int load_copies(const file_request *file, vehicle *group) {
    group->file = file;
    group->rig = open_vehicle(file);
    if (!group->rig)
        return EXIT_UNUSABLE;
    return !file->node || find_node(group->rig, file->node, &group->node) ? EXIT_SUCCESS : EXIT_USAGE;
}

static int create_world(const request *asked, stage *set) {
    rigsim_world_options options;
    rigsim_world_options_init(&options, sizeof options);
    options.flags = asked->no_sleep ? RIGSIM_WORLD_NO_SLEEP : 0;
    options.backend = asked->backend;
    options.gravity[1] = asked->gravity.given ? -asked->gravity.value[0] : -GRAVITY;
    if (asked->threads > 1) {
        set->pool = thread_pool_create(asked->threads);
        if (!set->pool) {
            fprintf(stderr, "rigsim: cannot start %u threads\n", (unsigned)asked->threads);
            return EXIT_UNUSABLE;
        }
        options.workers = asked->threads;
        options.run_tasks = thread_pool_run;
        options.task_user = set->pool;
    }
    return build_surroundings(asked, &options, set);
}

int open_stage(const request *asked, stage *set) {
    *set = (stage){.vehicle_count = asked->file_count};
    set->vehicles = new_array(asked->file_count, sizeof *set->vehicles);
    int status = EXIT_SUCCESS;
    for (uint32_t i = 0; i < asked->file_count && status == EXIT_SUCCESS; i++)
        status = load_copies(&asked->files[i], &set->vehicles[i]);
    if (status == EXIT_SUCCESS)
        status = create_world(asked, set);
    for (uint32_t i = 0; i < asked->file_count && status == EXIT_SUCCESS; i++)
        spawn_copies(set, &set->vehicles[i]);
    if (status == EXIT_SUCCESS && set->has_objects)
        spawn_map_rigs(set);
    return status;
}

void close_stage(stage *set) {
    rigsim_world_destroy(set->world);
    rigsim_site_destroy(set->site);
    rigsim_scenery_destroy(set->scenery);
    thread_pool_destroy(set->pool);
    for (uint32_t i = 0; i < set->vehicle_count + set->placed_count; i++) {
        rigsim_rig_release(set->vehicles[i].rig);
        free(set->vehicles[i].actors);
    }
    free(set->vehicles);
    free(set->placed_files);
    rigsim_terrain_destroy(set->terrain);
}
