// The scene that platforms are compared on must hold what it claims to, or their agreement shows little.
#include "../ports/scene.h"
#include "../support/workshop.h"

static uint32_t bent_beams(const scene *running, int role) {
    static rigsim_beam_state beams[4096];
    rigsim_rig_info info;
    uint32_t bent = 0;
    CHECK_OK(rigsim_rig_get_info(running->rigs[role], &info, sizeof info));
    CHECK_OK(rigsim_actor_read_beams(running->world, running->actors[role], beams, sizeof *beams, 4096));
    for (uint32_t i = 0; i < info.beam_count; i++)
        bent += (beams[i].flags & RIGSIM_BEAM_STATE_BENT) != 0;
    return bent;
}

static void it_crashes_tows_floats_and_flies(void) {
    scene running;
    rigsim_world_options options;
    rigsim_world_options_init(&options, sizeof options);
    CHECK_OK(scene_open(&running, source_path("examples/rigs"), &options));
    CHECK_OK(scene_start(&running));
    rigsim_world *world = running.world;
    CHECK_OK(rigsim_world_step(world, SCENE_MID_CRASH));
    uint32_t bent = bent_beams(&running, SCENE_CAR);
    CHECK_OK(rigsim_world_step(world, SCENE_END - SCENE_MID_CRASH));
    CHECK_THAT(bent > 0 && bent_beams(&running, SCENE_CAR) > bent, "%u beams were bent in mid-crash, then %u",
               (unsigned)bent, (unsigned)bent_beams(&running, SCENE_CAR));

    for (int i = 0; i < SCENE_ACTORS; i++)
        CHECK_THAT(state_of(world, running.actors[i]).flags == 0, "actor %d has stopped", i);
    CHECK(signal_of(world, running.actors[SCENE_TRACTOR], RIGSIM_SIGNAL_LINKED_MASS, 0) > 0);
    CHECK_NEAR(state_of(world, running.actors[SCENE_BOAT]).position[1], -2, 1.5);
    CHECK(state_of(world, running.actors[SCENE_AEROPLANE]).velocity[1] > 0);
    CHECK(state_of(world, running.actors[SCENE_CRATE]).bounds_min[1] > 0.5);
    CHECK(state_of(world, running.actors[SCENE_HOVERCRAFT]).bounds_min[1] > 0.05);
    scene_close(&running);
}

// Lockstep play and replays rest on these bits, so changing them is a decision. If a released revision's hash
// changes, raise the revision and pin the new hash with it.
static void its_bits_are_those_of_this_revision(void) {
    const uint32_t pinned_revision = 2;
    const uint64_t pinned_hash = 0xab00d0d9897ff541u;
    scene running;
    uint64_t hash;
    rigsim_world_options options;
    rigsim_world_options_init(&options, sizeof options);
    CHECK_OK(scene_open(&running, source_path("examples/rigs"), &options));
    CHECK_OK(scene_start(&running));
    CHECK_OK(rigsim_world_step(running.world, SCENE_MID_CRASH));
    CHECK_OK(scene_finish(&running, &hash));
    scene_close(&running);
    CHECK_EQUAL(rigsim_simulation_revision(), pinned_revision);
    CHECK_THAT(hash == pinned_hash, "the scene's hash is now %016llx", (unsigned long long)hash);
}

TEST_MAIN(CASE(it_crashes_tows_floats_and_flies), CASE(its_bits_are_those_of_this_revision))
