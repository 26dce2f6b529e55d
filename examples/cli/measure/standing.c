// Tests at rest: the scales and the tilt table.
#include "trial.h"

#include <math.h>
#include <stdlib.h>

#define WEIGHING_TICKS 100
#define LEAST_SPAN 0.1   // m between wheels, for there to be a front and a rear, or a left and a right
#define LEAST_BORNE 0.95 // of its weight, for it to count as standing on its wheels
#define TABLE_GRIP 10    // times its own, in place of the rail of a real table
#define FIRST_STRIDE (16 * DEGREE)
#define LAST_STRIDE (0.1 * DEGREE)
#define STEEPEST (80 * DEGREE)
#define TABLE_RATE (16 * DEGREE) // rad/s, on average
#define LEAST_TURN_TICKS 100
#define WATCH_TICKS 50 // over which it must keep still on the table
#define MOST_WATCHES 12
#define STILL (0.05 * DEGREE)
#define FALLEN (25 * DEGREE) // from the table
#define SLEWED (15 * DEGREE) // from along the table
#define SLIDING_SPEED 3      // m/s
#define HALF_TURN (180 * DEGREE)

typedef struct scale {
    double load;     // N
    double place[2]; // m ahead of the centre of mass, and to its left
} scale;

static void find_wheel(const trial *t, uint32_t index, scale *under) {
    rigsim_wheel wheel;
    rigsim_node_state a, b;
    require(rigsim_desc_get(rigsim_rig_desc(t->rig), RIGSIM_TABLE_WHEELS, index, &wheel, sizeof wheel),
            "read a wheel");
    require(rigsim_actor_get_node(t->world, t->actor, wheel.axle_a, &a, sizeof a), "read a node");
    require(rigsim_actor_get_node(t->world, t->actor, wheel.axle_b, &b, sizeof b), "read a node");
    double forward[3], x = (a.position[0] + b.position[0]) / 2 - t->state.position[0],
                       z = (a.position[2] + b.position[2]) / 2 - t->state.position[2];
    find_forward(t, forward);
    under->place[0] = x * forward[0] + z * forward[2];
    under->place[1] = x * forward[2] - z * forward[0];
}

// The share of its weight on the wheels past the middle, by the lever rule between the two groups' hubs. The
// loads alone would mislead: a wheel of few nodes stands on one edge of its tread or the other, as it happens
// to stop, and that moves a tenth of a truck's weight across.
static double share_beyond_middle(const scale *scales, uint32_t count, int axis) {
    double least = INFINITY, most = -INFINITY, loads[2] = {0}, moments[2] = {0};
    for (const scale *one = scales; one < scales + count; one++) {
        least = one->load > 0 ? fmin(least, one->place[axis]) : least;
        most = one->load > 0 ? fmax(most, one->place[axis]) : most;
    }
    for (const scale *one = scales; one < scales + count; one++) {
        double offset = one->place[axis] - (least + most) / 2;
        double beyond = fabs(offset) < LEAST_SPAN / 2 ? 0.5 : offset > 0;
        for (int group = 0; group < 2; group++) {
            double load = one->load * (group ? beyond : 1 - beyond);
            loads[group] += load;
            moments[group] += load * one->place[axis];
        }
    }
    double behind = moments[0] / loads[0], ahead = moments[1] / loads[1];
    return most - least < LEAST_SPAN ? 0.5 : -behind / (ahead - behind);
}

static const char *weigh_wheels(trial *t, uint32_t count) {
    scale *scales = new_array(count, sizeof *scales);
    for (int i = 0; i < WEIGHING_TICKS && tick(t); i++) {
        for (uint32_t wheel = 0; wheel < count; wheel++)
            scales[wheel].load += get_signal(t, RIGSIM_SIGNAL_WHEEL_LOAD, wheel) / WEIGHING_TICKS;
    }
    double borne = 0;
    for (uint32_t wheel = 0; wheel < count; wheel++) {
        find_wheel(t, wheel, &scales[wheel]);
        borne += scales[wheel].load;
    }
    bool stands = borne > LEAST_BORNE * t->figures[FIGURE_MASS] * GRAVITY && !is_blown_up(t);
    if (stands) {
        t->figures[FIGURE_FRONT_SHARE] = share_beyond_middle(scales, count, 0);
        t->figures[FIGURE_LEFT_SHARE] = share_beyond_middle(scales, count, 1);
    }
    free(scales);
    return stands ? NULL : "it does not stand on its wheels alone";
}

