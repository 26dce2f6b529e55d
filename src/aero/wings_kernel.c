// Lift, drag and pitching forces on wing segments, eight at a time.
#include "aero/model.h"
#include "aero/polar_lookup.h"

enum {
    BATCH = 2, // blocks measured before any is pushed, so that one's arithmetic fills the other's waits
};

// How the air meets eight segments.
typedef struct airflow {
    rs_vecs flow;   // m/s
    rs_vecs lift;   // m^3/s: the direction of lift, times the area and the speed across the span
    rs_vecs normal; // unit
    rs_floats speed, area;
    polar_place lift_place, drag_place;
} airflow;

RS_INLINE void measure(airflow *air, const rs_nodes *nodes, const rs_wing_block *block,
                       const rs_wing_inputs *inputs) {
    const rs_picks *corners = block->corners;
    wide3 falling = w3_sub(w3_fetch(nodes->position, &corners[RS_REAR_RIGHT]),
                           w3_fetch(nodes->position, &corners[RS_FRONT_LEFT]));
    wide3 rising = w3_sub(w3_fetch(nodes->position, &corners[RS_REAR_LEFT]),
                          w3_fetch(nodes->position, &corners[RS_FRONT_RIGHT]));
    // The mean chord and span are half the sum and half the difference of the diagonals.
    wide3 chord = w3_scale(w3_add(falling, rising), w_all(0.5f));
    wide3 span = w3_scale(w3_sub(falling, rising), w_all(0.5f));
    wide3 motion = w3_add(w3_fetch(nodes->velocity, &corners[RS_FRONT_LEFT]),
                          w3_fetch(nodes->velocity, &corners[RS_FRONT_RIGHT]));
    wide3 flow = w3_add_scaled(w3_load(&inputs->wind), motion, w_all(-0.5f));

    wide3 normal = w3_cross(chord, span);
    normal = w3_unit(normal);
    wide chord_length = w_sqrt(w3_dot(chord, chord));
    wide angle = w_atan2(w_mul(w3_dot(flow, normal), chord_length), w3_dot(flow, chord));
    polar_find(&air->lift_place, &block->polars, w_add(angle, w_load(&inputs->angle)));
    polar_find(&air->drag_place, &block->polars, w_add(angle, w_load(&inputs->drag_angle)));

    w3_store(&air->flow, flow);
    w3_store(&air->lift, w3_scale(w3_cross(flow, span), chord_length));
    w3_store(&air->normal, normal);
    w_store(&air->speed, w_sqrt(w3_dot(flow, flow)));
    w_store(&air->area, w_mul(chord_length, w_sqrt(w3_dot(span, span))));
}

RS_INLINE void push(rs_quad *forces, const airflow *air, const rs_polar *polars, const rs_wing_block *block,
                    const rs_wing_inputs *inputs) {
    wide3 coefficients = polar_read(polars, &air->lift_place);
    coefficients.y = polar_read(polars, &air->drag_place).y;
    coefficients = w3_add(coefficients, w3_load(&inputs->coefficients));

    wide3 flow = w3_load(&air->flow);
    wide speed = w_load(&air->speed), area = w_load(&air->area);
    wide flux = w_mul(w_mul(w_load(&inputs->density), speed), w_all(0.5f));
    wide effective_flux = w_mul(flux, w_load(&block->efficacy));
    wide3 force =
        w3_add_scaled(w3_scale(flow, w_mul(coefficients.y, area)), w3_load(&air->lift), coefficients.x);
    force = w3_scale(force, w_mul(effective_flux, w_all(1.0f / 16)));

    // Three parts in four go to the front, so that the force acts at quarter chord. The moment's forces are
    // not a pure couple: they add lift too, and every aircraft's trim has been tuned to that.
    wide moment = w_mul(w_mul(coefficients.z, effective_flux), w_mul(speed, area));
    wide3 pitching = w3_scale(w3_load(&air->normal), moment);
    wide3 front = w3_sub(w3_scale(force, w_all(3)), pitching);
    wide3 rear = w3_add_scaled(force, pitching, w_all(1.0f / 3));
    wide3 induced = w3_scale(flow, w_mul(w_mul(coefficients.y, coefficients.y), flux));
    wide3 rear_left = w3_add_scaled(rear, induced, w_load(&block->left_tip));
    wide3 rear_right = w3_add_scaled(rear, induced, w_load(&block->right_tip));

#pragma GCC unroll 4
    for (int corner = RS_FRONT_LEFT; corner < RS_REAR_LEFT; corner++)
        w3_add_at(forces, &block->corners[corner], front);
    w3_add_at(forces, &block->corners[RS_REAR_LEFT], rear_left);
    w3_add_at(forces, &block->corners[RS_UPPER_REAR_LEFT], rear_left);
    w3_add_at(forces, &block->corners[RS_REAR_RIGHT], rear_right);
    w3_add_at(forces, &block->corners[RS_UPPER_REAR_RIGHT], rear_right);
}

void RS_KERNEL(rs_wings_step)(rs_actor *actor) {
    const rs_aero_model *model = actor->rig->aero;
    const rs_wing_inputs *inputs = actor->aero->wing_inputs;
    const rs_nodes nodes = actor->nodes;
    uint32_t blocks = rs_blocks_for(model->wing_count);
    for (uint32_t first = 0; first < blocks; first += BATCH) {
        uint32_t count = blocks - first < BATCH ? blocks - first : BATCH;
        airflow air[BATCH];
        for (uint32_t i = 0; i < count; i++)
            measure(&air[i], &nodes, &model->wing_blocks[first + i], &inputs[first + i]);
        for (uint32_t i = 0; i < count; i++)
            push(nodes.force, &air[i], model->polars, &model->wing_blocks[first + i], &inputs[first + i]);
    }
}
