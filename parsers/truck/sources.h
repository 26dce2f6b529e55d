// The words by which animators and animated props name what they follow, and the terms that those stand for.
#ifndef RS_TRUCK_SOURCES_H
#define RS_TRUCK_SOURCES_H

#include "truck/fields.h"

enum {
    TRUCK_MAX_SOURCES = 48,
};

// Start from all zero.
typedef struct truck_sources {
    uint64_t chosen;
    uint8_t numbers[TRUCK_MAX_SOURCES]; // of the engine or gear, for those that take one
    int32_t shift_keys[2];              // command keys that "sequential" follows instead of the gearbox
    bool has_exact_word;                // one is spelt as the game wants it
} truck_sources;

// False if the word is not a source. Props have a few more than animators.
bool rs_truck_choose_source(truck_fields *in, truck_sources *sources, rs_slice word, bool for_prop);

// Whether any of them follows the gear lever.
bool rs_truck_follows_lever(const truck_sources *sources);

// Adds their rows to a table of terms, in the order in which they are summed, and lists those rows.
rigsim_list rs_truck_add_terms(truck_fields *in, const truck_sources *sources, uint32_t table);

#endif
