// From the names in rows to nodes.
#include "jbeam/front.h"

// A row can do without these.
static const char *const LOOSE_LINKS[] = {
    "nodeArm:",    "nodeCoupling:",   "nodeCouple:",   "torqueArm:",
    "torqueArm2:", "torqueCoupling:", "torqueCouple:", "nodeStabilizer:"};

uint32_t rs_jbeam_as_node(jbeam *j, const jbeam_value *name) {
    return rs_names_find(&j->node_names, rs_jbeam_as_text(j, name));
}

uint32_t rs_jbeam_node(jbeam *j, const jbeam_value *object, const char *key) {
    return rs_jbeam_as_node(j, rs_jbeam_item(rs_jbeam_get(object, key), 0));
}

static bool is_needed_link(rs_slice key) {
    if (rs_slice_at(key, key.length - 1) != ':' || key.text[0] == '[')
        return false;
    for (uint32_t i = 0; i < RS_COUNT_OF(LOOSE_LINKS); i++)
        if (rs_slice_is(key, LOOSE_LINKS[i]))
            return false;
    return true;
}

static const jbeam_value *first_missing(jbeam *j, const jbeam_value *names) {
    for (uint32_t i = 0; i < rs_jbeam_count(names) && rs_jbeam_spend(j, 1, names->place); i++) {
        const jbeam_value *name = rs_jbeam_item(names, i);
        if (rs_jbeam_as_text(j, name).length && rs_jbeam_as_node(j, name) == RIGSIM_NONE)
            return name;
    }
    return NULL;
}

bool rs_jbeam_is_linked(jbeam *j, const jbeam_value *row) {
    for (const jbeam_value *layer = row; rs_jbeam_is(layer, JBEAM_OBJECT); layer = layer->base) {
        if (!rs_jbeam_spend(j, layer->count, row->place))
            return false;
        for (uint32_t i = 0; i < layer->count; i++) {
            rs_slice key = layer->items[i].key;
            const jbeam_value *missing =
                is_needed_link(key) ? first_missing(j, rs_jbeam_peek(row, key)) : NULL;
            if (!missing)
                continue;
            rs_slice name = rs_jbeam_as_text(j, missing);
            if (!rs_jbeam_flag(row, "optional", false))
                rs_jbeam_warn(j, missing->place, "unknown-node",
                              "there is no node '%.*s', so the row that needs it is skipped%s",
                              RS_QUOTE(name), rs_jbeam_case_hint(&j->any_case_nodes, name));
            return false;
        }
    }
    return true;
}

rigsim_list rs_jbeam_select(jbeam *j, const char *property, const jbeam_value *names) {
    if (rs_slice_is(rs_slice_of(property), "group"))
        return rs_jbeam_list_filed(j, &j->nodes_by_group, names);
    jbeam_index index = {0};
    for (uint32_t node = 0; names && node < j->nodes.count && rs_jbeam_spend(j, 1, names->place); node++)
        rs_jbeam_file_under(j, &index, rs_jbeam_get(((const jbeam_node *)j->nodes.items)[node].row, property),
                            node);
    rigsim_list selected = rs_jbeam_list_filed(j, &index, names);
    rs_jbeam_release_index(j, &index);
    return selected;
}
