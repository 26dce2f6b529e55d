// The same calls three times: for no files, for Windows and for POSIX.
// NOLINTBEGIN(bugprone-reserved-identifier): this is how a program asks for _wfopen, and for lstat
#ifdef _WIN32
#define _CRT_SECURE_NO_WARNINGS
#else
#define _POSIX_C_SOURCE 200809L
#endif
// NOLINTEND(bugprone-reserved-identifier)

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
#include "text/unicode.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

enum {
    PATH_BYTES = 4096,
};

static bool is_dots(const char *name) {
    return strcmp(name, ".") == 0 || strcmp(name, "..") == 0;
}

// False if it is too long.
static bool join(char path[PATH_BYTES], const char *folder, const char *name) {
    return rs_format(path, PATH_BYTES, "%s/%s", *folder ? folder : ".", name) + 1 < PATH_BYTES;
}

#ifdef _WIN32

// Windows' narrow calls take the user's code page and not UTF-8, so these use the wide ones.
#include <io.h>
#include <wchar.h>

// False if it is too long. No path has more units of UTF-16 than it has bytes.
static bool widen(const char *path, wchar_t wide[PATH_BYTES]) {
    size_t length = strlen(path), written = 0;
    if (length >= PATH_BYTES)
        return false;
    for (size_t at = 0; at < length;) {
        uint32_t code;
        at += rs_utf8_read(path + at, length - at, &code);
        written += rs_utf16_write(wide + written, code);
    }
    wide[written] = 0;
    return true;
}

// `name` needs three bytes for each unit, of which an entry has at most 260.
static void narrow(const wchar_t *wide, char *name) {
    for (size_t at = 0, length = wcslen(wide); at < length;) {
        uint32_t code;
        at += rs_utf16_read(wide + at, length - at, &code);
        name += rs_utf8_write(name, code);
    }
    *name = 0;
}

static FILE *open_file(const char *path) {
    wchar_t wide[PATH_BYTES];
    return widen(path, wide) ? _wfopen(wide, L"rb") : NULL;
}

rigsim_status rs_system_file_size(const char *path, uint64_t *size) {
    wchar_t wide[PATH_BYTES];
    struct _stat64 status;
    if (!widen(path, wide) || _wstat64(wide, &status) != 0)
        return RIGSIM_ERROR_NOT_FOUND;
    *size = (uint64_t)status.st_size;
    return (status.st_mode & _S_IFMT) == _S_IFREG ? RIGSIM_OK : RIGSIM_ERROR_INPUT;
}

rigsim_status rs_system_list(const char *folder, rigsim_entry_visitor visit, void *context) {
    char text[PATH_BYTES]; // the pattern, and then each name
    wchar_t wide[PATH_BYTES];
    struct _wfinddata64_t entry;

    intptr_t listing = join(text, folder, "*") && widen(text, wide) ? _wfindfirst64(wide, &entry) : -1;
    if (listing == -1)
        return RIGSIM_ERROR_NOT_FOUND;
    do {
        narrow(entry.name, text);
        if (!is_dots(text))
            visit(context, text, entry.attrib & _A_SUBDIR ? RS_ENTRY_FOLDER : RS_ENTRY_FILE);
    } while (_wfindnext64(listing, &entry) == 0);
    _findclose(listing);
    return RIGSIM_OK;
}

#else

#include <dirent.h>

static FILE *open_file(const char *path) {
    return fopen(path, "rb");
}

rigsim_status rs_system_file_size(const char *path, uint64_t *size) {
    struct stat status;
    if (stat(path, &status) != 0)
        return RIGSIM_ERROR_NOT_FOUND;
    *size = (uint64_t)status.st_size;
    // A pipe or a device might never end.
    return S_ISREG(status.st_mode) ? RIGSIM_OK : RIGSIM_ERROR_INPUT;
}

static uint32_t kind_of_entry(const char *path) {
    struct stat status;
    if (lstat(path, &status) != 0)
        return RS_ENTRY_FILE;
    if (S_ISLNK(status.st_mode))
        return RS_ENTRY_LINK;
    return S_ISDIR(status.st_mode) ? RS_ENTRY_FOLDER : RS_ENTRY_FILE;
}

rigsim_status rs_system_list(const char *folder, rigsim_entry_visitor visit, void *context) {
    DIR *listing = opendir(*folder ? folder : ".");
    if (!listing)
        return RIGSIM_ERROR_NOT_FOUND;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        char path[PATH_BYTES];
        if (!is_dots(entry->d_name) && join(path, folder, entry->d_name))
            visit(context, entry->d_name, kind_of_entry(path));
    }
    closedir(listing);
    return RIGSIM_OK;
}

#endif

bool rs_system_read(const char *path, void *bytes, size_t size) {
    FILE *file = open_file(path);
    if (!file)
        return false;
    bool is_whole = fread(bytes, 1, size, file) == size;
    return fclose(file) == 0 && is_whole;
}

#endif
