#include "host.h"

#include <stdlib.h>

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
#else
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
#endif

void require(rigsim_status status, const char *action) {
    if (status == RIGSIM_OK)
        return;
    fprintf(stderr, "rigsim: cannot %s: %s\n", action, rigsim_status_text(status));
    exit(EXIT_FAILURE);
}

void require_memory(rigsim_status status, const char *action) {
    if (status == RIGSIM_ERROR_MEMORY)
        require(status, action);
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
