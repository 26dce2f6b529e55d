// Paths, and the files on disk that they lead to.
#ifndef EXAMPLES_PATHS_H
#define EXAMPLES_PATHS_H

#include "host.h"

// It owns its paths. Start from all zero.
typedef struct path_list {
    char **paths;
    size_t count;
} path_list;

// Takes the path over.
void add_path(path_list *list, char *path);
void free_paths(path_list *list);

// These give new text, which the caller frees.
char *copy_text(const char *text, size_t length);
char *join_path(const char *folder, const char *name);

// Up to and including the last separator.
size_t folder_length(const char *path);

// These two ignore the case of ASCII letters.
bool has_start(const char *text, const char *start);
bool has_ending(const char *text, const char *ending);

// Not a folder, a pipe or a device.
bool is_plain_file(const char *path);

// True if both paths lead to one existing file.
bool is_same_file(const char *a, const char *b);

// The caller frees the bytes. On failure it gives NULL and sets errno, to EFBIG past the limit.
void *read_file(const char *path, size_t limit, size_t *size);

// One spelling for all the paths that lead to a place, through any links, whether or not a file is there. The
// caller frees it. NULL, with errno, if the folder does not exist.
char *resolve_path(const char *path);

// Leaves out links, which could lead out of a mod's folder. Unless `link` is NULL or already leads to a
// path, it gets that of the first, for the caller to free. False if the folder cannot be listed.
bool list_folder(const char *folder, rigsim_entry_visitor visit, void *context, char **link);

#endif
