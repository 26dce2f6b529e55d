// Many mods roll on the game's own hubs, rims and tyres, which lie in its vehicles/common folder. Where those
// are not at hand, parts of our own take their place.
#ifndef RS_JBEAM_STAND_INS_H
#define RS_JBEAM_STAND_INS_H

#include "jbeam/jbeam.h"

typedef enum jbeam_stand_in_kind {
    JBEAM_NO_STAND_IN,
    JBEAM_HUB,
    JBEAM_RIM,
    JBEAM_TYRE,
} jbeam_stand_in_kind;

// What the names of a slot and its part tell. A size that they do not is 0.
typedef struct jbeam_order {
    jbeam_stand_in_kind kind;
    bool is_games;              // the slot's type has no vehicle's name before it
    char axle[sizeof "R2"];     // F or R, and a digit after the first of either
    double lugs;                // of a hub
    double diameter, rim_width; // inches, of the rim
    double section, wall;       // m: a tyre's width and the height of its side
    double grip;                // of its compound, where a road tyre's is 1
} jbeam_order;

// ---- stand_in_names.c

jbeam_order rs_jbeam_read_slot_type(rs_slice type);

// Replaces the sizes that the name gives.
void rs_jbeam_read_part_name(jbeam_order *order, rs_slice name);

// ---- stand_in_parts.c

// A part, as a file would have it. It has no nodes yet.
const jbeam_value *rs_jbeam_write_stand_in(jbeam *j, const jbeam_order *order, bool brings_rim);

// Whether a name is that of one of this axle's nodes, as fw1r, fw1rr and rw2ll are.
bool rs_jbeam_is_axle_node(const jbeam_order *order, rs_slice name);

// A part's `nodes` section for those of these names that are.
const jbeam_value *rs_jbeam_write_axle_nodes(jbeam *j, const jbeam_order *order, const jbeam_value *names);

// Whether a value was written for a stand-in. It may be NULL.
bool rs_jbeam_is_stand_ins(const jbeam_value *value);

// ---- stand_ins.c

// The part for a slot whose own is missing, or NULL if it takes no stand-in. It is fitted next.
const jbeam_value *rs_jbeam_stand_in(jbeam *j, const jbeam_slot *slot, const jbeam_value *name);

// Once the parts are worked out: adds the axle nodes that nothing else gives, and tells the user.
void rs_jbeam_finish_stand_ins(jbeam *j);

#endif
