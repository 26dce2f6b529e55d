// The standard tests of `rigsim measure`, and what they share. docs/measuring.md gives each one's method.
#ifndef CLI_MEASURE_TRIAL_H
#define CLI_MEASURE_TRIAL_H

#include "stage.h"

#define TICK (1.0 / TICKS_PER_SECOND) // s
#define KMH (1 / 3.6)                 // m/s
#define MPH 0.44704                   // m/s
#define DEGREE 0.017453292519943295   // rad

typedef enum figure {
    FIGURE_MASS,
    FIGURE_CENTRE_HEIGHT,
    FIGURE_FRONT_SHARE,
    FIGURE_LEFT_SHARE,
    FIGURE_TO_100_KMH,
    FIGURE_TO_100_MPH,
    FIGURE_TOP_SPEED,
    FIGURE_STOPPING,
    FIGURE_STOPPING_ANTI_LOCK,
    FIGURE_GRIP,
    FIGURE_STEP_ACCELERATION,
    FIGURE_STEP_STEER,
    FIGURE_RESPONSE_TIME,
    FIGURE_OVERSHOOT,
    FIGURE_TIPPING_LEFT,
    FIGURE_TIPPING_RIGHT,
    FIGURE_CRUSH,
    FIGURE_PEAK_DECELERATION,
    FIGURE_COUNT,
} figure;

// One vehicle, alone on the plane.
typedef struct trial {
    stage set;
    rigsim_world *world;
    rigsim_rig *rig;
    rigsim_actor actor;
    rigsim_actor_state state;     // after the last step
    double figures[FIGURE_COUNT]; // in SI units; NAN until they are measured
    bool has_blown_up;            // in any test so far
} trial;

// Measures what it can. Gives NULL, or why it has left figures out.
typedef const char *standard_test(trial *t);

standard_test test_mass, test_acceleration, test_braking, test_skid_pad, test_step_steer, test_tilt,
    test_wall;

// Gives an exit status, having said what went wrong. Close the stage either way.
int open_trial(const request *asked, file_request *file, trial *t);

// As new, and then left to stand on its brakes until its springs have taken its weight.
void settle(trial *t);

// False once it has blown up, and then it stays as it is until it is settled again.
bool take_steps(trial *t, uint32_t steps);
bool tick(trial *t);
bool is_blown_up(const trial *t);

// A control that it lacks is ignored, and a signal that it lacks is 0.
void set_control(trial *t, uint32_t key, double value);
double get_signal(const trial *t, uint32_t key, uint32_t index);

bool has_fixed_nodes(const trial *t);
double ground_speed(const trial *t); // m/s
double lean(const trial *t);         // rad from upright, in any direction

// Level, and of unit length.
void find_forward(const trial *t, double forward[3]);

// Settles it, lets its brakes off and sets it rolling straight ahead, with its engine off.
void launch(trial *t, double speed);

// Takes a tick, and makes up the speed that it has lost with a push along its path. So a test at a steady
// speed needs no engine that can hold it, and adds no side force.
bool tow(trial *t, double speed);

// Launches it, and tows it until its tyres and springs are steady. Gives NULL, or why it cannot be done.
const char *bring_up_to(trial *t, double speed);

#endif
