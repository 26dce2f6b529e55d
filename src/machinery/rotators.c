// Turntables: couples on two square plates, which hold them at an angle to each other.
#include "machinery/actuators.h"

#define SMALL_SINE 0.1f // below this, three terms of the series give the angle to a float's precision

// From a corner to the axis, square to the axis.
typedef struct spoke {
    rs_vec direction;
    float length; // m; 0 if within the tolerance
} spoke;

void rs_rotator_set_angle(rs_rotator *rotator, double angle) {
    *rotator = (rs_rotator){angle, (float)rs_sin(angle), (float)rs_cos(angle)};
}

static float angle_of_sine(float sine) {
    float square = sine * sine;
    return fabsf(sine) < SMALL_SINE ? sine * (1 + square * (1.0f / 6 + square * (3.0f / 40)))
                                    : (float)rs_asin(sine);
}

static inline spoke spoke_of(rs_vec corner, rs_vec centre, rs_vec axis, float tolerance) {
    rs_vec across = rs_across(rs_sub(centre, corner), axis);
    float length = rs_length(across);
    return (spoke){rs_scale(across, length > 0 ? 1 / length : 0), length > tolerance ? length : 0};
}

static inline void push_couple(rs_actor *actor, const uint32_t *corner, rs_vec force) {
    rs_node_push(actor, corner[0], force);
    rs_node_push(actor, corner[2], rs_negate(force));
}

static void hold_angle(rs_actor *actor, const rigsim_rotator *row, const rs_rotator *rotator) {
    rs_vec base_centre = rs_node_position(actor, row->axis[0]);
    rs_vec plate_centre = rs_node_position(actor, row->axis[1]);
    rs_vec axis = rs_unit(rs_sub(base_centre, plate_centre));
    for (uint32_t i = 0; i < 2; i++) {
        spoke base = spoke_of(rs_node_position(actor, row->base[i]), base_centre, axis, row->tolerance);
        spoke plate = spoke_of(rs_node_position(actor, row->plate[i]), plate_centre, axis, row->tolerance);
        // The base's spoke, turned a quarter turn past the target, is square to a plate that is on target.
        rs_vec base_tangent = rs_cross(base.direction, axis);
        rs_vec ahead =
            rs_add_scaled(rs_scale(base.direction, -rotator->sine), base_tangent, -rotator->cosine);
        float pull = row->stiffness * angle_of_sine(rs_dot(ahead, plate.direction));
        push_couple(actor, &row->base[i], rs_scale(base_tangent, pull * base.length));
        push_couple(actor, &row->plate[i], rs_scale(rs_cross(plate.direction, axis), -pull * plate.length));
    }
}

void rs_rotators_step(rs_actor *actor) {
    const rigsim_rotator *rows = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_ROTATORS);
    for (uint32_t i = 0; i < actor->rig->machinery->rotator_count; i++)
        hold_angle(actor, &rows[i], &actor->machinery->rotators[i]);
}

// The signal is a moment old, so the plates themselves give the last of the angle.
void rs_rotators_resume(rs_actor *actor) {
    const rigsim_rotator *row = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_ROTATORS);
    for (uint32_t i = 0; i < actor->rig->machinery->rotator_count; i++, row++) {
        rs_vec axis = rs_unit(rs_node_span(actor, row->axis[1], row->axis[0]));
        rs_vec base = rs_across(rs_node_span(actor, row->base[0], row->axis[0]), axis);
        rs_vec plate = rs_across(rs_node_span(actor, row->plate[0], row->axis[1]), axis);
        double told = rs_reading(actor, RIGSIM_SIGNAL_ROTATOR_ANGLE, i);
        double seen = rs_atan2(rs_dot(rs_cross(axis, base), plate), rs_dot(base, plate));
        rs_rotator_set_angle(&actor->machinery->rotators[i], told + rs_wrap_angle(seen - told));
    }
}

void rs_rotators_transfer(rs_actor *actor, rs_archive *archive) {
    RS_ROWS(archive, "rotators", 1, RIGSIM_TABLE_ROTATORS, actor->rig->machinery->rotator_count, i) {
        rs_rotator *rotator = &actor->machinery->rotators[i];
        rs_archive_doubles(archive, &rotator->angle, 1);
        if (rs_archive_restoring(archive))
            rs_rotator_set_angle(rotator, rotator->angle);
    }
}
