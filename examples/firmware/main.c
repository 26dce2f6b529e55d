// Drives a packed rig on a microcontroller, with no heap, files or parsers. Only the report uses stdio, which
// an emulator or a debugger carries. It also builds for a PC, where it prints the same hash.
#include "arena.h"

#include <stdio.h>

enum {
    ARENA_BYTES = 640 * 1024,
    SECONDS = 2,
};

// The rig lies in flash.
extern const unsigned char packed_rig[], packed_rig_end[];
__asm__(".pushsection .rodata\n"
        "packed_rig: .incbin \"" PACKED_RIG "\"\n"
        "packed_rig_end:\n"
        ".popsection");

static _Alignas(64) unsigned char memory[ARENA_BYTES];
static arena pool = {.memory = memory, .size = sizeof memory};

static rigsim_status compile_rig(rigsim_rig **rig) {
    rigsim_desc *desc = NULL;
    rigsim_rig_options options;
    rigsim_rig_options_init(&options, sizeof options);
    options.allocator = arena_allocator(&pool);
    uint64_t size = (uintptr_t)packed_rig_end - (uintptr_t)packed_rig;
    rigsim_status status = rigsim_desc_unpack(packed_rig, size, &options.allocator, &desc, NULL);
    if (!status)
        status = rigsim_rig_create(desc, &options, rig, NULL);
    rigsim_desc_destroy(desc);
    return status;
}

static rigsim_status drive(rigsim_world *world, rigsim_rig *rig) {
    rigsim_actor truck;
    rigsim_status status = rigsim_actor_spawn(world, rig, NULL, &truck);
    if (status)
        return status;
    rigsim_actor_set(world, truck, RIGSIM_CONTROL_ENGINE, 0, 1);
    rigsim_actor_set(world, truck, RIGSIM_CONTROL_THROTTLE, 0, 1);
    rigsim_actor_set(world, truck, RIGSIM_CONTROL_STEER, 0, 0.3);
    rigsim_world_step(world, SECONDS * RIGSIM_STEPS_PER_SECOND);

    double speed = 0;
    uint64_t hash = 0;
    rigsim_actor_get(world, truck, RIGSIM_SIGNAL_SPEED, 0, &speed);
    rigsim_world_hash(world, &hash);
    printf("speed %d mm/s\n", (int)(1000 * speed));
    printf("hash %08lx%08lx\n", (unsigned long)(hash >> 32), (unsigned long)(hash & 0xffffffffu));
    printf("arena %lu bytes at the peak, %lu while driving\n", (unsigned long)pool.reach,
           (unsigned long)pool.held);
    return RIGSIM_OK;
}

static rigsim_status run(void) {
    rigsim_rig *rig = NULL;
    rigsim_world *world = NULL;
    rigsim_world_options options;
    rigsim_world_options_init(&options, sizeof options);
    options.allocator = arena_allocator(&pool);
    rigsim_status status = compile_rig(&rig);
    if (!status)
        status = rigsim_world_create(&options, &world);
    if (!status)
        status = drive(world, rig);
    rigsim_world_destroy(world);
    rigsim_rig_release(rig);
    return status;
}

#ifdef STACK_BYTES
// Paints the unused stack, runs, and sees how much paint is left.
static rigsim_status run_and_measure_stack(void) {
    enum {
        PAINT = 0xc5,
    };
    extern unsigned char stack_top[] __asm__("__stack");
    volatile unsigned char *bottom = stack_top - STACK_BYTES, *at, *in_use;
    __asm__ volatile("mov %0, sp" : "=r"(in_use));
    for (at = bottom; at < in_use; at++)
        *at = PAINT;
    rigsim_status status = run();
    for (at = bottom; *at == PAINT;)
        at++;
    printf("stack %d bytes\n", (int)(stack_top - at));
    return status;
}
#else
#define run_and_measure_stack run
#endif

int main(void) {
    rigsim_status status = run_and_measure_stack();
    if (status)
        printf("%s\n", rigsim_status_text(status));
    return status != RIGSIM_OK;
}
