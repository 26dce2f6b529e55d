#include "saving.h"

#include "loader.h"

#include <stdlib.h>
#include <string.h>

#define LARGEST_SNAPSHOT 0x40000000u // bytes

void save_stage(const stage *set, FILE *out) {
    uint64_t size = 0;
    rigsim_world_save_with_rigs(set->world, NULL, 0, &size);
    void *bytes = new_array((size_t)size, 1);
    require(rigsim_world_save_with_rigs(set->world, bytes, size, &size), "save the world");
    fwrite(bytes, 1, (size_t)size, out);
    free(bytes);
}

// The run goes on by the handles that it spawned, so each must still be an actor of its FILE.
static bool has_same_cast(const stage *set) {
    for (const vehicle *group = set->vehicles; group < set->vehicles + set->vehicle_count; group++) {
        for (uint32_t copy = 0; copy < group->file->copies; copy++) {
            rigsim_rig *rig;
            if (rigsim_actor_get_rig(set->world, group->actors[copy], &rig) ||
                info_of(rig).fingerprint != info_of(group->rig).fingerprint)
                return false;
        }
    }
    return world_info(set->world).actor_count == set->actor_count;
}

// A vehicle for each FILE that the save was made with: its copies lie together, and `user` is its number.
static bool adopt_cast(request *asked, stage *set) {
    uint32_t count = set->actor_count = world_info(set->world).actor_count, first = 0;
    rigsim_actor *actors = new_array(count, sizeof *actors);
    require(rigsim_world_list_actors(set->world, actors, count, &count), "list the actors");
    free(set->vehicles);
    set->vehicles = new_array(count, sizeof *set->vehicles);
    asked->files = set->saved_files = new_array(count, sizeof *asked->files);
    for (uint32_t copies = 1; first < count && copies; first += copies) {
        copies = 0;
        while (first + copies < count &&
               actor_state(set->world, actors[first + copies]).user == set->vehicle_count)
            copies++;
        vehicle *group = &set->vehicles[set->vehicle_count];
        asked->files[set->vehicle_count] = (file_request){.path = asked->resume, .copies = copies};
        *group = (vehicle){&asked->files[set->vehicle_count], .actors = new_array(copies, sizeof *actors)};
        memcpy(group->actors, actors + first, copies * sizeof *actors);
        require(rigsim_actor_get_rig(set->world, actors[first], &group->rig), "read an actor's rig");
        rigsim_rig_retain(group->rig);
        asked->file_count = ++set->vehicle_count;
    }
    free(actors);
    return count && first == count;
}

// The save has the water and the wind, but what is asked for now comes first.
static void settle_weather(const request *asked, stage *set) {
    rigsim_water_sample water = {0};
    if (asked->wind.given)
        require(rigsim_world_set_wind(set->world, asked->wind.value), "set the wind");
    if (asked->water.given)
        require(rigsim_world_set_still_water(set->world, asked->water.value[0]), "add the water");
    set->water.given = rigsim_world_sample_water(set->world, set->start, &water, sizeof water) == RIGSIM_OK;
    set->water.value[0] = water.height;
}

bool resume_stage(request *asked, stage *set) {
    const char *path = asked->resume;
    // The save does not say which of its actors are the map's.
    if (!asked->file_count && set->placed_count)
        return complain("cannot resume from", path,
                        ": this map places vehicles of its own, so give the FILEs");
    size_t size;
    char *bytes = read_file(path, LARGEST_SNAPSHOT, &size);
    if (!bytes)
        return complain_of_system("cannot read", path);
    note_read(path);
    // Passed by name, the FILEs take the place of the rigs that the save carries.
    uint32_t count = set->vehicle_count + set->placed_count;
    rigsim_rig **rigs = new_array(count, sizeof(rigsim_rig *));
    for (uint32_t i = 0; i < count; i++)
        rigs[i] = set->vehicles[i].rig;
    rigsim_report *report = NULL;
    rigsim_status status = rigsim_world_restore(set->world, bytes, size, rigs, count, &report);
    free(rigs);
    put_report(stderr, report, RIGSIM_SEVERITY_WARNING);
    rigsim_report_destroy(report);
    free(bytes);
    if (status != RIGSIM_OK)
        return complain("cannot resume from", path, "");
    settle_weather(asked, set);
    if (!asked->file_count)
        return adopt_cast(asked, set) ||
               complain("cannot resume from", path, ": `rigsim run` did not save it");
    forget_lost_map_rigs(set);
    return has_same_cast(set) ||
           complain("cannot resume from", path, ": give the same FILEs and --copies as when it was saved");
}
