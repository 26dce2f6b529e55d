// A snapshot finds its rig by fingerprint, so a file must give the same one in every release.
//
// Each line of format1/fingerprints.txt has a fingerprint and a path: in the tree, or from "corpus/" among
// the reference data. A sample whose structure must change leaves its old self in format1/, to keep its line.
#include "../support/workshop.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void check_saving(rigsim_rig *rig, const char *name) {
    static unsigned char bytes[1 << 22];
    uint64_t size;
    rigsim_actor actor;
    rigsim_world *world = new_world(GRAVITY, 0), *joiner = new_world(GRAVITY, 0);
    CHECK_OK(rigsim_actor_spawn(world, rig, NULL, &actor));
    CHECK_OK(rigsim_world_step(world, 25));
    CHECK_THAT(!rigsim_world_save(world, bytes, sizeof bytes, &size) &&
                   !rigsim_world_restore(joiner, bytes, size, &rig, 1, NULL),
               "%s cannot be saved and restored", name);
    CHECK_OK(rigsim_world_step(world, 25));
    CHECK_OK(rigsim_world_step(joiner, 25));
    CHECK_THAT(hash_of(world) == hash_of(joiner), "%s goes on differently once restored", name);
    rigsim_world_destroy(world);
    rigsim_world_destroy(joiner);
}

static void check_list(bool of_corpus) {
    static char list[1 << 16];
    FILE *file = fopen(source_path("tests/hardening/format1/fingerprints.txt"), "r");
    CHECK(file);
    list[fread(list, 1, sizeof list - 1, file)] = 0;
    fclose(file);
    uint32_t count = 0;
    for (char *name, *line = strtok(list, "\n"); line; line = strtok(NULL, "\n")) {
        uint64_t released = strtoull(line, &name, 16);
        name++;
        if ((strncmp(name, "corpus/", strlen("corpus/")) == 0) != of_corpus)
            continue;
        rigsim_rig *rig = compile(load_desc(of_corpus ? shared_path(name) : source_path(name)));
        rigsim_rig_info info;
        CHECK_OK(rigsim_rig_get_info(rig, &info, sizeof info));
        CHECK_THAT(info.fingerprint == released, "%s now gives %016llx", name,
                   (unsigned long long)info.fingerprint);
        check_saving(rig, name);
        rigsim_rig_release(rig);
        count++;
    }
    CHECK(count > 0);
}

static void the_samples_keep_their_fingerprints_and_can_be_restored(void) {
    check_list(false);
}

static void so_does_the_corpus(void) {
    check_list(true);
}

TEST_MAIN(CASE(the_samples_keep_their_fingerprints_and_can_be_restored), CASE(so_does_the_corpus))
