// Compiles what contact needs to know of a rig.
#include "collision/state.h"

static void mark_ring(rigsim_rig *rig, rs_node_traits *traits, rigsim_list ring, uint32_t wheel) {
    const uint32_t *nodes = rs_desc_indices(rig->desc, ring);
    for (uint32_t i = 0; i < ring.count; i++)
        traits[rs_node_quad(rig, nodes[i])].part = wheel;
}

static void compile_nodes(rigsim_rig *rig, rs_collision_model *model) {
    for (uint32_t i = 0; i < rig->node_count; i++) {
        const rigsim_node *node = &rig->nodes[i];
        uint32_t quad = rs_node_quad(rig, i), flags = node->flags;
        uint8_t bit = (uint8_t)(1u << rs_lane_of_quad(quad));
        model->traits[quad] = (rs_node_traits){node->friction, node->area, node->volume, rig->wheel_count};
        model->grounded[quad / RS_LANES] |=
            (flags & RIGSIM_NODE_TOUCHES_GROUND) && !(flags & RIGSIM_NODE_FIXED) ? bit : 0;
        model->is_fixed |= flags & RIGSIM_NODE_FIXED;
    }
    for (uint32_t wheel = 0; wheel < rig->wheel_count; wheel++) {
        mark_ring(rig, model->traits, rig->wheels[wheel].ring, wheel);
        mark_ring(rig, model->traits, rig->wheels[wheel].other_ring, wheel);
    }
}

void rs_compile_collision(rigsim_rig *rig, rs_log *log) {
    (void)log;
    rs_collision_model *model = RS_TAKE(&rig->pool, rs_collision_model, 1);
    rs_node_traits *traits = RS_TAKE(&rig->pool, rs_node_traits, rig->layout.row_count * RS_LANES);
    uint8_t *grounded = RS_TAKE(&rig->pool, uint8_t, rig->layout.row_count);
    if (rig->pool.failed)
        return;
    *model = (rs_collision_model){.traits = traits,
                                  .grounded = grounded,
                                  .range = rs_max(rig->vehicle->collision_range, RS_LEAST_RANGE)};
    rig->collision = model;
    compile_nodes(rig, model);
    model->grip = rs_compile_grip(rig);
    model->is_firm = rig->vehicle->flags & RIGSIM_VEHICLE_FIRM_CONTACT;
    rs_compile_skin(rig, &model->skin);
    rs_compile_watch(rig, &model->skin, &model->watch);
}

void rs_archive_quad(rs_archive *archive, const rigsim_rig *rig, uint32_t *quad) {
    uint32_t node = rs_archive_restoring(archive) ? 0 : rig->layout.node_of_quad[*quad];
    rs_archive_below(archive, &node, rig->node_count);
    if (rs_archive_restoring(archive))
        *quad = rs_node_quad(rig, archive->failed ? 0 : node);
}
