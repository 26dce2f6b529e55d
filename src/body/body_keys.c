// The controls and signals that every actor has.
#include "body/body.h"

const rigsim_key_info rs_body_keys[RS_BODY_KEY_COUNT] = {
    RS_CONTROL(RIGSIM_CONTROL_ENGINE, "engine", "", RS_WHOLE, 0, 1, 0,
               "1 lights every engine at once; 0 stops them"),
    RS_CONTROL(RIGSIM_CONTROL_THROTTLE, "throttle", "", 0, -1, 1, 0,
               "for every engine; below 0, screws and hover craft go astern"),
    RS_CONTROL(RIGSIM_CONTROL_BRAKE, "brake", "", 0, 0, 1, 0, "the foot brake"),
    RS_CONTROL(RIGSIM_CONTROL_STEER, "steer", "", 0, -1, 1, 0, "positive to the right"),
    RS_CONTROL(RIGSIM_CONTROL_PARKING_BRAKE, "parking_brake", "", RS_WHOLE, 0, 1, 0, "the parking brake"),
    RS_CONTROL(RIGSIM_CONTROL_AILERON, "aileron", "", 0, -1, 1, 0, "positive rolls right"),
    RS_CONTROL(RIGSIM_CONTROL_ELEVATOR, "elevator", "", 0, -1, 1, 0, "positive raises the nose"),
    RS_CONTROL(RIGSIM_CONTROL_RUDDER, "rudder", "", 0, -1, 1, 0, "positive yaws right"),
    RS_CONTROL(RIGSIM_CONTROL_STAY_AWAKE, "stay_awake", "", RS_WHOLE, 0, 1, 0,
               "keeps the actor from sleeping"),
    RS_CONTROL(RIGSIM_CONTROL_GRIP_SCALE, "grip_scale", "", 0, 0, 10, 1, "multiplies every node's friction"),
    RS_CONTROL(RIGSIM_CONTROL_PAYLOAD_SCALE, "payload_scale", "", 0, 0, 10, 1, "multiplies the cargo's mass"),
    RS_CONTROL(RIGSIM_CONTROL_SPRING_SCALE, "spring_scale", "", 0, 0, 10, 1,
               "multiplies the suspension's springs"),
    RS_CONTROL(RIGSIM_CONTROL_DAMPING_SCALE, "damping_scale", "", 0, 0, 10, 1,
               "multiplies the suspension's damping"),
    RS_SIGNAL(RIGSIM_SIGNAL_SPEED, "speed", "m/s", 0, "of the centre of mass"),
    RS_SIGNAL(RIGSIM_SIGNAL_FORWARD_SPEED, "forward_speed", "m/s", 0, "along the heading"),
    RS_SIGNAL(RIGSIM_SIGNAL_HEADING, "heading", "rad", 0, "0 towards -z, a quarter turn towards +x"),
    RS_SIGNAL(RIGSIM_SIGNAL_PITCH, "pitch", "rad", 0, "positive nose up"),
    RS_SIGNAL(RIGSIM_SIGNAL_ROLL, "roll", "rad", 0, "positive with the right side high"),
    RS_SIGNAL(RIGSIM_SIGNAL_MASS, "mass", "kg", 0, "with the payload as scaled"),
    RS_SIGNAL(RIGSIM_SIGNAL_BROKEN_BEAMS, "broken_beams", "", RS_WHOLE, "how many beams have broken"),
    RS_SIGNAL(RIGSIM_SIGNAL_G_FORCE, "g_force", "g", RS_INDEXED, "smoothed; 0 forward, 1 up, 2 right"),
    RS_SIGNAL(RIGSIM_SIGNAL_SPECIFIC_FORCE, "specific_force", "m/s^2", RS_INDEXED,
              "an accelerometer's reading; 0 forward, 1 up, 2 right"),
    RS_SIGNAL(RIGSIM_SIGNAL_ANGULAR_VELOCITY, "angular_velocity", "rad/s", RS_INDEXED,
              "about 0 forward, 1 up, 2 right"),
    RS_SIGNAL(RIGSIM_SIGNAL_WHEEL_SPEED, "wheel_speed", "m/s", RS_INDEXED, "at each wheel's tread"),
    RS_SIGNAL(RIGSIM_SIGNAL_WHEEL_ANGLE, "wheel_angle", "rad", RS_INDEXED, "how far each wheel has turned"),
    RS_SIGNAL(RIGSIM_SIGNAL_WHEEL_TORQUE, "wheel_torque", "N m", RS_INDEXED,
              "of drive and brake on each wheel"),
    RS_SIGNAL(RIGSIM_SIGNAL_WHEEL_DETACHED, "wheel_detached", "", RS_WHOLE | RS_INDEXED,
              "1 once a wheel has come off"),
};

uint32_t rs_body_count_key(const rigsim_rig *rig, uint32_t key) {
    if (key >= RIGSIM_SIGNAL_WHEEL_SPEED)
        return rig->wheel_count;
    return key >= RIGSIM_SIGNAL_G_FORCE ? 3 : 1;
}

// The frame's nodes need not lie square to each other, but an instrument's axes must.
static float in_body_frame(const rs_actor *actor, rs_vec a, uint32_t axis) {
    rs_frame frame = rs_actor_frame(actor);
    rs_basis axes = {frame.forward, frame.up, rs_cross(frame.forward, frame.up)};
    return rs_component(rs_unrotate(&axes, a), axis);
}

static rs_vec mean_velocity(const rs_actor *actor) {
    rs_vec position, velocity;
    rs_centre_of_mass(actor, &position, &velocity);
    return velocity;
}

double rs_body_signal(const rs_actor *actor, uint32_t key, uint32_t index) {
    switch (key) {
    case RIGSIM_SIGNAL_SPEED:
        return rs_length(mean_velocity(actor));
    case RIGSIM_SIGNAL_FORWARD_SPEED:
        return rs_dot(mean_velocity(actor), rs_actor_heading(actor));
    case RIGSIM_SIGNAL_HEADING: {
        rs_vec heading = rs_actor_heading(actor);
        return rs_atan2(heading.x, -heading.z);
    }
    case RIGSIM_SIGNAL_PITCH:
        return rs_asin(rs_actor_frame(actor).forward.y);
    case RIGSIM_SIGNAL_ROLL:
        return rs_asin(rs_actor_frame(actor).right.y);
    case RIGSIM_SIGNAL_MASS:
        return actor->mass;
    case RIGSIM_SIGNAL_BROKEN_BEAMS:
        return actor->beams.broken_count;
    case RIGSIM_SIGNAL_G_FORCE:
        return rs_component(rs_actor_g_force(actor), index);
    case RIGSIM_SIGNAL_SPECIFIC_FORCE:
        return in_body_frame(actor, rs_sub(actor->senses.acceleration, actor->scene->gravity), index);
    case RIGSIM_SIGNAL_ANGULAR_VELOCITY:
        return in_body_frame(actor, rs_actor_pose(actor).angular_velocity, index);
    case RIGSIM_SIGNAL_WHEEL_SPEED:
        return actor->wheels.speed[index];
    case RIGSIM_SIGNAL_WHEEL_ANGLE:
        return actor->wheels.angle[index];
    case RIGSIM_SIGNAL_WHEEL_TORQUE:
        return actor->wheels.detached[index] ? 0 : actor->wheels.torque[index];
    default:
        return actor->wheels.detached[index];
    }
}
