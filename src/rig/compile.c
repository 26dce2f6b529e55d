// From a description to a rig: check it, fill in what it left automatic, lay it out, and let each family
// build its model.
#include "rig/analysis.h"
#include "rig/wheel_places.h"

#include <stdatomic.h>

static void check_positions(const rigsim_rig *rig, rs_log *log) {
    for (uint32_t i = 0; i < rig->node_count; i++)
        if (!(rs_length(rs_described_position(rig, i)) <= RS_FARTHEST_DESCRIBED_NODE))
            rs_log_error(log, rs_desc_place(rig->desc, rig->nodes[i].source), "node-too-far",
                         "node %s is over %g m from the origin; positions are in metres",
                         rs_node_label(rig->desc, i).text, (double)RS_FARTHEST_DESCRIBED_NODE);
}

static void fill_in_beams(const rigsim_rig *rig) {
    rigsim_beam *beams = rs_desc_rows(rig->desc, RIGSIM_TABLE_BEAMS);
    for (uint32_t i = 0; i < rig->beam_count; i++) {
        rigsim_beam *beam = &beams[i];
        if (beam->rest_length < 0)
            beam->rest_length = rs_described_distance(rig, beam->a, beam->b);
        if (beam->overload_force <= 0)
            beam->overload_force =
                beam->flags & RIGSIM_BEAM_YIELDS ? rs_min(beam->yield_force, beam->strength) : beam->strength;
    }
}

// The mass at the rolling radius that would answer a torque as the mean turning of the rim's nodes does.
static float rim_mass(const rigsim_rig *rig, const rigsim_wheel *wheel) {
    rs_vec hub = rs_described_position(rig, wheel->axle_a);
    rs_vec axis = rs_unit(rs_sub(rs_described_position(rig, wheel->axle_b), hub));
    double compliance = DBL_MIN, count = wheel->ring.count, radius = (double)wheel->radius;
    for (uint32_t i = 0; i < wheel->ring.count; i++) {
        const rigsim_node *node = &rig->nodes[rs_desc_indices(rig->desc, wheel->ring)[i]];
        rs_vec spoke = rs_across(rs_sub(rs_vec_of(node->position), hub), axis);
        compliance += radius * radius / ((double)node->mass * (double)rs_max(rs_dot(spoke, spoke), FLT_MIN));
    }
    return rs_min((float)(count * count / compliance), RIGSIM_UNLIMITED);
}

static void fill_in_wheels(const rigsim_rig *rig, rs_log *log) {
    rigsim_wheel *wheels = rs_desc_rows(rig->desc, RIGSIM_TABLE_WHEELS);
    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        rigsim_wheel *wheel = &wheels[i];
        if (wheel->other_ring.count && wheel->other_ring.count != wheel->ring.count)
            rs_log_error(log, rs_desc_place(rig->desc, wheel->source), "uneven-rings",
                         "wheel %u: its two rings must have as many nodes as each other", (unsigned)i);
        float ring_mass = 0;
        for (uint32_t j = 0; j < wheel->ring.count; j++)
            ring_mass += rig->nodes[rs_desc_indices(rig->desc, wheel->ring)[j]].mass;
        ring_mass = wheel->flags & RIGSIM_WHEEL_RIM_DRIVEN ? rim_mass(rig, wheel) : ring_mass;
        wheel->mass = wheel->mass > 0 ? wheel->mass : ring_mass;
    }
}

static void measure(rigsim_rig *rig) {
    double mass = 0;
    rs_box box = rs_box_empty();
    for (uint32_t i = 0; i < rig->node_count; i++) {
        mass += (double)rig->nodes[i].mass;
        box = rs_box_with(box, rs_described_position(rig, i));
    }
    rig->mass = (float)mass;
    rig->size = rs_distance(box.min, box.max);
}

static void visit_beam_ends(const rigsim_desc *desc, rs_adjacency *adjacency) {
    const rigsim_beam *beams = rs_desc_rows(desc, RIGSIM_TABLE_BEAMS);
    for (uint32_t i = rs_desc_count(desc, RIGSIM_TABLE_BEAMS); i--;) {
        rs_adjacency_note(adjacency, beams[i].a, i);
        rs_adjacency_note(adjacency, beams[i].b, i);
    }
}

static void visit_group_triggers(const rigsim_desc *desc, rs_adjacency *adjacency) {
    const rigsim_break_group *groups = rs_desc_rows(desc, RIGSIM_TABLE_BREAK_GROUPS);
    for (uint32_t i = rs_desc_count(desc, RIGSIM_TABLE_BREAK_GROUPS); i--;)
        for (uint32_t j = 0; j < groups[i].triggers.count; j++)
            rs_adjacency_note(adjacency, rs_desc_indices(desc, groups[i].triggers)[j], i);
}

