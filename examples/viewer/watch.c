// Notices when a vehicle is saved.
#include "viewer.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define LOOK_INTERVAL 0.25 // s

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

enum {
    LONGEST_PATH = 4096,
    DEEPEST = 4,         // folders within folders
    MOST_ENTRIES = 4000, // in one look
};

static bool is_part(const char *path) {
    return has_ending(path, ".jbeam") || has_ending(path, ".pc");
}

static uint64_t stamp_of_file(const struct stat *file) {
    return (uint64_t)file->st_mtim.tv_sec * 1000000007 + (uint64_t)file->st_mtim.tv_nsec +
           ((uint64_t)file->st_size << 32) + 1;
}

// Of the parts alone, so that an editor's own files change nothing.
// NOLINTNEXTLINE(misc-no-recursion): no deeper than DEEPEST
static uint64_t stamp_of_folder(const char *path, int depth, int *entries) {
    DIR *folder = opendir(path);
    if (!folder)
        return 0;
    uint64_t stamp = 1;
    for (const struct dirent *entry; (entry = readdir(folder)) && ++*entries < MOST_ENTRIES;) {
        char inner[LONGEST_PATH];
        struct stat file;
        if (entry->d_name[0] == '.' ||
            snprintf(inner, sizeof inner, "%s/%s", path, entry->d_name) >= LONGEST_PATH ||
            stat(inner, &file) != 0)
            continue;
        if (S_ISDIR(file.st_mode) && depth < DEEPEST)
            stamp += stamp_of_folder(inner, depth + 1, entries) - 1;
        else if (is_part(inner))
            stamp += stamp_of_file(&file);
    }
    closedir(folder);
    return stamp;
}

static uint64_t stamp_on_disk(const char *path) {
    struct stat file;
    int entries = 0;
    if (stat(path, &file) != 0)
        return 0;
    if (S_ISDIR(file.st_mode))
        return stamp_of_folder(path, 0, &entries);
    char folder[LONGEST_PATH] = ".";
    const char *slash = strrchr(path, '/');
    if (slash)
        snprintf(folder, sizeof folder, "%.*s/", (int)(slash - path), path);
    return stamp_of_file(&file) + (has_ending(path, ".pc") ? stamp_of_folder(folder, 0, &entries) : 0);
}

uint64_t stamp_of(const char *path) {
    char *zip = archive_of(path);
    uint64_t stamp = stamp_on_disk(zip ? zip : path);
    free(zip);
    return stamp;
}

bool was_saved(watch *w, const char *path) {
    if (wall_seconds() < w->next_look)
        return false;
    w->next_look = wall_seconds() + LOOK_INTERVAL;
    uint64_t stamp = stamp_of(path);
    bool saved = stamp == w->seen && stamp != w->loaded;
    w->seen = stamp;
    w->loaded = saved ? stamp : w->loaded;
    return saved;
}
