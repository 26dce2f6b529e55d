// Calls that take a const world may run on many threads at once. CI runs this under ThreadSanitizer too.
#include "../ports/scene.h"
#include "../support/workshop.h"
#include "readings.h"

#include <pthread.h>

enum {
    READERS = 3,
    SNAPSHOT_ROOM = 1 << 18,
    MOST_PLACEMENTS = 64,
};

typedef struct reader {
    const scene *staged;
    const char *bad; // reading
    uint64_t hash, snapshot_size;
    double sum;
    unsigned char snapshot[SNAPSHOT_ROOM];
} reader;

static double survey(const rigsim_world *world, rigsim_actor actor) {
    rigsim_actor_state state = {0};
    rigsim_ray ray;
    rigsim_ray_hit hit = {0};
    rigsim_water_sample water = {0};
    rigsim_air_sample air = {0};
    rigsim_placement placements[MOST_PLACEMENTS] = {0};
    rigsim_actor_get_state(world, actor, &state, sizeof state);
    rigsim_ray_init(&ray, sizeof ray);
    for (int axis = 0; axis < 3; axis++)
        ray.origin[axis] = state.position[axis] + (axis == 1 ? 10 : 0);
    rigsim_world_cast_ray(world, &ray, &hit, sizeof hit);
    rigsim_world_sample_water(world, state.position, &water, sizeof water);
    rigsim_world_sample_air(world, state.position, &air, sizeof air);
    for (uint32_t kind = 0; kind <= RIGSIM_PLACE_BODY; kind++)
        rigsim_actor_read_placements(world, actor, kind, NULL, placements, sizeof *placements,
                                     MOST_PLACEMENTS);
    return hit.distance + water.height + air.density + placements[0].matrix[3];
}

static void *read_everything(void *argument) {
    reader *one = argument;
    const rigsim_world *world = one->staged->world;
    one->bad = bad_state(world);
    rigsim_world_hash(world, &one->hash);
    rigsim_world_save(world, one->snapshot, sizeof one->snapshot, &one->snapshot_size);
    for (int i = 0; i < SCENE_ACTORS; i++)
        one->sum += survey(world, one->staged->actors[i]);
    return NULL;
}

static void many_threads_read_the_same(void) {
    static reader readers[READERS];
    pthread_t threads[READERS];
    scene staged;
    rigsim_world_options options;
    rigsim_world_options_init(&options, sizeof options);
    CHECK_OK(scene_open(&staged, source_path("examples/rigs"), &options));
    CHECK_OK(scene_start(&staged));
    CHECK_OK(rigsim_world_step(staged.world, 107));
    uint64_t before = hash_of(staged.world);
    for (int i = 0; i < READERS; i++) {
        readers[i].staged = &staged;
        CHECK(pthread_create(&threads[i], NULL, read_everything, &readers[i]) == 0);
    }
    for (int i = 0; i < READERS; i++)
        CHECK(pthread_join(threads[i], NULL) == 0);
    for (const reader *one = readers; one < readers + READERS; one++)
        CHECK(!one->bad && one->hash == before && one->sum == readers->sum &&
              one->snapshot_size <= SNAPSHOT_ROOM);
    CHECK(hash_of(staged.world) == before);
    scene_close(&staged);
}

TEST_MAIN(CASE(many_threads_read_the_same))
