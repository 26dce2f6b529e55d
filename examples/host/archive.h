// A .zip file as a tree of folders.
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
    archive_entry *others; // the same, less those that are set aside; NULL if none are
    size_t other_count;
    bool has_assumed_names; // see unzip_name
    struct archive *next;
} archive;

// The part of a path that names a .zip file on disk, which the caller frees. NULL if it has none.
char *archive_of(const char *path);

// Gives NULL and a fault if it cannot be used.
archive *open_archive(const char *path, fault *why);
void close_archive(archive *zip);

// NULL if there is no such file.
const archive_entry *find_entry(const archive *zip, const char *name);

// Each path is the archive's own, a '/' and a name in it. Those of folders are passed over.
void set_aside(archive *zip, path_list paths);

// False if there is no such folder. "" is the top. Unless `whole`, it leaves out what is set aside.
bool list_entries(const archive *zip, const char *folder, bool whole, rigsim_entry_visitor visit,
                  void *context);

#endif
