// Finds the nodes that leave their footholds in this step, or come down on them.
#include "base/simd/wide.h"
#include "collision/solids.h"

// Bits for lanes.
typedef struct standing {
    uint32_t inside; // the ball, now and after the step
    uint32_t clear;  // and above the plane too
} standing;

// The step is found from the force, which can add hundreds of m/s to a light node.
RS_INLINE standing standing_of(const rs_foothold_row *foothold, const rs_node_row *row,
                               const rs_quad *gathered) {
    const wide3 next =
        w3_add_scaled(w3_load(&row->velocity), w3_add(w3_load(&row->force), w3_load_quads(gathered)),
                      w_load(&row->mobility));
    const wide3 from = w3_load(&row->position), to = w3_add_scaled(from, next, w_all(RS_STEP_SECONDS));
    const wide3 normal = w3_load(&foothold->normal), centre = w3_load(&foothold->centre);
    const wide3 first = w3_sub(from, centre), last = w3_sub(to, centre);
    const wide_mask inside =
        w_less(w_max(w3_dot(first, first), w3_dot(last, last)), w_load(&foothold->radius_square));
    const wide_mask above =
        w_greater(w_min(w3_dot(normal, from), w3_dot(normal, to)), w_load(&foothold->level));
    return (standing){w_bits(inside), w_bits(w_both(inside, above))};
}

void RS_KERNEL(rs_touch_solids)(rs_actor *actor) {
    rs_keep_footholds(actor);
    const rs_footholds footholds = actor->collision->footholds;
    const uint8_t *grounded = actor->rig->collision->grounded;
    const rs_nodes nodes = actor->nodes;
    rs_survey survey = {.actor = actor};
    for (uint32_t first = 0, row_count = actor->rig->layout.row_count; first < row_count;
         first += RS_SURVEY_ROWS) {
        // Only rows with something to do are kept, without a branch to guess.
        rs_due_row due[RS_SURVEY_ROWS];
        uint32_t count = 0, end = row_count - first < RS_SURVEY_ROWS ? row_count : first + RS_SURVEY_ROWS;
        for (size_t row = first; row < end; row++) {
            standing found =
                standing_of(&footholds.rows[row], &nodes.rows[row], nodes.force + row * RS_LANES);
            uint32_t lanes = grounded[row] & ~found.clear;
            due[count] = (rs_due_row){(uint32_t)row, (uint8_t)lanes, (uint8_t)found.inside};
            count += lanes != 0;
        }
        if (count)
            rs_survey_rows(&survey, due, count);
    }
    rs_survey_flush(&survey);
}
