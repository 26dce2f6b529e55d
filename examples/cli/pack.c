// rigsim pack: a vehicle in the binary form that needs no parser.
#include "inputs.h"

#include <stdlib.h>

int verb_pack(const request *asked) {
    if (overwrites(asked->output, asked->files->path)) {
        complain("will not write over the input", asked->output, "");
        return EXIT_USAGE;
    }
    rigsim_rig *rig = open_vehicle(asked->files);
    if (!rig)
        return EXIT_UNUSABLE;
    uint64_t size = 0;
    rigsim_desc_pack(rigsim_rig_desc(rig), NULL, 0, &size);
    void *bytes = new_array((size_t)size, 1);
    require(rigsim_desc_pack(rigsim_rig_desc(rig), bytes, size, &size), "pack the rig");
    bool saved =
        replace_file(asked->output, bytes, (size_t)size) || complain_of_system("cannot write", asked->output);
    free(bytes);
    rigsim_rig_release(rig);
    return saved ? EXIT_SUCCESS : EXIT_UNUSABLE;
}
