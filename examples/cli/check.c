// rigsim check: all that can be said about a file without running it.
#include "inputs.h"

#include <stdlib.h>

static unsigned count_of_severity(const loader *from, uint32_t severity) {
    unsigned count = 0;
    rigsim_diagnostic one;
    for (uint32_t i = 0; get_diagnostic(from, i, &one); i++)
        count += one.severity == severity;
    return count;
}

static bool check_file(loader *from, const request *asked, const file_request *file) {
    bool of_objects = is_scenery(from, file->path);
    rigsim_scenery *scenery = of_objects ? load_scenery(from, asked, file, file->path) : NULL;
    rigsim_rig *rig = of_objects ? NULL : compile_vehicle(from, file);
    if (rig)
        require(rigsim_rig_analyse(rig, NULL, 0, &from->report), "analyse the rig");
    put_diagnostics(stderr, from, RIGSIM_SEVERITY_NOTE);

    unsigned warnings = count_of_severity(from, RIGSIM_SEVERITY_WARNING);
    put_plain(stdout, file->path);
    if (!rig && !scenery)
        puts(": cannot be used");
    else if (warnings)
        printf(": loads, with %u warning%s\n", warnings, warnings == 1 ? "" : "s");
    else
        puts(": ok");
    fflush(stdout); // so that the verdict follows its own diagnostics in a shared log

    bool passed = (rig || scenery) && !(asked->strict && warnings);
    rigsim_scenery_destroy(scenery);
    rigsim_rig_release(rig);
    return passed;
}

// An archive stands for all its vehicles, or else for all its sceneries.
static bool check_all_of(const request *asked, file_request file) {
    loader from = {0};
    path_list held = list_contents(&from, file.path, RIGSIM_CONTENT_VEHICLE);
    if (!held.count)
        held = list_contents(&from, file.path, RIGSIM_CONTENT_SCENERY);
    bool passed = held.count || check_file(&from, asked, &file);
    for (size_t i = 0; i < held.count; i++) {
        file.path = held.paths[i];
        passed &= check_file(&from, asked, &file);
    }
    free_paths(&held);
    close_loader(&from);
    return passed;
}

int verb_check(const request *asked) {
    bool passed = true;
    for (uint32_t i = 0; i < asked->file_count; i++)
        passed &= check_all_of(asked, asked->files[i]);
    return passed ? EXIT_SUCCESS : EXIT_UNUSABLE;
}
