// Nodes, and the frame that turns the file's axes into the library's.
#include "jbeam/build.h"
#include "jbeam/front.h"

static const float USUAL_MASS = 25;  // kg
static const float MUD_SHARE = 0.1f; // of the library's usual node, in volume and in area
static const float STRIBECK_EXPONENT = 1.75f;
static const float ALIGNED = 0.9999f; // the cosine within which a reference node lies along its axis

rs_vec rs_jbeam_as_vector(jbeam *j, const jbeam_value *xyz, float fallback) {
    rs_vec vector;
    vector.x = rs_jbeam_number(j, xyz, "x", fallback);
    vector.y = rs_jbeam_number(j, xyz, "y", fallback);
    vector.z = rs_jbeam_number(j, xyz, "z", fallback);
    return vector;
}

rs_vec rs_jbeam_vector(jbeam *j, const jbeam_value *object, const char *key, float fallback) {
    return rs_jbeam_as_vector(j, rs_jbeam_get(object, key), fallback);
}

static rs_vec position_of(jbeam *j, const jbeam_value *row) {
    rs_vec written;
    written.x = rs_jbeam_number(j, row, "posX", 0);
    written.y = rs_jbeam_number(j, row, "posY", 0);
    written.z = rs_jbeam_number(j, row, "posZ", 0);
    return rs_jbeam_place(j, row, written);
}

static uint32_t flags_of(const jbeam_value *row) {
    uint32_t flags = RIGSIM_NODE_TOUCHES_OTHERS | RIGSIM_NODE_TOUCHES_LINKED;
    flags |= rs_jbeam_flag(row, "staticCollision", true) ? RIGSIM_NODE_TOUCHES_GROUND : 0;
    flags |= rs_jbeam_flag(row, "selfCollision", false) ? RIGSIM_NODE_TOUCHES_SELF : 0;
    flags = rs_jbeam_flag(row, "collision", true) ? flags : 0;
    return flags | (rs_jbeam_flag(row, "fixed", false) ? RIGSIM_NODE_FIXED : 0);
}

static float ratio(float a, float b, float fallback) {
    return b > 0 ? rs_to_float((double)a / b) : fallback;
}

void rs_jbeam_read_friction(jbeam *j, const jbeam_value *row, float grip, rigsim_node *node) {
    float unloaded = rs_jbeam_amount(j, row, "noLoadCoef", 1);
    float loaded = rs_jbeam_amount(j, row, "fullLoadCoef", 0);
    unloaded = rs_max(unloaded, loaded);
    node->friction = rs_to_float((double)grip * unloaded);
    node->sliding_grip = ratio(rs_jbeam_amount(j, row, "slidingFrictionCoef", grip), grip, 1);
    node->grip_fade = ratio(rs_jbeam_amount(j, row, "loadSensitivitySlope", 0), unloaded, 0);
    node->least_grip = ratio(loaded, unloaded, 0);
    node->slide_speed = rs_max(rs_jbeam_number(j, row, "stribeckVelMult", 1), FLT_EPSILON);
    node->stribeck_exponent = rs_jbeam_amount(j, row, "stribeckExponent", STRIBECK_EXPONENT);
}

float rs_jbeam_mass(jbeam *j, const jbeam_value *weight, float scale) {
    if (!weight)
        return USUAL_MASS;
    float written = rs_jbeam_as_number(j, weight, USUAL_MASS), mass = rs_to_float((double)written * scale);
    if (rs_max(written, mass) >= RIGSIM_UNLIMITED) {
        rs_jbeam_warn(j, weight->place, "value-out-of-range",
                      "a node's weight must be finite, so it is given %g kg", USUAL_MASS);
        return USUAL_MASS;
    }
    if (mass < JBEAM_LEAST_MASS)
        rs_jbeam_warn(j, weight->place, "weightless-node", "a node needs some weight, so it is given %g kg",
                      JBEAM_LEAST_MASS);
    return rs_max(mass, JBEAM_LEAST_MASS);
}

rigsim_node *rs_jbeam_add_node(jbeam *j, const jbeam_value *row, rs_vec position, const jbeam_value *group) {
    jbeam_node *kept = JBEAM_GROW(j, &j->nodes, jbeam_node);
    if (kept)
        *kept = (jbeam_node){row, group};
    rs_jbeam_file_under(j, &j->nodes_by_group, group, j->nodes.count - 1);
    rigsim_node *node = rs_jbeam_add(j, RIGSIM_TABLE_NODES, row);
    rs_vec_store(node->position, position);
    node->flags = flags_of(row);
    node->volume = rs_jbeam_amount(j, row, "volumeCoef", MUD_SHARE);
    node->area = rs_jbeam_amount(j, row, "surfaceCoef", MUD_SHARE);
    node->mass = rs_jbeam_mass(j, rs_jbeam_get(row, "nodeWeight"), rs_jbeam_scale(j, row, "nodeWeight"));
    rs_jbeam_read_friction(j, row, rs_jbeam_amount(j, row, "frictionCoef", 1), node);
    return node;
}

