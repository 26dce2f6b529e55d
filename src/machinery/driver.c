// Steering and the flight controls follow their commands at a limited rate, as hands on them would.
#include "actor/course.h"
#include "machinery/actuators.h"

#define ANALOGUE_RATE 10.0f // 1/s, for a small error
#define ARRIVED 2e-5f       // with a smaller error, a step's movement would be lost in rounding
#define CENTRING_RATE 1.0f  // 1/s, of whatever keys work
#define SURFACE_RATE 4.0f   // 1/s
// Keys steer at REST_RATE, and at half of that at HALVING_SPEED, but always fast enough to beat centring.
#define REST_RATE 3.0f      // 1/s
#define HALVING_SPEED 20.0f // m/s
#define LEAST_RATE 1.2f     // 1/s

#define LEAST_LIMITED_SPEED 3.0f // m/s
#define LIMIT_GAIN 15.0f         // 1/s for each rad by which the wheels are short of their limit
#define WANDERING_SHARE 0.03f    // of the limit, which is never corrected
#define FASTEST_CATCH 4.0f       // 1/s

static float follow_keys(float position, float command, float push) {
    if (command != 0)
        position = rs_towards(position, command, push);
    return rs_towards(position, 0, CENTRING_RATE * RS_STEP_SECONDS);
}

float rs_steer_by_keys(const rs_driver *driver, float steering) {
    return follow_keys(steering, driver->steering_command, driver->steering_push);
}

static float analogue_gain(const rs_actor *actor, float error) {
    float softening = rs_min(error, 1) / rs_control(actor, RIGSIM_CONTROL_STEERING_SENSITIVITY, 0);
    return ANALOGUE_RATE * RS_STEP_SECONDS * (float)rs_exp(-softening) /
           rs_control(actor, RIGSIM_CONTROL_STEERING_SMOOTHING, 0);
}

// The gain that holds half way through the tick serves for all of it, which spares an exponential a step.
static float tick_gain(const rs_actor *actor, float error) {
    if (error < ARRIVED)
        return 1;
    float half_way = error * (1 - analogue_gain(actor, error) * (RIGSIM_STEPS_PER_TICK - 1) / 2);
    return analogue_gain(actor, half_way);
}

// The fastest that the steering may go towards a side (1 is right), or if below 0, how fast it must come
// back. Without that side's key, the vehicle may turn only as much as its wheels point.
static float allowed_rate(const rs_course *course, float tightest, float side, float command) {
    float curvature = side * command > 0 ? tightest
                                         : rs_clamp(side * course->steer_angle / course->wheelbase,
                                                    WANDERING_SHARE * tightest, tightest);
    return side * LIMIT_GAIN * rs_steering_error(course, side * curvature);
}

// A key has no feel, so the hands stop where the tyres would let go or the vehicle tip, and they steer into a
// skid. While they do, they move as on an analogue wheel.
static void keep_within_grip(rs_driver *driver, const rs_actor *actor) {
    rs_course course;
    if (rs_is_single_track(actor->rig) || !rs_measure_course(actor, &course) ||
        !(course.speed > LEAST_LIMITED_SPEED))
        return;
    float steering = actor->bus.steering,
          tightest = rs_cornering_limit(actor) / (course.speed * course.speed);
    float asked = (rs_steer_by_keys(driver, steering) - steering) / RS_STEP_SECONDS;
    float rate = rs_clamp(asked, -allowed_rate(&course, tightest, -1, driver->steering_command),
                          allowed_rate(&course, tightest, 1, driver->steering_command));
    if (rate == asked)
        return;
    driver->steering_gain = ANALOGUE_RATE * RS_STEP_SECONDS;
    driver->steering_command = rs_limit(steering + rs_limit(rate, FASTEST_CATCH) / ANALOGUE_RATE, 1);
    driver->steering_moves = true;
}

static void plan_steering(rs_driver *driver, const rs_actor *actor) {
    float steering = actor->bus.steering, mode = rs_control(actor, RIGSIM_CONTROL_STEERING_MODE, 0);
    driver->steering_command = rs_control(actor, RIGSIM_CONTROL_STEER, 0);
    if (mode == RIGSIM_STEERING_ANALOGUE) {
        driver->steering_gain = tick_gain(actor, fabsf(driver->steering_command - steering));
        driver->steering_moves = driver->steering_command != steering;
        return;
    }
    float speed = mode == RIGSIM_STEERING_KEYS ? fabsf(actor->bus.wheel_speed) : 0;
    driver->steering_gain = 0;
    driver->steering_push = rs_max(REST_RATE / (1 + speed / HALVING_SPEED), LEAST_RATE) * RS_STEP_SECONDS;
    driver->steering_moves = rs_steer_by_keys(driver, steering) != steering;
    keep_within_grip(driver, actor);
}

static float next_position(const rs_actor *actor, uint32_t control, float position) {
    return follow_keys(position, rs_control(actor, control, 0), SURFACE_RATE * RS_STEP_SECONDS);
}

static bool will_move(const rs_actor *actor, uint32_t control, float position) {
    return next_position(actor, control, position) != position;
}

void rs_driver_tick(rs_actor *actor) {
    rs_driver *driver = &actor->machinery->driver;
    plan_steering(driver, actor);
    driver->surfaces_move = will_move(actor, RIGSIM_CONTROL_AILERON, actor->bus.aileron) ||
                            will_move(actor, RIGSIM_CONTROL_ELEVATOR, actor->bus.elevator) ||
                            will_move(actor, RIGSIM_CONTROL_RUDDER, actor->bus.rudder);
}

void rs_driver_move_surfaces(rs_actor *actor) {
    rs_bus *bus = &actor->bus;
    bus->aileron = next_position(actor, RIGSIM_CONTROL_AILERON, bus->aileron);
    bus->elevator = next_position(actor, RIGSIM_CONTROL_ELEVATOR, bus->elevator);
    bus->rudder = next_position(actor, RIGSIM_CONTROL_RUDDER, bus->rudder);
}

void rs_driver_transfer(rs_driver *driver, rs_archive *archive) {
    rs_archive_floats(archive, &driver->steering_gain, 1);
    rs_archive_floats(archive, &driver->steering_push, 1);
    rs_archive_floats(archive, &driver->steering_command, 1);
    rs_archive_bool(archive, &driver->steering_moves);
    rs_archive_bool(archive, &driver->surfaces_move);
    if (driver->steering_gain < 0 || driver->steering_gain > 1 || driver->steering_push < 0 ||
        fabsf(driver->steering_command) > 1)
        archive->failed = true;
}
