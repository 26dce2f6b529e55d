#include "output.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#define MOST_TRIES 1000 // names for a draft
#define COPY_BYTES 16384

typedef struct output {
    const char *path;
    char *target; // where the path leads
    char *draft;  // the draft's own path, if it is to be renamed
    FILE *stream;
    bool in_place; // the stream is a nameless draft, to be copied into the file
    struct output *next;
} output;

static output *volatile outputs; // a signal's handler reads the list

#ifdef _WIN32
#include <windows.h>

static const int FATAL_SIGNALS[] = {SIGINT, SIGTERM};

static FILE *standard_stream_at(const struct stat *file) {
    (void)file;
    return NULL;
}

static bool has_other_names(const char *path, const struct stat *file) {
    (void)path;
    return file->st_nlink > 1;
}

static bool take_after(int draft, const struct stat *old) {
    (void)draft, (void)old;
    return true;
}

static bool reach_disk(FILE *stream) {
    return _commit(_fileno(stream)) == 0;
}

// Its rename refuses to replace.
static bool move_over(const char *from, const char *to) {
    errno = EACCES;
    return MoveFileExA(from, to, MOVEFILE_REPLACE_EXISTING);
}
#else
#define O_BINARY 0

static const int FATAL_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGXCPU, SIGXFSZ};

static bool is_open_as(FILE *stream, const struct stat *file) {
    struct stat open;
    return !S_ISCHR(file->st_mode) && fstat(fileno(stream), &open) == 0 && open.st_dev == file->st_dev &&
           open.st_ino == file->st_ino;
}

// As /dev/stdout is. To open it afresh would write over what the stream has had.
static FILE *standard_stream_at(const struct stat *file) {
    return is_open_as(stdout, file) ? stdout : is_open_as(stderr, file) ? stderr : NULL;
}

// A hard link or an open descriptor would be left with the old file by a rename.
static bool has_other_names(const char *path, const struct stat *file) {
    return file->st_nlink != 1 || has_start(path, "/dev/fd/") || has_start(path, "/proc/");
}

static bool take_after(int draft, const struct stat *old) {
    return fchown(draft, old->st_uid, old->st_gid) == 0 && fchmod(draft, old->st_mode & 0777) == 0;
}

static bool reach_disk(FILE *stream) {
    return fsync(fileno(stream)) == 0 || errno == EINVAL; // some file systems cannot tell
}

static bool move_over(const char *from, const char *to) {
    return rename(from, to) == 0;
}
#endif

static void remove_drafts(void) {
    for (const output *one = outputs; one; one = one->next) {
        if (one->draft)
            unlink(one->draft);
    }
}

static void end_by_signal(int number) {
    remove_drafts();
    signal(number, SIG_DFL);
    raise(number);
}

static void guard_drafts(void) {
    static bool guarded;
    for (size_t i = 0; !guarded && i < COUNT_OF(FATAL_SIGNALS); i++) {
        if (signal(FATAL_SIGNALS[i], end_by_signal) == SIG_IGN)
            signal(FATAL_SIGNALS[i], SIG_IGN);
    }
    guarded = guarded || atexit(remove_drafts) == 0;
}

// Beside the target, since a rename stays on one disk. `old` is the file to be replaced, or NULL.
static bool create_draft(output *one, const struct stat *old) {
    size_t room = strlen(one->target) + sizeof ".rigsim-2147483648-1000.tmp";
    char *name = new_array(room, 1);
    int file = -1;
    for (int n = 0; file < 0 && n < MOST_TRIES && (n == 0 || errno == EEXIST); n++) {
        snprintf(name, room, "%.*s.rigsim-%d-%d.tmp", (int)folder_length(one->target), one->target,
                 (int)getpid(), n);
        file = open(name, O_WRONLY | O_CREAT | O_EXCL | O_BINARY, old ? 0600 : 0666);
    }
    if (file >= 0 && (!old || take_after(file, old)) && (one->stream = fdopen(file, "wb"))) {
        one->draft = name;
        return true;
    }
    if (file >= 0) {
        close(file);
        unlink(name);
    }
    free(name);
    return false;
}

