// A .zip file as a tree of folders, and what a mod has in it.
#ifndef EXAMPLES_ARCHIVE_H
#define EXAMPLES_ARCHIVE_H

#include "paths.h"
#include "unzip.h"

typedef struct archive_entry {
    char *name;   // with '/' between its parts
    size_t index; // in the .zip
} archive_entry;

typedef struct archive {
    char *path;
    struct zip *zip;
    archive_entry *entries; // its files, in the byte order of their names
    size_t count;
    struct archive *next;
} archive;

typedef enum content {
    CONTENT_VEHICLE,
    CONTENT_TERRAIN,
    CONTENT_SCENERY,
    CONTENT_SURFACES, // a ground-model file
} content;

// The part of a path that names a .zip file on disk, which the caller frees. NULL if it has none.
char *archive_of(const char *path);

// Gives NULL and a fault if it cannot be used.
archive *open_archive(const char *path, fault *why);
void close_archive(archive *zip);

// NULL if there is no such file.
const archive_entry *find_entry(const archive *zip, const char *name);

// False if there is no such folder. "" is the top.
bool list_entries(const archive *zip, const char *folder, rigsim_entry_visitor visit, void *context);

// The paths of all that it holds of one kind, each starting with the archive's own.
path_list find_contents(const archive *zip, content kind);

// The path of the vehicles/common folder that goes with the vehicle `name`, which the caller frees; or NULL.
char *find_common_parts(const archive *zip, const char *name);

#endif
