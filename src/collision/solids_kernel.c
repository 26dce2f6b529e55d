// Takes each step's movement from the nodes' clearances, and surveys those that have none left.
#include "base/simd/wide.h"
#include "collision/solids.h"

static const float ROUNDING = 2e-5f; // m that rounding can add to a step's movement, near the actor's origin

// What must come off every clearance for the solids' edits, or for all that was missed since the last step.
static float take_edits(rs_actor *actor) {
    const rs_colliders *colliders = actor->scene->colliders;
    rs_collision *state = actor->collision;
    rs_filter filter = rs_actor_filter(actor);
    float moved = (float)(colliders->displacement - state->displacement);
    if (state->cleared_until != actor->step || filter.layers != state->filter.layers ||
        filter.ignored != state->filter.ignored || moved > 0.5f * RS_SEARCH_RADIUS || colliders->no_caches) {
        for (uint32_t i = 0; i < RS_HINTS; i++)
            state->hints[i].facet.radius = 0;
        moved = RS_SEARCH_RADIUS;
    }
    state->displacement = colliders->displacement;
    state->cleared_until = actor->step + 1;
    state->filter = filter;
    return moved;
}

enum {
    ROWS_AT_ONCE = 16,
};

// Takes off the last step's movement, and returns a bit for each lane whose node has too little clearance
// left for this step's. That is found from the force, which can add hundreds of m/s to a light node.
RS_INLINE uint32_t spend(rs_floats *clearance, const rs_node_row *row, const rs_quad *gathered, wide edits,
                         wide others) {
    wide3 velocity = w3_load(&row->velocity);
    wide3 next = w3_add_scaled(velocity, w3_add(w3_load(&row->force), w3_load_quads(gathered)),
                               w_load(&row->mobility));
    wide travel = w_add_product(others, w_sqrt(w3_dot(velocity, velocity)), w_all(RS_STEP_SECONDS));
    wide left = w_sub(w_sub(w_load(clearance), edits), travel);
    w_store(clearance, left);
    wide speed = w_mul(w_sub(left, others), w_all(RIGSIM_STEPS_PER_SECOND));
    return w_bits(w_at_most(w_mul(speed, w_abs(speed)), w3_dot(next, next)));
}

void RS_KERNEL(rs_touch_solids)(rs_actor *actor) {
    float moved = take_edits(actor), others = actor->scene->colliders->fastest * RS_STEP_SECONDS + ROUNDING;
    const uint8_t *grounded = actor->rig->collision->grounded;
    const rs_node_row *rows = actor->nodes.rows;
    rs_floats *clearance = actor->collision->clearance;
    if (actor->scene->colliders->solid_count > 1 && !actor->scene->colliders->no_caches)
        rs_keep_shortlist(actor, moved + others);
    rs_survey survey = {.actor = actor};
    for (uint32_t first = 0, row_count = actor->rig->layout.row_count; first < row_count;
         first += ROWS_AT_ONCE) {
        // Four rows to a word, so that the loop over rows has no branch to guess.
        uint32_t due[ROWS_AT_ONCE / 4] = {0}, places[ROWS_AT_ONCE * RS_LANES], count = 0;
        uint32_t end = row_count - first < ROWS_AT_ONCE ? row_count : first + ROWS_AT_ONCE;
        for (uint32_t row = first; row < end; row++)
            due[row / 4 % RS_COUNT_OF(due)] |=
                (spend(&clearance[row], &rows[row], actor->nodes.force + row * RS_LANES, w_all(moved),
                       w_all(others)) &
                 grounded[row])
                << row % 4 * RS_LANES;
        for (uint32_t word = 0; word < RS_COUNT_OF(due); word++)
            for (uint32_t bits = due[word]; bits; bits &= bits - 1)
                places[count++] = (first + 4 * word) * RS_LANES + rs_lowest_bit(bits);
        if (count)
            rs_survey_nodes(&survey, places, count);
    }
    rs_survey_flush(&survey);
}
