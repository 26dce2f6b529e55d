// The air's forces on a body's own faces.
#ifndef RS_AERO_AIRFLOW_H
#define RS_AERO_AIRFLOW_H

#include "actor/faces.h"

enum {
    RS_STEPS_PER_AIRFLOW = 4, // the air's forces change slowly, and are held in between
};

typedef struct rs_airflow_block {
    rs_face_block faces;
    rs_floats drag, lift, skin_drag;
    rs_floats liftless_sine, lift_gain; // lift's share is the gain times how far the sine is below that one
} rs_airflow_block;

typedef struct rs_airflow_model {
    rs_airflow_block *blocks;
    uint32_t row_block_count, block_count; // those that lie along rows come first
    uint32_t *slot_of_face;                // RIGSIM_NONE for one that catches no air
} rs_airflow_model;

typedef struct rs_airflow {
    rs_vecs *forces; // N, by row

    // Caches and scratch.
    rs_floats *shares;   // 1 for a face that is there, by block
    uint32_t tears_seen; // by `shares`
    rs_quad *sums;
} rs_airflow;

RS_DECLARE_KERNEL(void, rs_catch_air, (rs_actor * actor));

#endif
