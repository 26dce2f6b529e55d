// Errors that are about no line of a file.
#include "request.h"

#include <errno.h>
#include <string.h>

bool complain(const char *before, const char *word, const char *after) {
    fprintf(stderr, "rigsim: %s '", before);
    put_plain(stderr, word);
    fprintf(stderr, "'%s\n", after);
    return false;
}

bool complain_of_system(const char *before, const char *path) {
    char reason[128];
    snprintf(reason, sizeof reason, ": %s", strerror(errno));
    return complain(before, path, reason);
}
