// rigsim export: a vehicle or a map as glTF.
#include "export.h"

#include "inputs.h"
#include "outputs.h"

#include <stdlib.h>

looks load_vehicle_looks(loader *from, const file_request *file, rigsim_rig *rig) {
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    options.common_folders = file->common_folders.words;
    options.common_folder_count = file->common_folders.count;
    return open_looks(load_model(from, rig, file->path, &options));
}

looks open_vehicle_looks(const file_request *file, rigsim_rig *rig) {
    loader from = {0};
    looks l = load_vehicle_looks(&from, file, rig);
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
    rigsim_rig *rig = open_vehicle(asked->files);
    if (!rig)
        return EXIT_UNUSABLE;
    looks l = open_vehicle_looks(asked->files, rig);
    int status = export_looks(asked, &l, name_of(rig));
    rigsim_rig_release(rig);
    return status;
}
