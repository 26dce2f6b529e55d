#include "actor/course.h"

#include "actor/surroundings.h"
#include "rig/wheel_places.h"

static const float LEAST_WHEELBASE = 0.1f; // m
// Of the sideways pull that would slide or tip it. Sliding tyres grip less, and bodies lean on their springs.
static const float GRIP_SHARE = 0.7f, TIPPING_SHARE = 0.6f;
static const float LEAST_TIPPING_RATIO = 0.3f; // what is narrower is kept up by other means
static const float WALKING_SPEED = 3;          // m/s: a course is too rough to go by at less
static const float YAW_GAIN = 1.5f;            // times the angle that the missing curvature needs
static const float STEADY_SLIP = 0.08f;        // rad that tyres slip by in a hard bend, without skidding
static const float SLIP_GAIN = 1.5f;           // rad of opposite lock for each rad beyond that

// The mean of the wheels at one end of the vehicle.
typedef struct axle {
    rs_vec position, velocity, right;
    uint32_t count;
} axle;

static axle measure_axle(const rs_actor *actor, int end) {
    axle sum = {.count = 0};
    for (uint32_t i = 0; i < actor->rig->wheel_count; i++) {
        const rs_wheel_place *place = &actor->rig->wheel_places[i];
        uint32_t a = actor->rig->wheels[i].axle_a, b = actor->rig->wheels[i].axle_b;
        if (place->end != end || actor->wheels.detached[i])
            continue;
        sum.position =
            rs_add(sum.position, rs_midpoint(rs_node_position(actor, a), rs_node_position(actor, b)));
        sum.velocity =
            rs_add(sum.velocity, rs_midpoint(rs_node_velocity(actor, a), rs_node_velocity(actor, b)));
        sum.right = rs_add_scaled(sum.right, rs_unit(rs_node_span(actor, a, b)), place->axle_sign);
        sum.count++;
    }
    float part = 1 / rs_max((float)sum.count, 1);
    return (axle){rs_scale(sum.position, part),
                  rs_sub(rs_scale(sum.velocity, part), actor->bus.road_velocity), rs_unit(sum.right),
                  sum.count};
}

bool rs_measure_course(const rs_actor *actor, rs_course *course) {
    axle front = measure_axle(actor, 1), rear = measure_axle(actor, -1);
    rs_vec span = rs_sub(front.position, rear.position), forward = rs_unit(span);
    float wheelbase = rs_length(span), speed = rs_dot(rear.velocity, forward);
    if (!front.count || !rear.count || !(wheelbase > LEAST_WHEELBASE))
        return false;
    rs_vec right = rs_unit(rs_across(rear.right, forward));
    *course = (rs_course){
        .position = rear.position,
        .forward = forward,
        .right = right,
        .wheelbase = wheelbase,
        .speed = speed,
        .yaw_rate = rs_dot(rs_sub(front.velocity, rear.velocity), right) / wheelbase,
        .steer_angle = (float)rs_asin(rs_dot(rs_sub(rear.right, front.right), forward)),
        .slip_angle = (float)rs_atan2(-rs_dot(rear.velocity, rear.right), fabsf(speed)),
    };
    return true;
}

float rs_cornering_limit(const rs_actor *actor) {
    float tipping = rs_max(actor->rig->tipping_ratio, LEAST_TIPPING_RATIO);
    return rs_length(actor->scene->gravity) *
           rs_min(GRIP_SHARE * rs_tyre_friction(actor), TIPPING_SHARE * tipping);
}

// The angle that tyres without slip would need, then more while it yaws too slowly, and less while its tail
// is out.
float rs_steering_error(const rs_course *course, float curvature) {
    float error = (float)rs_atan2(curvature * course->wheelbase, 1) - course->steer_angle;
    float trust = rs_clamp(course->speed / WALKING_SPEED - 0.5f, 0, 1);
    float shortfall = curvature - course->yaw_rate / rs_max(course->speed, WALKING_SPEED / 2);
    float slide = course->slip_angle - rs_limit(course->slip_angle, STEADY_SLIP);
    return error + trust * (YAW_GAIN * course->wheelbase * shortfall - SLIP_GAIN * slide);
}
