// Making and unmaking worlds.
#include "world/world.h"

#include "base/float_mode.h"
#include "base/processor.h"
#include "collision/actor_index.h"

static const double STRONGEST_GRAVITY = 1e4; // m/s^2
static const uint32_t LARGEST_CAPACITY = 1u << 20;
static const uint32_t FIRST_SLOTS = 4;

static const rigsim_world_options DEFAULT_OPTIONS = {
    .workers = 1, .event_capacity = 64, .gravity = {0, -9.81, 0}};

#if defined(__aarch64__)
static const uint32_t BACKEND_128 = RIGSIM_BACKEND_NEON;
#elif defined(__wasm__)
static const uint32_t BACKEND_128 = RIGSIM_BACKEND_WASM;
#else
static const uint32_t BACKEND_128 = RIGSIM_BACKEND_SSE2;
#endif

const char *rigsim_backend_name(uint32_t backend) {
    static const char *const names[] = {"best", "plain", "sse2", "avx2", "neon", "wasm"};
    return backend < RS_COUNT_OF(names) ? names[backend] : NULL;
}

uint32_t rigsim_backend_available(uint32_t backend) {
    if (backend == RIGSIM_BACKEND_AVX2)
        return rs_can_use_avx2();
#ifdef RS_HAVE_128
    if (backend == BACKEND_128)
        return 1;
#endif
    return backend == RIGSIM_BACKEND_BEST || backend == RIGSIM_BACKEND_PLAIN;
}

static uint32_t best_backend(void) {
    if (rigsim_backend_available(RIGSIM_BACKEND_AVX2))
        return RIGSIM_BACKEND_AVX2;
    return rigsim_backend_available(BACKEND_128) ? BACKEND_128 : RIGSIM_BACKEND_PLAIN;
}

void rigsim_world_options_init(rigsim_world_options *options, uint32_t size) {
    rs_options_init(options, size, &DEFAULT_OPTIONS, sizeof DEFAULT_OPTIONS);
}

static rigsim_status check_options(const rigsim_world_options *options) {
    if (!rs_flags_known(options->flags, RIGSIM_WORLD_NO_ACTOR_COLLISION) ||
        !rs_all_within(options->gravity, 3, STRONGEST_GRAVITY) ||
        options->event_capacity > LARGEST_CAPACITY || options->contact_capacity > LARGEST_CAPACITY)
        return RIGSIM_ERROR_ARGUMENT;
#ifndef _OPENMP
    if (options->workers > 1 && !options->run_tasks)
        return RIGSIM_ERROR_UNSUPPORTED;
#endif
    return rigsim_backend_available(options->backend) ? RIGSIM_OK : RIGSIM_ERROR_UNSUPPORTED;
}

static rigsim_status open_world(rigsim_world *world, const rigsim_world_options *options) {
    world->backend = options->backend == RIGSIM_BACKEND_BEST ? best_backend() : options->backend;
    world->workers = options->workers;
    world->run_tasks = options->run_tasks;
    world->task_user = options->task_user;
    world->scene = (rs_scene){
        .allocator = options->allocator,
        .flags = options->flags,
        .width = world->backend == RIGSIM_BACKEND_AVX2    ? RS_WIDTH_256
                 : world->backend == RIGSIM_BACKEND_PLAIN ? RS_WIDTH_PLAIN
                                                          : RS_WIDTH_128,
        .gravity = rs_vec_of_doubles(options->gravity),
        .event_capacity = options->event_capacity,
        .contact_capacity = options->contact_capacity,
    };
    rigsim_status status = RIGSIM_OK;
    for (const rs_family *const *family = rs_families; *family && !status; family++)
        if ((*family)->open_scene)
            status = (*family)->open_scene(&world->scene);
    return status;
}

rigsim_status rigsim_world_create(const rigsim_world_options *given, rigsim_world **result) {
    rigsim_world_options options = DEFAULT_OPTIONS;
    if (!result || !rs_options_read(&options, sizeof options, given))
        return RIGSIM_ERROR_ARGUMENT;
    rigsim_status status = check_options(&options);
    if (status)
        return status;
    rigsim_world *world = rs_allocate(&options.allocator, sizeof *world);
    if (!world)
        return RIGSIM_ERROR_MEMORY;
    rs_float_mode host = rs_float_mode_enter();
    status = open_world(world, &options);
    rs_float_mode_leave(host);
    if (status)
        rigsim_world_destroy(world);
    else
        *result = world;
    return status;
}

void rigsim_world_destroy(rigsim_world *world) {
    if (!world)
        return;
    rigsim_allocator allocator = world->scene.allocator;
    for (uint32_t slot = 0; slot < world->scene.slot_count; slot++)
        rs_actor_free(world->scene.actors[slot]);
    world->scene.slot_count = 0;
    RS_EACH_FAMILY(rs_families, close_scene, (&world->scene));
    rs_release(&allocator, world->slot_block, world->slot_bytes);
    rs_release(&allocator, world, sizeof *world);
}

static size_t carve_slots(rigsim_world *world, void *block, uint32_t capacity) {
    rs_carver carver = {block, 0};
    world->scene.actors = RS_CARVE(&carver, rs_actor *, capacity);
    world->grouping = RS_CARVE(&carver, rs_grouping, capacity);
    world->sort_keys = RS_CARVE(&carver, uint64_t, capacity);
    world->members = RS_CARVE(&carver, rs_actor *, capacity);
    world->event_queue = (rs_event_queue){.sources = RS_CARVE(&carver, rs_event_source, capacity)};
    world->islands = RS_CARVE(&carver, rs_island, capacity);
    return carver.used;
}

bool rs_world_reserve(rigsim_world *world, uint32_t count) {
    if (count <= world->slot_capacity)
        return true;
    uint32_t capacity = world->slot_capacity ? 2 * world->slot_capacity : FIRST_SLOTS;
    capacity = capacity < count ? count : capacity;
    size_t bytes = carve_slots(&(rigsim_world){0}, NULL, capacity);
    void *block =
        rs_reserve_actor_index(&world->scene, capacity) ? rs_allocate(&world->scene.allocator, bytes) : NULL;
    if (!block)
        return false;
    rs_actor **actors = world->scene.actors;
    carve_slots(world, block, capacity);
    for (uint32_t slot = 0; slot < world->scene.slot_count; slot++)
        world->scene.actors[slot] = actors[slot];
    rs_release(&world->scene.allocator, world->slot_block, world->slot_bytes);
    world->slot_block = block;
    world->slot_bytes = bytes;
    world->slot_capacity = capacity;
    world->scene.regroup = true;
    return true;
}

rigsim_status rigsim_world_get_info(const rigsim_world *world, rigsim_world_info *info, uint32_t size) {
    if (!world || !info)
        return RIGSIM_ERROR_ARGUMENT;
    rigsim_world_info known = {world->scene.step, world->backend, world->actor_count, 0, world->island_count};
    for (uint32_t slot = 0; slot < world->scene.slot_count; slot++)
        known.awake_count += world->scene.actors[slot] && rs_actor_is_live(world->scene.actors[slot]);
    rs_copy_sized(info, size, &known, sizeof known);
    return RIGSIM_OK;
}
