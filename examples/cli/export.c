// rigsim export: a vehicle or a map as glTF.
#include "export.h"

#include "inputs.h"
#include "maps.h"
#include "outputs.h"

#include <stdlib.h>

looks load_looks(loader *from, const file_request *file, rigsim_rig *rig, const rigsim_terrain *terrain) {
    rigsim_load_options options = load_options_for(file);
    return open_looks(rig ? load_model(from, rig, file->path, &options)
                          : load_map_model(from, terrain, &options));
}

looks read_looks(const file_request *file, rigsim_rig *rig, const rigsim_terrain *terrain) {
    loader from = {0};
    looks l = load_looks(&from, file, rig, terrain);
    put_diagnostics(stderr, &from, RIGSIM_SEVERITY_WARNING);
    close_loader(&from);
    return l;
}

unsigned count_damaged_textures(looks *l) {
    unsigned count = 0;
    for (uint32_t i = 0; i < l->info.texture_count && HAS_IMAGE_LIBRARY; i++) {
        free(texture_image(l, i).pixels);
        count += l->is_damaged[i];
    }
    return count;
}

bool write_gltf(gltf *doc, FILE *out) {
    if (finish_gltf(doc, out))
        return true;
    abandon_output(out);
    return complain("this needs more than the 4 GiB that a", ".glb", " file can hold");
}

static int export_looks(const request *asked, looks *l, const char *name) {
    FILE *out;
    int status = l->model ? open_output(asked->output, NULL, &out) : EXIT_UNUSABLE;
    if (status == EXIT_SUCCESS) {
        gltf doc = {0};
        add_still_model(&doc, l, name);
        status = write_gltf(&doc, out) ? finish_outputs() : EXIT_UNUSABLE;
    }
    close_looks(l);
    return status;
}

int verb_export(const request *asked) {
    const file_request *file = asked->files;
    loader from = {0};
    path_list maps = list_maps(&from, file->path);
    rigsim_terrain *terrain = maps.count ? open_map(file, file->path) : NULL;
    rigsim_rig *rig = maps.count ? NULL : open_vehicle(file);
    free_paths(&maps);
    close_loader(&from);
    if (!rig && !terrain)
        return EXIT_UNUSABLE;
    looks l = read_looks(file, rig, terrain);
    int status = export_looks(asked, &l, rig ? name_of(rig) : map_info(terrain).name);
    rigsim_rig_release(rig);
    rigsim_terrain_destroy(terrain);
    return status;
}
