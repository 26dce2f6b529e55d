// Torsion bars, eight at a time.
#include "base/simd/wide.h"
#include "body/damage.h"
#include "body/structure.h"

// To a few parts in ten million. Two halvings bring any angle within reach of a short series.
RS_INLINE wide angle_of(wide sine, wide cosine) {
    wide x = w_abs(cosine), sine_square = w_mul(sine, sine);
    for (int halving = 0; halving < 2; halving++)
        x = w_add(x, w_sqrt(w_add_product(sine_square, x, x)));
    wide tangent = w_div(sine, w_max(x, w_all(RS_TINY))), square = w_mul(tangent, tangent), series = w_all(0);
    for (int power = 15; power > 0; power -= 2)
        series = w_sub(w_all(4.0f / (float)power), w_mul(series, square));
    wide angle = w_mul(tangent, series);
    return w_select(w_less(cosine, w_all(0)), w_sub(w_all(RS_HALF_TURN), angle), angle);
}

// Within half a turn of 0.
RS_INLINE wide wrapped(wide angle) {
    wide turns = w_round(w_mul(angle, w_all(0.5f / RS_HALF_TURN)));
    return w_sub(angle, w_mul(turns, w_all(2 * RS_HALF_TURN)));
}

// The angle between the levers, and its gradient at the nodes but nodes[1], which takes what is left.
typedef struct bar_shape {
    wide angle;
    wide3 first, second, axis_end;
    wide_mask has_levers;
} bar_shape;

RS_INLINE bar_shape measure(const rs_quad *positions, const rs_bar_block *bar) {
    const wide shortest = w_all(RS_SHORTEST_LEVER * RS_SHORTEST_LEVER);
    wide3 root = w3_fetch(positions, &bar->nodes[1]);
    wide3 span = w3_sub(w3_fetch(positions, &bar->nodes[2]), root);
    wide3 first = w3_sub(w3_fetch(positions, &bar->nodes[0]), root);
    wide3 second = w3_sub(w3_fetch(positions, &bar->nodes[3]), root);
    wide over_length = w_div(w_all(1), w3_length(span));
    wide3 axis = w3_scale(span, over_length);
    wide3 first_sweep = w3_cross(axis, first), second_sweep = w3_cross(axis, second);
    wide first_square = w3_dot(first_sweep, first_sweep), second_square = w3_dot(second_sweep, second_sweep);

    bar_shape shape = {.angle = angle_of(w3_dot(first_sweep, second), w3_dot(first_sweep, second_sweep)),
                       .first = w3_scale(first_sweep, w_div(w_all(-1), w_max(first_square, shortest))),
                       .second = w3_scale(second_sweep, w_div(w_all(1), w_max(second_square, shortest))),
                       .has_levers = w_greater(w_min(first_square, second_square), shortest)};
    shape.axis_end = w3_scale(
        w3_add_scaled(w3_scale(shape.first, w3_dot(first, axis)), shape.second, w3_dot(second, axis)),
        w_negate(over_length));
    return shape;
}

RS_INLINE wide twist_rate(const rs_quad *velocities, const rs_bar_block *bar, const bar_shape *shape) {
    wide3 drift = w3_fetch(velocities, &bar->nodes[1]);
    return w_add(w_add(w3_dot(shape->first, w3_sub(w3_fetch(velocities, &bar->nodes[0]), drift)),
                       w3_dot(shape->second, w3_sub(w3_fetch(velocities, &bar->nodes[3]), drift))),
                 w3_dot(shape->axis_end, w3_sub(w3_fetch(velocities, &bar->nodes[2]), drift)));
}

RS_INLINE void twist(rs_actor *actor, uint32_t block) {
    const rs_bar_block *bar = &actor->rig->bars[block];
    rs_bar_lanes *state = &actor->bars[block];
    bar_shape shape = measure(actor->nodes.position, bar);
    wide strain = wrapped(w_sub(w_sub(shape.angle, w_load(&bar->angle)), w_load(&state->rest_twist)));
    wide_mask acts = w_both(shape.has_levers, w_greater(w_load(&state->intact), w_all(0)));
    wide_mask reversed = w_less(strain, w_all(0));
    wide spring = w_select(reversed, w_load(&bar->reverse_spring), w_load(&bar->spring));
    wide damper = w_mul(w_select(reversed, w_load(&bar->reverse_damping), w_load(&bar->damping)),
                        twist_rate(actor->nodes.velocity, bar, &shape));

    wide elastic = w_mul(spring, strain), limit = w_load(&bar->yield_torque);
    wide held = w_limit(elastic, limit);
    wide_mask yields = w_both(acts, w_greater(w_abs(elastic), limit));
    w_store(&state->rest_twist,
            w_add(w_load(&state->rest_twist), w_keep(yields, w_div(w_sub(elastic, held), spring))));
    wide_mask breaks = w_both(acts, w_greater(w_abs(w_add(elastic, damper)), w_load(&bar->strength)));
    wide torque = w_keep(w_and_not(acts, breaks), w_add(held, damper));
    w_store(&state->torque, torque);
    for (uint32_t lanes = w_bits(breaks); lanes; lanes &= lanes - 1)
        rs_bar_break(actor, block * RS_LANES + rs_lowest_bit(lanes));

    wide3 first = w3_scale(shape.first, torque), second = w3_scale(shape.second, torque);
    wide3 axis_end = w3_scale(shape.axis_end, torque);
    w3_sub_at(actor->nodes.force, &bar->nodes[0], first);
    w3_add_at(actor->nodes.force, &bar->nodes[1], w3_add(w3_add(first, second), axis_end));
    w3_sub_at(actor->nodes.force, &bar->nodes[2], axis_end);
    w3_sub_at(actor->nodes.force, &bar->nodes[3], second);
}

void RS_KERNEL(rs_twist_bars)(rs_actor *actor) {
    for (uint32_t block = 0; block < rs_blocks_for(rs_bar_count(actor->rig)); block++)
        twist(actor, block);
}
