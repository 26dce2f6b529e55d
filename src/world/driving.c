// A driver for traffic. It follows the arc that joins its rear axle to the point, and keeps no state.
#include "actor/course.h"
#include "base/float_mode.h"
#include "rig/wheel_places.h"
#include "world/world.h"

#include <rigsim/driving.h>
#include <rigsim/powertrain.h>

// rad for each unit of steering. It is more than any real lock, so that corrections never overshoot.
static const float STEERING_RATIO = 0.8f;
static const float REACTION_TIME = 0.5f;    // s of travel: a nearer point is aimed at as if it were this far
static const float LONGEST_AIM_TIME = 2.5f; // s: and a further one as if this near, so that it turns promptly
static const float LONGEST_AIM = 4;         // wheelbases, at low speed
static const float CORNERING_SHARE = 0.55f; // of its limit, which leaves grip for the pedals
static const float CRAWLING_SPEED = 2;      // m/s: no turn slows it below this
static const float STANDING_SPEED = 0.3f;   // m/s
static const float THROTTLE_GAIN = 0.6f, BRAKE_GAIN = 0.25f; // for each m/s off the speed
static const float COASTING_BAND = 0.3f;                     // m/s too fast, before it brakes
static const float STOPPING_BRAKE = 0.3f;                    // the least, on the way to a halt
// The pedals are eased as the tyres slip by more than a share of the speed, and let go at twice that.
static const float ALLOWED_SLIP = 0.12f, LEAST_ALLOWED_SLIP = 1.5f; // and m/s
static const float ALLOWED_SLIP_ANGLE = 0.1f;                       // rad

typedef struct decision {
    float steer, throttle, brake;
    bool parks;
} decision;

static bool can_be_driven(const rigsim_rig *rig) {
    bool front = false, rear = false;
    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        front |= rig->wheel_places[i].end > 0;
        rear |= rig->wheel_places[i].end < 0;
    }
    return front && rear && !rs_is_single_track(rig);
}

// 1/m. `way` is 1 forwards and -1 in reverse. A point behind it gets the turn of one that is abeam.
static float curvature_to(const rs_course *course, rs_vec offset, float way) {
    // Soft tyres and bent axles make it crab, so the arc starts the way that it is really going.
    float crab = course->speed > CRAWLING_SPEED ? rs_limit(course->slip_angle, ALLOWED_SLIP_ANGLE) : 0;
    rs_vec forward = rs_add_scaled(course->forward, course->right, -crab);
    forward = rs_unit((rs_vec){forward.x, 0, forward.z});
    float ahead = way * rs_dot(offset, forward), aside = offset.z * forward.x - offset.x * forward.z;
    float distance = sqrtf(ahead * ahead + aside * aside), speed = fabsf(course->speed);
    if (!(distance > 0))
        return 0;
    float sine = ahead > 0 ? aside / distance : (aside < 0 ? -1.0f : 1.0f);
    float nearest = rs_max(REACTION_TIME * speed, course->wheelbase);
    float farthest = rs_max(LONGEST_AIM_TIME * speed, LONGEST_AIM * course->wheelbase);
    return 2 * sine / rs_clamp(distance, nearest, farthest);
}

// From 1 while `excess` is within `allowed`, to 0 at twice that.
static float easing(float excess, float allowed) {
    return rs_clamp(2 - excess / allowed, 0, 1);
}

static void work_pedals(const rs_actor *actor, const rs_course *course, float way, float speed,
                        decision *choice) {
    float pace = way * course->speed, allowed = rs_max(ALLOWED_SLIP * fabsf(pace), LEAST_ALLOWED_SLIP);
    float treads = 0, count = 0;
    for (uint32_t i = 0; i < actor->rig->wheel_count; i++) {
        bool counts = actor->rig->wheel_places[i].is_on_road && !actor->wheels.detached[i];
        treads += counts ? fabsf(actor->wheels.speed[i]) : 0;
        count += counts ? 1 : 0;
    }
    float steadiness = pace > CRAWLING_SPEED ? easing(fabsf(course->slip_angle), ALLOWED_SLIP_ANGLE) : 1;
    float excess = pace < -CRAWLING_SPEED / 2 ? speed - pace : pace - speed - COASTING_BAND;
    choice->brake = rs_clamp(BRAKE_GAIN * excess, speed > 0 ? 0 : STOPPING_BRAKE, 1) *
                    easing(fabsf(pace) - treads / rs_max(count, 1), allowed);
    if (excess < 0 && speed > 0)
        choice->throttle = rs_clamp(THROTTLE_GAIN * (speed - pace), 0, 1) * steadiness *
                           easing(fabsf(actor->bus.wheel_speed) - fabsf(pace), allowed);
}

