// Notices when a vehicle is saved.
#include "viewer.h"

#include <stdlib.h>
#include <sys/stat.h>

#define LOOK_INTERVAL 0.25 // s

enum {
    DEEPEST = 4,            // folders within folders
    MOST_ENTRIES = 4000,    // in one look
    LARGEST_READ = 1 << 20, // bytes of a file whose contents are compared too
};

typedef struct walk {
    const char *folder;
    int depth, *entries;
    uint64_t stamp;
} walk;

// Times are only sure to the second, in which an editor may save twice.
static uint64_t stamp_of_file(const char *path) {
    struct stat file;
    if (stat(path, &file) != 0)
        return 0;
    uint64_t stamp = (uint64_t)file.st_mtime + ((uint64_t)file.st_size << 32);
    size_t size = 0;
    bool is_small = file.st_size <= LARGEST_READ && is_plain_file(path);
    unsigned char *bytes = is_small ? read_file(path, LARGEST_READ, &size) : NULL;
    for (size_t i = 0; bytes && i < size; i++)
        stamp = stamp * 1000003 + bytes[i];
    free(bytes);
    return stamp | 1ull << 63;
}

// Of the parts alone, so that an editor's own files change nothing.
static void stamp_entry(void *context, const char *name, uint32_t is_folder) {
    walk *w = context;
    if (name[0] == '.' || ++*w->entries > MOST_ENTRIES)
        return;
    char *path = join_path(w->folder, name);
    walk inner = {path, w->depth + 1, w->entries, 0};
    if (is_folder && w->depth < DEEPEST)
        list_folder(path, stamp_entry, &inner, NULL);
    w->stamp += has_ending(name, ".jbeam") || has_ending(name, ".pc") ? stamp_of_file(path) : inner.stamp;
    free(path);
}

static uint64_t stamp_on_disk(const char *path) {
    bool is_file = is_plain_file(path);
    if (is_file && !has_ending(path, ".pc"))
        return stamp_of_file(path);
    char *folder = copy_text(path, is_file ? folder_length(path) : SDL_strlen(path));
    int entries = 0;
    walk all = {*folder ? folder : ".", 0, &entries, 0};
    bool is_there = list_folder(all.folder, stamp_entry, &all, NULL);
    free(folder);
    return is_there ? all.stamp | 1ull << 63 : 0;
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
