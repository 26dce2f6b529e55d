// Finds a vehicle's files. Only names that a folder's listing gives are opened, so no text in a file can lead
// out of the folders.
#ifndef RS_JBEAM_LISTING_H
#define RS_JBEAM_LISTING_H

#include "jbeam/jbeam.h"

// Start from {.j = ...}, and release `paths`.
typedef struct jbeam_listing {
    jbeam *j;
    rs_array paths;     // of const char *: .jbeam and .pc files, info.json, and folders with a last '/'
    const char *folder; // the one being listed
    uint32_t depth, entries;
} jbeam_listing;

// Adds what is in a folder and below it: its own files in byte order, and then those of the folders in it.
void rs_jbeam_list_folder(jbeam_listing *files, const char *folder);

static inline const char *rs_jbeam_listed(const jbeam_listing *files, uint32_t index) {
    return ((const char **)files->paths.items)[index];
}

bool rs_jbeam_has_listed(const jbeam_listing *files, const char *extension);

// As rs_path_bare, but "" if the pool fails.
const char *rs_jbeam_bare_folder(jbeam *j, rs_slice folder);

#endif
