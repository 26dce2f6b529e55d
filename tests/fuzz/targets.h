// What the fuzzer feeds. Each target takes any bytes, and aborts if the library breaks a promise.
#ifndef TESTS_FUZZ_TARGETS_H
#define TESTS_FUZZ_TARGETS_H

#include "../hardening/ledger.h"

#include <stddef.h>

typedef struct fuzz_input {
    const unsigned char *bytes;
    size_t size;
} fuzz_input;

typedef void (*fuzz_target)(fuzz_input input, ledger *book);

// NULL for an unknown name.
fuzz_target fuzz_find(const char *name);

// Runs a target with limited memory, and checks that it gave all of it back.
void fuzz_run(fuzz_target target, fuzz_input input);

// Aborts with the message unless the promise holds.
void fuzz_require(bool promise, const char *message);

// Compiles the description, and if that succeeds drives the rig for a few ticks with every control in use.
void fuzz_drive(const rigsim_desc *desc, ledger *book);

// Steps a world, reads all of it, and restores its own snapshot.
void fuzz_exercise(rigsim_world *world);

// Check all that a model holds, and what it gives for an actor.
void fuzz_inspect(const rigsim_model *model);
void fuzz_pose(rigsim_rig *rig, const rigsim_model *model, ledger *book);

// NULL if memory has run out.
rigsim_world *fuzz_world(ledger *book);

// Text formats. An input is a folder: each line "@@ NAME" starts a file, and the first file is the one
// loaded.
void fuzz_truck(fuzz_input input, ledger *book);
void fuzz_jbeam(fuzz_input input, ledger *book);
void fuzz_hover(fuzz_input input, ledger *book);
void fuzz_scenery(fuzz_input input, ledger *book);
void fuzz_airfoil(fuzz_input input, ledger *book);
void fuzz_terrain(fuzz_input input, ledger *book);
void fuzz_ground_models(fuzz_input input, ledger *book);
void fuzz_load_then_step(fuzz_input input, ledger *book);
void fuzz_model(fuzz_input input, ledger *book);

// Binary files, whole.
void fuzz_mesh(fuzz_input input, ledger *book);
void fuzz_png(fuzz_input input, ledger *book);

// Eight bytes for each rig that is thrown into one crash.
void fuzz_crash(fuzz_input input, ledger *book);

// Stored formats. An input chooses a sound file and lists edits to it, so that it is small and gets deep.
void fuzz_snapshot(fuzz_input input, ledger *book);
void fuzz_packed(fuzz_input input, ledger *book);

// Updates from the network: edits to sound ones, and when to deliver them.
void fuzz_update(fuzz_input input, ledger *book);

#endif
