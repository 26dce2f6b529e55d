#include "saving.h"

#include "loader.h"

#include <stdlib.h>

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

bool resume_stage(stage *set, const char *path) {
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
    forget_lost_map_rigs(set);
    return has_same_cast(set) ||
           complain("cannot resume from", path, ": give the same FILEs and --copies as when it was saved");
}
