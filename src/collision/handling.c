// But for the forces, which need the tick's tallies, these are worked out on request.
#include "collision/handling.h"

#include "collision/collision.h"

#include "actor/pose.h"

static const float LEAST_ROLLING_SPEED = 1; // m/s

typedef struct wheel_axes {
    rs_vec forward, right;
    float sense; // 1 if the wheel's speed counts forward, and -1 if backward
} wheel_axes;

// The body's up stands for the road's normal. What is measured lies in the road, so a lean costs only its
// cosine.
static wheel_axes axes_of(const rs_actor *actor, rs_frame frame, const rigsim_wheel *wheel) {
    rs_vec rolling = rs_unit(rs_cross(rs_node_span(actor, wheel->axle_a, wheel->axle_b), frame.up));
    float sense = rs_dot(rolling, frame.forward) < 0 ? -1.0f : 1.0f;
    rs_vec forward = rs_scale(rolling, sense);
    return (wheel_axes){forward, rs_cross(forward, frame.up),
                        wheel->flags & RIGSIM_WHEEL_REVERSED ? -sense : sense};
}

void rs_resolve_friction(rs_actor *actor) {
    if (!actor->rig->wheel_count)
        return;
    rs_frame frame = rs_actor_frame(actor);
    for (uint32_t wheel = 0; wheel < actor->rig->wheel_count; wheel++) {
        rs_part_tally *tally = &actor->collision->tallies[wheel];
        wheel_axes axes = axes_of(actor, frame, &actor->rig->wheels[wheel]);
        rs_vec mean = rs_scale(tally->friction_sum, 1.0f / RIGSIM_STEPS_PER_TICK);
        tally->longitudinal = rs_snap(rs_bounded(rs_dot(mean, axes.forward)));
        tally->lateral = rs_snap(rs_bounded(rs_dot(mean, axes.right)));
    }
}

// Of a collider or an actor, at one of this actor's nodes.
static rs_vec velocity_of(const rs_actor *actor, uint64_t road, uint32_t node) {
    rs_point place = rs_node_place(actor, node);
    const rs_collider *collider = rs_find_collider(actor->scene->colliders, road);
    if (collider)
        return rs_collider_velocity(
            collider, rs_point_sub(place, rs_collider_pose(collider, rs_actor_now(actor)).position));
    const rs_actor *carrier = rs_scene_actor(actor->scene, road);
    if (!carrier)
        return (rs_vec){0, 0, 0};
    rs_vec centre, velocity;
    rs_centre_of_mass(carrier, &centre, &velocity);
    rs_vec arm = rs_sub(rs_point_sub(place, carrier->origin), centre);
    return rs_add(velocity, rs_cross(rs_actor_pose(carrier).angular_velocity, arm));
}

// Of what a wheel last stood on: a conveyor, a ferry or another actor's deck.
static rs_vec road_velocity(const rs_actor *actor, uint32_t wheel) {
    return velocity_of(actor, actor->collision->tallies[wheel].other, actor->rig->wheels[wheel].axle_a);
}

// Another island may be moving it.
static bool may_read_motion(const rs_actor *actor, uint64_t road) {
    const rs_collider *collider = rs_find_collider(actor->scene->colliders, road);
    if (collider)
        return !collider->has_mass ||
               (collider->claimant && actor->scene->actors[collider->claimant - 1]->island == actor->island);
    const rs_actor *carrier = rs_scene_actor(actor->scene, road);
    return carrier && carrier != actor && carrier->island == actor->island;
}

static bool bears_load(const rs_actor *actor, uint32_t wheel) {
    return actor->collision->tallies[wheel].load_sum > 0 && !actor->wheels.detached[wheel];
}

static bool has_wheel_on_still_ground(const rs_actor *actor) {
    for (uint32_t wheel = 0; wheel < actor->rig->wheel_count; wheel++) {
        const rs_collider *collider =
            rs_find_collider(actor->scene->colliders, actor->collision->tallies[wheel].other);
        if (bears_load(actor, wheel) && collider && !collider->has_mass && !collider->slides)
            return true;
    }
    return false;
}