static decision decide(const rs_actor *actor, rs_point point, float speed) {
    rs_course course;
    if (!rs_measure_course(actor, &course) || (speed == 0 && fabsf(course.speed) < STANDING_SPEED))
        return (decision){.brake = 1, .parks = true, .steer = actor->bus.steering};
    float way = speed < 0 || (speed == 0 && course.speed < 0) ? -1.0f : 1.0f,
          limit = rs_cornering_limit(actor);
    float curvature =
        curvature_to(&course, rs_point_sub(point, rs_point_add(actor->origin, course.position)), way);
    float cornering_speed = sqrtf(CORNERING_SHARE * limit / rs_max(fabsf(curvature), FLT_EPSILON));
    curvature = rs_limit(curvature, limit / rs_max(course.speed * course.speed, FLT_EPSILON));
    decision choice = {.steer = actor->bus.steering + rs_steering_error(&course, curvature) / STEERING_RATIO};
    work_pedals(actor, &course, way, rs_min(fabsf(speed), rs_max(cornering_speed, CRAWLING_SPEED)), &choice);
    return choice;
}

// Of these, a rig ignores those that it lacks.
static void take_controls(rigsim_world *world, const rs_actor *actor, decision choice, float speed) {
    double is_running = 1;
    rs_actor_signal(actor, RIGSIM_SIGNAL_ENGINE_RUNNING, 0, &is_running);
    const struct {
        uint32_t key;
        float value;
    } controls[] = {
        {RIGSIM_CONTROL_STEERING_MODE, RIGSIM_STEERING_ANALOGUE},
        {RIGSIM_CONTROL_GEARBOX_MODE, RIGSIM_GEARBOX_AUTOMATIC},
        {RIGSIM_CONTROL_ARCADE, 0},
        {RIGSIM_CONTROL_ENGINE, 1},
        {RIGSIM_CONTROL_STARTER, is_running == 0 && speed != 0},
        {RIGSIM_CONTROL_SELECTOR, speed < 0 ? RIGSIM_SELECTOR_REVERSE : RIGSIM_SELECTOR_AUTOMATIC},
        {RIGSIM_CONTROL_PARKING_BRAKE, choice.parks},
        {RIGSIM_CONTROL_THROTTLE, choice.throttle},
        {RIGSIM_CONTROL_BRAKE, choice.brake},
        {RIGSIM_CONTROL_STEER, rs_limit(choice.steer, 1)},
    };
    for (uint32_t i = 0; i < RS_COUNT_OF(controls); i++)
        rigsim_actor_set(world, actor->handle, controls[i].key, 0, controls[i].value);
}

rigsim_status rigsim_actor_drive_towards(rigsim_world *world, rigsim_actor handle, const double point[3],
                                         double speed) {
    rs_actor *actor;
    bool is_sound = point && rs_all_within(point, 3, RS_FARTHEST_SAMPLE) && rs_is_finite(speed);
    rigsim_status status = is_sound ? rs_find_actor(world, handle, &actor) : RIGSIM_ERROR_ARGUMENT;
    if (status)
        return status;
    if (!can_be_driven(actor->rig))
        return RIGSIM_ERROR_UNSUPPORTED;
    rs_float_mode host = rs_float_mode_enter();
    float wanted = (float)rs_clamp_double(speed, -RS_BLOW_UP_SPEED, RS_BLOW_UP_SPEED);
    take_controls(world, actor, decide(actor, rs_point_of(point), wanted), wanted);
    rs_float_mode_leave(host);
    return RIGSIM_OK;
}
