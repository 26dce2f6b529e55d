// rigsim pack: a vehicle in the binary form that needs no parser.
#include "inputs.h"
#include "outputs.h"

#include <stdlib.h>

static bool is_packed_rig(const char *path) {
    size_t size = 0;
    void *bytes = is_plain_file(path) ? read_file(path, RIGSIM_MAX_FILE_BYTES, &size) : NULL;
    rigsim_desc *desc = NULL;
    bool unpacks = bytes && rigsim_desc_unpack(bytes, size, NULL, &desc, NULL) == RIGSIM_OK;
    rigsim_desc_destroy(desc);
    free(bytes);
    return unpacks;
}

static void put_packed(FILE *out, const rigsim_desc *desc) {
    uint64_t size = 0;
    rigsim_desc_pack(desc, NULL, 0, &size);
    void *bytes = new_array((size_t)size, 1);
    require(rigsim_desc_pack(desc, bytes, size, &size), "pack the rig");
    fwrite(bytes, 1, (size_t)size, out);
    free(bytes);
}

int verb_pack(const request *asked) {
    rigsim_rig *rig = open_vehicle(asked->files);
    if (!rig)
        return EXIT_UNUSABLE;
    bool is_repacking = !was_read(asked->output) && is_packed_rig(asked->output);
    FILE *out;
    int status = open_output(asked->output, is_repacking ? asked->output : NULL, &out);
    if (status == EXIT_SUCCESS)
        put_packed(out, rigsim_rig_desc(rig));
    rigsim_rig_release(rig);
    return status == EXIT_SUCCESS ? finish_outputs() : status;
}
