#include "outputs.h"

#include "loader.h"

#include <string.h>

bool open_output(const char *path, FILE **out) {
    if (path)
        *out = strcmp(path, "-") ? fopen(path, "wb") : stdout;
    return !path || *out || complain_of_system("cannot write", path);
}

bool close_output(const char *path, FILE *out) {
    if (!out || out == stdout)
        return true;
    bool written = !ferror(out);
    return (fclose(out) == 0 && written) || complain_of_system("cannot write", path);
}

static bool spares_inputs(const request *asked, const char *output) {
    bool clashes = overwrites(output, asked->scenery) || overwrites(output, asked->terrain) ||
                   overwrites(output, asked->ground_models) ||
                   (output != asked->save && overwrites(output, asked->resume));
    for (const file_request *file = asked->files; file < asked->files + asked->file_count; file++) {
        clashes |= overwrites(output, file->path);
        for (uint32_t i = 0; i < file->common_folders.count; i++)
            clashes |= overwrites(output, file->common_folders.words[i]);
    }
    return !clashes || complain("will not write over the input", output, "");
}

static bool coincide(const char *a, const char *b) {
    return a && b && (!strcmp(a, b) || is_same_file(a, b));
}

bool outputs_make_sense(const request *asked) {
    if (coincide(asked->csv, asked->html))
        return complain("--csv and --html both name", asked->csv, "");
    if (coincide(asked->save, asked->csv) || coincide(asked->save, asked->html))
        return complain("--save and another output both name", asked->save, "");
    return spares_inputs(asked, asked->save) && spares_inputs(asked, asked->csv) &&
           spares_inputs(asked, asked->html);
}
