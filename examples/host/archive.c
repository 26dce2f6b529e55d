#include "archive.h"

#include <stdlib.h>
#include <string.h>

#define SEPARATORS "/\\"
#define LONGEST_NAME 1024 // bytes

char *archive_of(const char *path) {
    for (size_t length = 0;; length++) {
        length += strcspn(path + length, SEPARATORS);
        char *start = copy_text(path, length);
        if (has_ending(start, ".zip") && is_plain_file(start))
            return start;
        free(start);
        if (!path[length])
            return NULL;
    }
}

// With one '/' between its parts, and without those that are ".". The caller frees it.
static char *tidy(const char *name) {
    char *result = new_array(strlen(name) + 1, 1), *end = result;
    for (size_t length; *name; name += length + (name[length] != 0)) {
        length = strcspn(name, SEPARATORS);
        if (length == 0 || (length == 1 && *name == '.'))
            continue;
        if (end > result)
            *end++ = '/';
        memcpy(end, name, length);
        end += length;
    }
    return result;
}

// Hidden files and macOS's records, which are named like the files that they describe. ".." goes too.
static bool is_litter(const char *name) {
    return *name == '.' || strstr(name, "/.") || has_start(name, "__MACOSX/") || strstr(name, "/__MACOSX/");
}

// Of two with one name the later comes first: it was added to replace the other.
static int compare_entries(const void *first, const void *second) {
    const archive_entry *a = first, *b = second;
    int order = strcmp(a->name, b->name);
    return order ? order : (a->index < b->index) - (a->index > b->index);
}

static void drop_duplicates(archive *zip) {
    size_t kept = 0;
    for (size_t i = 0; i < zip->count; i++) {
        if (kept && !strcmp(zip->entries[kept - 1].name, zip->entries[i].name))
            free(zip->entries[i].name);
        else
            zip->entries[kept++] = zip->entries[i];
    }
    zip->count = kept;
}

archive *open_archive(const char *path, fault *why) {
    size_t count = 0;
    struct zip *opened = unzip_open(path, &count, why);
    if (!opened)
        return NULL;
    archive *zip = new_array(1, sizeof *zip);
    *zip = (archive){.path = copy_text(path, strlen(path)),
                     .zip = opened,
                     .entries = new_array(count, sizeof(archive_entry))};
    for (size_t i = 0; i < count; i++) {
        char *stored = unzip_name(opened, i, &zip->has_assumed_names);
        char *name = tidy(stored);
        bool is_folder = has_ending(stored, "/") || has_ending(stored, "\\");
        free(stored);
        if (!*name || is_folder || is_litter(name) || strlen(name) > LONGEST_NAME)
            free(name);
        else
            zip->entries[zip->count++] = (archive_entry){name, i};
    }
    qsort(zip->entries, zip->count, sizeof *zip->entries, compare_entries);
    drop_duplicates(zip);
    return zip;
}

void close_archive(archive *zip) {
    unzip_close(zip->zip);
    for (size_t i = 0; i < zip->count; i++)
        free(zip->entries[i].name);
    free(zip->entries);
    free(zip->others);
    free(zip->path);
    free(zip);
}

// The first entry that does not come before the name.
static size_t place_of(const archive_entry *entries, size_t count, const char *name) {
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(entries[middle].name, name) < 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

const archive_entry *find_entry(const archive *zip, const char *name) {
    char *wanted = tidy(name);
    size_t at = place_of(zip->entries, zip->count, wanted);
    bool found = at < zip->count && !strcmp(zip->entries[at].name, wanted);
    free(wanted);
    return found ? &zip->entries[at] : NULL;
}

void set_aside(archive *zip, path_list paths) {
    bool *is_aside = new_array(zip->count, sizeof *is_aside);
    for (size_t i = 0; i < paths.count; i++) {
        const archive_entry *found = find_entry(zip, paths.paths[i] + strlen(zip->path));
        if (found)
            is_aside[found - zip->entries] = true;
    }
    zip->others = resize_array(zip->others, zip->count, sizeof *zip->others);
    zip->other_count = 0;
    for (size_t i = 0; i < zip->count; i++) {
        if (!is_aside[i])
            zip->others[zip->other_count++] = zip->entries[i];
    }
    free(is_aside);
}

bool list_entries(const archive *zip, const char *folder, bool whole, rigsim_entry_visitor visit,
                  void *context) {
    whole |= !zip->others;
    const archive_entry *entries = whole ? zip->entries : zip->others;
    const size_t count = whole ? zip->count : zip->other_count;
    char *bare = tidy(folder), *start = join_path(bare, "");
    size_t skipped = strlen(start);
    const char *last = NULL;
    for (size_t at = place_of(entries, count, start); at < count; at++) {
        if (strncmp(entries[at].name, start, skipped) != 0)
            break;
        const char *rest = entries[at].name + skipped;
        size_t length = strcspn(rest, "/");
        if (last && !strncmp(last, rest, length + 1)) // another file of the folder just visited
            continue;
        char *name = copy_text(rest, length);
        visit(context, name, rest[length] == '/');
        free(name);
        last = rest;
    }
    free(start);
    free(bare);
    return last != NULL;
}
