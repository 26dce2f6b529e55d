// The drag and lift of faces, eight at a time.
#include "actor/wide_faces.h"
#include "aero/air.h"
#include "aero/airflow.h"

// The force on each corner. The density is 0 for a face that has gone.
RS_INLINE wide3 air_force(const rs_nodes *nodes, const rs_airflow_block *block, wide3 wind, wide density,
                          bool along_rows) {
    const rs_picks *corners = block->faces.corners;
    wide3 corner, normal = rs_face_normals(nodes, &block->faces, &corner, along_rows);
    wide3 motion = w3_add(w3_add(rs_corner_velocities(nodes, &corners[0], along_rows),
                                 rs_corner_velocities(nodes, &corners[1], along_rows)),
                          rs_corner_velocities(nodes, &corners[2], along_rows));
    wide3 flow = w3_add_scaled(wind, motion, w_all(-1.0f / 3));
    wide speed = w3_length(flow), double_area = w3_length(normal);
    wide sine = w_div(w3_dot(flow, normal), w_mul(speed, double_area));

    wide unstalled = w_mul(w_sub(w_load(&block->liftless_sine), w_abs(sine)), w_load(&block->lift_gain));
    wide lift = w_mul(w_mul(w_load(&block->lift), w_clamp(unstalled, w_all(0), w_all(1))), sine);
    // Lift acts along the normal less its part along the flow, which is as long as the cosine.
    wide along =
        w_add_product(w_load(&block->skin_drag), sine, w_sub(w_mul(w_load(&block->drag), sine), lift));
    // Half the density, on half of `double_area`, for each of three corners.
    wide scale = w_mul(w_mul(density, speed), w_all(1.0f / (2 * 2 * 3)));
    return w3_add_scaled(w3_scale(flow, w_mul(scale, w_mul(along, double_area))), normal,
                         w_mul(scale, w_mul(lift, speed)));
}

RS_INLINE void find_air_forces(rs_actor *actor) {
    const rs_airflow_model *model = actor->rig->airflow;
    const rs_airflow state = *actor->airflow;
    const rs_nodes nodes = actor->nodes;
    const wide3 wind = w3_all(actor->bus.wind);
    const wide density = w_all(rs_air_density(rs_node_place(actor, actor->rig->vehicle->centre_node).y));
    for (uint32_t i = model->row_block_count; i < model->block_count; i++) {
        const rs_picks *corners = model->blocks[i].faces.corners;
        wide3 force =
            air_force(&nodes, &model->blocks[i], wind, w_mul(density, w_load(&state.shares[i])), false);
        for (uint32_t k = 0; k < 3; k++)
            w3_add_at(state.sums, &corners[k], force);
    }
    for (uint32_t row = 0; row < actor->rig->layout.row_count; row++) {
        w3_store(&state.forces[row], w3_load_quads(state.sums + row * RS_LANES));
        w_clear_quads(state.sums + row * RS_LANES);
    }
    for (uint32_t i = 0; i < model->row_block_count; i++) {
        const rs_picks *corners = model->blocks[i].faces.corners;
        wide3 force =
            air_force(&nodes, &model->blocks[i], wind, w_mul(density, w_load(&state.shares[i])), true);
        for (uint32_t k = 0; k < 3; k++)
            w3_add_to(&state.forces[rs_picked_row(&corners[k])], force);
    }
}

void RS_KERNEL(rs_catch_air)(rs_actor *actor) {
    if (actor->step % RS_STEPS_PER_AIRFLOW == 0)
        find_air_forces(actor);
    rs_node_row *rows = actor->nodes.rows;
    const rs_vecs *forces = actor->airflow->forces;
    for (uint32_t row = 0, count = actor->rig->layout.row_count; row < count; row++)
        w3_add_to(&rows[row].force, w3_load(&forces[row]));
}
