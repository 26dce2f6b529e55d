// Runs the scene in every way that this build can, and prints a name and a hash for each. All must be equal.
//
//   scene RIG_FOLDER SAVE_TO RESUME_FROM
//
// It saves a snapshot in mid-crash, and last of all resumes one, which may be its own or another platform's.
#define _CRT_SECURE_NO_WARNINGS // NOLINT(bugprone-reserved-identifier): Microsoft's headers warn of fopen
#include "scene.h"

#include <fenv.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

enum {
    SNAPSHOT_ROOM = 1 << 21, // bytes
};

static unsigned char snapshot[SNAPSHOT_ROOM];

static void require(bool holds, const char *what) {
    if (holds)
        return;
    fprintf(stderr, "scene: cannot %s\n", what);
    exit(1);
}

static void finish(scene *running, const char *name) {
    uint64_t hash;
    require(!scene_finish(running, &hash), "step");
    printf("%s %016llx\n", name, (unsigned long long)hash);
    scene_close(running);
}

static void open_on(scene *made, const char *folder, uint32_t backend) {
    rigsim_world_options options;
    rigsim_world_options_init(&options, sizeof options);
    options.backend = backend;
    require(!scene_open(made, folder, &options), "load the sample rigs");
}

static void run_to_mid_crash(scene *made, const char *folder, uint32_t backend) {
    open_on(made, folder, backend);
    require(!scene_start(made) && !rigsim_world_step(made->world, SCENE_MID_CRASH), "start");
}

static void save(const scene *running, const char *path) {
    uint64_t size;
    require(!rigsim_world_save(running->world, snapshot, sizeof snapshot, &size), "save");
    FILE *file = fopen(path, "wb");
    require(file && fwrite(snapshot, 1, (size_t)size, file) == size && !fclose(file), "write the snapshot");
}

static void resume(scene *opened, const char *path) {
    FILE *file = fopen(path, "rb");
    require(file, "open the snapshot");
    size_t size = fread(snapshot, 1, sizeof snapshot, file);
    fclose(file);
    require(!rigsim_world_restore(opened->world, snapshot, size, opened->rigs, SCENE_ACTORS, NULL),
            "restore");
}

// Flushes tiny numbers to zero and rounds upwards, as some hosts do. WebAssembly has no such modes.
static bool upset_float_mode(void) {
#if defined(__SSE2__)
    _mm_setcsr(_mm_getcsr() | _MM_FLUSH_ZERO_ON | 0x40 | _MM_ROUND_UP); // 0x40: denormals are zero
    return true;
#elif defined(__aarch64__)
    __asm__ volatile("msr fpcr, %0" : : "r"(1ul << 24 | 1ul << 22) : "memory");
    return true;
#elif defined(FE_UPWARD)
    return !fesetround(FE_UPWARD);
#else
    return false;
#endif
}

int main(int argc, char **argv) {
    scene running;
    require(argc == 4, "run without RIG_FOLDER SAVE_TO RESUME_FROM");
    for (uint32_t backend = RIGSIM_BACKEND_PLAIN; rigsim_backend_name(backend); backend++) {
        if (!rigsim_backend_available(backend))
            continue;
        run_to_mid_crash(&running, argv[1], backend);
        save(&running, argv[2]);
        finish(&running, rigsim_backend_name(backend));
    }
    open_on(&running, argv[1], RIGSIM_BACKEND_BEST);
    resume(&running, argv[3]);
    finish(&running, "resumed");
    if (upset_float_mode()) {
        run_to_mid_crash(&running, argv[1], RIGSIM_BACKEND_BEST);
        finish(&running, "flushing");
    }
    return 0;
}
