// Nodes, and the frame that turns the file's axes into the library's.
#include "jbeam/build.h"
#include "jbeam/front.h"

static const float USUAL_MASS = 25;    // kg
static const float LEAST_MASS = 1e-3f; // kg
static const float MOST_REACH = 1e6f;  // m from the origin
static const float MUD_SHARE = 0.1f;   // of the library's usual node, in volume and in area
static const float ALIGNED = 0.9999f;  // the cosine within which a reference node lies along its axis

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

static rs_vec shift_of(jbeam *j, const jbeam_value *row, const char *key) {
    const jbeam_value *xyz = rs_jbeam_get(row, key);
    if (rs_jbeam_get(xyz, "x") && rs_jbeam_get(xyz, "y") && rs_jbeam_get(xyz, "z"))
        return rs_jbeam_vector(j, row, key, 0);
    if (xyz)
        rs_jbeam_warn(j, xyz->place, "too-few-fields", "%s is ignored: it needs all of x, y and z", key);
    return (rs_vec){0, 0, 0};
}

rs_vec rs_jbeam_place(jbeam *j, const jbeam_value *row, rs_vec written) {
    rs_vec offset = shift_of(j, row, "nodeOffset");
    offset.x *= (float)((written.x > 0) - (written.x < 0));
    rs_vec moved = rs_add(rs_add(written, offset), shift_of(j, row, "nodeMove"));
    if (!(rs_length(moved) <= MOST_REACH))
        rs_jbeam_fail(j, RIGSIM_ERROR_INPUT, row->place, "node-too-far",
                      "this lies more than the limit of %g m from the origin", MOST_REACH);
    return rs_unrotate(&j->axes, moved);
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

static void read_friction(jbeam *j, const jbeam_value *row, rigsim_node *node) {
    float grip = rs_jbeam_amount(j, row, "frictionCoef", 1);
    float unloaded = rs_jbeam_amount(j, row, "noLoadCoef", 1);
    float loaded = rs_jbeam_amount(j, row, "fullLoadCoef", 0);
    unloaded = rs_max(unloaded, loaded);
    node->friction = rs_to_float((double)grip * unloaded);
    node->sliding_grip = ratio(rs_jbeam_amount(j, row, "slidingFrictionCoef", grip), grip, 1);
    node->grip_fade = ratio(rs_jbeam_amount(j, row, "loadSensitivitySlope", 0), unloaded, 0);
    node->least_grip = ratio(loaded, unloaded, 0);
    node->slide_speed = rs_max(rs_jbeam_number(j, row, "stribeckVelMult", 1), FLT_EPSILON);
}

void rs_jbeam_weigh(jbeam *j, rigsim_node *node, const jbeam_value *weight, float scale) {
    node->mass = weight ? rs_to_float((double)rs_jbeam_as_number(j, weight, USUAL_MASS) * scale) : USUAL_MASS;
    if (weight && node->mass >= RIGSIM_UNLIMITED) {
        rs_jbeam_warn(j, weight->place, "value-out-of-range",
                      "a node's weight must be finite, so it is given %g kg", USUAL_MASS);
        node->mass = USUAL_MASS;
    }
    if (weight && node->mass < LEAST_MASS)
        rs_jbeam_warn(j, weight->place, "weightless-node", "a node needs some weight, so it is given %g kg",
                      LEAST_MASS);
    node->mass = rs_max(node->mass, LEAST_MASS);
}

rigsim_node *rs_jbeam_add_node(jbeam *j, const jbeam_value *row, rs_vec position, const jbeam_value *group) {
    jbeam_node *kept = JBEAM_GROW(j, &j->nodes, jbeam_node);
    if (kept)
        *kept = (jbeam_node){row, group};
    rigsim_node *node = rs_jbeam_add(j, RIGSIM_TABLE_NODES, row);
    rs_vec_store(node->position, position);
    node->flags = flags_of(row);
    node->volume = rs_jbeam_amount(j, row, "volumeCoef", MUD_SHARE);
    node->area = rs_jbeam_amount(j, row, "surfaceCoef", MUD_SHARE);
    rs_jbeam_weigh(j, node, rs_jbeam_get(row, "nodeWeight"), rs_jbeam_scale(j, row, "nodeWeight"));
    read_friction(j, row, node);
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
            rs_jbeam_warn(j, row->place, "too-few-fields",
                          "this node is skipped: it needs id, posX, posY and posZ");
            continue;
        }
        uint32_t index = rs_names_add(&j->node_names, name, j->node_names.count);
        if (index != RIGSIM_NONE)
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
    if (!j->node_names.count)
        rs_jbeam_fail(j, RIGSIM_ERROR_INPUT, rs_jbeam_part(j, 0)->written->place, "no-nodes",
                      "neither this part nor those in its slots have any nodes");
    if (rs_jbeam_failed(j))
        return;
    choose_axes(j, rows);
    for (uint32_t i = 0; i < j->node_names.count && !rs_jbeam_failed(j); i++) {
        rs_vec position = position_of(j, rows[i]);
        rigsim_node *node = rs_jbeam_add_node(j, rows[i], position, rs_jbeam_get(rows[i], "group"));
        node->name = rs_jbeam_add_text(j, rs_jbeam_text(j, rows[i], "id"));
    }
}
