// Takes each step's movement from the nodes' clearances, and surveys those that have none left.
#include "base/simd/wide.h"
#include "collision/solids.h"

static const float ROUNDING = 2e-5f; // m that rounding can add to a step's movement, near the actor's origin

// What must come off every clearance for the solids' edits, or for all that was missed since the last step.
static float take_jolts(rs_actor *actor) {
    const rs_colliders *colliders = actor->scene->colliders;
    rs_collision *state = actor->collision;
    rs_filter filter = rs_actor_filter(actor);
    float jolt = (float)(colliders->jolts - state->jolts);
    if (state->cleared_until != actor->step || filter.layers != state->filter.layers ||
        filter.ignored != state->filter.ignored || jolt > 0.5f * RS_SEARCH_RADIUS || colliders->no_caches) {
        for (uint32_t i = 0; i < RS_HINTS; i++)
            state->hints[i].facet.radius = 0;
        jolt = RS_SEARCH_RADIUS;
    }
    state->jolts = colliders->jolts;
    state->cleared_until = actor->step + 1;
    state->filter = filter;
    return jolt;
}

void RS_KERNEL(rs_touch_solids)(rs_actor *actor) {
    const wide jolt = w_all(take_jolts(actor));
    const wide others = w_all(actor->scene->colliders->fastest * RS_STEP_SECONDS + ROUNDING);
    const rs_row_roles *roles = actor->rig->collision->roles;
    const rs_node_row *rows = actor->nodes.rows;
    rs_floats *clearance = actor->collision->clearance;
    rs_survey survey = {.actor = actor};
    for (uint32_t row = 0, count = actor->rig->layout.row_count; row < count; row++) {
        wide3 velocity = w3_load(&rows[row].velocity);
        wide travel = w_add_product(others, w_sqrt(w3_dot(velocity, velocity)), w_all(RS_STEP_SECONDS));
        wide left = w_sub(w_sub(w_load(&clearance[row]), jolt), travel);
        w_store(&clearance[row], left);
        // The same movement again is what a fast node's sweep looks ahead by.
        uint32_t due = w_bits(w_at_most(left, travel)) & roles[row].ground;
        if (!due)
            continue;
        rs_floats travels;
        w_store(&travels, travel);
        for (; due; due &= due - 1) {
            uint32_t lane = rs_lowest_bit(due);
            clearance[row].lane[lane] = rs_survey_node(&survey, rs_quad_at(row, lane), travels.lane[lane]);
        }
    }
    rs_survey_flush(&survey);
}
