// The law of a cushion: one force at the centre of mass, and one torque.
#include "hover/hover.h"
#include "hover/model.h"

static const float SAME_SLOPE = 0.999f;  // the cosine between two normals that count as one
static const float LEVEL_ENOUGH = 3e-3f; // rad of tilt that is left alone
// m/s at which a craft under water gets no more lift. With all of it, one from the deep would leap like a
// cork.
static const float SURFACING_SPEED = 2;

// One stabiliser, at this step.
typedef struct stabiliser {
    bool hits;
    float compression; // m
    float weight;      // 1 within its length, fading to 0 at twice that
    rs_vec normal;
} stabiliser;

static float stabiliser_length(const rigsim_cushion *cushion, float speed) {
    float share = speed < cushion->fast_speed ? speed / cushion->fast_speed : 1;
    return rs_mix(cushion->rest_length, cushion->fast_length, share);
}

static stabiliser feel(const rs_actor *actor, const rs_hover_body *body, uint32_t index, float length) {
    const rs_footing *footing = &actor->hover->footings[index];
    rs_vec start = rs_stabiliser_start(&actor->rig->hover->cushion, body, index);
    float gap = rs_dot(rs_sub(start, rs_point_sub(footing->place, actor->origin)), footing->normal);
    float approach = rs_dot(body->frame.up, footing->normal);
    stabiliser felt = {.hits = approach > 0 && gap < 2 * length * approach, .normal = footing->normal};
    if (felt.hits) {
        float distance = rs_max(gap / approach, 0);
        felt.compression = rs_max(length - distance, 0);
        felt.weight = rs_clamp(2 - distance / length, 0, 1);
    }
    if (footing->submerged)
        felt.compression =
            length * rs_clamp(1 - rs_dot(body->velocity, body->frame.up) / SURFACING_SPEED, 0, 1);
    return felt;
}

static rs_vec lift(const rigsim_cushion *cushion, const rs_hover_body *body, const stabiliser *felt) {
    float rise = rs_min(rs_dot(body->velocity, body->frame.up), cushion->max_damped_rise), sum = 0;
    for (uint32_t i = 0; i < RS_STABILISERS; i++)
        if (felt[i].compression > 0)
            sum += cushion->spring * felt[i].compression - cushion->damping * rise;
    return rs_scale(body->frame.up, sum);
}

static rs_vec world_up(const rs_scene *scene) {
    return rs_length(scene->gravity) > 0 ? rs_negate(rs_unit(scene->gravity)) : (rs_vec){0, 1, 0};
}

// Less buoyancy.
static rs_vec weight(const rs_actor *actor, float mass, float immersion) {
    const rigsim_cushion *cushion = &actor->rig->hover->cushion;
    bool airborne = actor->hover->airborne;
    rs_vec gravity = actor->scene->gravity;
    if (!airborne && cushion->design_gravity > 0)
        gravity = rs_scale(world_up(actor->scene), -cushion->design_gravity);
    return rs_scale(gravity,
                    mass * ((airborne ? cushion->airborne_gravity : 1) - immersion * cushion->buoyancy));
}

float rs_forward_thrust(const rs_actor *actor) {
    const rigsim_cushion *cushion = &actor->rig->hover->cushion;
    float throttle = rs_control(actor, RIGSIM_CONTROL_THROTTLE, 0);
    return throttle * (throttle > 0 ? cushion->forward_thrust : cushion->reverse_thrust);
}

float rs_strafe_thrust(const rs_actor *actor) {
    return rs_control(actor, RIGSIM_CONTROL_STRAFE, 0) * actor->rig->hover->cushion.strafe_thrust;
}

static rs_vec thrust(const rs_actor *actor, const rs_frame *frame) {
    const rigsim_cushion *cushion = &actor->rig->hover->cushion;
    float factor = (actor->hover->jetting ? cushion->jet_thrust : 1) *
                   (actor->hover->floating ? cushion->floating_thrust : 1);
    rs_vec ahead = rs_scale(frame->forward, rs_forward_thrust(actor));
    return rs_scale(rs_add_scaled(ahead, frame->right, rs_strafe_thrust(actor)), factor);
}

// Its own drag is against the ground, and that of water and air against their motion. No drag does more than
// stop the craft within the step.
static rs_vec drag(const rs_actor *actor, const rs_hover_body *body, float water, float air) {
    const rigsim_cushion *cushion = &actor->rig->hover->cushion;
    float most = body->mass * RIGSIM_STEPS_PER_SECOND, medium = water + air;
    float level = cushion->drag * (actor->hover->floating ? cushion->floating_drag : 1) + medium;
    float vertical = cushion->drag * cushion->vertical_drag + medium;
    float level_share = level > most ? most / level : 1,
          vertical_share = vertical > most ? most / vertical : 1;
    rs_vec carried = rs_add_scaled(rs_scale(actor->hover->current, water), actor->bus.wind, air);
    return (rs_vec){level_share * (carried.x - level * body->velocity.x),
                    vertical_share * (carried.y - vertical * body->velocity.y),
                    level_share * (carried.z - level * body->velocity.z)};
}

