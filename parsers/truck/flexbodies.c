// Meshes that bend with the nodes.
#include "text/number.h"
#include "text/scan.h"
#include "truck/references.h"

#include <rigsim/visuals.h>
#include <string.h>

typedef struct range {
    uint32_t first, last;
} range;

static void add_flexbody(truck_fields *in) {
    uint32_t nodes[3];
    if (!rs_truck_nodes(in, FIELD_NODES, 3, nodes))
        return;
    in->line->row = rs_truck_count(in->truck, RIGSIM_TABLE_FLEXBODIES);
    rigsim_flexbody *flexbody = rs_truck_add_row(in, RIGSIM_TABLE_FLEXBODIES);
    memcpy(flexbody->nodes, nodes, sizeof nodes);
    rs_truck_placement(in, MESH_PLACEMENT, flexbody->offset, flexbody->rotation);
    flexbody->mesh = rs_truck_field_text(in, MESH_NAME);
}

static rigsim_flexbody *owner_of(const truck_fields *in) {
    return rs_truck_owner_row(in, RIGSIM_TABLE_FLEXBODIES);
}

static void set_view(truck_fields *in) {
    if (owner_of(in))
        owner_of(in)->view = rs_truck_view(in, FIELD_VALUE);
}

static uint32_t number_of(rs_slice text) {
    int32_t number = 0;
    rs_parse_integer(rs_slice_trim(text), &number);
    return (uint32_t)number;
}

// "7" or "7-9". Anything else is 0.
static range range_of(rs_slice item) {
    uint32_t dash = rs_slice_find(item, '-'), first = number_of(rs_slice_head(item, dash));
    return (range){first, dash < item.length ? number_of(rs_slice_after(item, dash + 1)) : first};
}

// An empty item, as after a last comma, is node 0, and meshes are bound accordingly.
static void add_followed_nodes(truck_fields *in) {
    truck *t = in->truck;
    rigsim_flexbody *flexbody = owner_of(in);
    uint64_t *visited = in->context;
    rs_slice rest = in->data;
    for (bool has_more = flexbody != NULL; has_more && !rs_truck_failed(t);) {
        uint32_t comma = rs_slice_find(rest, ',');
        range nodes = range_of(rs_slice_head(rest, comma));
        has_more = comma < rest.length;
        rest = rs_slice_after(rest, comma + 1);
        for (uint32_t at = nodes.first; at <= nodes.last && at < t->references.count; at++, ++*visited) {
            uint32_t node = rs_truck_referenced_node(t, at);
            if (node != RIGSIM_NONE)
                rs_truck_append(t, &flexbody->followed, node);
        }
        if (*visited > TRUCK_MAX_LISTED)
            rs_truck_pass_limit(in, "too-complex", "nodes in all forset lines", TRUCK_MAX_LISTED);
    }
}

static void bind_vertices(truck_fields *in) {
    uint32_t nodes[3], mark = rs_slice_find_word(in->data, "verts:");
    if (mark == in->data.length) {
        rs_truck_warn(in, in->data, "bad-syntax",
                      "forvert needs 'verts:' and a list, so the line is skipped");
        return;
    }
    if (!owner_of(in) || !rs_truck_nodes(in, FIELD_NODES, 3, nodes))
        return;
    rs_slice rest = rs_slice_after(in->data, mark + (uint32_t)strlen("verts:"));
    for (rs_slice item; rs_next_field(&rest, ",", &item);) {
        range vertices = range_of(item);
        if (!rs_is_digit(rs_slice_at(rs_slice_trim(item), 0)) || vertices.last >= INT32_MAX ||
            vertices.last < vertices.first)
            continue;
        rigsim_vertex_binding *binding = rs_truck_add_row(in, RIGSIM_TABLE_VERTEX_BINDINGS);
        binding->flexbody = in->line->owner->row;
        binding->first_vertex = vertices.first;
        binding->last_vertex = vertices.last;
        memcpy(binding->nodes, nodes, sizeof nodes);
    }
}

void rs_truck_build_flexbodies(truck *t) {
    uint64_t visited = 0;
    rs_truck_each(t, KEY_FLEXBODIES, add_flexbody, NULL);
    rs_truck_each(t, KEY_FLEXBODY_CAMERA_MODE, set_view, NULL);
    rs_truck_each(t, KEY_FORSET, add_followed_nodes, &visited);
    rs_truck_each(t, KEY_FORVERT, bind_vertices, NULL);
}
