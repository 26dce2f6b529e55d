// Groups of beams that break together, and of nodes that wake other vehicles.
#include "base/sort.h"
#include "truck/references.h"

#include <rigsim/machinery.h>
#include <rigsim/visuals.h>

// A member of a detacher group sorts by the group, then its part in it, then its index.
typedef enum part {
    TRIGGER,
    FOLLOWER, // breaks with the group, but does not set it off
    WHEEL,
} part;

enum {
    PART_SHIFT = 30,
    GROUP_SHIFT = 32,
};

static void add_member(truck *t, rs_array *members, int32_t group, part role, uint32_t index) {
    uint64_t *member = rs_truck_push(t, members, sizeof *member, 1);
    if (member)
        *member =
            (uint64_t)(group < 0 ? -group : group) << GROUP_SHIFT | (uint64_t)role << PART_SHIFT | index;
}

static uint32_t group_of(uint64_t member) {
    return (uint32_t)(member >> GROUP_SHIFT);
}

static part part_of(uint64_t member) {
    return (part)((uint32_t)member >> PART_SHIFT);
}

static uint32_t index_of(uint64_t member) {
    return (uint32_t)member & ((1u << PART_SHIFT) - 1);
}

static void add_detached_wheel(truck_fields *in) {
    int32_t wheel = rs_truck_integer(in, DETACHER_WHEEL), group = rs_truck_integer(in, DETACHER_GROUP);
    uint32_t wheels = rs_truck_count(in->truck, RIGSIM_TABLE_WHEELS);
    if (wheel < 0 || (uint32_t)wheel >= wheels)
        rs_truck_warn(in, in->data, "unknown-wheel",
                      "there are %u wheels, counted from 0, so the line is skipped", (unsigned)wheels);
    else if (group > 0)
        add_member(in->truck, in->context, group, WHEEL, (uint32_t)wheel);
}

static void add_break_group(truck *t, const uint64_t *members, uint32_t count) {
    if (part_of(members[0]) != TRIGGER)
        return;
    const rigsim_beam *beams = rs_desc_rows(t->desc, RIGSIM_TABLE_BEAMS);
    truck_line line = {.number = beams[index_of(members[0])].source.line};
    rigsim_break_group *group = rs_truck_add(t, RIGSIM_TABLE_BREAK_GROUPS, &line);
    char name[sizeof "4294967295"];
    rs_format(name, sizeof name, "%u", (unsigned)group_of(members[0]));
    group->name = rs_truck_text(t, rs_slice_of(name));
    for (uint32_t i = 0; i < count; i++) {
        rs_truck_append(t, part_of(members[i]) == WHEEL ? &group->wheels : &group->beams,
                        index_of(members[i]));
        if (part_of(members[i]) == TRIGGER)
            group->triggers = group->beams;
    }
}

static void build_break_groups(truck *t) {
    rs_array members = {0};
    const truck_beam *beams = t->beams.items;
    uint32_t hooks = rs_truck_count(t, RIGSIM_TABLE_HOOKS); // theirs are the first beams
    for (uint32_t i = 0; i < t->beams.count; i++)
        if (beams[i].detacher_group)
            add_member(t, &members, beams[i].detacher_group,
                       beams[i].detacher_group > 0 && i >= hooks ? TRIGGER : FOLLOWER, i);
    rs_truck_each(t, KEY_WHEELDETACHERS, add_detached_wheel, &members);

    uint64_t *sorted = members.items;
    rs_sort(sorted, members.count);
    for (uint32_t first = 0, end = 0; first < members.count && !rs_truck_failed(t); first = end) {
        while (end < members.count && group_of(sorted[end]) == group_of(sorted[first]))
            end++;
        add_break_group(t, sorted + first, end - first);
    }
    rs_array_release(&members, &t->desc->allocator);
}

static void add_wake_box(truck_fields *in) {
    truck *t = in->truck;
    rigsim_list nodes;
    if (!rs_truck_node_list(in, FIELD_NODES, in->count, &nodes))
        return;
    for (uint32_t i = 0; i < nodes.count; i++)
        t->nodes[rs_desc_indices(t->desc, nodes)[i]].wake_box = rs_truck_count(t, RIGSIM_TABLE_NODE_GROUPS);
    rigsim_node_group *box = rs_truck_add_row(in, RIGSIM_TABLE_NODE_GROUPS);
    box->name = rs_truck_text(t, rs_slice_of("collisionbox"));
    box->nodes = nodes;
}

// The world wakes by every node, so these are only node groups for the host. A node belongs to the last box
// that lists it.
static void build_wake_boxes(truck *t) {
    rs_truck_each(t, KEY_COLLISIONBOXES, add_wake_box, NULL);
    rigsim_node_group *boxes = rs_desc_rows(t->desc, RIGSIM_TABLE_NODE_GROUPS);
    for (uint32_t box = 0; box < rs_truck_count(t, RIGSIM_TABLE_NODE_GROUPS); box++) {
        uint32_t *nodes = (uint32_t *)t->desc->indices.items + boxes[box].nodes.first, kept = 0;
        for (uint32_t i = 0; i < boxes[box].nodes.count; i++)
            if (t->nodes[nodes[i]].wake_box == box)
                nodes[kept++] = nodes[i];
        boxes[box].nodes.count = kept;
    }
}

void rs_truck_build_groups(truck *t) {
    build_break_groups(t);
    build_wake_boxes(t);
}
