// Stability control.
#include "actor/course.h"
#include "powertrain/parts.h"
#include "rig/wheel_places.h"

static const float LEAST_SPEED = 5;      // m/s
static const float YAW_SMOOTHING = 0.3f; // of the way, in a tick
static const float FADED_SPIN = 10,
                   FADING_SPIN = 10; // rad/s: a wheel this slow is not braked, and fully this much faster

// Both are to the right: how much faster it yaws than it is steered to, and how far it points from its path.
typedef struct errors {
    float yaw, angle;
} errors;

// False if it is too slow, or too broken, to be helped.
static bool measure_errors(rs_actor *actor, errors *found) {
    const rs_stability_model *model = &actor->powertrain->model->stability;
    rs_course course;
    if (!rs_measure_course(actor, &course) || !(course.speed > LEAST_SPEED))
        return false;
    float *yaw_rate = &actor->powertrain->aids.yaw_rate;
    *yaw_rate = rs_snap(rs_mix(*yaw_rate, course.yaw_rate, YAW_SMOOTHING));
    float pace = course.speed / model->characteristic_speed;
    float wanted = rs_limit(course.steer_angle * course.speed / (course.wheelbase * (1 + pace * pace)),
                            model->side_acceleration / course.speed);
    *found = (errors){*yaw_rate - wanted, course.slip_angle};
    return true;
}

static void brake_corner(rs_actor *actor, int side, int end, float share) {
    rs_aids *aids = &actor->powertrain->aids;
    for (uint32_t i = 0; i < actor->rig->wheel_count; i++) {
        const rs_aided_wheel *aided = &actor->powertrain->model->aided_wheels[i];
        const rs_wheel_place *place = &actor->rig->wheel_places[i];
        if (place->side != side || place->end != end || actor->wheels.detached[i])
            continue;
        float spin = fabsf(actor->wheels.speed[i]) / rs_usable_radius(&actor->rig->wheels[i]);
        float torque = share * aided->authority * rs_ramp(spin, FADED_SPIN, FADING_SPIN);
        if (torque > aids->brake_torque) {
            aids->brake_torque = torque;
            aids->braked_wheel = i;
        }
    }
}

float rs_stability_tick(rs_actor *actor) {
    const rs_stability_model *model = &actor->powertrain->model->stability;
    rs_aids *aids = &actor->powertrain->aids;
    errors found = {0, 0};
    bool can_act = aids->stability.on && measure_errors(actor, &found);
    float shares[RS_STABILITY_REGULATORS] = {0};
    for (uint32_t i = 0; i < RS_STABILITY_REGULATORS; i++) {
        bool of_yaw = i == RS_YAW_BRAKE || i == RS_YAW_THROTTLE;
        float excess =
            of_yaw ? fabsf(found.yaw) - model->yaw_threshold : fabsf(found.angle) - model->angle_threshold;
        if (can_act)
            shares[i] = rs_regulate_share(&aids->turning[i], &model->regulators[i], excess);
        else
            aids->turning[i] = (rs_regulator){0, 0};
    }
    aids->yaw_rate = can_act ? aids->yaw_rate : 0;
    aids->brake_torque = 0;
    // The outer front wheel if it turns too much or its tail is out, and the inner rear one if too little.
    bool oversteers = (found.yaw > 0 ? aids->yaw_rate : -aids->yaw_rate) > model->yaw_threshold;
    if (shares[RS_ANGLE_BRAKE] > shares[RS_YAW_BRAKE])
        brake_corner(actor, found.angle > 0 ? -1 : 1, 1, shares[RS_ANGLE_BRAKE]);
    else if (shares[RS_YAW_BRAKE] > 0)
        brake_corner(actor, found.yaw > 0 ? -1 : 1, oversteers ? 1 : -1, shares[RS_YAW_BRAKE]);
    float cut = rs_max(shares[RS_YAW_THROTTLE], shares[RS_ANGLE_THROTTLE]);
    aids->stability.acting = cut > 0 || aids->brake_torque > 0;
    return cut;
}
