// Sections that make nodes of their own: ropes, and the mounts of cameras.
#include "jbeam/build.h"

enum {
    MOST_SEGMENTS = 1000,
    FEWEST_CAMERA_BEAMS = 3,
    MOST_CAMERA_BEAMS = 8,
    NAME_BYTES = 96,
};

static const float ROPE_NODE_MASS = 5; // kg
static const float MOST_LENGTH = 1e3f; // m

static rigsim_node *add_named_node(jbeam *j, const jbeam_value *row, rs_vec position, const char *stem,
                                   uint32_t number) {
    char name[NAME_BYTES];
    size_t length = rs_format(name, sizeof name, "%s%u", stem, (unsigned)number);
    rs_desc_mark_added(j->desc, RIGSIM_TABLE_NODES, j->nodes.count, 1);
    rigsim_node *node = rs_jbeam_add_node(j, row, position, rs_jbeam_get(row, "group"));
    node->name = rs_desc_add_text(j->desc, name, length);
    return node;
}

// Without a second node it hangs straight down.
static void add_rope(jbeam *j, const jbeam_value *row, uint32_t number) {
    uint32_t from, last = rs_jbeam_node(j, row, "id2:");
    if (!rs_jbeam_read_ids(j, row, 1, &from))
        return;
    uint32_t segments = (uint32_t)rs_clamp(rs_jbeam_number(j, row, "segments", 1), 1, MOST_SEGMENTS);
    rs_vec start = rs_jbeam_position(j, from), span = {0, 0, 0};
    if (last == RIGSIM_NONE)
        span.y = -rs_min(rs_jbeam_amount(j, row, "length", 1), MOST_LENGTH);
    else
        span = rs_sub(rs_jbeam_position(j, last), start);
    char stem[NAME_BYTES];
    rs_format(stem, sizeof stem, "rope%u.", (unsigned)number);
    rs_desc_mark_added(j->desc, RIGSIM_TABLE_BEAMS, j->beams.count, segments);
    for (uint32_t i = 1; i <= segments && !rs_jbeam_failed(j); i++) {
        uint32_t to = i == segments && last != RIGSIM_NONE ? last : j->nodes.count;
        if (to != last) {
            rigsim_node *node =
                add_named_node(j, row, rs_add_scaled(start, span, (float)i / (float)segments), stem, i);
            node->mass = rs_jbeam_get(row, "nodeWeight") ? node->mass : ROPE_NODE_MASS;
        }
        rs_jbeam_add_anisotropic_beam(j, row, from, to);
        from = to;
    }
}

void rs_jbeam_build_ropes(jbeam *j) {
    jbeam_table table = rs_jbeam_table(j, "ropes");
    for (uint32_t i = 0; i < table.count; i++)
        add_rope(j, &table.rows[i], i);
}

// A camera with too few beams to hold a node only rides on its first.
static void add_camera_mount(jbeam *j, const jbeam_value *row, uint32_t number) {
    uint32_t nodes[MOST_CAMERA_BEAMS], count = 0, mount = j->nodes.count;
    for (unsigned i = 1; i <= MOST_CAMERA_BEAMS; i++) {
        char key[sizeof "id1:"];
        rs_format(key, sizeof key, "id%u:", i);
        nodes[count] = rs_jbeam_node(j, row, key);
        count += nodes[count] != RIGSIM_NONE;
    }
    if (count < FEWEST_CAMERA_BEAMS)
        return;
    rs_vec position = rs_jbeam_place(j, row, rs_jbeam_as_vector(j, row, 0));
    add_named_node(j, row, position, "camera.", number)->flags |= RIGSIM_NODE_CAMERA;
    for (uint32_t i = 0; i < count; i++) {
        rs_jbeam_add_normal_beam(j, row, mount, nodes[i]);
        rs_jbeam_latest_beam(j)->flags |= RIGSIM_BEAM_HIDDEN;
    }
}

void rs_jbeam_build_camera_mounts(jbeam *j) {
    jbeam_table table = rs_jbeam_table(j, "camerasInternal");
    for (uint32_t i = 0; i < table.count; i++)
        add_camera_mount(j, &table.rows[i], i);
}
