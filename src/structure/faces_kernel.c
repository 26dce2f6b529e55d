// The forces on faces, from the gas within and the air without, eight at a time.
#include "base/simd/wide.h"
#include "structure/model.h"

// Twice the area, pointing outwards.
RS_INLINE wide3 normal_of(const rs_quad *positions, const rs_face_block *faces, wide3 *first_corner) {
    *first_corner = w3_fetch(positions, &faces->corners[0]);
    return w3_cross(w3_sub(w3_fetch(positions, &faces->corners[1]), *first_corner),
                    w3_sub(w3_fetch(positions, &faces->corners[2]), *first_corner));
}

RS_INLINE void push_corners(rs_quad *forces, const rs_face_block *faces, wide3 force) {
    w3_add_at(forces, &faces->corners[0], force);
    w3_add_at(forces, &faces->corners[1], force);
    w3_add_at(forces, &faces->corners[2], force);
}

void RS_KERNEL(rs_inflate)(rs_actor *actor) {
    const rs_structure_model *model = actor->rig->structure;
    const rs_nodes nodes = actor->nodes;
    rs_vecs *normals = actor->structure->normals;
    for (uint32_t index = 0; index < model->chamber_count; index++) {
        const rs_chamber_model chamber = model->chambers[index];
        if (!chamber.block_count)
            continue;
        wide3 apex = w3_all(rs_node_position(actor, chamber.node)), corner;
        wide sextuple_volume = w_all(0);
        for (uint32_t block = 0; block < chamber.block_count; block++) {
            wide3 normal = normal_of(nodes.position, &chamber.blocks[block], &corner);
            sextuple_volume = w_add(sextuple_volume, w3_dot(w3_sub(corner, apex), normal));
            w3_store(&normals[block], normal);
        }
        wide share = w_all(rs_chamber_squeeze(actor, index, w_sum(sextuple_volume) / 6) / 6);
        for (uint32_t block = 0; block < chamber.block_count; block++)
            push_corners(nodes.force, &chamber.blocks[block], w3_scale(w3_load(&normals[block]), share));
    }
}

// The force on each corner.
RS_INLINE wide3 air_force(const rs_nodes *nodes, const rs_airflow_block *block, wide3 wind, wide there) {
    const rs_picks *corners = block->faces.corners;
    wide3 corner, normal = normal_of(nodes->position, &block->faces, &corner);
    wide3 motion =
        w3_add(w3_add(w3_fetch(nodes->velocity, &corners[0]), w3_fetch(nodes->velocity, &corners[1])),
               w3_fetch(nodes->velocity, &corners[2]));
    wide3 flow = w3_add_scaled(wind, motion, w_all(-1.0f / 3));
    wide speed = w3_length(flow), double_area = w3_length(normal);
    wide sine = w_div(w3_dot(flow, normal), w_mul(speed, double_area));

    wide unstalled = w_mul(w_sub(w_load(&block->liftless_sine), w_abs(sine)), w_load(&block->lift_gain));
    wide lift = w_mul(w_mul(w_load(&block->lift), w_clamp(unstalled, w_all(0), w_all(1))), sine);
    // Lift acts along the normal less its part along the flow, which is as long as the cosine.
    wide along =
        w_add_product(w_load(&block->skin_drag), sine, w_sub(w_mul(w_load(&block->drag), sine), lift));
    // Half the density, on half of `double_area`, for each of three corners.
    wide scale = w_mul(w_mul(there, speed), w_all(RS_SEA_LEVEL_DENSITY / (2 * 2 * 3)));
    return w3_add_scaled(w3_scale(flow, w_mul(scale, w_mul(along, double_area))), normal,
                         w_mul(scale, w_mul(lift, speed)));
}

RS_INLINE void find_air_forces(rs_actor *actor) {
    const rs_structure_model *model = actor->rig->structure;
    const rs_structure state = *actor->structure;
    const rs_nodes nodes = actor->nodes;
    const wide3 wind = w3_all(actor->bus.wind);
    for (uint32_t i = 0; i < model->airflow_blocks; i++)
        push_corners(state.air_sums, &model->airflow[i].faces,
                     air_force(&nodes, &model->airflow[i], wind, w_load(&state.airflow_shares[i])));
    for (uint32_t row = 0; row < actor->rig->layout.row_count; row++) {
        w3_store(&state.air_forces[row], w3_load_quads(state.air_sums + row * RS_LANES));
        w_clear_quads(state.air_sums + row * RS_LANES);
    }
}

void RS_KERNEL(rs_catch_air)(rs_actor *actor) {
    if (actor->step % RS_STEPS_PER_AIRFLOW == 0)
        find_air_forces(actor);
    rs_node_row *rows = actor->nodes.rows;
    const rs_vecs *forces = actor->structure->air_forces;
    for (uint32_t row = 0, count = actor->rig->layout.row_count; row < count; row++)
        w3_add_to(&rows[row].force, w3_load(&forces[row]));
}
