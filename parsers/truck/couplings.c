// Ropes, ties, hooks and rails, and how commands pass between vehicles.
#include "text/number.h"
#include "text/scan.h"
#include "truck/parts.h"
#include "truck/references.h"

#include <rigsim/machinery.h>
#include <string.h>

static const float ROPE_END_MASS = 100; // kg

static void add_rope(truck_fields *in) {
    truck *t = in->truck;
    uint32_t ends[2];
    if (!rs_truck_nodes(in, FIELD_NODES, 2, ends))
        return;
    rs_truck_add_scaled_beam(t, in->line, ends[0], ends[1])->law = RIGSIM_LAW_ROPE;
    rigsim_rope *rope = rs_truck_add_row(in, RIGSIM_TABLE_ROPES);
    rope->beam = rs_truck_latest_beam(t);
    truck_node *end = &t->nodes[ends[1]];
    if (!end->has_set_mass) { // a cinecam keeps its own
        end->has_set_mass = true;
        end->set_mass = ROPE_END_MASS;
    }
}

static void add_tie(truck_fields *in) {
    uint32_t root = 0;
    if (!rs_truck_nodes(in, FIELD_NODES, 1, &root))
        return;
    rigsim_beam *beam = rs_truck_add_idle_beam(in->truck, in->line, root, rs_truck_real(in, TIE_REACH));
    truck_letters options = rs_truck_options(in, TIE_OPTIONS, "is", "nv");
    beam->flags |= rs_truck_flag(options, 'i', RIGSIM_BEAM_HIDDEN);
    rigsim_tie *tie = rs_truck_add_row(in, RIGSIM_TABLE_TIES);
    tie->beam = rs_truck_latest_beam(in->truck);
    tie->flags = rs_truck_flag(options, 's', RIGSIM_TIE_OTHERS_ONLY);
    tie->rate = rs_truck_real(in, TIE_RATE);
    tie->min_ratio = rs_truck_real(in, TIE_MIN_RATIO);
    tie->max_force = rs_truck_real_or(in, TIE_MAX_FORCE, tie->max_force);
}

static void add_anchor(truck_fields *in) {
    uint32_t node = 0;
    if (!rs_truck_nodes(in, FIELD_NODES, 1, &node))
        return;
    rigsim_anchor *anchor = rs_truck_add_row(in, RIGSIM_TABLE_ANCHORS);
    anchor->node = node;
    anchor->flags = rs_truck_integer(in, ROPABLE_SHARED) == 1 ? RIGSIM_ANCHOR_SHARED : 0;
}

static void set_lock_group(truck_fields *in) {
    int32_t group = rs_truck_integer(in, GROUP_NUMBER);
    for (uint32_t i = GROUP_NODES, node = 0; i < in->count && rs_truck_nodes(in, i, 1, &node); i++)
        rs_truck_node_row(in->truck, node)->lock_group = group;
}

static bool read_hook_value(truck_fields *in, rs_slice word, uint32_t index, rigsim_hook *hook) {
    const rigsim_hook *defaults = rs_table_of(RIGSIM_TABLE_HOOKS)->defaults;
    if (rs_truck_is(in, word, "hookrange"))
        hook->range = rs_truck_real(in, index);
    else if (rs_truck_is(in, word, "speedcoef"))
        hook->speed = defaults->speed * rs_truck_real(in, index);
    else if (rs_truck_is(in, word, "maxforce"))
        hook->max_force = rs_truck_real(in, index);
    else if (rs_truck_is(in, word, "timer"))
        hook->relock_delay = rs_truck_real(in, index);
    else if (rs_truck_is(in, word, "shortlimit short_limit"))
        hook->min_length = rs_truck_real(in, index);
    else if (rs_truck_is(in, word, "hookgroup hgroup"))
        hook->group = rs_truck_integer(in, index);
    else if (rs_truck_is(in, word, "lockgroup lgroup"))
        hook->lock_group = rs_truck_integer(in, index);
    else
        return false;
    return true;
}

