#include "inputs.h"

#include <stdlib.h>
#include <string.h>

rigsim_load_options load_options_for(const file_request *file) {
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    options.common_folders = file->common_folders.words;
    options.common_folder_count = file->common_folders.count;
    return options;
}

// A copy of what comes before the '=', which the caller frees.
static char *name_in(const char *setting) {
    return copy_text(setting, strcspn(setting, "="));
}

static rigsim_desc *load_vehicle(loader *from, const file_request *file) {
    rigsim_part_choice parts[MAX_REPEATS];
    rigsim_variable_value variables[MAX_REPEATS];
    rigsim_load_options options = load_options_for(file);
    options.config = file->config;
    options.mass_dialect = file->unit_mass     ? RIGSIM_MASS_UNIT
                           : file->stated_mass ? RIGSIM_MASS_STATED
                                               : RIGSIM_MASS_DETECT;
    for (int axis = 0; axis < 3; axis++)
        options.hull_size[axis] = (float)file->size.value[axis];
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
    rigsim_desc *desc = load_description(from, file->path, &options);
    while (name_count)
        free(names[--name_count]);
    return desc;
}

rigsim_rig *compile_vehicle(loader *from, const file_request *file) {
    rigsim_desc *desc = load_vehicle(from, file);
    rigsim_status status = desc && file->hull ? rigsim_desc_add_convex_hull(desc) : RIGSIM_OK;
    require_memory(status, "add a hull");
    if (status == RIGSIM_OK)
        return compile_desc(from, desc);
    complain("--hull cannot wrap", file->path,
             status == RIGSIM_ERROR_INPUT ? ", whose nodes lie in one plane" : "");
    rigsim_desc_destroy(desc);
    return NULL;
}

rigsim_rig *open_vehicle(const file_request *file) {
    loader from = {0};
    rigsim_rig *rig = compile_vehicle(&from, file);
    put_diagnostics(stderr, &from, RIGSIM_SEVERITY_WARNING);
    close_loader(&from);
    return rig;
}

bool is_scenery(loader *from, const char *path) {
    path_list vehicles = list_contents(from, path, RIGSIM_CONTENT_VEHICLE);
    path_list sceneries = list_contents(from, path, RIGSIM_CONTENT_SCENERY);
    char *inside = join_path(path, "objects.txt");
    bool found = !vehicles.count && (sceneries.count || has_ending(path, ".txt") || has_file(from, inside));
    free(inside);
    free_paths(&sceneries);
    free_paths(&vehicles);
    return found;
}

rigsim_scenery *load_scenery(loader *from, const request *asked, const file_request *file, const char *path) {
    rigsim_load_options load = load_options_for(file);
    rigsim_scenery_options options;
    rigsim_scenery_options_init(&options, sizeof options);
    options.flags = (asked->longitude.given ? RIGSIM_SCENERY_ORIGIN : 0) |
                    (asked->meridian.given ? RIGSIM_SCENERY_MERIDIAN : 0);
    options.origin[0] = asked->longitude.value[0];
    options.origin[1] = asked->latitude.value[0];
    options.central_meridian = asked->meridian.value[0];
    rigsim_scenery *scenery = NULL;
    path = begin_load(from, path, RIGSIM_CONTENT_SCENERY, &load);
    if (path)
        require_memory(rigsim_scenery_load(path, &load, &options, &scenery, &from->report),
                       "load the scenery");
    if (!from->fault.code)
        return scenery;
    rigsim_scenery_destroy(scenery);
    return NULL;
}

rigsim_scenery *open_scenery(const request *asked, const file_request *file, const char *path) {
    loader from = {0};
    rigsim_scenery *scenery = load_scenery(&from, asked, file, path);
    put_diagnostics(stderr, &from, RIGSIM_SEVERITY_WARNING);
    close_loader(&from);
    return scenery;
}
