// The height and motion of the water at eight points.
#include "base/simd/wide.h"
#include "water/sea.h"

#define TURN (2 * RS_HALF_TURN)

// Good to 1e-5, from the series for half the angle.
RS_INLINE void sine_and_cosine(wide turns, wide *sine, wide *cosine) {
    wide angle = w_mul(w_limit(w_sub(turns, w_round(turns)), w_all(0.5f)), w_all(RS_HALF_TURN));
    wide square = w_mul(angle, angle);
    wide s = w_add_product(w_all(-1.0f / 5040), square, w_all(1.0f / 362880));
    s = w_add_product(w_all(-1.0f / 6), square, w_add_product(w_all(1.0f / 120), square, s));
    s = w_mul(angle, w_add_product(w_all(1), square, s));
    wide c = w_add_product(w_all(1.0f / 40320), square, w_all(-1.0f / 3628800));
    c = w_add_product(w_all(1.0f / 24), square, w_add_product(w_all(-1.0f / 720), square, c));
    c = w_add_product(w_all(1), square, w_add_product(w_all(-0.5f), square, c));
    *sine = w_mul(w_add(s, s), c);
    *cosine = w_sub(w_mul(c, c), w_mul(s, s));
}

// Close to e^x from 0 up, and as steep where it matters.
RS_INLINE wide growth(wide x) {
    return w_add_product(w_all(1), x,
                         w_add_product(w_all(1), x, w_add_product(w_all(0.5f), x, w_all(1.0f / 5))));
}

// Water moves in circles that shrink with depth, going with the wave under its crests.
static void add_waves(const rs_sea_view *view, wide3 at, rs_soundings *soundings) {
    const rs_sea *sea = view->sea;
    wide dx = w_sub(at.x, w_all(view->calm_x)), dz = w_sub(at.z, w_all(view->calm_z));
    wide state =
        w_add_product(w_all(sea->state), w_add(w_mul(dx, dx), w_mul(dz, dz)), w_all(sea->state_growth));
    wide depth = w_load(&soundings->depth), below = w_max(depth, w_all(0));
    wide3 flow = w3_load(&soundings->flow);
    for (uint32_t i = 0; i < sea->train_count; i++) {
        const rs_wave_train *train = &sea->trains[i];
        float turns_x = (float)train->turns_x, turns_z = (float)train->turns_z;
        float wavenumber = TURN * (turns_x * train->from_x + turns_z * train->from_z);
        wide sine, cosine;
        wide turns = w_add(w_mul(at.x, w_all(turns_x)), w_mul(at.z, w_all(turns_z)));
        sine_and_cosine(w_add(turns, w_all(view->phases[i])), &sine, &cosine);
        wide amplitude = w_min(w_mul(state, w_all(train->gain)), w_all(train->max_amplitude));
        wide speed = w_div(w_mul(amplitude, w_all(TURN * (float)train->frequency)),
                           growth(w_mul(below, w_all(wavenumber))));
        wide3 circle = {w_mul(sine, w_all(-train->from_x)), cosine, w_mul(sine, w_all(-train->from_z))};
        depth = w_add_product(depth, amplitude, sine);
        flow = w3_add_scaled(flow, circle, speed);
    }
    w_store(&soundings->depth, depth);
    w3_store(&soundings->flow, flow);
}

void RS_KERNEL(rs_sea_sound)(const rs_sea_view *view, const rs_vecs *points, rs_soundings *soundings) {
    if (view->sea->surface) {
        rs_sea_ask_host(view, points, soundings);
        return;
    }
    w_store(&soundings->depth, w_sub(w_all(view->level), w_load(&points->y)));
    w3_store(&soundings->flow, w3_zero());
    if (view->sea->train_count)
        add_waves(view, w3_load(points), soundings);
}
