// Rails, and the nodes that slide on them.
#include "jbeam/build.h"
#include "jbeam/front.h"

static void add_rail(jbeam *j, rs_names *names, const jbeam_value *written) {
    rs_jbeam_mark_read(written);
    if (written->kind != JBEAM_OBJECT || !rs_jbeam_is_linked(j, written))
        return;
    const jbeam_value *links = rs_jbeam_get(written, "links:");
    rigsim_list nodes = {0};
    for (uint32_t i = 0; i < rs_jbeam_count(links); i++) {
        uint32_t node = rs_jbeam_as_node(j, rs_jbeam_item(links, i));
        if (node != RIGSIM_NONE)
            rs_jbeam_append(j, &nodes, node);
    }
    if (nodes.count < 2) {
        rs_jbeam_warn(j, written->place, "short-rail",
                      "this rail is skipped: it needs two nodes in \"links:\"");
        return;
    }
    const uint32_t *listed = rs_desc_indices(j->desc, nodes);
    if (rs_jbeam_flag(written, "looped", false) && listed[0] != listed[nodes.count - 1])
        rs_jbeam_append(j, &nodes, listed[0]);
    rs_names_add(names, written->key, rs_desc_count(j->desc, RIGSIM_TABLE_RAILS));
    rigsim_rail *rail = rs_jbeam_add(j, RIGSIM_TABLE_RAILS, written);
    rail->name = rs_jbeam_add_text(j, written->key);
    rail->nodes = nodes;
    rail->flags = RIGSIM_RAIL_NEEDS_NO_BEAMS;
}

static void move_onto_rail(jbeam *j, uint32_t node, uint32_t rail, rs_place place) {
    rigsim_list list = ((const rigsim_rail *)rs_desc_rows(j->desc, RIGSIM_TABLE_RAILS))[rail].nodes;
    const uint32_t *nodes = rs_desc_indices(j->desc, list);
    rs_vec from = rs_jbeam_position(j, node), best = rs_jbeam_position(j, nodes[0]);
    for (uint32_t i = 1; i < list.count && rs_jbeam_spend(j, 1, place); i++) {
        rs_vec start = rs_jbeam_position(j, nodes[i - 1]);
        rs_vec along = rs_sub(rs_jbeam_position(j, nodes[i]), start);
        float share =
            rs_clamp(rs_dot(rs_sub(from, start), along) / rs_max(rs_dot(along, along), FLT_MIN), 0, 1);
        rs_vec nearest = rs_add_scaled(start, along, share);
        best = rs_distance(nearest, from) < rs_distance(best, from) ? nearest : best;
    }
    rs_vec_store(rs_jbeam_node_row(j, node)->position, best);
}

static void add_slide_node(jbeam *j, const rs_names *names, const jbeam_value *rails,
                           const jbeam_value *row) {
    static const char *const KEYS[] = {"id:"};
    rs_slice name = rs_jbeam_text(j, row, "railName");
    uint32_t node, rail = rs_names_find(names, name);
    if (rail == RIGSIM_NONE && !rs_jbeam_flag(row, "optional", false))
        rs_jbeam_warn(j, row->place, "unknown-rail", "there is no rail '%.*s', so this slide node is skipped",
                      RS_QUOTE(name));
    if (rail == RIGSIM_NONE || !rs_jbeam_read_nodes(j, row, KEYS, 1, &node))
        return;
    bool is_attached = rs_jbeam_flag(row, "attached", true);
    if (is_attached && rs_jbeam_flag(row, "fixToRail", true))
        move_onto_rail(j, node, rail, row->place);
    rigsim_slide_node *slide = rs_jbeam_add(j, RIGSIM_TABLE_SLIDE_NODES, row);
    slide->node = node;
    slide->rail = is_attached ? rail : RIGSIM_NONE;
    slide->flags = is_attached ? 0 : RIGSIM_SLIDE_OWN_RAILS;
    slide->tolerance = rs_jbeam_amount(j, row, "tolerance", 0);
    slide->spring = rs_jbeam_amount(j, row, "spring", JBEAM_SPRING);
    slide->break_force = rs_jbeam_amount(j, row, "strength", RIGSIM_UNLIMITED);
    bool is_capped = rs_jbeam_flag(rs_jbeam_find(rails, name), "capped", false);
    slide->end_force = is_capped ? rs_jbeam_amount(j, row, "capStrength", slide->break_force) : 0;
}

void rs_jbeam_build_rails(jbeam *j) {
    rs_names names = {.pool = j->pool};
    const jbeam_value *rails = rs_jbeam_dictionary(j, rs_slice_of("rails"));
    for (uint32_t i = 0; rails && i < rails->count && !rs_jbeam_failed(j); i++)
        add_rail(j, &names, &rails->items[i]);
    jbeam_table table = rs_jbeam_table(j, "slidenodes");
    for (uint32_t i = 0; i < table.count; i++)
        add_slide_node(j, &names, rails, &table.rows[i]);
}
