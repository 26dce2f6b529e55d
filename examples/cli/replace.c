// Writes a file so that it is either wholly new or wholly as it was.
#include "saving.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <windows.h>
#endif

#define MOST_TRIES 100 // names for the temporary file
#define SUFFIX_BYTES 16

static bool move_over(const char *from, const char *to) {
#ifdef _WIN32
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING); // its rename refuses to replace
#else
    return rename(from, to) == 0;
#endif
}

bool replace_file(const char *path, const void *bytes, size_t size) {
    size_t room = strlen(path) + SUFFIX_BYTES;
    char *temporary = new_array(room, 1);
    FILE *out = NULL;
    for (int n = 0; !out && n < MOST_TRIES && (n == 0 || errno == EEXIST); n++) {
        snprintf(temporary, room, "%s.%d.tmp", path, n);
        out = fopen(temporary, "wbx");
    }
    bool done = out && fwrite(bytes, 1, size, out) == size;
    done = out && fclose(out) == 0 && done && move_over(temporary, path);
    int reason = errno;
    if (out && !done)
        remove(temporary);
    free(temporary);
    errno = reason;
    return done;
}
