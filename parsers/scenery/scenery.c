// The public calls that load a scenery and list its objects.
#include "scenery/scenery.h"

static const rigsim_scenery_options DEFAULTS = {.size = sizeof DEFAULTS};

void rigsim_scenery_options_init(rigsim_scenery_options *options, uint32_t size) {
    rs_options_init(options, size, &DEFAULTS, sizeof DEFAULTS);
}

static bool are_sound(const rigsim_scenery_options *options) {
    for (uint32_t i = 0; i < options->tile_count; i++)
        if (!options->tiles || !options->tiles[i].name || !rs_is_on_globe(options->tiles[i].corner))
            return false;
    return rs_is_on_globe(options->origin) && fabs(options->central_meridian) <= RS_MAX_LONGITUDE;
}

// NULL if memory runs out.
static const char *main_file(rs_loader *loader, const char *path) {
    if (!rs_is_folder(loader, path))
        return path;
    const char *inside = rs_path_join(&loader->pool, rs_slice_of(path), rs_slice_of(RS_MAIN_OBJECTS));
    const char *found = inside ? rs_find_beside(loader, inside, rs_path_name(inside)) : NULL;
    return found ? found : inside;
}

rigsim_status rigsim_scenery_load(const char *path, const rigsim_load_options *load_options,
                                  const rigsim_scenery_options *options, rigsim_scenery **scenery,
                                  rigsim_report **report) {
    rigsim_scenery_options given = DEFAULTS;
    rs_loader loader;
    if (!path || !scenery || !rs_options_read(&given, sizeof given, options) ||
        !rs_flags_known(given.flags, RIGSIM_SCENERY_MERIDIAN) || !are_sound(&given) ||
        !rs_loader_begin(&loader, load_options, report))
        return RIGSIM_ERROR_ARGUMENT;
    path = main_file(&loader, path);
    rigsim_scenery *result = path ? rs_allocate(&loader.pool.allocator, sizeof *result) : NULL;
    if (!result)
        return rs_loader_end(&loader, RIGSIM_ERROR_MEMORY);
    result->pool.allocator = loader.pool.allocator;
    rigsim_status status = rs_loader_end(&loader, rs_read_scenery(&loader, path, &given, result));
    if (status)
        rigsim_scenery_destroy(result);
    else
        *scenery = result;
    return status;
}

void rigsim_scenery_destroy(rigsim_scenery *scenery) {
    if (!scenery)
        return;
    rigsim_allocator allocator = scenery->pool.allocator;
    rs_array_release(&scenery->objects, &allocator);
    rs_pool_release(&scenery->pool);
    rs_release(&allocator, scenery, sizeof *scenery);
}

rigsim_status rigsim_scenery_get_info(const rigsim_scenery *scenery, rigsim_scenery_info *info,
                                      uint32_t size) {
    if (!scenery || !info)
        return RIGSIM_ERROR_ARGUMENT;
    rs_copy_sized(info, size, &scenery->info, sizeof scenery->info);
    return RIGSIM_OK;
}

rigsim_status rigsim_scenery_get_object(const rigsim_scenery *scenery, uint32_t index,
                                        rigsim_scenery_object *object, uint32_t size) {
    if (!scenery || !object || index >= scenery->objects.count)
        return RIGSIM_ERROR_ARGUMENT;
    rs_copy_sized(object, size, (const rigsim_scenery_object *)scenery->objects.items + index,
                  sizeof *object);
    return RIGSIM_OK;
}