bool rs_jbeam_read_nodes(jbeam *j, const jbeam_value *row, const char *const *keys, uint32_t count,
                         uint32_t *nodes) {
    for (uint32_t i = 0; i < count; i++) {
        nodes[i] = rs_jbeam_node(j, row, keys[i]);
        if (nodes[i] == RIGSIM_NONE) {
            rs_jbeam_warn(j, row->place, "unknown-node", "this row is skipped: its \"%s\" names no node",
                          keys[i]);
            return false;
        }
    }
    return !rs_jbeam_failed(j);
}

bool rs_jbeam_read_ids(jbeam *j, const jbeam_value *row, uint32_t count, uint32_t *nodes) {
    static const char *const KEYS[] = {"id1:", "id2:", "id3:", "id4:"};
    return rs_jbeam_read_nodes(j, row, KEYS, count, nodes);
}

// Numbers the names in order, and gives the last row of each.
static const jbeam_value **name_nodes(jbeam *j, jbeam_table table) {
    const jbeam_value **latest = RS_TAKE(j->pool, const jbeam_value *, table.count);
    for (uint32_t i = 0; latest && i < table.count; i++) {
        const jbeam_value *row = &table.rows[i];
        rs_slice name = rs_jbeam_text(j, row, "id");
        if (!name.length || !rs_jbeam_get(row, "posX") || !rs_jbeam_get(row, "posY") ||
            !rs_jbeam_get(row, "posZ")) {
            rs_jbeam_check_case(j, row);
            rs_jbeam_warn(j, row->place, "too-few-fields",
                          "this node is skipped: it needs id, posX, posY and posZ");
            continue;
        }
        uint32_t index = rs_names_add(&j->node_names, name, j->node_names.count);
        if (index == RIGSIM_NONE)
            continue;
        rs_names_add(&j->any_case_nodes, name, index);
        if (latest[index] && latest[index]->part == row->part)
            rs_jbeam_warn(j, row->place, "duplicate-node",
                          "this part has a node '%.*s' on line %u too, which this one replaces",
                          RS_QUOTE(name), (unsigned)latest[index]->place.line);
        latest[index] = row;
    }
    return latest;
}

// Files keep z up, but some face along another axis. Reference nodes are often a little askew, so they only
// choose the nearest axis, and serve as the vehicle's frame only where they are true.
static void choose_axes(jbeam *j, const jbeam_value *const *rows) {
    static const char *const KEYS[] = {"ref:", "back:", "left:"};
    jbeam_table table = rs_jbeam_table(j, "refNodes");
    rs_vec up = {0, 0, 1}, back = {0, 1, 0};
    uint32_t nodes[3];
    j->axes = (rs_basis){{1, 0, 0}, {0, 1, 0}, up};
    if (table.count && rs_jbeam_read_nodes(j, table.rows, KEYS, 3, nodes)) {
        rs_vec centre = position_of(j, rows[nodes[0]]);
        rs_vec behind = rs_unit(rs_sub(position_of(j, rows[nodes[1]]), centre));
        rs_vec beside = rs_unit(rs_sub(position_of(j, rows[nodes[2]]), centre));
        if (fabsf(behind.x) > fabsf(behind.y))
            back = (rs_vec){behind.x > 0 ? 1 : -1, 0, 0};
        else if (behind.y < 0)
            back.y = -1;
        rigsim_vehicle *vehicle = rs_desc_vehicle(j->desc);
        if (rs_dot(behind, back) > ALIGNED && rs_dot(beside, rs_cross(back, up)) > ALIGNED) {
            vehicle->centre_node = nodes[0];
            vehicle->back_node = nodes[1];
            vehicle->left_node = nodes[2];
        }
    }
    j->axes = (rs_basis){back, up, rs_cross(back, up)};
}

void rs_jbeam_build_nodes(jbeam *j) {
    const jbeam_value **rows = name_nodes(j, rs_jbeam_unlinked_table(j, "nodes"));
    for (uint32_t i = 0; !j->node_names.count && i < j->parts.count; i++)
        rs_jbeam_check_case(j, rs_jbeam_part(j, i)->written);
    if (!j->node_names.count)
        rs_jbeam_fail(j, RIGSIM_ERROR_INPUT, rs_jbeam_part(j, 0)->written->place, "no-nodes",
                      "neither this part nor those in its slots have any nodes");
    if (rs_jbeam_failed(j))
        return;
    choose_axes(j, rows);
    for (uint32_t i = 0; i < j->node_names.count && !rs_jbeam_failed(j); i++) {
        rs_vec position = position_of(j, rows[i]);
        if (rs_jbeam_part(j, rows[i]->part)->is_stand_in)
            rs_desc_mark_added(j->desc, RIGSIM_TABLE_NODES, i, 1);
        rigsim_node *node = rs_jbeam_add_node(j, rows[i], position, rs_jbeam_get(rows[i], "group"));
        node->name = rs_jbeam_add_text(j, rs_jbeam_text(j, rows[i], "id"));
    }
}
