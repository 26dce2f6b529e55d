// Whole-row work on nodes.
#include "base/simd/wide.h"
#include "body/body.h"

// Semi-implicit Euler. Returns the new velocity.
RS_INLINE wide3 integrate(const rs_nodes *nodes, uint32_t index) {
    rs_node_row *row = &nodes->rows[index];
    rs_quad *gathered = nodes->force + index * RS_LANES;
    wide3 force = w3_add(w3_load(&row->force), w3_load_quads(gathered));
    wide3 velocity = w3_add_scaled(w3_load(&row->velocity), force, w_load(&row->mobility));
    wide3 position = w3_add_scaled(w3_load(&row->position), velocity, w_all(RS_STEP_SECONDS));
    w3_store(&row->velocity, velocity);
    w3_store(&row->position, position);
    w3_store_quads(nodes->velocity + index * RS_LANES, velocity);
    w3_store_quads(nodes->position + index * RS_LANES, position);
    w_clear_quads(gathered);
    return velocity;
}

static void copy_ghosts(const rs_nodes *nodes, const rs_layout *layout) {
    rs_node_row *ghost = nodes->rows + layout->row_count;
    for (uint32_t i = 0; i < layout->ghost_count; i++, ghost++) {
        w3_store(&ghost->position, w3_fetch(nodes->position, &layout->ghost_picks[i]));
        w3_store(&ghost->velocity, w3_fetch(nodes->velocity, &layout->ghost_picks[i]));
        w3_store(&ghost->force, w3_zero());
    }
}

bool RS_KERNEL(rs_move_nodes)(rs_actor *actor) {
    const rigsim_rig *rig = actor->rig;
    const rs_nodes nodes = actor->nodes;
    const wide3 gravity = w3_all(actor->scene->gravity), wind = w3_all(actor->bus.wind);
    const wide drag = w_all(rig->vehicle->node_drag), limit = w_all(RS_BLOW_UP_SPEED * RS_BLOW_UP_SPEED);
    const float *noise = rig->noise;
    uint32_t noise_at = rs_random(&actor->random), sound = RS_ALL_LANES;

    for (uint32_t index = 0, count = rig->layout.row_count; index < count; index++) {
        wide3 flow = w3_sub(wind, integrate(&nodes, index));
        wide square = w3_dot(flow, flow), speed = w_sqrt(square);
        sound &= w_bits(w_at_most(square, limit));

        const float *gusts = noise + (noise_at += 3 * RS_LANES) % RS_NOISE_PERIOD;
        wide3 gust = {w_load_unaligned(gusts), w_load_unaligned(gusts + RS_LANES),
                      w_load_unaligned(gusts + 2 * RS_LANES)};
        wide3 weight = w3_scale(gravity, w_load(&nodes.rows[index].mass));
        w3_store(&nodes.rows[index].force,
                 w3_add_scaled(weight, w3_add_scaled(flow, gust, speed), w_mul(drag, speed)));
    }
    copy_ghosts(&nodes, &rig->layout);
    return sound == RS_ALL_LANES;
}

void RS_KERNEL(rs_glide_nodes)(rs_actor *actor, uint32_t steps) {
    for (uint32_t index = 0; index < actor->rig->layout.row_count; index++) {
        rs_node_row *row = &actor->nodes.rows[index];
        wide3 position = w3_load(&row->position);
        const wide3 stride = w3_scale(w3_load(&row->velocity), w_all(RS_STEP_SECONDS));
        for (uint32_t step = 0; step < steps; step++)
            position = w3_add(position, stride);
        w3_store(&row->position, position);
        w3_store_quads(actor->nodes.position + index * RS_LANES, position);
    }
}

RS_INLINE wide_box widen(wide_box box, wide3 a) {
    return (wide_box){w3_min(box.min, a), w3_max(box.max, a)};
}

static rs_box narrow(const wide_box *lanes) {
    rs_vecs min, max;
    rs_box box = rs_box_empty();
    w3_store(&min, lanes->min);
    w3_store(&max, lanes->max);
    for (uint32_t lane = 0; lane < RS_LANES; lane++)
        box = rs_box_with(rs_box_with(box, rs_lane_vec(&min, lane)), rs_lane_vec(&max, lane));
    return box;
}

void RS_KERNEL(rs_measure_nodes)(rs_actor *actor) {
    // Spare lanes have no mass, and count as node 0.
    const wide3 any_position = w3_all(rs_node_position(actor, 0));
    const wide3 any_velocity = w3_all(rs_node_velocity(actor, 0));
    wide_box positions = {any_position, any_position}, velocities = {any_velocity, any_velocity};
    wide3 sum = w3_zero();
    for (uint32_t index = 0; index < actor->rig->layout.row_count; index++) {
        const rs_node_row *row = &actor->nodes.rows[index];
        wide_mask real = w_greater(w_load(&row->mass), w_all(0));
        wide3 position = w3_select(real, w3_load(&row->position), any_position);
        positions = widen(positions, position);
        velocities = widen(velocities, w3_select(real, w3_load(&row->velocity), any_velocity));
        sum = w3_add(sum, w3_sub(position, any_position));
    }
    actor->bounds = narrow(&positions);
    actor->velocities = narrow(&velocities);
    actor->centre =
        rs_add_scaled(rs_node_position(actor, 0), (rs_vec){w_sum(sum.x), w_sum(sum.y), w_sum(sum.z)},
                      1 / (float)actor->rig->node_count);
    rs_measure_body(actor);
}

void RS_KERNEL(rs_snap_velocities)(rs_actor *actor) {
    for (uint32_t index = 0; index < actor->rig->layout.row_count; index++) {
        rs_vecs *stored = &actor->nodes.rows[index].velocity;
        wide3 velocity = w3_load(stored);
        velocity = (wide3){w_snap(velocity.x), w_snap(velocity.y), w_snap(velocity.z)};
        w3_store(stored, velocity);
        w3_store_quads(actor->nodes.velocity + index * RS_LANES, velocity);
    }
}
