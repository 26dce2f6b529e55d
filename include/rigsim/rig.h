// Rigs: descriptions checked and laid out for speed. A rig never changes, so any number of actors, worlds
// and threads can share one.
#ifndef RIGSIM_RIG_H
#define RIGSIM_RIG_H

#include "description.h"
#include "report.h"

typedef struct rigsim_rig rigsim_rig;

typedef struct rigsim_rig_options {
    uint32_t size;
    uint32_t flags;             // none yet
    rigsim_allocator allocator; // of the rig and the report
} rigsim_rig_options;

typedef struct rigsim_rig_info {
    uint64_t rig_bytes;   // memory that the rig holds
    uint64_t actor_bytes; // memory that each actor of it takes, in a world with the default capacities
    uint64_t fingerprint; // the same for rigs that differ only in their numbers or in what is drawn
    double mass;          // kg
    uint32_t node_count, beam_count, wheel_count, triangle_count;
} rigsim_rig_info;

RIGSIM_API void rigsim_rig_options_init(rigsim_rig_options *options, uint32_t size);

// Compiles a copy of the description. The caller holds one reference to *rig. Fails with INPUT, and an
// error in the report for each row at fault, or with MEMORY.
RIGSIM_API rigsim_status rigsim_rig_create(const rigsim_desc *desc, const rigsim_rig_options *options,
                                           rigsim_rig **rig, rigsim_report **report);

// Each actor holds a reference of its own, so a rig can be released while its actors live. Both calls are
// safe on any thread, and allow NULL.
RIGSIM_API void rigsim_rig_retain(rigsim_rig *rig);
RIGSIM_API void rigsim_rig_release(rigsim_rig *rig);

// The rig's own copy of its description, with automatic values filled in. It lives as long as the rig.
RIGSIM_API const rigsim_desc *rigsim_rig_desc(const rigsim_rig *rig);

// Its size, mass and counts, generated wheels included.
RIGSIM_API rigsim_status rigsim_rig_get_info(const rigsim_rig *rig, rigsim_rig_info *info, uint32_t size);

typedef struct rigsim_analysis {
    // The fastest vibration against the most that the step can follow. Above 1 it grows by itself.
    double stiffness_ratio;
    uint32_t unstable_beams; // beams named as too stiff or too damped for their nodes' masses
    uint32_t unbraced_nodes; // nodes that can move without stretching any beam
} rigsim_analysis;

// Predicts trouble without running: adds a warning, with its line, for each beam that will blow up and each
// node that will fold. `analysis` may be NULL. It costs about as much as a second of simulation, and can fail
// with MEMORY.
RIGSIM_API rigsim_status rigsim_rig_analyse(const rigsim_rig *rig, rigsim_analysis *analysis, uint32_t size,
                                            rigsim_report **report);

#endif