static void open_stream(output *one) {
    struct stat old;
    if (!strcmp(one->path, "-")) {
        one->stream = stdout;
    } else if (stat(one->path, &old) != 0) {
        if (errno == ENOENT && (one->target = resolve_path(one->path)))
            create_draft(one, NULL);
    } else if ((one->stream = standard_stream_at(&old))) {
        return;
    } else if (!S_ISREG(old.st_mode)) {
        one->target = S_ISCHR(old.st_mode) ? NULL : resolve_path(one->path); // many may share /dev/null
        one->stream = fopen(one->path, "wb");
    } else if (access(one->path, W_OK) == 0 && (one->target = resolve_path(one->path))) {
        // It may also be in a folder that is not ours to write, or belong to someone else.
        one->in_place = has_other_names(one->path, &old) || !create_draft(one, &old);
        one->stream = one->in_place ? tmpfile() : one->stream;
    }
}

static bool is_standard(const FILE *stream) {
    return stream == stdout || stream == stderr;
}

static void forget(output *one) {
    int reason = errno;
    if (one->stream && !is_standard(one->stream))
        fclose(one->stream);
    if (one->draft)
        unlink(one->draft);
    output *volatile *link = &outputs;
    while (*link != one)
        link = &(*link)->next;
    *link = one->next;
    free(one->draft);
    free(one->target);
    free(one);
    errno = reason;
}

FILE *begin_output(const char *path) {
    guard_drafts();
    output *one = new_array(1, sizeof *one);
    *one = (output){.path = path, .next = outputs};
    outputs = one;
    open_stream(one);
    FILE *stream = one->stream;
    if (!stream)
        forget(one);
    return stream;
}

bool is_output(const char *path) {
    struct stat file;
    bool is_dash = !strcmp(path, "-"), found = false;
    const FILE *standard = is_dash ? stdout : stat(path, &file) == 0 ? standard_stream_at(&file) : NULL;
    char *target = is_dash ? NULL : resolve_path(path);
    for (const output *one = outputs; one; one = one->next) {
        found |= standard ? one->stream == standard
                          : one->target && target &&
                                (!strcmp(one->target, target) || is_same_file(one->path, path));
    }
    free(target);
    return found;
}

void abandon_output(FILE *stream) {
    output *one = outputs;
    while (one && one->stream != stream)
        one = one->next;
    if (one)
        forget(one);
}

static bool copy_range(FILE *from, int to, long start, long end) {
    char bytes[COPY_BYTES];
    if (fseek(from, start, SEEK_SET) != 0 || lseek(to, start, SEEK_SET) < 0)
        return false;
    for (long count; start < end; start += count) {
        count = end - start < COPY_BYTES ? end - start : COPY_BYTES;
        errno = ENOSPC; // which a short write does not say
        if (fread(bytes, 1, (size_t)count, from) != (size_t)count || write(to, bytes, (size_t)count) != count)
            return false;
    }
    return true;
}

// The file grows first, so that a full disk stops this before any old byte is lost.
static bool copy_into_place(const output *one) {
    int file = open(one->path, O_WRONLY | O_BINARY);
    if (file < 0)
        return false;
    long size = ftell(one->stream), old_size = (long)lseek(file, 0, SEEK_END);
    long shared = size < old_size ? size : old_size;
    bool done = copy_range(one->stream, file, shared, size) && copy_range(one->stream, file, 0, shared);
    int reason = errno;
    done = ftruncate(file, done ? size : old_size) == 0 && done;
    done = close(file) == 0 && done;
    errno = reason;
    return done;
}

static bool finish_writing(output *one) {
    if (fflush(one->stream) != 0 || ferror(one->stream) || (one->draft && !reach_disk(one->stream)))
        return false;
    if (one->in_place || is_standard(one->stream))
        return true;
    FILE *stream = one->stream;
    one->stream = NULL;
    return fclose(stream) == 0;
}

// Gives the one that failed, or NULL.
static const output *put_in_place(void) {
    for (output *one = outputs; one; one = one->next) {
        if (!finish_writing(one))
            return one;
    }
    // Copies go before renames, as they are the likelier to fail.
    for (const output *one = outputs; one; one = one->next) {
        if (one->in_place && !copy_into_place(one))
            return one;
    }
    for (const output *one = outputs; one; one = one->next) {
        if (one->draft && !move_over(one->draft, one->target))
            return one;
    }
    return NULL;
}

const char *commit_outputs(void) {
    const output *failed = put_in_place();
    const char *path = failed ? failed->path : NULL;
    while (outputs)
        forget(outputs);
    return path;
}