static void read_hook_flag(truck_fields *in, rs_slice word, rigsim_hook *hook) {
    rigsim_beam *beam = (rigsim_beam *)rs_desc_rows(in->truck->desc, RIGSIM_TABLE_BEAMS) + hook->beam;
    if (rs_truck_is(in, word, "selflock self-lock self_lock"))
        hook->flags |= RIGSIM_HOOK_SELF;
    else if (rs_truck_is(in, word, "autolock auto-lock auto_lock"))
        hook->flags |= RIGSIM_HOOK_AUTOMATIC;
    else if (rs_truck_is(in, word, "nodisable no-disable no_disable"))
        hook->flags |= RIGSIM_HOOK_HOLDS;
    else if (rs_truck_is(in, word, "norope no-rope no_rope"))
        beam->law = RIGSIM_LAW_LINEAR;
    else if (rs_truck_is(in, word, "visible vis"))
        beam->flags &= ~(uint32_t)RIGSIM_BEAM_HIDDEN;
    else if (!rs_truck_in_comment(in, word))
        rs_truck_complain(in, word, "unknown-word", "'%.*s' is not an option of hooks, or lacks its value",
                          RS_QUOTE(word));
}

// A later line for the same node starts afresh, except that automatic locking and stiffness stay on.
static void read_hook(truck_fields *in) {
    truck *t = in->truck;
    uint32_t node = 0;
    if (!rs_truck_nodes(in, FIELD_NODES, 1, &node))
        return;
    if (t->nodes[node].hook == RIGSIM_NONE) {
        rs_truck_warn(in, in->data, "bad-value", "this node lacks option h, so the line is skipped");
        return;
    }
    rigsim_hook *row = (rigsim_hook *)rs_desc_rows(t->desc, RIGSIM_TABLE_HOOKS) + t->nodes[node].hook;
    rigsim_hook hook = *(const rigsim_hook *)rs_table_of(RIGSIM_TABLE_HOOKS)->defaults;
    hook.source = rs_truck_source(t, in->line);
    hook.beam = row->beam;
    hook.flags = row->flags & RIGSIM_HOOK_AUTOMATIC;
    for (uint32_t i = HOOK_OPTIONS; i < in->count; i++) {
        if (i + 1 < in->count && read_hook_value(in, in->items[i], i + 1, &hook))
            i++;
        else
            read_hook_flag(in, in->items[i], &hook);
    }
    if (hook.flags & RIGSIM_HOOK_AUTOMATIC && hook.group == RIGSIM_HOOK_GROUP_MANUAL)
        hook.group = RIGSIM_HOOK_GROUP_AUTOMATIC;
    *row = hook;
}

static uint32_t add_rail(truck_fields *in, uint32_t end) {
    rigsim_list nodes;
    if (!rs_truck_node_list(in, GROUP_NODES, end, &nodes))
        return RIGSIM_NONE;
    rigsim_rail *rail = rs_truck_add_row(in, RIGSIM_TABLE_RAILS);
    rail->nodes = nodes;
    rail->name = in->line->keyword == KEY_RAILGROUPS ? rs_truck_field_text(in, GROUP_NUMBER) : 0;
    return rs_truck_count(in->truck, RIGSIM_TABLE_RAILS) - 1;
}

// The context maps the bytes of a group's number to its rail.
static void add_rail_group(truck_fields *in) {
    int32_t *number = RS_TAKE(&in->truck->loader->pool, int32_t, 1);
    uint32_t rail = add_rail(in, in->count);
    if (!number || rail == RIGSIM_NONE)
        return;
    *number = rs_truck_integer(in, GROUP_NUMBER);
    rs_names_add(in->context, (rs_slice){(const char *)number, sizeof *number}, rail);
}

