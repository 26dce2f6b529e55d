#include "shelf.h"

#include <string.h>

static rigsim_status lend(void *user, const char *path, const void **bytes, uint64_t *size) {
    for (const char *const *file = user; *file; file += 2) {
        if (!strcmp(file[0], path)) {
            *bytes = file[1], *size = strlen(file[1]);
            return RIGSIM_OK;
        }
    }
    return RIGSIM_ERROR_NOT_FOUND;
}

rigsim_status load_shelf(const char *const *files, const rigsim_scenery_options *options,
                         rigsim_scenery **scenery, rigsim_report **report) {
    static const char *const COMMON[] = {"common"};
    rigsim_load_options load = {.size = sizeof load,
                                .files = {.read = lend, .user = (void *)files},
                                .common_folders = COMMON,
                                .common_folder_count = 1};
    return rigsim_scenery_load(files[0], &load, options, scenery, report);
}

rigsim_scenery *parse_scenery(const char *text) {
    rigsim_scenery *scenery = NULL;
    CHECK_OK(load_shelf((const char *[]){"rel_a.txt", text, NULL}, NULL, &scenery, NULL));
    return scenery;
}

rigsim_scenery_object object_of(const rigsim_scenery *scenery, uint32_t index) {
    rigsim_scenery_object object;
    CHECK_OK(rigsim_scenery_get_object(scenery, index, &object, sizeof object));
    return object;
}

uint32_t count_objects(const rigsim_scenery *scenery) {
    rigsim_scenery_info info;
    CHECK_OK(rigsim_scenery_get_info(scenery, &info, sizeof info));
    return info.object_count;
}
