// Break, node and damage groups: rows name their groups, and the description lists each group's rows.
#include "base/sort.h"
#include "jbeam/build.h"

// A member sorts by its group, then its role, then its index.
enum {
    ROLE_SHIFT = 32,
    GROUP_SHIFT = 36,
    STEPS_PER_MEMBER = 4,
};

static void enrol(jbeam *j, jbeam_roster *roster, const jbeam_value *names, uint32_t role, uint32_t index) {
    for (uint32_t i = 0; i < rs_jbeam_count(names); i++) {
        const jbeam_value *item = rs_jbeam_item(names, i);
        if (!rs_jbeam_spend(j, STEPS_PER_MEMBER, item->place))
            return;
        rs_slice name = rs_jbeam_as_text(j, item);
        if (!name.length)
            continue;
        uint64_t group = rs_names_add(&roster->names, name, roster->firsts.count);
        const jbeam_value **first =
            group == roster->firsts.count ? JBEAM_GROW(j, &roster->firsts, const jbeam_value *) : NULL;
        uint64_t *member = JBEAM_GROW(j, &roster->members, uint64_t);
        if (first)
            *first = item;
        if (member)
            *member = group << GROUP_SHIFT | (uint64_t)role << ROLE_SHIFT | index;
    }
}

void rs_jbeam_enrol(jbeam *j, const jbeam_value *row, jbeam_role role, uint32_t index) {
    enrol(j, &j->break_groups, rs_jbeam_get(row, "breakGroup"), role, index);
}

// Takes the sorted members of one group and role, from `*next` on.
static rigsim_list take_members(jbeam *j, const jbeam_roster *roster, uint32_t *next, uint64_t group,
                                uint64_t role) {
    const uint64_t *members = roster->members.items;
    uint64_t wanted = (group << GROUP_SHIFT | role << ROLE_SHIFT) >> ROLE_SHIFT;
    rigsim_list list = {0};
    for (; *next < roster->members.count && members[*next] >> ROLE_SHIFT == wanted; ++*next)
        if (!*next || members[*next] != members[*next - 1])
            rs_jbeam_append(j, &list, (uint32_t)members[*next]);
    return list;
}

static const jbeam_value *name_of(const jbeam_roster *roster, uint32_t group) {
    return ((const jbeam_value **)roster->firsts.items)[group];
}

// A wheel comes off with any of the beams that it names as its axle.
static void add_axle_group(jbeam *j, uint32_t wheel, const jbeam_value *row) {
    rigsim_list triggers = rs_jbeam_list_filed(j, &j->beams_by_name, rs_jbeam_get(row, "axleBeams"));
    if (!triggers.count)
        return;
    rigsim_break_group *group = rs_jbeam_add(j, RIGSIM_TABLE_BREAK_GROUPS, row);
    group->flags = RIGSIM_GROUP_ANY_BREAK;
    group->triggers = triggers;
    rs_jbeam_append(j, &group->wheels, wheel);
}

void rs_jbeam_build_break_groups(jbeam *j) {
    const jbeam_roster *roster = &j->break_groups;
    rs_sort(roster->members.items, roster->members.count);
    for (uint32_t i = 0, next = 0; i < roster->firsts.count && !rs_jbeam_failed(j); i++) {
        rigsim_break_group *group = rs_jbeam_add(j, RIGSIM_TABLE_BREAK_GROUPS, name_of(roster, i));
        group->name = rs_jbeam_add_text(j, rs_jbeam_as_text(j, name_of(roster, i)));
        group->flags = RIGSIM_GROUP_ANY_BREAK;
        rigsim_list *lists[JBEAM_ROLE_COUNT] = {&group->triggers, &group->beams, &group->faces,
                                                &group->torsion_bars, &group->latches};
        for (uint32_t role = 0; role < JBEAM_ROLE_COUNT; role++)
            *lists[role] = take_members(j, roster, &next, i, role);
    }
    for (uint32_t i = 0; i < j->wheels.count; i++)
        add_axle_group(j, i, ((const jbeam_wheel *)j->wheels.items)[i].row);
}

void rs_jbeam_build_node_groups(jbeam *j) {
    jbeam_roster *roster = &j->node_groups;
    for (uint32_t i = 0; i < j->nodes.count; i++)
        enrol(j, roster, ((const jbeam_node *)j->nodes.items)[i].group, 0, i);
    rs_sort(roster->members.items, roster->members.count);
    for (uint32_t i = 0, next = 0; i < roster->firsts.count && !rs_jbeam_failed(j); i++) {
        rigsim_node_group *group = rs_jbeam_add(j, RIGSIM_TABLE_NODE_GROUPS, name_of(roster, i));
        group->name = rs_jbeam_add_text(j, rs_jbeam_as_text(j, name_of(roster, i)));
        group->nodes = take_members(j, roster, &next, i, 0);
    }
}

// Lists each fitted part's beams. The first row of the description's slots is the main part's.
static void add_part_groups(jbeam *j) {
    const jbeam_slot *slots = j->slots.items;
    uint32_t *slot_of_part = RS_TAKE(j->pool, uint32_t, j->parts.count);
    if (!slot_of_part)
        return;
    for (uint32_t i = 0; i < j->slots.count; i++)
        if (slots[i].part != RIGSIM_NONE)
            slot_of_part[slots[i].part] = i + 1;
    jbeam_roster roster = {0};
    for (uint32_t i = 0; i < j->beams.count && !rs_jbeam_failed(j); i++) {
        uint64_t *member = JBEAM_GROW(j, &roster.members, uint64_t);
        if (member)
            *member = (uint64_t)((const jbeam_beam *)j->beams.items)[i].row->part << GROUP_SHIFT | i;
    }
    rs_sort(roster.members.items, roster.members.count);
    for (uint32_t part = 0, next = 0; part < j->parts.count && !rs_jbeam_failed(j); part++) {
        rigsim_list beams = take_members(j, &roster, &next, part, 0);
        if (!beams.count)
            continue;
        const jbeam_value *written = rs_jbeam_part(j, part)->written;
        rigsim_damage_group *group = rs_jbeam_add(j, RIGSIM_TABLE_DAMAGE_GROUPS, written);
        group->name = rs_jbeam_add_text(j, written->key);
        group->beams = beams;
        group->slot = slot_of_part[part];
    }
    rs_array_release(&roster.members, &j->pool->allocator);
}

void rs_jbeam_build_damage_groups(jbeam *j) {
    add_part_groups(j);
    jbeam_roster roster = {.names.pool = j->pool};
    for (uint32_t i = 0; i < j->beams.count && !rs_jbeam_failed(j); i++)
        enrol(j, &roster, rs_jbeam_get(((const jbeam_beam *)j->beams.items)[i].row, "deformGroup"), 0, i);
    rs_sort(roster.members.items, roster.members.count);
    for (uint32_t i = 0, next = 0; i < roster.firsts.count && !rs_jbeam_failed(j); i++) {
        rigsim_damage_group *group = rs_jbeam_add(j, RIGSIM_TABLE_DAMAGE_GROUPS, name_of(&roster, i));
        group->name = rs_jbeam_add_text(j, rs_jbeam_as_text(j, name_of(&roster, i)));
        group->beams = take_members(j, &roster, &next, i, 0);
    }
    rs_array_release(&roster.firsts, &j->pool->allocator);
    rs_array_release(&roster.members, &j->pool->allocator);
}
