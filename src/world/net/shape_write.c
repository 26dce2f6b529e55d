// Measures an actor's shape for an update. Each part is measured against what the reader will have made of
// the parts before it, so their rounding is made good.
#include "actor/pose.h"
#include "world/net/shape.h"

static const float LEAST_DENT = 0.02f; // m: a rotor's node that is nearer to its place is sent as in it
static const float SLOW_TREAD = 2;     // m/s, above which a sound tyre's flat patch is not worth sending
static const float TORN_SHARE = 0.75f; // of a rotor's radius, by which a node is out of place

typedef struct survey {
    const rs_actor *actor;
    rs_bit_writer *out;
    bool moves;
    rs_vec position, spin; // the first about the actor's origin
    rs_basis axes;
    float quantum;
    rs_trend trend;
} survey;

static double put_scaled(rs_bit_writer *out, double value, rs_scale_of scale) {
    int64_t units = rs_quantise(value, scale.unit, (double)scale.most);
    rs_put_signed(out, units, scale.order);
    return (double)units * scale.unit;
}

static void put_vector(rs_bit_writer *out, rs_vec value, rs_scale_of scale) {
    for (uint32_t axis = 0; axis < 3; axis++)
        put_scaled(out, rs_component(value, axis), scale);
}

static void put_rotation(survey *work, const rs_basis *rotation) {
    double parts[4];
    uint32_t largest = 3;
    rs_basis_to_quaternion(rotation, parts);
    for (uint32_t i = 0; i < 3; i++)
        largest = fabs(parts[i]) > fabs(parts[largest]) ? i : largest;
    rs_put_bits(work->out, largest, 2);
    double unit = parts[largest] / RS_ROTATION_ONE;
    for (uint32_t i = 0; i < 4; i++) {
        int64_t units = i == largest ? RS_ROTATION_ONE : rs_quantise(parts[i], unit, RS_ROTATION_ONE);
        if (i != largest)
            rs_put_bits(work->out, (uint64_t)(units + RS_ROTATION_ONE), RS_ROTATION_BITS);
        parts[i] = (double)units;
    }
    rs_basis_from_quaternion(parts, &work->axes);
}

static void put_pose(survey *work) {
    const rs_actor *actor = work->actor;
    rs_pose pose = rs_actor_pose(actor);
    rs_vec centre, velocity;
    rs_centre_of_mass(actor, &centre, &velocity);
    rs_vec position = rs_add(pose.origin, rs_rotate(&pose.rotation, actor->rig->updates->centre));
    double place[3];
    rs_point_store(place, rs_point_add(actor->origin, position));
    for (uint32_t axis = 0; axis < 3; axis++)
        place[axis] = put_scaled(work->out, place[axis], RS_POSITION_SCALE);
    work->position = rs_point_sub(rs_point_of(place), actor->origin);
    put_rotation(work, &pose.rotation);
    velocity = rs_add(velocity, rs_cross(pose.angular_velocity, rs_sub(position, centre)));
    work->spin = rs_scale(pose.angular_velocity, work->moves);
    put_vector(work->out, rs_scale(velocity, work->moves), RS_VELOCITY_SCALE);
    put_vector(work->out, work->spin, RS_SPIN_SCALE);
}

// As the nodes at which the fate changes, since a part's nodes lie together.
static void put_fates(const survey *work) {
    const rs_actor *actor = work->actor;
    uint32_t next = 0, fate = RS_ATTACHED;
    for (uint32_t node = 0; node < actor->rig->node_count; node++) {
        uint32_t before = fate;
        fate = actor->debris.fates[node];
        if (fate == before)
            continue;
        rs_put_item(work->out, &next, node);
        rs_put_bits(work->out, (fate + 2 - before) % 3, 1);
    }
    rs_put_item(work->out, &next, actor->rig->node_count);
}

static rs_vec place_of(const survey *work, uint32_t node) {
    return rs_unrotate(&work->axes, rs_sub(rs_node_position(work->actor, node), work->position));
}

static rs_quanta quanta_in(const survey *work, rs_vec length) {
    rs_quanta quanta;
    for (uint32_t axis = 0; axis < 3; axis++)
        quanta.along[axis] = (int32_t)rs_quantise(rs_component(length, axis), work->quantum, RS_MOST_QUANTA);
    return quanta;
}

static rs_quanta quanta_of(const survey *work, uint32_t node) {
    return quanta_in(work, rs_sub(place_of(work, node), rs_home_of(work->actor->rig, node)));
}

static rs_vec place_as_sent(const survey *work, uint32_t node) {
    return rs_add(rs_home_of(work->actor->rig, node),
                  rs_length_of_quanta(quanta_of(work, node), work->quantum));
}

static void put_quanta(survey *work, rs_quanta quanta, rs_quanta guess) {
    bool differs = false;
    for (uint32_t axis = 0; axis < 3; axis++)
        differs |= quanta.along[axis] != guess.along[axis];
    rs_put_bits(work->out, differs, 1);
    for (uint32_t axis = 0; differs && axis < 3; axis++) {
        int32_t difference = quanta.along[axis] - guess.along[axis];
        rs_put_signed(work->out, difference, rs_trend_order(work->trend));
        rs_follow_trend(&work->trend, difference);
    }
}

