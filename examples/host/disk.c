// Files and folders on disk.
#include "paths.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define FIRST_READ 65536 // bytes
#define MOST_TRIES 100   // names for a temporary file
#define SUFFIX_BYTES 16

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#define lstat stat

bool is_same_file(const char *a, const char *b) {
    char full_a[MAX_PATH], full_b[MAX_PATH];
    return _fullpath(full_a, a, MAX_PATH) && _fullpath(full_b, b, MAX_PATH) && !_stricmp(full_a, full_b) &&
           is_plain_file(full_a);
}

// Its fopen may not know the mode "x".
static FILE *create_new(const char *path) {
    int file = _open(path, _O_WRONLY | _O_CREAT | _O_EXCL | _O_BINARY, _S_IREAD | _S_IWRITE);
    return file < 0 ? NULL : _fdopen(file, "wb");
}

// Its rename refuses to replace.
static bool move_over(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}
#else
bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return !stat(a, &first) && !stat(b, &second) && S_ISREG(first.st_mode) && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

static FILE *create_new(const char *path) {
    return fopen(path, "wbx");
}

static bool move_over(const char *from, const char *to) {
    return rename(from, to) == 0;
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

bool replace_file(const char *path, const void *bytes, size_t size) {
    size_t room = strlen(path) + SUFFIX_BYTES;
    char *temporary = new_array(room, 1);
    FILE *out = NULL;
    for (int n = 0; !out && n < MOST_TRIES && (n == 0 || errno == EEXIST); n++) {
        snprintf(temporary, room, "%s.%d.tmp", path, n);
        out = create_new(temporary);
    }
    bool done = out && fwrite(bytes, 1, size, out) == size;
    done = out && fclose(out) == 0 && done && move_over(temporary, path);
    int reason = errno;
    if (out && !done)
        remove(temporary);
    free(temporary);
    errno = reason;
    return done;
}

bool list_folder(const char *folder, rigsim_entry_visitor visit, void *context) {
    DIR *listing = opendir(*folder ? folder : ".");
    if (!listing)
        return false;
    for (const struct dirent *entry; (entry = readdir(listing));) {
        char *path = join_path(folder, entry->d_name);
        struct stat file;
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0 && lstat(path, &file) == 0 &&
            (S_ISDIR(file.st_mode) || S_ISREG(file.st_mode)))
            visit(context, entry->d_name, S_ISDIR(file.st_mode));
        free(path);
    }
    closedir(listing);
    return true;
}
