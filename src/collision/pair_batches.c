// Takes the pairs of a list that are due, eight at a time.
#include "collision/pairs.h"

rs_contact rs_contact_in(const rs_pair_batch *batch, size_t lane, rs_vec velocity) {
    const rs_floats *weights = batch->weights;
    return (rs_contact){
        {batch->actors[lane][0], batch->actors[lane][1]},
        rs_pair_split(batch->pairs[lane]),
        {rs_chief_in(batch, 0, lane), rs_chief_in(batch, 1, lane)},
        {weights[0].lane[lane], weights[1].lane[lane], weights[2].lane[lane], weights[3].lane[lane]},
        rs_lane_vec(&batch->normal, lane),
        rs_lane_vec(&batch->position, lane),
        velocity,
        batch->gap.lane[lane],
        batch->mobility.lane[lane]};
}

bool rs_measure_pair(const rs_actor *owner, rs_list_kind kind, rs_pair *pair, rs_contact *contact) {
    rs_pair_batch batch = {.owner = (rs_actor *)owner, .kind = kind, .count = 1, .pairs = {pair}};
    if (!RS_DISPATCH(owner->width, rs_measure_pairs)(&batch))
        return false;
    *contact = rs_contact_in(&batch, 0, rs_velocity_in(&batch, 0));
    return true;
}

void rs_press_pair(rs_actor *owner, rs_list_kind kind, rs_pair *pair) {
    rs_pair_batch batch = {.owner = owner, .kind = kind, .count = 1, .pairs = {pair}};
    RS_DISPATCH(owner->width, rs_press_batch)(&batch);
}

// From a pair that is due. The loop has no branch to guess but for a full batch.
static void press_from(rs_actor *owner, rs_list_kind kind, rs_pair *pair, const rs_pair *end) {
    rs_pair_batch batch = {.owner = owner, .kind = kind};
    while (pair < end) {
        uint32_t count = 0;
        for (; pair < end && count < RS_LANES; pair++) {
            batch.pairs[count] = pair;
            count += !pair->wait;
            pair->wait -= pair->wait != 0;
        }
        if ((batch.count = count))
            RS_DISPATCH(owner->width, rs_press_batch)(&batch);
    }
}

void rs_press_pairs(rs_actor *owner, rs_list_kind kind) {
    const rs_pair_list *list = &owner->collision->lists[kind];
    rs_pair *pair = list->pairs, *end = pair + list->count;
    for (; pair < end && pair->wait; pair++)
        pair->wait--;
    if (pair < end)
        press_from(owner, kind, pair, end);
}
