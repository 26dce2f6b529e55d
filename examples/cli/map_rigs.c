// The vehicles and loads that a map places. They take part in a run, but no control or trace names them.
#include "inputs.h"
#include "stage.h"

#include <stdlib.h>
#include <string.h>

static void warn_of(const rigsim_map_rig *placed, const char *reason, const char *code) {
    char message[200];
    snprintf(message, sizeof message, "the rig '%.80s' is left out: %s", placed->name, reason);
    put_diagnostic(stderr, &(rigsim_diagnostic){RIGSIM_SEVERITY_WARNING, placed->line, .code = code,
                                                placed->file, message});
}

// A file is read once, however often it is placed. Its own warnings are left to `rigsim check`.
static rigsim_rig *rig_at(const stage *set, loader *from, const file_request *file) {
    const vehicle *placed = set->vehicles + set->vehicle_count;
    for (uint32_t i = 0; i < set->placed_count; i++) {
        if (!strcmp(placed[i].file->path, file->path)) {
            rigsim_rig_retain(placed[i].rig);
            return placed[i].rig;
        }
    }
    return compile_vehicle(from, file);
}

void spawn_map_rigs(stage *set) {
    uint32_t count = rigsim_map_count(set->terrain, RIGSIM_MAP_RIGS);
    set->vehicles = resize_array(set->vehicles, set->vehicle_count + count, sizeof *set->vehicles);
    set->placed_files = new_array(count, sizeof *set->placed_files);
    loader from = {0};
    rigsim_map_rig placed;
    for (uint32_t i = 0; !rigsim_map_get(set->terrain, RIGSIM_MAP_RIGS, i, &placed, sizeof placed); i++) {
        set->placed_files[i] = (file_request){.path = placed.path, .copies = 1};
        rigsim_rig *rig = *placed.path ? rig_at(set, &from, &set->placed_files[i]) : NULL;
        if (!*placed.path)
            warn_of(&placed, "it is not among the map's files; give its mod with --common", "missing-rig");
        else if (!rig)
            warn_of(&placed, "it cannot be used; `rigsim check` says why", "unusable-rig");
        if (!rig)
            continue;
        uint32_t index = set->vehicle_count + set->placed_count++;
        vehicle *group = &set->vehicles[index];
        *group = (vehicle){&set->placed_files[i], rig, .actors = new_array(1, sizeof *group->actors)};
        require(rigsim_actor_spawn_on_map(set->world, rig, set->terrain, i, index, group->actors),
                "spawn a map's rig");
        // The game starts them asleep, so they stay where they are put, on a slope too.
        rigsim_actor_set(set->world, *group->actors, RIGSIM_CONTROL_PARKING_BRAKE, 0, 1);
        set->actor_count++;
    }
    close_loader(&from);
}

void forget_lost_map_rigs(stage *set) {
    rigsim_rig *rig;
    for (uint32_t i = set->vehicle_count; i < set->vehicle_count + set->placed_count; i++) {
        if (rigsim_actor_get_rig(set->world, *set->vehicles[i].actors, &rig) != RIGSIM_OK) {
            *set->vehicles[i].actors = 0;
            set->actor_count--;
        }
    }
}