// Where the wheels differ, the stillest counts: a tyre that rubs on a passing car does not stand on it.
void rs_sense_road(rs_actor *actor) {
    rs_vec stillest = {0, 0, 0};
    uint64_t asked = 0;
    const bool is_still = has_wheel_on_still_ground(actor);
    for (uint32_t wheel = 0; !is_still && wheel < actor->rig->wheel_count; wheel++) {
        const rs_part_tally *tally = &actor->collision->tallies[wheel];
        if (!bears_load(actor, wheel) || tally->other == asked || !may_read_motion(actor, tally->other))
            continue;
        rs_vec velocity = velocity_of(actor, tally->other, rs_anchor_node(actor));
        if (!asked || rs_length(velocity) < rs_length(stillest))
            stillest = velocity;
        asked = tally->other;
    }
    actor->bus.road_velocity = rs_vec_is_finite(stillest) ? stillest : (rs_vec){0, 0, 0};
}

static float rolling_speed(float along) {
    return rs_max(fabsf(along), LEAST_ROLLING_SPEED);
}

static double wheel_slip(const rs_actor *actor, uint32_t key, uint32_t index) {
    const rigsim_wheel *wheel = &actor->rig->wheels[index];
    wheel_axes axes = axes_of(actor, rs_actor_frame(actor), wheel);
    rs_vec axle = rs_midpoint(rs_node_velocity(actor, wheel->axle_a), rs_node_velocity(actor, wheel->axle_b));
    rs_vec velocity = rs_sub(axle, road_velocity(actor, index));
    float along = rs_dot(velocity, axes.forward);
    if (key == RIGSIM_SIGNAL_WHEEL_SLIP_ANGLE)
        return rs_atan2(rs_dot(velocity, axes.right), rolling_speed(along));
    return (axes.sense * actor->wheels.speed[index] - along) / rolling_speed(along);
}

static double body_slip(const rs_actor *actor) {
    rs_frame frame = rs_actor_frame(actor);
    rs_vec centre, velocity;
    rs_centre_of_mass(actor, &centre, &velocity);
    if (actor->rig->wheel_count)
        velocity = rs_sub(velocity, road_velocity(actor, 0));
    return rs_atan2(rs_dot(velocity, rs_cross(frame.forward, frame.up)),
                    rolling_speed(rs_dot(velocity, frame.forward)));
}

static double travel(const rs_actor *actor, const rigsim_wheel *wheel) {
    const rigsim_rig *rig = actor->rig;
    rs_pose body = rs_sprung_pose(actor);
    rs_vec hub = rs_midpoint(rs_node_position(actor, wheel->axle_a), rs_node_position(actor, wheel->axle_b));
    rs_vec described =
        rs_midpoint(rs_described_position(rig, wheel->axle_a), rs_described_position(rig, wheel->axle_b));
    return rs_unrotate(&body.rotation, rs_sub(hub, body.origin)).y - described.y;
}

double rs_handling_signal(const rs_actor *actor, uint32_t key, uint32_t wheel) {
    if (key == RIGSIM_SIGNAL_SLIP_ANGLE)
        return body_slip(actor);
    if (key == RIGSIM_SIGNAL_WHEEL_LONGITUDINAL_FORCE)
        return actor->collision->tallies[wheel].longitudinal;
    if (key == RIGSIM_SIGNAL_WHEEL_LATERAL_FORCE)
        return actor->collision->tallies[wheel].lateral;
    if (actor->wheels.detached[wheel])
        return 0;
    return key == RIGSIM_SIGNAL_WHEEL_TRAVEL ? travel(actor, &actor->rig->wheels[wheel])
                                             : wheel_slip(actor, key, wheel);
}

// The hash leaves these out: they follow from the motion, and peers need not share colliders' handles.
void rs_transfer_handling(rs_actor *actor, rs_archive *archive) {
    if (archive->mode == RS_ARCHIVE_HASH)
        return;
    rs_part_tally *tallies = actor->collision->tallies;
    RS_CACHE(archive, "handling") {
        for (rs_part_tally *tally = tallies; tally < tallies + actor->rig->wheel_count; tally++) {
            rs_vec sum = tally->friction_sum;
            float values[] = {rs_bounded(sum.x), rs_bounded(sum.y), rs_bounded(sum.z), tally->longitudinal,
                              tally->lateral};
            rs_archive_floats(archive, values, RS_COUNT_OF(values));
            rs_archive_u64(archive, &tally->other);
            if (rs_archive_restoring(archive))
                tally->friction_sum = rs_vec_of(values), tally->longitudinal = values[3],
                tally->lateral = values[4];
        }
    }
}