// False if it names a rail group that is not there.
static bool read_slide_option(truck_fields *in, rs_slice field, rigsim_slide_node *slide) {
    rs_slice value = rs_slice_after(field, 1);
    char letter = rs_lower(field.text[0]), scope = rs_lower(rs_slice_at(value, 0));
    float *reals[] = {&slide->spring, &slide->break_force, &slide->tolerance, &slide->attach_rate,
                      &slide->attach_range};
    uint32_t which = rs_slice_find(rs_slice_of("sbtrd"), letter);
    if (which < RS_COUNT_OF(reals))
        *reals[which] = rs_truck_real_of(in, value, *reals[which]);
    if (rs_is_digit(letter) && field.text[-1] == ',' && !rs_truck_in_comment(in, field))
        rs_truck_complain(in, field, "decimal-comma",
                          "'%.*s' is ignored; if it is part of the number before it, write a decimal point",
                          RS_QUOTE(field));
    if (letter == 'c' && (scope == 'a' || scope == 's'))
        slide->flags |= RIGSIM_SLIDE_OWN_RAILS;
    if (letter == 'c' && (scope == 'a' || scope == 'f'))
        slide->flags |= RIGSIM_SLIDE_OTHER_RAILS;
    if (letter != 'g')
        return true;
    int32_t number = 0;
    rs_parse_integer(value, &number);
    slide->rail = rs_names_find(in->context, (rs_slice){(const char *)&number, sizeof number});
    if (slide->rail == RIGSIM_NONE)
        rs_truck_warn(in, field, "unknown-rail", "there is no rail group %d, so the line is skipped",
                      (int)number);
    return slide->rail != RIGSIM_NONE;
}

static void add_slide_node(truck_fields *in) {
    rigsim_slide_node slide = *(const rigsim_slide_node *)rs_table_of(RIGSIM_TABLE_SLIDE_NODES)->defaults;
    uint32_t end = GROUP_NODES;
    while (end < in->count && !strchr("sbtrgdc", rs_lower(in->items[end].text[0])))
        end++;
    if (!rs_truck_nodes(in, FIELD_NODES, 1, &slide.node))
        return;
    for (uint32_t i = end; i < in->count; i++)
        if (!read_slide_option(in, in->items[i], &slide))
            return;
    if (slide.rail == RIGSIM_NONE && end == GROUP_NODES + 1) {
        rs_truck_warn(in, in->items[GROUP_NODES], "short-rail",
                      "a rail needs at least two nodes, so the line is skipped");
        return;
    }
    if (slide.rail == RIGSIM_NONE && end > GROUP_NODES + 1)
        slide.rail = add_rail(in, end);
    slide.source = rs_truck_source(in->truck, in->line);
    *(rigsim_slide_node *)rs_truck_add_row(in, RIGSIM_TABLE_SLIDE_NODES) = slide;
}

static void add_machine_flag(truck *t, truck_keyword keyword, uint32_t flag) {
    const truck_line *line = t->lists[keyword].first;
    if (!line)
        return;
    rigsim_machine *machine = rs_desc_rows(t->desc, RIGSIM_TABLE_MACHINE);
    machine = machine ? machine : rs_truck_add(t, RIGSIM_TABLE_MACHINE, line);
    machine->flags |= flag;
}

void rs_truck_build_couplings(truck *t) {
    rs_truck_each(t, KEY_ROPES, add_rope, NULL);
    rs_truck_each(t, KEY_TIES, add_tie, NULL);
    rs_truck_each(t, KEY_ROPABLES, add_anchor, NULL);
    rs_truck_each(t, KEY_LOCKGROUPS, set_lock_group, NULL);
    rs_truck_each(t, KEY_HOOKS, read_hook, NULL);
    rs_names rail_groups = {.pool = &t->loader->pool};
    rs_truck_each(t, KEY_RAILGROUPS, add_rail_group, &rail_groups);
    rs_truck_each(t, KEY_SLIDENODES, add_slide_node, &rail_groups);
    add_machine_flag(t, KEY_FORWARDCOMMANDS, RIGSIM_MACHINE_FORWARDS);
    add_machine_flag(t, KEY_IMPORTCOMMANDS, RIGSIM_MACHINE_IMPORTS);
    add_machine_flag(t, KEY_SLIDENODE_CONNECT_INSTANTLY, RIGSIM_MACHINE_ATTACH_AT_SPAWN);
}
