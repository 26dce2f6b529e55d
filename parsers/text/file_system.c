// Three versions of the same calls: for no files, for Windows and for POSIX.
// NOLINTNEXTLINE(bugprone-reserved-identifier): this is how a program asks for lstat
#define _POSIX_C_SOURCE 200809L

#include "text/file_system.h"

#ifdef RS_NO_FILES

rigsim_status rs_system_file_size(const char *path, uint64_t *size) {
    (void)path;
    (void)size;
    return RIGSIM_ERROR_NOT_FOUND;
}

bool rs_system_read(const char *path, void *bytes, size_t size) {
    (void)path;
    (void)bytes;
    (void)size;
    return false;
}

rigsim_status rs_system_list(const char *folder, rigsim_entry_visitor visit, void *context) {
    (void)folder;
    (void)visit;
    (void)context;
    return RIGSIM_ERROR_NOT_FOUND;
}

#else

#include "base/format.h"

#include <dirent.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum {
    PATH_BYTES = 4096,
};

rigsim_status rs_system_file_size(const char *path, uint64_t *size) {
    struct stat status;
    if (stat(path, &status) != 0)
        return RIGSIM_ERROR_NOT_FOUND;
    *size = (uint64_t)status.st_size;
    // A pipe or a device might never end.
    return S_ISREG(status.st_mode) ? RIGSIM_OK : RIGSIM_ERROR_INPUT;
}

bool rs_system_read(const char *path, void *bytes, size_t size) {
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    bool is_whole = fread(bytes, 1, size, file) == size;
    return fclose(file) == 0 && is_whole;
}

static uint32_t kind_of_entry(const char *path) {
    struct stat status;
#ifndef _WIN32
    if (lstat(path, &status) == 0 && S_ISLNK(status.st_mode))
        return RS_ENTRY_LINK;
#endif
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode) ? RS_ENTRY_FOLDER : RS_ENTRY_FILE;
}

rigsim_status rs_system_list(const char *folder, rigsim_entry_visitor visit, void *context) {
    folder = *folder ? folder : ".";
    DIR *listing = opendir(folder);
    if (!listing)
        return RIGSIM_ERROR_NOT_FOUND;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        char path[PATH_BYTES];
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 &&
            rs_format(path, sizeof path, "%s/%s", folder, entry->d_name) + 1 < sizeof path)
            visit(context, entry->d_name, kind_of_entry(path));
    }
    closedir(listing);
    return RIGSIM_OK;
}

#endif
