// What every other header needs: statuses, the allocator and the version.
//
// Only fixed-width integers, float, double and pointers cross the API, so that any language can bind it.
// Option structs start with their own size and grow only at the end, so that old programs run on new
// libraries. Each has an _init call, which gives it the defaults: `_init(&options, sizeof options)`. A call
// whose options all have usable defaults takes NULL for those. A program that sets an option or a flag that
// its library is too old to know gets RIGSIM_ERROR_ARGUMENT.
#ifndef RIGSIM_BASE_H
#define RIGSIM_BASE_H

#include <stdint.h>

#ifdef __cplusplus
#define RIGSIM_LINKAGE extern "C"
#else
#define RIGSIM_LINKAGE extern
#endif

#if defined(_WIN32) && defined(RIGSIM_BUILDING)
#define RIGSIM_API RIGSIM_LINKAGE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define RIGSIM_API RIGSIM_LINKAGE __attribute__((visibility("default")))
#else
#define RIGSIM_API RIGSIM_LINKAGE
#endif

#define RIGSIM_NONE 0xffffffffu // an index that names nothing
#define RIGSIM_UNLIMITED 1e30f  // a limit that is never reached; finite, so it is safe in arithmetic

typedef int32_t rigsim_status;
enum {
    RIGSIM_OK = 0,
    RIGSIM_ERROR_ARGUMENT = 1,     // a null pointer, or an index or a number out of its range
    RIGSIM_ERROR_MEMORY = 2,       // the allocator gave nothing
    RIGSIM_ERROR_STALE_HANDLE = 3, // the handle's object is gone, or never was in this world
    RIGSIM_ERROR_NOT_FOUND = 4,    // no such file or name
    RIGSIM_ERROR_INPUT = 5,        // a file or description cannot be used; the report says why
    RIGSIM_ERROR_LIMIT = 6,        // a stated limit was passed
    RIGSIM_ERROR_UNSUPPORTED = 7,  // this rig, build or processor lacks what was asked for
    RIGSIM_ERROR_CAPACITY = 8,     // the caller's buffer is too small
};

// Where an object gets its memory. All zero means the C library's heap. Stepping never allocates.
typedef struct rigsim_allocator {
    // Returns `size` bytes at a multiple of `alignment` (a power of two, at most 64), or NULL.
    void *(*allocate)(void *user, uint64_t size, uint32_t alignment);
    // Takes back a block, with the size that was asked for. May be NULL, for an arena.
    void (*release)(void *user, void *block, uint64_t size);
    void *user; // passed to both
} rigsim_allocator;

// A static sentence for a status.
RIGSIM_API const char *rigsim_status_text(rigsim_status status);

// The library's version, as static text: "major.minor.patch".
RIGSIM_API const char *rigsim_version(void);

// Libraries with the same revision give the same bits from the same inputs, on any machine.
RIGSIM_API uint32_t rigsim_simulation_revision(void);

#endif
