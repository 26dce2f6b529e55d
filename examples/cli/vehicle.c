#include "vehicle.h"

#include <stdlib.h>
#include <string.h>

// A copy of what comes before the '=', which the caller frees.
static char *name_in(const char *setting) {
    size_t length = strcspn(setting, "=");
    char *name = new_array(length + 1, 1);
    name[length] = 0;
    return memcpy(name, setting, length);
}

static rigsim_status load_vehicle(const file_request *file, rigsim_desc **desc, rigsim_report **report) {
    rigsim_part_choice parts[MAX_REPEATS];
    rigsim_variable_value variables[MAX_REPEATS];
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    options.config = file->config;
    options.mass_dialect = file->unit_mass     ? RIGSIM_MASS_UNIT
                           : file->stated_mass ? RIGSIM_MASS_STATED
                                               : RIGSIM_MASS_DETECT;
    for (int axis = 0; axis < 3; axis++)
        options.hull_size[axis] = (float)file->size.value[axis];
    options.common_folders = file->common_folders.words,
    options.common_folder_count = file->common_folders.count;
    options.parts = parts, options.part_count = file->parts.count;
    options.variables = variables, options.variable_count = file->variables.count;

    char *names[2 * MAX_REPEATS];
    uint32_t name_count = 0;
    for (uint32_t i = 0; i < file->parts.count; i++) {
        const char *setting = file->parts.words[i];
        parts[i] = (rigsim_part_choice){names[name_count++] = name_in(setting), strchr(setting, '=') + 1};
    }
    for (uint32_t i = 0; i < file->variables.count; i++) {
        const char *setting = file->variables.words[i];
        variables[i] = (rigsim_variable_value){.name = names[name_count++] = name_in(setting),
                                               .value = (float)strtod(strchr(setting, '=') + 1, NULL)};
    }
    rigsim_status status = rigsim_load_file(file->path, &options, desc, report);
    while (name_count)
        free(names[--name_count]);
    return status;
}

rigsim_rig *compile_vehicle(const file_request *file, rigsim_report **report) {
    rigsim_desc *desc = NULL;
    rigsim_rig *rig = NULL;
    rigsim_status status = load_vehicle(file, &desc, report);
    if (status == RIGSIM_OK && file->hull) {
        status = rigsim_desc_add_convex_hull(desc);
        if (status == RIGSIM_ERROR_INPUT)
            complain("--hull cannot wrap", file->path, ", whose nodes lie in one plane");
    }
    if (status == RIGSIM_OK)
        status = rigsim_rig_create(desc, NULL, &rig, report);
    rigsim_desc_destroy(desc);
    // Every other failure leaves an error in the report.
    if (status == RIGSIM_ERROR_MEMORY)
        complain("out of memory loading", file->path, "");
    return rig;
}

rigsim_rig *open_vehicle(const file_request *file) {
    rigsim_report *report = NULL;
    rigsim_rig *rig = compile_vehicle(file, &report);
    put_report(stderr, report, RIGSIM_SEVERITY_WARNING);
    rigsim_report_destroy(report);
    return rig;
}

rigsim_vehicle vehicle_of(const rigsim_rig *rig) {
    rigsim_vehicle row;
    require(rigsim_desc_get(rigsim_rig_desc(rig), RIGSIM_TABLE_VEHICLE, 0, &row, sizeof row), "read the rig");
    return row;
}

rigsim_rig_info info_of(const rigsim_rig *rig) {
    rigsim_rig_info info;
    require(rigsim_rig_get_info(rig, &info, sizeof info), "read the rig");
    return info;
}

const char *name_of(const rigsim_rig *rig) {
    return rigsim_desc_text(rigsim_rig_desc(rig), vehicle_of(rig).name);
}
