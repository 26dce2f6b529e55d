// Tests of handling: the skid pad and the step of steering. Both turn right.
#include "trial.h"

#include <math.h>

#define PAD_SPEED (60 * KMH)
#define WINDING_TICKS (25 * TICKS_PER_SECOND) // from straight ahead to full lock
#define GRIP_TICKS TICKS_PER_SECOND           // for which it must hold an acceleration
#define SPUN (30 * DEGREE)                    // of slip angle
#define TIPPED (30 * DEGREE)
#define LEAST_GRIP 0.3 // m/s^2
#define STEP_SPEED (80 * KMH)
#define STEP_TICKS (4 * TICKS_PER_SECOND)
#define STEADY_TICKS TICKS_PER_SECOND // the last of those
#define SMOOTHING_TICKS 2             // either way, against the shaking of a soft body
#define FIRST_STEER 0.05
#define MOST_TRIES 8
#define AIM_TOLERANCE 0.03
#define MOST_WAVER 0.25 // of the steady yaw rate, as a standard deviation
#define RISEN 0.9       // of the steady yaw rate

static bool is_out_of_control(const trial *t) {
    return fabs(get_signal(t, RIGSIM_SIGNAL_SLIP_ANGLE, 0)) > SPUN || lean(t) > TIPPED || is_blown_up(t);
}

// Tows it for a tick, and gives its acceleration to the right of its path.
static double corner(trial *t, double speed) {
    double x = t->state.velocity[0], z = t->state.velocity[2];
    tow(t, speed);
    const double *now = t->state.velocity;
    return speed * atan2(x * now[2] - z * now[0], x * now[0] + z * now[2]) / TICK;
}

const char *test_skid_pad(trial *t) {
    const char *why = bring_up_to(t, PAD_SPEED);
    if (why)
        return why;
    double recent[GRIP_TICKS] = {0}, mean = 0, best = 0;
    for (int i = 0; i < WINDING_TICKS + GRIP_TICKS && !is_out_of_control(t); i++) {
        set_control(t, RIGSIM_CONTROL_STEER, (double)i / WINDING_TICKS);
        double sideways = corner(t, PAD_SPEED);
        mean += (sideways - recent[i % GRIP_TICKS]) / GRIP_TICKS;
        recent[i % GRIP_TICKS] = sideways;
        best = fmax(best, mean);
    }
    if (best < LEAST_GRIP || is_blown_up(t))
        return "it does not steer";
    t->figures[FIGURE_GRIP] = best;
    return NULL;
}

typedef struct response {
    double yaw_rates[STEP_TICKS]; // rad/s to the right, at the end of each tick
    double first_rate, steady_rate;
    double acceleration; // m/s^2 when it is steady; INFINITY if it spun or tipped
} response;

static const char *step_steer(trial *t, double steer, response *r) {
    const char *why = bring_up_to(t, STEP_SPEED);
    if (why)
        return why;
    *r = (response){.first_rate = -t->state.angular_velocity[1]};
    set_control(t, RIGSIM_CONTROL_STEER, steer);
    for (int i = 0; i < STEP_TICKS && isfinite(r->acceleration); i++) {
        double sideways = corner(t, STEP_SPEED),
               weight = i < STEP_TICKS - STEADY_TICKS ? 0 : 1.0 / STEADY_TICKS;
        r->yaw_rates[i] = -t->state.angular_velocity[1];
        r->steady_rate += weight * r->yaw_rates[i];
        r->acceleration += is_out_of_control(t) ? INFINITY : weight * sideways;
    }
    return NULL;
}

static bool has_settled(const response *r) {
    double variance = 0;
    for (int i = STEP_TICKS - STEADY_TICKS; i < STEP_TICKS; i++)
        variance += pow(r->yaw_rates[i] - r->steady_rate, 2) / STEADY_TICKS;
    return sqrt(variance) < MOST_WAVER * (r->steady_rate - r->first_rate);
}

static void read_response(trial *t, const response *r) {
    double before = 0, peak = 1, *rise_time = &t->figures[FIGURE_RESPONSE_TIME];
    for (int i = 0; i < STEP_TICKS - SMOOTHING_TICKS; i++) {
        double rate = 0;
        for (int k = i - SMOOTHING_TICKS; k <= i + SMOOTHING_TICKS; k++)
            rate += (k < 0 ? r->first_rate : r->yaw_rates[k]) / (2 * SMOOTHING_TICKS + 1);
        double risen = (rate - r->first_rate) / (r->steady_rate - r->first_rate);
        if (isnan(*rise_time) && risen >= RISEN)
            *rise_time = (i + (RISEN - before) / (risen - before)) * TICK;
        peak = fmax(peak, risen);
        before = risen;
    }
    t->figures[FIGURE_OVERSHOOT] = peak - 1;
    t->figures[FIGURE_STEP_ACCELERATION] = r->acceleration;
}

// Looks for the step that ends in this acceleration: in proportion while that stays between the steps that
// were too small and too large, and otherwise by halving.
static const char *step_to(trial *t, double acceleration) {
    double steer = FIRST_STEER, too_small = 0, too_large = INFINITY;
    response r = {0};
    for (int attempt = 0; attempt < MOST_TRIES && too_small < 1 && !is_blown_up(t); attempt++) {
        const char *why = step_steer(t, steer, &r);
        if (why)
            return why;
        if (fabs(r.acceleration / acceleration - 1) < AIM_TOLERANCE) {
            if (!has_settled(&r))
                return "it weaves, and does not settle into the turn";
            t->figures[FIGURE_STEP_STEER] = steer;
            read_response(t, &r);
            return NULL;
        }
        *(r.acceleration < acceleration ? &too_small : &too_large) = steer;
        steer *= acceleration / fmax(r.acceleration, LEAST_GRIP);
        steer = fmin(steer > too_small && steer < too_large ? steer : (too_small + too_large) / 2, 1);
    }
    return too_small == 1 && r.acceleration < LEAST_GRIP ? "it does not steer"
                                                         : "it holds no steady turn of 2 m/s^2 at 80 km/h";
}

// These are the two lower levels of ISO 7401, in m/s^2.
const char *test_step_steer(trial *t) {
    return step_to(t, 4) ? step_to(t, 2) : NULL;
}
