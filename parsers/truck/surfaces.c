// Collision and hull triangles, and what each node can touch.
#include "truck/references.h"

#include <rigsim/water.h>
#include <string.h>

static void add_hull_triangle(truck_fields *in, const uint32_t corners[3], float buoyancy, float drag) {
    rigsim_hull_triangle *triangle = rs_truck_add_row(in, RIGSIM_TABLE_HULL_TRIANGLES);
    memcpy(triangle->nodes, corners, sizeof triangle->nodes);
    triangle->buoyancy = buoyancy;
    triangle->drag = drag;
}

static void add_cab(truck_fields *in) {
    uint32_t corners[3];
    if (!rs_truck_nodes(in, FIELD_NODES, 3, corners))
        return;
    in->line->row = 0; // it can be drawn
    truck_letters options = rs_truck_options(in, CAB_OPTIONS, "cpubsrDFS", "n");
    bool is_both = rs_truck_has(options, 'D') || rs_truck_has(options, 'F') || rs_truck_has(options, 'S');
    bool collides =
        is_both || rs_truck_has(options, 'c') || rs_truck_has(options, 'p') || rs_truck_has(options, 'u');
    if (collides) {
        rigsim_triangle *triangle = rs_truck_add_row(in, RIGSIM_TABLE_TRIANGLES);
        memcpy(triangle->nodes, corners, sizeof triangle->nodes);
        triangle->surface = *(const rigsim_text *)in->context;
        for (uint32_t i = 0; i < 3; i++)
            in->truck->nodes[corners[i]].is_corner = true;
    }
    // One that also collides floats twice over, and the waterlines of hulls rest on that.
    float times = collides ? 2 : 1;
    if (is_both || rs_truck_has(options, 'b'))
        add_hull_triangle(in, corners, times, times);
    if (rs_truck_has(options, 's'))
        add_hull_triangle(in, corners, 1, 0);
    if (rs_truck_has(options, 'r'))
        add_hull_triangle(in, corners, 0, 1);
}

static void read_surface(truck_fields *in) {
    rigsim_text *surface = in->context;
    *surface = *surface ? *surface : rs_truck_field_text(in, FIELD_VALUE);
}

static void read_range(truck_fields *in) {
    float range = rs_truck_real(in, FIELD_VALUE);
    if (range >= 0)
        rs_desc_vehicle(in->truck->desc)->collision_range = range;
}

static void mark_node(truck_fields *in) {
    uint32_t node = 0;
    if (!rs_truck_nodes(in, FIELD_NODES, 1, &node))
        return;
    if (in->line->keyword == KEY_FIXES)
        rs_truck_node_row(in->truck, node)->flags |= RIGSIM_NODE_FIXED;
    else
        in->truck->nodes[node].is_contacter = true;
}

static uint32_t contact_flags(uint32_t flags, const truck_node *notes, bool has_triangles) {
    if (flags & RIGSIM_NODE_TYRE)
        return RIGSIM_NODE_TOUCHES_OTHERS | RIGSIM_NODE_TOUCHES_LINKED;
    if (notes->is_contacter)
        return RIGSIM_NODE_TOUCHES_OTHERS | RIGSIM_NODE_TOUCHES_LINKED | RIGSIM_NODE_TOUCHES_SELF;
    bool is_outside = notes->is_corner || flags & RIGSIM_NODE_RIM || !has_triangles;
    return is_outside && flags & RIGSIM_NODE_TOUCHES_GROUND ? RIGSIM_NODE_TOUCHES_OTHERS : 0;
}

void rs_truck_build_surfaces(truck *t) {
    rigsim_text surface = 0;
    rs_truck_each(t, KEY_SUBMESH_GROUNDMODEL, read_surface, &surface);
    rs_truck_last(t, KEY_SET_COLLISION_RANGE, read_range, NULL);
    rs_truck_each(t, KEY_CAB, add_cab, &surface);
    rs_truck_each(t, KEY_CONTACTERS, mark_node, NULL);
    rs_truck_each(t, KEY_FIXES, mark_node, NULL);
    bool has_triangles = rs_truck_count(t, RIGSIM_TABLE_TRIANGLES) > 0;
    for (uint32_t i = 0; i < t->node_limit; i++)
        rs_truck_node_row(t, i)->flags |=
            contact_flags(rs_truck_node_row(t, i)->flags, &t->nodes[i], has_triangles);
}
