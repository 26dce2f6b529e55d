#include "collision/grip.h"

#include "actor/surroundings.h"
#include "collision/contacts.h"

#include <rigsim/structure.h>

// Products of the factors stay finite within these.
static const float LEAST_SPEED_FACTOR = 1e-3f;
static const float MOST_FACTOR = 1e3f;

static bool keeps_to_usual_law(const rigsim_rig *rig) {
    bool is_usual = !(rig->vehicle->flags & RIGSIM_VEHICLE_FIRM_CONTACT) &&
                    !rs_desc_count(rig->desc, RIGSIM_TABLE_GRIPS) &&
                    !rs_desc_count(rig->desc, RIGSIM_TABLE_DEFLATIONS);
    for (const rigsim_node *node = rig->nodes; node < rig->nodes + rig->node_count; node++)
        is_usual &= node->sliding_grip == 1 && node->slide_speed == 1 && node->grip_fade == 0 &&
                    node->least_grip <= 1 && node->stribeck_exponent == 0;
    return is_usual;
}

static rs_grip_factors factors_of(const rigsim_grip *row) {
    return (rs_grip_factors){
        rs_min(row->static_friction, MOST_FACTOR), rs_min(row->sliding_friction, MOST_FACTOR),
        rs_min(row->viscous_friction, MOST_FACTOR), 1 / rs_max(row->stribeck_speed, LEAST_SPEED_FACTOR)};
}

static void compile_surfaces(const rigsim_desc *desc, rs_grip *grip) {
    const rigsim_grip *rows = rs_desc_rows(desc, RIGSIM_TABLE_GRIPS);
    uint32_t count = rs_desc_count(desc, RIGSIM_TABLE_GRIPS);
    rs_grip_factors others = {1, 1, 1, 1};
    for (uint32_t i = 0; i < count; i++)
        others = rows[i].surface == RIGSIM_NONE ? factors_of(&rows[i]) : others;
    for (uint32_t surface = 0; surface <= RS_STOCK_SURFACES; surface++)
        grip->surfaces[surface] = others;
    for (uint32_t i = 0; i < count; i++)
        if (rows[i].surface < RS_STOCK_SURFACES)
            grip->surfaces[rows[i].surface] = factors_of(&rows[i]);
}

static void compile_deflation(const rigsim_rig *rig, rs_grip *grip, const rigsim_deflation *row) {
    for (uint32_t i = 0; i < row->nodes.count; i++) {
        rs_grip_curve *curve = &grip->curves[rs_node_quad(rig, rs_desc_indices(rig->desc, row->nodes)[i])];
        curve->pressure_group = row->pressure_group;
        curve->flat_grip = rs_min(row->grip, MOST_FACTOR);
        curve->flat_sliding_grip = rs_min(row->sliding_grip, MOST_FACTOR);
    }
}

const rs_grip *rs_compile_grip(rigsim_rig *rig) {
    uint32_t quads = rig->layout.row_count * RS_LANES;
    rs_grip *grip = keeps_to_usual_law(rig) ? NULL : RS_TAKE(&rig->pool, rs_grip, 1);
    if (!grip || !(grip->curves = RS_TAKE(&rig->pool, rs_grip_curve, quads)))
        return NULL;
    for (uint32_t quad = 0; quad < quads; quad++)
        grip->curves[quad].pressure_group = RIGSIM_NONE;
    for (uint32_t i = 0; i < rig->node_count; i++) {
        const rigsim_node *node = &rig->nodes[i];
        rs_grip_curve *curve = &grip->curves[rs_node_quad(rig, i)];
        curve->sliding_grip = node->sliding_grip;
        curve->per_slide_speed = 1 / rs_max(node->slide_speed, LEAST_SPEED_FACTOR);
        curve->fade = node->grip_fade;
        curve->least = node->least_grip;
        curve->exponent = node->stribeck_exponent;
        grip->has_exponents |= node->stribeck_exponent != 0;
    }
    const rigsim_deflation *deflations = rs_desc_rows(rig->desc, RIGSIM_TABLE_DEFLATIONS);
    for (uint32_t i = 0; i < rs_desc_count(rig->desc, RIGSIM_TABLE_DEFLATIONS); i++)
        compile_deflation(rig, grip, &deflations[i]);
    compile_surfaces(rig->desc, grip);
    return grip;
}

// ---- what the tyres can expect of the ground that they are on

static const float NODES_IN_A_PATCH = 4; // among which a tyre's load is shared

static float friction_of(const rs_actor *actor, uint32_t wheel, const rs_part_tally *tally) {
    const rigsim_rig *rig = actor->rig;
    const rigsim_wheel *row = &rig->wheels[wheel];
    rigsim_list tyre =
        row->flags & RIGSIM_WHEEL_RIM_DRIVEN && row->other_ring.count ? row->other_ring : row->ring;
    uint32_t number = (uint32_t)rs_clamp(tally->last_surface, 0, RIGSIM_MAX_SURFACES);
    if (!tyre.count || number >= actor->scene->colliders->surfaces.count)
        return 1;
    uint32_t node = rs_desc_indices(rig->desc, tyre)[0], quad = rs_node_quad(rig, node);
    const rigsim_surface *surface = &rs_surface_at(actor->scene->colliders, number)->values;
    float friction = rig->nodes[node].friction * surface->strength * surface->static_friction;
    const rs_grip *grip = rig->collision->grip;
    if (grip) {
        const rs_grip_curve *curve = &grip->curves[quad];
        friction *= rs_grip_factors_at(actor, grip, quad, number).static_friction *
                    rs_max(curve->least, 1 - curve->fade * tally->load / NODES_IN_A_PATCH);
    }
    return rs_clamp(friction, 0, MOST_FACTOR);
}

float rs_tyre_friction(const rs_actor *actor) {
    float sum = 0, loads = 0;
    for (uint32_t wheel = 0; wheel < actor->rig->wheel_count; wheel++) {
        const rs_part_tally *tally = &actor->collision->tallies[wheel];
        float load = rs_clamp(tally->load, 0, RS_ABSURD);
        sum += load > 0 ? load * friction_of(actor, wheel, tally) : 0;
        loads += load;
    }
    return rs_control(actor, RIGSIM_CONTROL_GRIP_SCALE, 0) * (loads > 0 ? sum / loads : 1);
}
