// Decides which slots get a stand-in, gives them their axle nodes, and says so.
#include "jbeam/stand_ins.h"

#include "jbeam/front.h"
#include "jbeam/wheels.h"

enum {
    LIST_BYTES = 200, // of names in a message
};

#define ADVICE "give the game's vehicles/common folder with --common"

// A missing part that a wheel depends on.
typedef struct gap {
    jbeam_order order;
    const jbeam_value *name;
    uint32_t part; // its stand-in, or RIGSIM_NONE
    bool is_unfillable;
} gap;

static gap *gap_at(const jbeam *j, uint32_t index) {
    return (gap *)j->stand_ins.items + index;
}

static bool has_rim_slot(jbeam *j, const jbeam_order *hub) {
    for (uint32_t i = 0; i < j->slots.count && rs_jbeam_spend(j, JBEAM_STEPS_PER_VALUE, (rs_place){0}); i++) {
        jbeam_order other = rs_jbeam_read_slot_type(((const jbeam_slot *)j->slots.items)[i].name);
        if (other.kind == JBEAM_RIM && rs_slice_is(rs_slice_of(other.axle), hub->axle))
            return true;
    }
    return false;
}

// A hub has no size. But only its slot's offset can say that it is meant to carry nodes, and where.
static bool can_be_made(jbeam *j, const jbeam_order *order, const jbeam_slot *slot) {
    return order->kind == JBEAM_HUB ? rs_jbeam_is_shifted(j, slot->row) : order->diameter > 0;
}

const jbeam_value *rs_jbeam_stand_in(jbeam *j, const jbeam_slot *slot, const jbeam_value *name) {
    jbeam_order order = {.kind = JBEAM_NO_STAND_IN};
    for (uint32_t i = 0; i < rs_jbeam_count(slot->allowed) && !order.kind; i++)
        order = rs_jbeam_read_slot_type(rs_jbeam_as_text(j, rs_jbeam_item(slot->allowed, i)));
    gap *missing = order.kind ? JBEAM_GROW(j, &j->stand_ins, gap) : NULL;
    if (!missing)
        return NULL;
    rs_jbeam_read_part_name(&order, rs_jbeam_text(j, slot->row, "default")); // where the choice has no size
    order.grip = 1;
    rs_jbeam_read_part_name(&order, name->text);
    *missing = (gap){order, name, RIGSIM_NONE, false};
    if (!can_be_made(j, &order, slot)) {
        missing->is_unfillable = order.is_games && order.kind != JBEAM_HUB;
        return NULL;
    }
    const jbeam_value *written =
        rs_jbeam_write_stand_in(j, &order, order.kind == JBEAM_HUB && !has_rim_slot(j, &order));
    if (!written)
        return NULL;
    missing->part = j->parts.count;
    jbeam_value named = *written;
    named.key = name->text;
    return rs_jbeam_keep(j, named);
}

// The axle nodes that wheels name and no part has, as the keys of an object.
static const jbeam_value *missing_axle_nodes(jbeam *j) {
    static const char *const KEYS[] = {"node1:", "node2:"};
    rs_names written = {.pool = j->pool};
    jbeam_table nodes = rs_jbeam_unlinked_table(j, "nodes");
    for (uint32_t i = 0; i < nodes.count; i++)
        rs_names_add(&written, rs_jbeam_text(j, &nodes.rows[i], "id"), 0);
    uint32_t mark = rs_jbeam_mark(j);
    for (const jbeam_wheel_section *section = rs_jbeam_wheel_sections; section->name; section++) {
        jbeam_table wheels = rs_jbeam_unlinked_table(j, section->name);
        for (uint32_t i = 0; i < 2 * wheels.count; i++) {
            rs_slice name = rs_jbeam_text(j, &wheels.rows[i / 2], KEYS[i % 2]);
            if (rs_names_find(&written, name) == RIGSIM_NONE)
                rs_jbeam_push_as(j, name, &rs_jbeam_nil);
        }
    }
    return rs_jbeam_keep(j, rs_jbeam_close(j, mark, JBEAM_OBJECT, (rs_place){0}));
}

// Of the stand-ins on one axle the last gives the nodes, so a rim does and not its hub.
static void supply_axle(jbeam *j, gap *missing, const jbeam_value *names, rs_names *supplied) {
    bool is_needed = false;
    for (uint32_t i = 0; i < names->count && rs_jbeam_spend(j, 1, missing->name->place); i++)
        is_needed |= rs_jbeam_is_axle_node(&missing->order, names->items[i].key);
    rs_slice axle = rs_slice_of(missing->order.axle);
    if (!is_needed || missing->order.kind == JBEAM_TYRE || rs_names_find(supplied, axle) != RIGSIM_NONE)
        return;
    jbeam_part *part = missing->part < j->parts.count ? rs_jbeam_part(j, missing->part) : NULL;
    if (!part || !part->is_stand_in || !rs_jbeam_is_shifted(j, part->options)) {
        missing->is_unfillable = true;
        return;
    }
    rs_names_add(supplied, axle, 0);
    part->sections =
        rs_jbeam_overlay(j, part->sections, rs_jbeam_write_axle_nodes(j, &missing->order, names));
}

// The names of the parts that cannot be replaced, or of those that were. Gives the first, or NULL.
static const jbeam_value *list_gaps(const jbeam *j, bool unfillable, char list[LIST_BYTES]) {
    const jbeam_value *first = NULL;
    size_t length = 0;
    for (uint32_t i = 0; i < j->stand_ins.count; i++) {
        const gap *missing = gap_at(j, i);
        if (rs_jbeam_is_stand_ins(missing->name) ||
            (unfillable ? !missing->is_unfillable : missing->part == RIGSIM_NONE))
            continue;
        length += rs_format(list + length, LIST_BYTES - length, "%s'%.*s'", first ? ", " : "",
                            RS_QUOTE(missing->name->text));
        first = first ? first : missing->name;
    }
    return first;
}

void rs_jbeam_finish_stand_ins(jbeam *j) {
    if (!j->stand_ins.count)
        return;
    const jbeam_value *names = missing_axle_nodes(j);
    rs_names supplied = {.pool = j->pool};
    for (uint32_t i = j->stand_ins.count; i-- && !rs_jbeam_failed(j);)
        supply_axle(j, gap_at(j, i), names, &supplied);
    char list[LIST_BYTES];
    const jbeam_value *first = list_gaps(j, true, list);
    if (first)
        rs_jbeam_fail(j, RIGSIM_ERROR_INPUT, first->place, "no-stand-in",
                      "the wheels need %s, which no file has, and a stand-in needs a size in the part's name "
                      "and a nodeOffset in its slot; " ADVICE,
                      list);
    else if ((first = list_gaps(j, false, list)) != NULL)
        rs_jbeam_warn(
            j, first->place, "stand-in",
            "no file has %s, so stand-ins of rigsim's own are fitted, and the vehicle will not handle "
            "quite as in BeamNG; for the real parts, " ADVICE,
            list);
}