const char *test_mass(trial *t) {
    rigsim_rig_info info = info_of(t->rig);
    t->figures[FIGURE_MASS] = info.mass;
    settle(t);
    const char *why = info.wheel_count ? weigh_wheels(t, info.wheel_count) : "it has no wheels";
    if (!is_blown_up(t))
        t->figures[FIGURE_CENTRE_HEIGHT] = t->state.position[1];
    return why;
}

// The plane itself is the table. It turns about a line along the vehicle, on the ground beneath it.
typedef struct table {
    rigsim_collider plane;
    double pivot[3], axis[3];
    double angle; // rad
} table;

static void place_table(trial *t, table *top, double angle, double rate) {
    const double *axis = top->axis, half = sin(angle / 2);
    const double rotation[4] = {half * axis[0], 0, half * axis[2], cos(angle / 2)};
    const double spin[3] = {rate * axis[0], 0, rate * axis[2]};
    require(rigsim_collider_move(t->world, top->plane, top->pivot, rotation, NULL, spin), "tilt the ground");
    top->angle = angle;
}

// rad by which it leans further than the table.
static double lean_on(const trial *t, const table *top) {
    return lean(t) - top->angle;
}

static bool is_lost(const trial *t, const table *top) {
    double forward[3];
    find_forward(t, forward);
    bool has_slewed = fabs(forward[0] * top->axis[0] + forward[2] * top->axis[2]) < cos(SLEWED);
    return lean_on(t, top) > FALLEN || has_slewed || ground_speed(t) > SLIDING_SPEED || is_blown_up(t);
}

// Eases the table further, and waits until the vehicle is either still or lost.
static bool stands_after(trial *t, table *top, double stride) {
    double from = top->angle;
    int ticks = LEAST_TURN_TICKS + (int)(stride / TABLE_RATE / TICK);
    for (int i = 1; i <= ticks && !is_lost(t, top); i++) {
        double next = from + stride * (1 - cos(HALF_TURN * i / ticks)) / 2;
        place_table(t, top, top->angle, (next - top->angle) / TICK);
        tick(t);
        place_table(t, top, next, 0);
    }
    for (int watch = 0; watch < MOST_WATCHES && !is_lost(t, top); watch++) {
        double before = lean(t), moved = 0;
        for (int i = 0; i < WATCH_TICKS && !is_lost(t, top) && tick(t); i++)
            moved = fmax(moved, fabs(lean(t) - before));
        if (moved < STILL)
            break;
    }
    return !is_lost(t, top);
}

// It takes strides, and after a fall goes back one and halves them. So no figure depends on how fast it
// falls.
static const char *raise_table(trial *t, table *top, double *tipping_angle) {
    for (double stride = FIRST_STRIDE; top->angle < STEEPEST;) {
        double from = top->angle;
        uint64_t size = 0;
        rigsim_actor_save(t->world, t->actor, NULL, 0, &size);
        void *saved = new_array((size_t)size, 1);
        require(rigsim_actor_save(t->world, t->actor, saved, size, &size), "save the rig");
        bool stands = stands_after(t, top, stride),
             is_last = !stands && (stride < 2 * LAST_STRIDE || is_blown_up(t));
        if (!stands && !is_last) {
            place_table(t, top, from, 0);
            require(rigsim_actor_restore(t->world, t->actor, saved, size, NULL), "restore the rig");
            t->state = actor_state(t->world, t->actor);
            stride /= 2;
        }
        free(saved);
        if (is_last && (is_blown_up(t) || lean_on(t, top) < FALLEN / 5))
            return "it slides before it tips";
        if (is_last) {
            *tipping_angle = from + stride / 2;
            return NULL;
        }
    }
    return "it still stands at 80 degrees";
}

// `side` is 1 to lower its right, and -1 its left.
static const char *tilt(trial *t, double side, double *tipping_angle) {
    settle(t);
    if (lean(t) > FALLEN)
        return "it falls over on the level";
    set_control(t, RIGSIM_CONTROL_GRIP_SCALE, TABLE_GRIP);
    table top = {.pivot = {t->state.position[0], 0, t->state.position[2]}};
    uint32_t count;
    require(rigsim_world_list_colliders(t->world, &top.plane, 1, &count), "find the ground");
    find_forward(t, top.axis);
    top.axis[0] *= side;
    top.axis[2] *= side;
    const char *why = raise_table(t, &top, tipping_angle);
    place_table(t, &top, 0, 0);
    return why;
}

const char *test_tilt(trial *t) {
    if (has_fixed_nodes(t))
        return "it is fixed to the ground";
    const char *left = tilt(t, -1, &t->figures[FIGURE_TIPPING_LEFT]);
    const char *right = is_blown_up(t) ? NULL : tilt(t, 1, &t->figures[FIGURE_TIPPING_RIGHT]);
    return left ? left : right;
}
