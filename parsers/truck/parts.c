// Nodes and beams with the defaults of their line.
#include "truck/parts.h"

#include "text/number.h"

static const float KILOGRAMS_PER_NEWTON = 15; // of dry mass, for each newton that any other node floats with

rigsim_node *rs_truck_add_node(truck_fields *in, rs_vec position) {
    truck *t = in->truck;
    const truck_defaults *defaults = in->defaults;
    rigsim_node *node = rs_truck_add_row(in, RIGSIM_TABLE_NODES);
    rs_vec_store(node->position, position);
    node->flags = RIGSIM_NODE_TOUCHES_GROUND;
    node->friction = defaults->friction;
    node->volume = defaults->volume;
    node->area = defaults->area;
    node->lock_group = 0;
    node->buoyancy = t->dry_mass / KILOGRAMS_PER_NEWTON;
    if (rs_truck_has(defaults->node_options, 'b'))
        node->buoyancy = TRUCK_BUOYANT_FORCE;
    if (!rs_truck_failed(t))
        t->nodes[rs_truck_count(t, RIGSIM_TABLE_NODES) - 1] = (truck_node){
            .line = in->line, .min_mass = t->min_mass, .hook = RIGSIM_NONE, .wake_box = RIGSIM_NONE};
    return node;
}

static rigsim_beam *add_beam(truck *t, const truck_line *line, uint32_t a, uint32_t b, int32_t group) {
    const truck_defaults *defaults = line->defaults;
    truck_beam *notes = rs_truck_push(t, &t->beams, sizeof *notes, 1);
    if (notes)
        notes->detacher_group = group;
    rigsim_beam *beam = rs_truck_add(t, RIGSIM_TABLE_BEAMS, line);
    beam->a = a;
    beam->b = b;
    beam->rest_length = rs_truck_distance(t, a, b);
    beam->spring = defaults->spring;
    beam->damping = defaults->damping;
    beam->strength = defaults->strength;
    beam->plasticity = defaults->plasticity;
    beam->yield_force =
        rs_to_float(rs_max(defaults->deform, defaults->least_deform) * defaults->deform_scale);
    // Even a weaker beam holds until it would yield; many vehicles would fall apart otherwise.
    beam->overload_force = beam->yield_force;
    beam->diameter = defaults->diameter;
    beam->material = defaults->material;
    return beam;
}

rigsim_beam *rs_truck_add_bare_beam(truck *t, const truck_line *line, uint32_t a, uint32_t b) {
    rigsim_beam *beam = add_beam(t, line, a, b, 0);
    beam->flags = RIGSIM_BEAM_YIELDS | RIGSIM_BEAM_HIDDEN;
    return beam;
}

rigsim_beam *rs_truck_add_grouped_beam(truck *t, const truck_line *line, uint32_t a, uint32_t b) {
    rigsim_beam *beam = add_beam(t, line, a, b, line->defaults->detacher_group);
    beam->flags = 0;
    return beam;
}

rigsim_beam *rs_truck_add_scaled_beam(truck *t, const truck_line *line, uint32_t a, uint32_t b) {
    rigsim_beam *beam = rs_truck_add_grouped_beam(t, line, a, b);
    beam->spring *= line->defaults->spring_scale;
    beam->damping *= line->defaults->damping_scale;
    beam->strength = rs_to_float(beam->strength * line->defaults->strength_scale);
    return beam;
}

rigsim_beam *rs_truck_add_idle_beam(truck *t, const truck_line *line, uint32_t root, float length) {
    rigsim_beam *beam = rs_truck_add_scaled_beam(t, line, root, root == 0 && t->node_limit > 1);
    beam->law = RIGSIM_LAW_ROPE;
    beam->flags = RIGSIM_BEAM_IDLE;
    beam->rest_length = rs_max(length, 0);
    return beam;
}
