// rigsim check: all that can be said about a file without running it.
#include "scenery.h"
#include "vehicle.h"

#include <stdlib.h>

static unsigned count_of_severity(const rigsim_report *report, uint32_t severity) {
    unsigned count = 0;
    rigsim_diagnostic one;
    for (uint32_t i = 0; rigsim_report_get(report, i, &one, sizeof one) == RIGSIM_OK; i++)
        count += one.severity == severity;
    return count;
}

static bool check_file(const request *asked, const file_request *file) {
    rigsim_report *report = NULL;
    bool of_objects = is_scenery(file->path);
    rigsim_scenery *scenery = of_objects ? load_scenery(asked, file, file->path, &report) : NULL;
    rigsim_rig *rig = of_objects ? NULL : compile_vehicle(file, &report);
    if (rig)
        require(rigsim_rig_analyse(rig, NULL, 0, &report), "analyse the rig");
    put_report(stderr, report, RIGSIM_SEVERITY_NOTE);

    unsigned warnings = count_of_severity(report, RIGSIM_SEVERITY_WARNING);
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
    rigsim_report_destroy(report);
    rigsim_rig_release(rig);
    return passed;
}

int verb_check(const request *asked) {
    bool passed = true;
    for (uint32_t i = 0; i < asked->file_count; i++)
        passed &= check_file(asked, &asked->files[i]);
    return passed ? EXIT_SUCCESS : EXIT_UNUSABLE;
}
