// Compares the watched nodes with their remembered places.
#include "base/simd/wide.h"
#include "collision/state.h"

#include <string.h>

// Two features that have each moved twice this far since they were compared have not yet used up their slack
// and the usual range.
static const float MOVEMENT = 0.45f * RS_CONTACT_SLACK; // m
static const float LEAST_WIDTH = 0.01f;                 // m, of a frame

static rs_basis frame_of(const rs_actor *actor) {
    const uint32_t *quads = actor->rig->collision->watch.frame_quads;
    rs_vec origin = rs_quad_position(actor, quads[0]);
    rs_vec x = rs_unit(rs_sub(rs_quad_position(actor, quads[1]), origin));
    rs_vec across = rs_across(rs_sub(rs_quad_position(actor, quads[2]), origin), x);
    if (!(rs_dot(x, x) > 0.5f && rs_dot(across, across) > LEAST_WIDTH * LEAST_WIDTH))
        return (rs_basis){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    rs_vec y = rs_unit(across);
    return (rs_basis){x, y, rs_cross(x, y)};
}

bool RS_KERNEL(rs_watch_shape)(rs_actor *actor, bool all) {
    const rs_watch_model *model = &actor->rig->collision->watch;
    const rs_shape_watch *watch = &actor->collision->watch;
    const rs_basis frame = frame_of(actor);
    const wide3 origin = w3_all(rs_quad_position(actor, model->frame_quads[0]));
    const wide3 drift = w3_all(rs_quad_velocity(actor, model->frame_quads[0]));
    const float hasty = RS_CONTACT_SLACK / (RS_OWN_LISTING_STEPS * RS_STEP_SECONDS); // m/s
    const wide limit = w_all(all ? -1 : MOVEMENT * MOVEMENT), far = w_all(RS_ABSURD);
    uint32_t any = 0;
    memset(watch->moved, 0, RS_WORDS_FOR(actor->rig->layout.row_count * RS_LANES) * sizeof *watch->moved);
    for (uint32_t block = 0; block < model->block_count; block++) {
        const rs_picks *nodes = &model->nodes[block];
        wide3 offset = w3_sub(w3_fetch(actor->nodes.position, nodes), origin),
              before = w3_load(&watch->places[block]);
        wide3 place = {w3_dot(offset, w3_all(frame.x)), w3_dot(offset, w3_all(frame.y)),
                       w3_dot(offset, w3_all(frame.z))};
        wide3 change = w3_sub(place, before),
              velocity = w3_sub(w3_fetch(actor->nodes.velocity, nodes), drift);
        wide_mask moved = w_either(w_greater(w3_dot(change, change), limit),
                                   w_greater(w3_dot(velocity, velocity), w_all(hasty * hasty)));
        uint32_t lanes = w_bits(moved);
        if (lanes)
            w3_store(&watch->places[block],
                     w3_select(moved,
                               (wide3){w_limit(place.x, far), w_limit(place.y, far), w_limit(place.z, far)},
                               before));
        for (any |= lanes; lanes; lanes &= lanes - 1)
            rs_set_bit(watch->moved, rs_picked_quad(nodes, rs_lowest_bit(lanes)));
    }
    return any != 0;
}
