// What all actuators share: a beam whose rest length is driven, and the filter that gives an input inertia.
#ifndef RS_MACHINERY_RAM_H
#define RS_MACHINERY_RAM_H

#include "actor/actor.h"

#include <rigsim/machinery.h>

typedef struct rs_ram {
    uint32_t offset; // bytes from a field's first lane in the first block to this beam's lane of it
    float length;    // m at spawn
} rs_ram;

static inline rs_ram rs_ram_of(const rigsim_rig *rig, uint32_t beam) {
    uint32_t slot = rig->layout.slot_of_beam[beam];
    return (rs_ram){(uint32_t)(slot / RS_LANES * sizeof(rs_beam_block) + slot % RS_LANES * sizeof(float)),
                    rig->beams[beam].rest_length};
}

static inline float *rs_ram_field(const rs_actor *actor, rs_ram ram, size_t field) {
    return (float *)(void *)((char *)actor->beams.blocks + ram.offset + field);
}

static inline float rs_ram_stress(const rs_actor *actor, rs_ram ram) {
    return *rs_ram_field(actor, ram, offsetof(rs_beam_block, stress));
}

static inline float rs_ram_length(const rs_actor *actor, rs_ram ram) {
    return *rs_ram_field(actor, ram, offsetof(rs_beam_block, rest_length));
}

static inline void rs_ram_set_length(rs_actor *actor, rs_ram ram, float length) {
    *rs_ram_field(actor, ram, offsetof(rs_beam_block, rest_length)) = rs_bounded(length);
}

typedef struct rs_inertia_filter {
    float output;
    float clock; // s since the output last caught up with the input
} rs_inertia_filter;

// A row of inertia, or NULL if it limits nothing. `row` may be RIGSIM_NONE.
const rigsim_inertia *rs_inertia_of(const rigsim_rig *rig, uint32_t row);

float rs_inertia_chase(rs_inertia_filter *filter, const rigsim_rig *rig, const rigsim_inertia *inertia,
                       float input);

// Moves the output one step towards the input, and returns it.
static inline float rs_inertia_step(rs_inertia_filter *filter, const rigsim_rig *rig,
                                    const rigsim_inertia *inertia, float input) {
    if (inertia && input != filter->output)
        return rs_inertia_chase(filter, rig, inertia, input);
    filter->clock = RS_STEP_SECONDS;
    return input;
}

void rs_inertia_transfer(rs_inertia_filter *filter, rs_archive *archive);

#endif
