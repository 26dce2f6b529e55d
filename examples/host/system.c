#include "host.h"

#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <io.h>
#include <windows.h>

double wall_seconds(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return (double)count.QuadPart / (double)rate.QuadPart;
}

bool is_terminal(FILE *stream) {
    return _isatty(_fileno(stream));
}

bool is_same_file(const char *a, const char *b) {
    char full_a[MAX_PATH], full_b[MAX_PATH];
    return _fullpath(full_a, a, MAX_PATH) && _fullpath(full_b, b, MAX_PATH) && !_stricmp(full_a, full_b) &&
           !_access(full_a, 0);
}
#else
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

double wall_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

bool is_terminal(FILE *stream) {
    return isatty(fileno(stream));
}

bool is_same_file(const char *a, const char *b) {
    struct stat first, second;
    return !stat(a, &first) && !stat(b, &second) && S_ISREG(first.st_mode) && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
#endif

void require(rigsim_status status, const char *action) {
    if (status == RIGSIM_OK)
        return;
    fprintf(stderr, "rigsim: cannot %s: %s\n", action, rigsim_status_text(status));
    exit(EXIT_FAILURE);
}

static void *or_exit(void *block) {
    if (!block) {
        fputs("rigsim: out of memory\n", stderr);
        exit(EXIT_FAILURE);
    }
    return block;
}

void *new_array(size_t count, size_t size) {
    return or_exit(calloc(count ? count : 1, size));
}

void *resize_array(void *array, size_t count, size_t size) {
    return or_exit(count > SIZE_MAX / size ? NULL : realloc(array, (count ? count : 1) * size));
}
