#include "outputs.h"

#include "loader.h"

#include <stdlib.h>

// These are spared even when they do not load: they may be half-written, or a part of something.
static const char *const SOURCE_ENDINGS[] = {
    ".truck",   ".car",   ".boat",     ".airplane",   ".trailer",       ".load", ".fixed",   ".train",
    ".machine", ".jbeam", ".pc",       ".addonpart",  ".tuneup",        ".cs",   ".tscript", ".afl",
    ".terrn2",  ".terrn", ".otc",      ".tobj",       ".odef",          ".cfg",  ".zip",     ".mesh",
    ".dae",     ".skin",  ".material", "objects.txt", "materials.json",
};

static bool is_source(const char *path) {
    if (!is_plain_file(path))
        return false;
    char *target = resolve_path(path);
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(SOURCE_ENDINGS); i++)
        found |= has_ending(path, SOURCE_ENDINGS[i]) || (target && has_ending(target, SOURCE_ENDINGS[i]));
    free(target);
    rigsim_desc *desc = NULL;
    found = found || rigsim_load_file(path, NULL, &desc, NULL) == RIGSIM_OK;
    rigsim_desc_destroy(desc);
    return found;
}

static bool may_write(const char *path, const char *renews) {
    if (is_output(path))
        return complain("two outputs both name", path, "");
    if ((renews && is_same_file(path, renews)) || (path[0] == '-' && !path[1]))
        return true;
    if (was_read(path))
        return complain("will not write over the input", path, "");
    return !is_source(path) ||
           complain("will not write over", path,
                    ", which is a vehicle or a part of a mod; give the output a name of its own");
}

int open_output(const char *path, const char *renews, FILE **out) {
    *out = NULL;
    if (path && !may_write(path, renews))
        return EXIT_USAGE;
    if (path && !(*out = begin_output(path))) {
        complain_of_system("cannot write", path);
        return EXIT_UNUSABLE;
    }
    return EXIT_SUCCESS;
}

int finish_outputs(void) {
    const char *failed = commit_outputs();
    return !failed || complain_of_system("cannot write", failed) ? EXIT_SUCCESS : EXIT_UNUSABLE;
}
