// Leads from the node numbers and names of a file to those of the vehicle.
#include "truck/references.h"

#include "text/number.h"
#include "truck/wheels.h"

#define SEVERAL_NODES (RIGSIM_NONE - 1)

static void enter(truck_fields *in, truck_origin origin, uint32_t count) {
    truck *t = in->truck;
    if (t->references.count + count > RIGSIM_MAX_NODES) {
        rs_truck_pass_limit(in, "too-many-rows", "nodes", RIGSIM_MAX_NODES);
        return;
    }
    truck_reference *entries = rs_truck_push(t, &t->references, sizeof *entries, count);
    for (uint32_t i = 0; entries && i < count; i++)
        entries[i] = (truck_reference){origin, t->origin_counts[origin]++};
}

// A node whose number is out of sequence is built all the same, but no number leads to it. That is how
// sections each give their own version of the same nodes.
static void enter_numbered(truck_fields *in, bool *was_in_sequence) {
    int32_t id = 0, expected = (int32_t)in->truck->references.count;
    rs_parse_integer(rs_truck_field(in, NODE_ID), &id);
    if (id == expected)
        enter(in, ORIGIN_NUMBERED, 1);
    else if (*was_in_sequence && (!in->line->section || id > expected))
        rs_truck_warn(
            in, rs_truck_field(in, NODE_ID), "node-out-of-sequence",
            "this should be node %d; as it is, lines that name it or later nodes get the wrong ones",
            (int)expected);
    *was_in_sequence = id == expected;
}

static void enter_named(truck_fields *in, uint32_t rank) {
    uint32_t *loose = rs_names_entry(&in->truck->loose_node_names, rs_truck_field(in, NODE_ID));
    if (loose)
        *loose = *loose == RIGSIM_NONE ? rank : SEVERAL_NODES;
    enter(in, ORIGIN_NAMED, 1);
}

void rs_truck_enter_nodes(truck_fields *in, bool *was_in_sequence) {
    truck *t = in->truck;
    const truck_wheel_kind *wheel = rs_truck_wheel_kind(in->line->keyword);
    uint32_t names = t->origin_counts[ORIGIN_NAMED];
    if (in->line->keyword == KEY_NODES) {
        enter_numbered(in, was_in_sequence);
    } else if (in->line->keyword == KEY_NODES2) {
        if (rs_names_add(&t->node_names, rs_truck_field(in, NODE_ID), names) == names)
            enter_named(in, names);
    } else if (in->line->keyword == KEY_CINECAM) {
        enter(in, ORIGIN_CINECAM, 1);
    } else if (wheel) {
        enter(in, wheel->origin, rs_truck_wheel_nodes(in, wheel));
    }
}

uint32_t rs_truck_referenced_node(const truck *t, uint32_t position) {
    truck_reference entry = ((const truck_reference *)t->references.items)[position];
    if (entry.origin == ORIGIN_NAMED)
        return t->named_nodes[entry.rank];
    if (entry.origin == ORIGIN_NUMBERED && entry.rank < t->numbered_count)
        return t->numbered_nodes[entry.rank];
    uint32_t node = entry.rank;
    for (uint32_t origin = 0; origin < (uint32_t)entry.origin; origin++)
        node += t->origin_counts[origin];
    return node < t->node_limit ? node : RIGSIM_NONE;
}

// In a few places a number is the node's final index, and not a position in the table.
static bool skips_table(const truck_fields *in, rs_slice text) {
    switch (in->line->keyword) {
    case KEY_ANIMATORS:
    case KEY_LOCKGROUPS:
    case KEY_PISTONPROPS:
    case KEY_FLARES3:
    case KEY_FORVERT:
        return true;
    case KEY_TURBOPROPS2:
        return text.text == rs_truck_field(in, PROPELLER_COUPLE_NODE).text;
    default:
        return false;
    }
}

static uint32_t resolve(truck_fields *in, rs_slice text) {
    const truck *t = in->truck;
    uint32_t rank = in->defaults->has_names ? rs_names_find(&t->node_names, text) : RIGSIM_NONE;
    if (rank != RIGSIM_NONE)
        return t->named_nodes[rank];
    rank = in->defaults->has_names ? rs_names_find(&t->loose_node_names, text) : RIGSIM_NONE;
    if (rank < SEVERAL_NODES && t->named_nodes[rank] != RIGSIM_NONE) {
        rigsim_text name = rs_truck_node_row(t, t->named_nodes[rank])->name;
        rs_truck_warn_of_case(in, text, rs_slice_of(rigsim_desc_text(t->desc, name)));
        return t->named_nodes[rank];
    }

    int32_t written = 0;
    bool is_number = rs_parse_integer(text, &written) > 0;
    uint32_t number = (uint32_t)(written < 0 ? -written : written);
    if (rs_truck_in_comment(in, text))
        rs_truck_complain(in, text, "comment-read-as-value",
                          "'%.*s' looks like a comment, but is read as node %u; put comments on lines of "
                          "their own",
                          RS_QUOTE(text), (unsigned)number);
    else if (!is_number || (number >= t->references.count && !skips_table(in, text)))
        rs_truck_complain(in, text, "unknown-node", "there is no node '%.*s', so node 0 is used instead",
                          RS_QUOTE(text));
    if (skips_table(in, text))
        return number < t->node_limit ? number : RIGSIM_NONE;
    return number < t->references.count ? rs_truck_referenced_node(t, number) : 0;
}

bool rs_truck_node_of(truck_fields *in, rs_slice text, uint32_t *node) {
    *node = resolve(in, text);
    if (*node == RIGSIM_NONE)
        rs_truck_warn(in, text, "unknown-node",
                      "this vehicle has no node '%.*s', so what needs it is skipped", RS_QUOTE(text));
    return *node != RIGSIM_NONE;
}

bool rs_truck_nodes(truck_fields *in, uint32_t first, uint32_t count, uint32_t *nodes) {
    for (uint32_t i = 0; i < count; i++)
        if (!rs_truck_node_of(in, rs_truck_field(in, first + i), &nodes[i]))
            return false;
    return true;
}

bool rs_truck_optional_node(truck_fields *in, uint32_t index, uint32_t *node) {
    int32_t written = 0;
    rs_parse_integer(rs_truck_field(in, index), &written);
    *node = RIGSIM_NONE;
    return written == -1 || rs_truck_nodes(in, index, 1, node);
}

bool rs_truck_node_list(truck_fields *in, uint32_t first, uint32_t end, rigsim_list *list) {
    *list = (rigsim_list){0, 0};
    for (uint32_t i = first, node = 0; i < end; i++) {
        if (!rs_truck_nodes(in, i, 1, &node))
            return false;
        rs_truck_append(in->truck, list, node);
    }
    return !rs_truck_failed(in->truck);
}
