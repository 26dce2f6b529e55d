// Snapshots and packed rigs as files: `run --save`, `run --resume` and `rigsim pack`.
#include "saving.h"

#include "vehicle.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_READ 65536             // bytes
#define LARGEST_SNAPSHOT 0x40000000u // bytes

static bool cannot(const char *action, const char *path) {
    char reason[128];
    snprintf(reason, sizeof reason, ": %s", strerror(errno));
    return complain(action, path, reason);
}

bool save_stage(const stage *set, const char *path) {
    uint64_t size = 0;
    rigsim_world_save(set->world, NULL, 0, &size);
    void *bytes = new_array((size_t)size, 1);
    require(rigsim_world_save(set->world, bytes, size, &size), "save the world");
    bool saved = replace_file(path, bytes, (size_t)size) || cannot("cannot write", path);
    free(bytes);
    return saved;
}

// The caller frees the bytes. NULL on failure.
static char *read_file(const char *path, size_t *size) {
    FILE *in = fopen(path, "rb");
    char *bytes = NULL;
    *size = 0;
    for (size_t room = FIRST_READ; in && room <= LARGEST_SNAPSHOT && !feof(in) && !ferror(in); room *= 2) {
        bytes = resize_array(bytes, room, 1);
        *size += fread(bytes + *size, 1, room - *size, in);
    }
    if (!in || ferror(in)) {
        cannot("cannot read", path);
        free(bytes);
        bytes = NULL;
    }
    if (in)
        fclose(in);
    return bytes;
}

// The run goes on by the handles that it spawned, so each must still be an actor of its FILE.
static bool has_same_cast(const stage *set) {
    rigsim_world_info world;
    require(rigsim_world_get_info(set->world, &world, sizeof world), "read the world");
    for (const troupe *group = set->troupes; group < set->troupes + set->troupe_count; group++) {
        for (uint32_t copy = 0; copy < group->file->copies; copy++) {
            rigsim_rig *rig;
            if (rigsim_actor_get_rig(set->world, group->actors[copy], &rig) ||
                info_of(rig).fingerprint != info_of(group->rig).fingerprint)
                return false;
        }
    }
    return world.actors == set->actor_count;
}

bool resume_stage(stage *set, const char *path) {
    size_t size;
    char *bytes = read_file(path, &size);
    if (!bytes)
        return false;
    rigsim_report *report = NULL;
    rigsim_status status = rigsim_world_restore(set->world, bytes, size, NULL, 0, &report);
    put_report(stderr, report, RIGSIM_SEVERITY_WARNING);
    rigsim_report_destroy(report);
    free(bytes);
    if (status != RIGSIM_OK)
        return complain("cannot resume from", path, "");
    return has_same_cast(set) ||
           complain("cannot resume from", path, ": give the same FILEs and --copies as when it was saved");
}

int verb_pack(const request *asked) {
    if (!asked->output || is_same_file(asked->output, asked->files->path)) {
        complain("give -o OUT, which must be another file than", asked->files->path, "");
        return EXIT_USAGE;
    }
    rigsim_rig *rig = open_vehicle(asked->files);
    if (!rig)
        return EXIT_UNUSABLE;
    uint64_t size = 0;
    rigsim_desc_pack(rigsim_rig_desc(rig), NULL, 0, &size);
    void *bytes = new_array((size_t)size, 1);
    require(rigsim_desc_pack(rigsim_rig_desc(rig), bytes, size, &size), "pack the rig");
    bool saved = replace_file(asked->output, bytes, (size_t)size) || cannot("cannot write", asked->output);
    free(bytes);
    rigsim_rig_release(rig);
    return saved ? EXIT_SUCCESS : EXIT_UNUSABLE;
}