// Dry friction, set against the velocity that the other forces would leave, so that it holds without chatter.
static rs_vec braking(const rs_actor *actor, const rs_hover_body *body, float speed, rs_vec others) {
    const rigsim_cushion *cushion = &actor->rig->hover->cushion;
    if (rs_control_on(actor, RIGSIM_CONTROL_THROTTLE) || rs_control_on(actor, RIGSIM_CONTROL_STRAFE) ||
        speed >= cushion->braking_speed)
        return (rs_vec){0, 0, 0};
    rs_vec to_stop = rs_add_scaled(others, body->velocity, body->mass * RIGSIM_STEPS_PER_SECOND);
    float needed = rs_length(to_stop);
    return rs_scale(to_stop, needed > cushion->braking ? -cushion->braking / needed : -1);
}

// The ground as both stabilisers feel it. At least one hits.
static stabiliser blend(stabiliser front, stabiliser rear) {
    float cosine = rs_dot(front.normal, rear.normal), sum = front.weight + rear.weight;
    if (!front.hits)
        return rear;
    if (!rear.hits || cosine > SAME_SLOPE || !(sum > 0))
        return front;
    rs_vec axis = rs_cross(rear.normal, front.normal);
    double angle = rs_atan2(rs_length(axis), cosine) * (double)(front.weight / sum);
    return (stabiliser){
        .hits = true, .weight = sum / 2, .normal = rs_turn(rear.normal, rs_unit(axis), angle)};
}

static rs_vec levelling(const rs_actor *actor, rs_vec up, const stabiliser *felt) {
    const rigsim_cushion *cushion = &actor->rig->hover->cushion;
    bool airborne = actor->hover->airborne;
    stabiliser ground = airborne ? (stabiliser){.normal = world_up(actor->scene)} : blend(felt[0], felt[1]);
    rs_vec tilt = rs_cross(up, ground.normal);
    if (rs_dot(tilt, tilt) < LEVEL_ENOUGH * LEVEL_ENOUGH)
        return (rs_vec){0, 0, 0};
    return rs_scale(tilt, airborne ? cushion->righting_torque : cushion->aligning_torque * ground.weight);
}

static rs_vec steering(const rs_actor *actor, const rs_frame *frame) {
    const rigsim_cushion *cushion = &actor->rig->hover->cushion;
    float steer = rs_control(actor, RIGSIM_CONTROL_STEER, 0);
    rs_vec torque = rs_scale(frame->up, -steer * cushion->yaw_torque);
    torque = rs_add_scaled(torque, frame->forward, steer * cushion->roll_torque);
    return rs_add_scaled(torque, frame->right,
                         rs_control(actor, RIGSIM_CONTROL_ELEVATOR, 0) * cushion->pitch_torque);
}

void rs_hover_step(rs_actor *actor) {
    const rigsim_cushion *cushion = &actor->rig->hover->cushion;
    rs_hover *hover = actor->hover;
    rs_hover_body body = rs_measure_hover_body(actor);
    if (!(body.mass > 0))
        return;
    float speed = rs_length(body.velocity), length = stabiliser_length(cushion, speed);
    stabiliser felt[RS_STABILISERS] = {feel(actor, &body, 0, length), feel(actor, &body, 1, length)};
    hover->floating = !(felt[0].compression > 0 || felt[1].compression > 0);
    hover->airborne = !felt[0].hits && !felt[1].hits;
    float immersion = hover->immersion >= cushion->least_immersion ? hover->immersion : 0;
    float water = immersion * cushion->water_drag, air = (1 - immersion) * cushion->air_drag;

    rs_vec force = rs_add(lift(cushion, &body, felt), weight(actor, body.mass, immersion));
    force = rs_add(force, rs_add(thrust(actor, &body.frame), drag(actor, &body, water, air)));
    force = rs_add(force, braking(actor, &body, speed, force));

    float spin_drag =
        rs_min(cushion->spin_drag + (water + air) * cushion->medium_spin_drag, RIGSIM_STEPS_PER_SECOND);
    rs_vec torque = rs_add(steering(actor, &body.frame), levelling(actor, body.frame.up, felt));
    torque = rs_add_scaled(torque, body.momentum, -spin_drag);

    // The nodes have the world's gravity already.
    rs_push_hover_body(actor, &body, rs_add_scaled(force, actor->scene->gravity, -body.mass), torque);
}
