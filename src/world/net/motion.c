// Moves a puppet's nodes. At each tick they are aimed at where the playhead will have them, and they go there
// in a straight line, so contact and drawing need know nothing of puppets. A rotor is aimed more often, since
// a long chord would shrink it.
#include "collision/collision.h"
#include "world/net/puppet.h"
#include "world/world.h"

// s for which it goes on at full speed without news, and then for which it slows to a stop.
static const float COASTING = 0.25f, STOPPING = 0.25f;
static const float PHASE_GAIN = 0.3f;  // of a rotor's error of angle, made up in a tick
static const float LONGEST_ARC = 0.3f; // rad: its chord is 1% of the radius inside it
static const uint32_t PERIODS[] = {RIGSIM_STEPS_PER_TICK, 10, 5, 4, 2};

// What the keyframes say of one time.
typedef struct moment {
    const rs_keyframe *from, *to; // the same, beyond either end
    float share;                  // of the way between them
    float span;                   // s between them
    float beyond, pace;           // s of motion past the end, and how many of those go by in a second
    rs_vec position;              // about the actor's origin
    rs_basis axes;
} moment;

static rs_vec between(rs_vec from, rs_vec to, float share) {
    return rs_add_scaled(from, rs_sub(to, from), share);
}

static moment beyond_keyframe(const rs_actor *actor, const rs_keyframe *frame, double seconds) {
    float time = (float)fabs(seconds), slowing = rs_clamp(time - COASTING, 0, STOPPING);
    float beyond = rs_min(time, COASTING) + slowing * (1 - slowing / (2 * STOPPING));
    moment at = {frame, frame, .beyond = seconds < 0 ? -beyond : beyond, .pace = 1 - slowing / STOPPING};
    at.position = rs_add_scaled(rs_point_sub(frame->position, actor->origin), frame->velocity, at.beyond);
    rs_vec axis = rs_unit(frame->spin);
    double angle = (double)(rs_length(frame->spin) * at.beyond);
    at.axes.x = rs_turn(frame->axes.x, axis, angle);
    at.axes.y = rs_turn(frame->axes.y, axis, angle);
    at.axes.z = rs_cross(at.axes.x, at.axes.y);
    return at;
}

// A cubic that has each keyframe's velocity. Over a long silence, those say little of the way between.
static moment between_keyframes(const rs_actor *actor, double seconds, double span) {
    const rs_keyframe *from = &actor->puppet->from, *to = &actor->puppet->to;
    moment at = {from, to, .share = (float)(seconds / span), .span = (float)span};
    float s = at.share, rest = 1 - s;
    rs_vec start = rs_point_sub(from->position, actor->origin),
           end = rs_point_sub(to->position, actor->origin);
    rs_vec bow = rs_sub(rs_scale(from->velocity, rest), rs_scale(to->velocity, s));
    at.position = rs_add_scaled(between(start, end, s * s * (3 - 2 * s)), bow, s * rest * at.span);
    double likeness = 0, rotation[4];
    for (uint32_t i = 0; i < 4; i++)
        likeness += from->rotation[i] * to->rotation[i];
    for (uint32_t i = 0; i < 4; i++)
        rotation[i] = from->rotation[i] * (double)rest + to->rotation[i] * (double)(likeness < 0 ? -s : s);
    rs_basis_from_quaternion(rotation, &at.axes);
    return at;
}

// `early` s before the end of this tick.
static moment moment_at(const rs_actor *actor, float early) {
    const rs_puppet *puppet = actor->puppet;
    const rs_keyframe *first = puppet->held > 1 ? &puppet->from : &puppet->to;
    double time = puppet->playhead - (double)early;
    double start = rs_time_of(puppet, first), end = rs_time_of(puppet, &puppet->to);
    if (time >= end)
        return beyond_keyframe(actor, &puppet->to, time - end);
    return time <= start ? beyond_keyframe(actor, first, time - start)
                         : between_keyframes(actor, time - start, end - start);
}

static rs_vec place_in(const rs_actor *actor, const rs_keyframe *frame, uint32_t node) {
    return rs_add(rs_point_sub(frame->position, actor->origin), rs_rotate(&frame->axes, frame->places[node]));
}

// Debris does not swing round with the body.
static inline rs_vec place_at(const rs_actor *actor, const moment *at, uint32_t node) {
    if (at->to->fates[node] != RS_ATTACHED)
        return between(place_in(actor, at->from, node), place_in(actor, at->to, node), at->share);
    return rs_add(at->position,
                  rs_rotate(&at->axes, between(at->from->places[node], at->to->places[node], at->share)));
}

