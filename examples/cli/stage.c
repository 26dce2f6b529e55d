#include "stage.h"

#include "inputs.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#define GRID_SPACING 20      // m between copies
#define THICKEST_PAVING 0.25 // m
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

// Where copy number `copy` starts, on the level and at rest.
static rigsim_spawn_options start_pose(const stage *set, const file_request *file, uint32_t copy) {
    rigsim_spawn_options pose;
    rigsim_spawn_options_init(&pose, sizeof pose);
    const double *place = file->place.given ? file->place.value : set->start;
    uint32_t side = (uint32_t)ceil(sqrt(file->copies));
    uint32_t column = copy % side, row = copy / side;
    pose.position[0] = place[0] + GRID_SPACING * column;
    pose.position[1] = place[1];
    pose.position[2] = place[2] + GRID_SPACING * row;
    double yaw = file->heading.given ? file->heading.value[0] * RADIANS_PER_DEGREE : set->start_heading;
    require(rigsim_rotation_from_yaw(fmod(yaw, 360 * RADIANS_PER_DEGREE), pose.rotation), "turn the rig");
    return pose;
}

// Along its nose, which is its own -x.
static void set_speed(rigsim_spawn_options *pose, double speed) {
    double x = pose->rotation[0], y = pose->rotation[1], z = pose->rotation[2], w = pose->rotation[3];
    pose->velocity[0] = -speed * (1 - 2 * (y * y + z * z));
    pose->velocity[1] = 0 - speed * 2 * (x * y + w * z);
    pose->velocity[2] = speed * 2 * (w * y - x * z);
}

// Stands an actor that was spawned at `level` on the ground there. Gives that pose, and the heights of its
// lowest node and of its top.
static rigsim_spawn_options find_standing(const stage *set, rigsim_actor actor, rigsim_spawn_options level,
                                          double *bottom, double *top) {
    double overhang =
        level.position[1] - actor_state(set->world, actor).bounds_min[1]; // of nodes that touch nothing
    level.flags = RIGSIM_SPAWN_ON_GROUND;
    require(rigsim_actor_reset(set->world, actor, &level), "place the rig");
    rigsim_actor_state stood = actor_state(set->world, actor);
    *bottom = stood.bounds_min[1] + overhang;
    *top = stood.bounds_max[1];
    level.flags = RIGSIM_SPAWN_EXACT;
    memcpy(level.position, stood.origin, sizeof level.position);
    memcpy(level.rotation, stood.rotation, sizeof level.rotation);
    return level;
}

// It leans with the ground, unless it is a building or starts well above that.
static rigsim_spawn_options pose_on_terrain(const stage *set, const vehicle *group, rigsim_actor actor,
                                            rigsim_spawn_options level) {
    double bottom, top;
    rigsim_spawn_options standing = find_standing(set, actor, level, &bottom, &top);
    double wanted = group->file->place.given ? fmax(bottom, level.position[1]) : bottom;
    wanted = (set->water.given ? fmax(wanted, set->water.value[0]) : wanted) + group->file->height;
    standing.position[1] += wanted - bottom;
    level.position[1] = wanted;
    return wanted > top || vehicle_of(group->rig).kind == RIGSIM_KIND_FIXED ? level : standing;
}

// A scenery's paving lies a little above the plane, and is all that changes the height at which it starts.
static rigsim_spawn_options pose_on_plane(const stage *set, const vehicle *group, rigsim_actor actor,
                                          rigsim_spawn_options level) {
    double wanted = level.position[1] + group->file->height, bottom = wanted, top;
    if (set->site)
        find_standing(set, actor, level, &bottom, &top);
    level.position[1] = bottom > wanted && bottom < wanted + THICKEST_PAVING ? bottom : wanted;
    return level;
}

static void spawn_copies(stage *set, vehicle *group) {
    group->actors = new_array(group->file->copies, sizeof *group->actors);
    for (uint32_t copy = 0; copy < group->file->copies; copy++) {
        rigsim_spawn_options pose = start_pose(set, group->file, copy);
        pose.user = (uint64_t)(group - set->vehicles);
        require(rigsim_actor_spawn(set->world, group->rig, &pose, &group->actors[copy]), "spawn the rig");
        set->actor_count++;
        if (!set->terrain && !set->site && group->file->height == 0 && group->file->speed == 0)
            continue;
        pose = (set->terrain ? pose_on_terrain : pose_on_plane)(set, group, group->actors[copy], pose);
        if (group->file->speed != 0)
            set_speed(&pose, group->file->speed);
        require(rigsim_actor_reset(set->world, group->actors[copy], &pose), "place the rig");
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
    free(set->saved_files);
    rigsim_terrain_destroy(set->terrain);
}
