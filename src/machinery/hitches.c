// Finds where two rigs couple. Lock groups say so exactly, but most files have none, and then shapes decide.
#include "base/float_mode.h"
#include "machinery/links.h"

#include <rigsim/driving.h>

static const float CENTRE_BAND = 0.15f; // of its width, either side of the middle
static const float LEVEL = 0.02f; // m within which two nodes are as high or as far forward as each other
// A candidate's cost is the metres by which its height is wrong, and these besides.
static const float COST_OF_SETBACK = 0.1f; // for each m from the end of the vehicle
static const float COST_OF_FLUSHNESS = 1;  // if it does not stick out
static const float COST_OF_GUESSING = 100; // if no lock group names it

// One of the two rigs, seen from the other.
typedef struct party {
    const rigsim_rig *rig;
    rs_basis axes; // x towards the other, y up and z across
    rs_box box;    // in those
} party;

typedef struct candidate {
    rigsim_hitch hitch;
    float cost;
} candidate;

static party party_of(const rigsim_rig *rig, bool is_tractor) {
    party side = {rig, rs_level_axes(rig), rs_box_empty()};
    side.axes.x = is_tractor ? rs_negate(side.axes.x) : side.axes.x;
    for (uint32_t node = 0; node < rig->node_count; node++)
        side.box = rs_box_with(side.box, rs_unrotate(&side.axes, rs_described_position(rig, node)));
    return side;
}

// x is how far it is from the end that faces the other, y its height and z its offset from the middle.
static rs_vec place_of(const party *side, uint32_t node) {
    rs_vec place = rs_unrotate(&side->axes, rs_described_position(side->rig, node));
    return (rs_vec){side->box.max.x - place.x, place.y - side->box.min.y,
                    fabsf(place.z - (side->box.min.z + side->box.max.z) / 2)};
}

static bool is_at_the_end(const party *side, uint32_t node) {
    rs_vec place = place_of(side, node), size = rs_sub(side->box.max, side->box.min);
    return place.x <= size.x / 2 && place.z <= CENTRE_BAND * size.z + LEVEL;
}

// An eye is ahead of all that it is joined to, and a kingpin is below all that is not behind it.
static bool sticks_out(const party *side, uint32_t node) {
    const rs_adjacency *at = &side->rig->beams_of_node;
    rs_vec place = place_of(side, node);
    for (uint32_t i = at->first[node]; i < at->first[node + 1]; i++) {
        const rigsim_beam *beam = &side->rig->beams[at->items[i]];
        rs_vec other = place_of(side, rs_other_end(beam, node));
        if (rs_beam_holds(beam) && other.x < place.x + LEVEL && other.y < place.y + LEVEL)
            return false;
    }
    return true;
}

// A crane's hook hangs from a rope or two, and tows nothing.
static bool is_braced(const rigsim_rig *rig, uint32_t node) {
    uint32_t count = 0;
    for (uint32_t i = rig->beams_of_node.first[node]; i < rig->beams_of_node.first[node + 1]; i++) {
        const rigsim_beam *beam = &rig->beams[rig->beams_of_node.items[i]];
        count += rs_beam_holds(beam) && beam->law != RIGSIM_LAW_ROPE;
    }
    return count >= 2;
}

static bool may_catch(const rigsim_hook *hook, const party *caught, uint32_t node) {
    const rigsim_node *row = &caught->rig->nodes[node];
    if (row->lock_group == RIGSIM_LOCK_GROUP_NEVER)
        return false;
    if (hook->lock_group != RIGSIM_LOCK_GROUP_ANY)
        return row->lock_group == hook->lock_group;
    return !(row->flags & (RIGSIM_NODE_TYRE | RIGSIM_NODE_RIM | RIGSIM_NODE_CAMERA | RIGSIM_NODE_FIXED)) &&
           is_at_the_end(caught, node);
}

// A hook that takes any node is taken for a hitch only at the back of a tractor.
static void try_hooks(const party *hooking, const party *caught, uint32_t flags, candidate *best) {
    const rigsim_hook *hooks = rs_desc_rows(hooking->rig->desc, RIGSIM_TABLE_HOOKS);
    for (uint32_t i = 0; i < rs_grip_count(hooking->rig, RIGSIM_LINK_HOOK); i++) {
        const rigsim_beam *beam = &hooking->rig->beams[hooks[i].beam];
        bool is_guess = hooks[i].lock_group == RIGSIM_LOCK_GROUP_ANY;
        if (!(beam->flags & RIGSIM_BEAM_IDLE) || !is_braced(hooking->rig, beam->a) ||
            (is_guess && (flags || !is_at_the_end(hooking, beam->a))))
            continue;
        rs_vec own = place_of(hooking, beam->a);
        for (uint32_t node = 0; node < caught->rig->node_count; node++) {
            if (!may_catch(&hooks[i], caught, node))
                continue;
            rs_vec place = place_of(caught, node);
            float cost = fabsf(place.y - own.y) + place.z + own.z + COST_OF_SETBACK * (place.x + own.x) +
                         (sticks_out(caught, node) ? 0 : COST_OF_FLUSHNESS) +
                         (is_guess ? COST_OF_GUESSING : 0);
            if (cost < best->cost)
                *best = (candidate){{flags ? node : beam->a, flags ? beam->a : node, i, flags}, cost};
        }
    }
}

rigsim_status rigsim_rig_find_hitch(const rigsim_rig *tractor, const rigsim_rig *trailer, rigsim_hitch *hitch,
                                    uint32_t size) {
    if (!tractor || !trailer || !hitch)
        return RIGSIM_ERROR_ARGUMENT;
    rs_float_mode host = rs_float_mode_enter();
    party front = party_of(tractor, true), back = party_of(trailer, false);
    candidate best = {.cost = FLT_MAX};
    try_hooks(&front, &back, 0, &best);
    try_hooks(&back, &front, RIGSIM_HITCH_TRAILER_HOOKS, &best);
    rs_float_mode_leave(host);
    if (best.cost == FLT_MAX)
        return RIGSIM_ERROR_NOT_FOUND;
    rs_copy_sized(hitch, size, &best.hitch, sizeof best.hitch);
    return RIGSIM_OK;
}
