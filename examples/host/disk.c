// Files and folders on disk.
#include "paths.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define FIRST_READ 65536 // bytes

#ifdef _WIN32
#include <windows.h>

#define lstat stat

bool is_same_file(const char *a, const char *b) {
    char full_a[MAX_PATH], full_b[MAX_PATH];
    return _fullpath(full_a, a, MAX_PATH) && _fullpath(full_b, b, MAX_PATH) && !_stricmp(full_a, full_b) &&
           is_plain_file(full_a);
}

char *resolve_path(const char *path) {
    return _fullpath(NULL, path, 0);
}
#else
#include <unistd.h>

#define MOST_LINKS 40     // in a chain
#define LONGEST_PATH 4096 // bytes

bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return !stat(a, &first) && !stat(b, &second) && S_ISREG(first.st_mode) && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

// The end of a chain of links, which need not exist yet.
static char *follow_links(const char *path) {
    char *at = copy_text(path, strlen(path)), next[LONGEST_PATH];
    ssize_t length;
    for (int n = 0; n < MOST_LINKS && (length = readlink(at, next, sizeof next - 1)) > 0; n++) {
        next[length] = 0;
        at[*next == '/' ? 0 : folder_length(at)] = 0;
        char *joined = join_path(at, next);
        free(at);
        at = joined;
    }
    return at;
}

char *resolve_path(const char *path) {
    char *end = follow_links(path), *folder = copy_text(end, folder_length(end));
    char *real = realpath(*folder ? folder : ".", NULL);
    char *whole = real ? join_path(real, end + strlen(folder)) : NULL;
    free(real);
    free(folder);
    free(end);
    return whole;
}
#endif

bool is_plain_file(const char *path) {
    struct stat file;
    return stat(path, &file) == 0 && S_ISREG(file.st_mode);
}

void *read_file(const char *path, size_t limit, size_t *size) {
    FILE *in = fopen(path, "rb");
    if (!in)
        return NULL;
    char *bytes = NULL;
    *size = 0;
    for (size_t room = FIRST_READ; *size <= limit && !feof(in) && !ferror(in); room *= 2) {
        room = room > limit ? limit + 1 : room;
        bytes = resize_array(bytes, room, 1);
        *size += fread(bytes + *size, 1, room - *size, in);
    }
    bool failed = ferror(in) || *size > limit;
    int reason = ferror(in) ? errno : EFBIG;
    fclose(in);
    if (!failed)
        return bytes;
    free(bytes);
    errno = reason;
    return NULL;
}

bool list_folder(const char *folder, rigsim_entry_visitor visit, void *context, char **link) {
    DIR *listing = opendir(*folder ? folder : ".");
    if (!listing)
        return false;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        char *path = join_path(folder, entry->d_name);
        struct stat file;
        bool is_there =
            strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 && lstat(path, &file) == 0;
        if (is_there && (S_ISDIR(file.st_mode) || S_ISREG(file.st_mode)))
            visit(context, entry->d_name, S_ISDIR(file.st_mode));
        else if (is_there && link && !*link && *entry->d_name != '.' && stat(path, &file) == 0 &&
                 (S_ISDIR(file.st_mode) || S_ISREG(file.st_mode)))
            *link = copy_text(path, strlen(path));
        free(path);
    }
    closedir(listing);
    return true;
}
