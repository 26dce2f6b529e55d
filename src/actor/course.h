// How a wheeled vehicle is going, and how to steer it. All is measured at its wheels, so nothing need be
// known of the linkage that turns them. Angles, rates and curvatures are positive to the right.
#ifndef RS_ACTOR_COURSE_H
#define RS_ACTOR_COURSE_H

#include "actor/actor.h"

typedef struct rs_course {
    rs_vec position;       // of the middle of the rear axle
    rs_vec forward, right; // along the line to the front axle, and square to that
    float wheelbase;       // m
    float speed;           // m/s forwards, over the road
    float yaw_rate;        // rad/s
    float steer_angle;     // rad between the axles
    float slip_angle;      // rad by which the rear wheels point off their path
} rs_course;

// False if it has no wheel left at one end.
bool rs_measure_course(const rs_actor *actor, rs_course *course);

// A two-wheeler turns by leaning, and its wheels' angles tell nothing.
static inline bool rs_is_single_track(const rigsim_rig *rig) {
    const float narrowest = 0.1f;
    return rig->tipping_ratio < narrowest;
}

// m/s^2 sideways that it can keep up without sliding or tipping.
float rs_cornering_limit(const rs_actor *actor);

// How much further to turn the wheels, in rad, so as to hold a path of this curvature (1/m).
float rs_steering_error(const rs_course *course, float curvature);

#endif