static void put_nodes(survey *work) {
    const rigsim_rig *rig = work->actor->rig;
    for (uint32_t node = 0; node < rig->node_count; node++) {
        uint32_t guide = rig->updates->guides[node];
        if (guide != RIGSIM_NONE)
            put_quanta(work, quanta_of(work, node),
                       guide == node ? (rs_quanta){{0}} : quanta_of(work, guide));
    }
}

// The angle that fits its nodes best, and how fast they go round.
static rs_rotor_state measure_rotor(const survey *work, const rs_rotor_plan *rotor, const rs_hub *unturned) {
    const rs_actor *actor = work->actor;
    rs_vec axis = rs_rotate(&work->axes, unturned->axes.x);
    rs_vec drift = rs_midpoint(rs_node_velocity(actor, rotor->a), rs_node_velocity(actor, rotor->b));
    float sine = 0, cosine = 0, momentum = 0, inertia = FLT_EPSILON;
    for (uint32_t i = 0; i < rotor->count; i++) {
        uint32_t node = actor->rig->updates->spokes[rotor->first + i];
        rs_vec then = actor->rig->updates->spoke_homes[rotor->first + i];
        rs_vec place = place_of(work, node), now = rs_to_hub(unturned, place);
        sine += then.y * now.z - then.z * now.y;
        cosine += then.y * now.y + then.z * now.z;
        rs_vec tangent = rs_cross(axis, rs_rotate(&work->axes, rs_sub(place, unturned->centre)));
        momentum += rs_dot(tangent, rs_sub(rs_node_velocity(actor, node), drift));
        inertia += rs_dot(tangent, tangent);
    }
    return (rs_rotor_state){RS_ROTOR_ROUND, (float)rs_atan2(rs_bounded(sine), rs_bounded(cosine)),
                            work->moves ? momentum / inertia - rs_dot(work->spin, axis) : 0};
}

static rs_vec dent_of(const survey *work, const rs_hub *hub, uint32_t spoke) {
    const rs_update_plan *plan = work->actor->rig->updates;
    return rs_sub(rs_to_hub(hub, place_of(work, plan->spokes[spoke])), plan->spoke_homes[spoke]);
}

static bool is_damaged_at(const rs_actor *actor, uint32_t node) {
    const rs_adjacency *beams = &actor->rig->beams_of_node;
    for (uint32_t i = beams->first[node]; i < beams->first[node + 1]; i++)
        if (actor->beams.flags[beams->items[i]])
            return true;
    return false;
}

static rs_rotor_form form_of(const survey *work, const rs_rotor_plan *rotor, const rs_hub *hub, float rate) {
    rs_rotor_form form = RS_ROTOR_ROUND;
    for (uint32_t i = 0; i < rotor->count; i++) {
        uint32_t node = work->actor->rig->updates->spokes[rotor->first + i];
        float dent = rs_length(dent_of(work, hub, rotor->first + i));
        if (!(dent <= TORN_SHARE * rotor->radius + 2 * work->quantum))
            return RS_ROTOR_TORN;
        if (dent > LEAST_DENT &&
            (fabsf(rate) * rotor->radius < SLOW_TREAD || is_damaged_at(work->actor, node)))
            form = RS_ROTOR_DENTED;
    }
    return form;
}

static void put_rotor(survey *work, const rs_rotor_plan *rotor) {
    const rigsim_rig *rig = work->actor->rig;
    const uint32_t *nodes = rig->updates->spokes + rotor->first;
    rs_vec a = place_as_sent(work, rotor->a), b = place_as_sent(work, rotor->b);
    rs_hub hub = rs_hub_at(rotor, NULL, a, b, 0);
    rs_rotor_state state = measure_rotor(work, rotor, &hub);
    uint64_t angle =
        (uint64_t)rs_quantise(state.angle, rs_angle_of(1), 1 << RS_ANGLE_BITS) % (1 << RS_ANGLE_BITS);
    hub = rs_hub_at(rotor, NULL, a, b, rs_angle_of(angle));
    state.form = form_of(work, rotor, &hub, state.rate);
    rs_put_bits(work->out, state.form, RS_FORM_BITS);
    if (state.form == RS_ROTOR_TORN) {
        for (uint32_t i = 0; i < rotor->count; i++)
            put_quanta(work, quanta_of(work, nodes[i]), quanta_of(work, i ? nodes[i - 1] : rotor->a));
        return;
    }
    rs_put_bits(work->out, angle, RS_ANGLE_BITS);
    put_scaled(work->out, state.rate, RS_RATE_SCALE);
    for (uint32_t i = 0; state.form == RS_ROTOR_DENTED && i < rotor->count; i++) {
        rs_vec dent = dent_of(work, &hub, rotor->first + i);
        put_quanta(work, quanta_in(work, rs_scale(dent, rs_length(dent) > LEAST_DENT)), (rs_quanta){{0}});
    }
}

void rs_write_shape(rs_bit_writer *out, const rs_actor *actor, uint32_t coarsening) {
    survey work = {.actor = actor,
                   .out = out,
                   .moves = !actor->asleep && !actor->blown_up && actor->mode != RIGSIM_MODE_DISABLED,
                   .quantum = rs_quantum_of(coarsening)};
    put_pose(&work);
    put_fates(&work);
    rs_put_bits(out, coarsening, RS_COARSENING_BITS);
    put_nodes(&work);
    for (uint32_t i = 0; i < actor->rig->updates->rotor_count; i++)
        put_rotor(&work, &actor->rig->updates->rotors[i]);
}