// ---- rotors

static bool is_turning(const moment *at, uint32_t rotor) {
    return at->from->rotors[rotor].form != RS_ROTOR_TORN && at->to->rotors[rotor].form != RS_ROTOR_TORN;
}

// The keyframes' rates tell how many whole turns lie between their angles.
static rs_phase phase_at(const moment *at, uint32_t rotor) {
    const rs_rotor_state *from = &at->from->rotors[rotor], *to = &at->to->rotors[rotor];
    if (from == to)
        return (rs_phase){to->angle + to->rate * at->beyond, to->rate * at->pace};
    float expected = (from->rate + to->rate) / 2 * at->span;
    float turn = expected + (float)rs_wrap_angle(to->angle - from->angle - expected);
    return (rs_phase){from->angle + turn * at->share, turn / at->span};
}

static void set_phase(rs_actor *actor, uint32_t index, rs_phase phase) {
    uint32_t wheel = actor->rig->updates->rotors[index].wheel;
    actor->puppet->phases[index] =
        (rs_phase){rs_snap((float)rs_wrap_angle(phase.angle)), rs_snap(phase.rate)};
    if (wheel == RIGSIM_NONE)
        return;
    const rigsim_wheel *row = &actor->rig->wheels[wheel];
    float speed = rs_limit(rs_snap(phase.rate) * row->radius, RS_FASTEST_PUPPET);
    actor->wheels.speed[wheel] = actor->wheels.detached[wheel]        ? 0
                                 : row->flags & RIGSIM_WHEEL_REVERSED ? -speed
                                                                      : speed;
}

static void turn_phases(rs_actor *actor, const moment *end, bool at_once) {
    rs_puppet *puppet = actor->puppet;
    float fastest = 0;
    for (uint32_t i = 0; i < actor->rig->updates->rotor_count; i++) {
        rs_phase phase = phase_at(end, i);
        if (!at_once) {
            float angle = puppet->phases[i].angle + phase.rate * RS_TICK_SECONDS;
            float gained = PHASE_GAIN * (float)rs_wrap_angle(phase.angle - angle);
            phase = (rs_phase){angle + gained, phase.rate + gained / RS_TICK_SECONDS};
        }
        set_phase(actor, i, phase);
        fastest = rs_max(fastest, fabsf(phase.rate));
    }
    uint32_t choice = 0;
    while (choice + 1 < RS_COUNT_OF(PERIODS) &&
           fastest * (float)PERIODS[choice] * RS_STEP_SECONDS > LONGEST_ARC)
        choice++;
    puppet->period = PERIODS[choice];
}

// `ahead` s from now, when `left` are left of the tick.
static rs_hub hub_after(const rs_actor *actor, const moment *end, uint32_t index, float left, float ahead) {
    const rs_rotor_plan *rotor = &actor->rig->updates->rotors[index];
    rs_phase phase = actor->puppet->phases[index];
    return rs_hub_at(
        rotor, &end->axes,
        rs_add_scaled(rs_node_position(actor, rotor->a), rs_node_velocity(actor, rotor->a), ahead),
        rs_add_scaled(rs_node_position(actor, rotor->b), rs_node_velocity(actor, rotor->b), ahead),
        phase.angle - phase.rate * (left - ahead));
}

static rs_vec spoke_at(const moment *at, uint32_t spoke) {
    return between(at->from->spokes[spoke], at->to->spokes[spoke], at->share);
}

// ---- aiming

static inline rs_vec velocity_between(rs_vec from, rs_vec to, float per_second) {
    rs_vec velocity = rs_scale(rs_sub(to, from), per_second);
    return (rs_vec){rs_snap(rs_limit(velocity.x, RS_FASTEST_PUPPET)),
                    rs_snap(rs_limit(velocity.y, RS_FASTEST_PUPPET)),
                    rs_snap(rs_limit(velocity.z, RS_FASTEST_PUPPET))};
}

static inline void aim(rs_actor *actor, uint32_t node, rs_vec target, float per_second) {
    rs_vec position = rs_node_position(actor, node);
    rs_node_set_motion(actor, node, position, velocity_between(position, target, per_second));
}