static void mark_corners(rigsim_rig *rig) {
    const rigsim_triangle *triangles = rs_desc_rows(rig->desc, RIGSIM_TABLE_TRIANGLES);
    rig->is_corner = RS_TAKE(&rig->pool, bool, rig->node_count);
    for (uint32_t i = 0; rig->is_corner && i < rs_desc_count(rig->desc, RIGSIM_TABLE_TRIANGLES); i++)
        for (int corner = 0; corner < 3; corner++)
            rig->is_corner[triangles[i].nodes[corner]] = true;
}

// Turbulence reads this table from a random start at each step, which costs far less than a draw for each
// node. Its second half mirrors the first, so that it pushes no way on average.
static void make_noise(rigsim_rig *rig) {
    const uint32_t length = RS_NOISE_PERIOD + 3 * RS_LANES, half = RS_NOISE_PERIOD / 2;
    uint64_t seed = 0;
    rig->noise = RS_TAKE(&rig->pool, float, length);
    for (uint32_t i = 0; rig->noise && i < length; i++)
        rig->noise[i] =
            i < half ? (2 * rs_random_fraction(&seed) - 1) * rig->vehicle->turbulence : -rig->noise[i - half];
}

static void compile_body(rigsim_rig *rig, rs_log *log) {
    rig->vehicle = rs_desc_vehicle(rig->desc);
    rig->nodes = rs_desc_rows(rig->desc, RIGSIM_TABLE_NODES);
    rig->beams = rs_desc_rows(rig->desc, RIGSIM_TABLE_BEAMS);
    rig->wheels = rs_desc_rows(rig->desc, RIGSIM_TABLE_WHEELS);
    rig->node_count = rs_desc_count(rig->desc, RIGSIM_TABLE_NODES);
    rig->beam_count = rs_desc_count(rig->desc, RIGSIM_TABLE_BEAMS);
    rig->wheel_count = rs_desc_count(rig->desc, RIGSIM_TABLE_WHEELS);

    check_positions(rig, log);
    fill_in_wheels(rig, log);
    if (log->errors)
        return;
    measure(rig);
    fill_in_beams(rig);
    if (rig->vehicle->flags & RIGSIM_VEHICLE_CAP_DAMPING)
        rs_cap_damping(rig, log);
    rs_find_least_masses(rig);
    rs_rig_choose_axes(rig);
    rs_rig_place_wheels(rig);
    mark_corners(rig);
    make_noise(rig);
    rig->beams_of_node = rs_adjacency_build(&rig->pool, rig->desc, rig->node_count, visit_beam_ends);
    rig->groups_of_beam = rs_adjacency_build(&rig->pool, rig->desc, rig->beam_count, visit_group_triggers);
    if (!rig->pool.failed && rs_layout_plan(&rig->layout, rig->desc, rig->beams_of_node, &rig->pool))
        rs_rig_prepare_beams(rig);
}

static rigsim_status status_of(const rigsim_rig *rig, const rs_log *log) {
    return rig->pool.failed ? RIGSIM_ERROR_MEMORY : rs_log_status(log);
}

static rigsim_status compile_all(rigsim_rig *rig, rs_log *log) {
    compile_body(rig, log);
    for (const rs_family *const *family = rig->families; *family && !status_of(rig, log); family++)
        if ((*family)->compile)
            (*family)->compile(rig, log);
    if (!status_of(rig, log)) {
        rs_rig_number_controls(rig);
        rig->identity = rs_identify(rig->desc, &rig->pool);
    }
    return status_of(rig, log);
}

rigsim_status rs_rig_compile(const rigsim_desc *desc, const rs_family *const *families,
                             const rigsim_allocator *allocator, rs_log *log, rigsim_rig **result) {
    rs_desc_check(desc, log);
    if (rs_log_status(log))
        return rs_log_status(log);
    rs_pool pool = {.allocator = *allocator};
    rigsim_rig *rig = RS_TAKE(&pool, rigsim_rig, 1);
    if (!rig)
        return RIGSIM_ERROR_MEMORY;
    atomic_init(&rig->references, 1);
    rig->pool = pool;
    rig->families = families;

    rigsim_status status = rs_desc_copy(desc, allocator, &rig->desc);
    status = status ? status : compile_all(rig, log);
    if (status)
        rigsim_rig_release(rig);
    else
        *result = rig;
    return status;
}

void rigsim_rig_retain(rigsim_rig *rig) {
    if (rig)
        atomic_fetch_add(&rig->references, 1);
}

void rigsim_rig_release(rigsim_rig *rig) {
    if (!rig || atomic_fetch_sub(&rig->references, 1) != 1)
        return;
    rigsim_desc_destroy(rig->desc);
    rs_pool_release(&rig->pool);
}

const rigsim_desc *rigsim_rig_desc(const rigsim_rig *rig) {
    return rig ? rig->desc : NULL;
}