static void aim_rotors(rs_actor *actor, const moment *end, uint64_t step) {
    const rs_update_plan *plan = actor->rig->updates;
    uint32_t period = actor->puppet->period;
    float left = (float)(RIGSIM_STEPS_PER_TICK - step % RIGSIM_STEPS_PER_TICK) * RS_STEP_SECONDS;
    float ahead = (float)(period - step % period) * RS_STEP_SECONDS;
    for (uint32_t index = 0; index < plan->rotor_count; index++) {
        const rs_rotor_plan *rotor = &plan->rotors[index];
        if (!is_turning(end, index)) {
            for (uint32_t i = rotor->first; i < rotor->first + rotor->count; i++)
                aim(actor, plan->spokes[i], place_at(actor, end, plan->spokes[i]), 1 / left);
            continue;
        }
        const rs_hub hub = hub_after(actor, end, index, left, ahead);
        for (uint32_t i = rotor->first; i < rotor->first + rotor->count; i++)
            aim(actor, plan->spokes[i], rs_from_hub(&hub, spoke_at(end, i)), 1 / ahead);
    }
}

void rs_puppet_true_rotors(rs_actor *actor) {
    const rs_update_plan *plan = actor->rig->updates;
    const moment end = moment_at(actor, 0);
    float left = rs_rest_of_tick(actor->scene->step);
    for (uint32_t index = 0; index < plan->rotor_count; index++) {
        const rs_rotor_plan *rotor = &plan->rotors[index];
        const rs_hub now = hub_after(actor, &end, index, left, 0);
        const rs_hub before = hub_after(actor, &end, index, left, -RS_STEP_SECONDS);
        for (uint32_t i = rotor->first; is_turning(&end, index) && i < rotor->first + rotor->count; i++) {
            rs_vec position = rs_from_hub(&now, spoke_at(&end, i));
            rs_vec last = rs_from_hub(&before, spoke_at(&end, i));
            rs_node_set_motion(actor, plan->spokes[i], position,
                               velocity_between(last, position, RIGSIM_STEPS_PER_SECOND));
        }
    }
}

void rs_puppet_place(rs_actor *actor) {
    rs_puppet *puppet = actor->puppet;
    uint64_t step = actor->scene->step;
    float left = rs_rest_of_tick(step), ahead = left > 0 ? left : RS_TICK_SECONDS;
    actor->origin =
        (rs_point){floor(puppet->to.position.x), floor(puppet->to.position.y), floor(puppet->to.position.z)};
    const moment now = moment_at(actor, left), next = moment_at(actor, left - ahead),
                 end = moment_at(actor, 0);
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        rs_vec position = place_at(actor, &now, node);
        rs_node_set_motion(actor, node, position,
                           velocity_between(position, place_at(actor, &next, node), 1 / ahead));
    }
    turn_phases(actor, &end, true);
    rs_puppet_true_rotors(actor);
    if (left > 0)
        aim_rotors(actor, &end, step);
    puppet->blend_ticks = 0;
    rs_collision_placed(actor);
    rs_actor_disturbed(actor);
}

float rs_puppet_error(const rs_actor *actor) {
    const moment start = moment_at(actor, RS_TICK_SECONDS);
    uint32_t node = rs_anchor_node(actor);
    return rs_distance(place_at(actor, &start, node), rs_node_position(actor, node));
}

void rs_puppet_tick(rs_actor *actor) {
    rs_puppet *puppet = actor->puppet;
    const uint32_t *guides = actor->rig->updates->guides;
    if (!puppet->held)
        return;
    const moment end = moment_at(actor, 0), start = moment_at(actor, RS_TICK_SECONDS);
    // What is left of a wrong guess goes as the cube of the time left, so the blend ends without a jolt.
    float kept = 1 - 3 / ((float)puppet->blend_ticks + 2);
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        if (guides[node] == RIGSIM_NONE)
            continue;
        rs_vec target = place_at(actor, &end, node);
        if (puppet->blend_ticks)
            target = rs_add_scaled(
                target, rs_sub(rs_node_position(actor, node), place_at(actor, &start, node)), kept);
        aim(actor, node, target, 1 / RS_TICK_SECONDS);
    }
    puppet->blend_ticks -= puppet->blend_ticks > 0;
    turn_phases(actor, &end, false);
    aim_rotors(actor, &end, actor->step);
}

void rs_puppet_step(rs_actor *actor, uint32_t steps) {
    const rs_puppet *puppet = actor->puppet;
    for (uint64_t step = actor->step, end = step + steps; step < end;) {
        if (puppet->held && step % puppet->period == 0 && step % RIGSIM_STEPS_PER_TICK) {
            const moment at = moment_at(actor, 0);
            aim_rotors(actor, &at, step);
        }
        uint64_t next = step - step % puppet->period + puppet->period;
        next = next < end ? next : end;
        RS_DISPATCH(actor->width, rs_glide_nodes)(actor, (uint32_t)(next - step));
        step = next;
    }
}
