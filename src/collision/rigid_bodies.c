#include "collision/rigid_bodies.h"

#include "base/sort.h"
#include "collision/state.h"

static const double LEAST_MASS = 1e-3, GREATEST_MASS = 1e9; // kg
// A radius of gyration, in shares of the shape's reach. The second is beyond what any body has, but games
// steady their props with more inertia than that.
static const double LEAST_GYRATION = 1e-4, GREATEST_GYRATION = 100;
static const double LEAST_MOMENT = 1e-12;  // kg m^2
static const double TRIANGLE_SLACK = 1.01; // a thin plate's moments only just make a triangle
static const double STILL = 1e-9;          // m/s, or rad/s: the square of less would be denormal

// m that a body can fly in the rest of the tick in which it is hit.
static const float LONGEST_FLIGHT = 100 * RS_TICK_SECONDS;

// The mean square of each coordinate over a solid box.
static rs_point spread_in_box(rs_box box) {
    const rs_vec low = box.min, high = box.max;
    return (rs_point){((double)low.x * low.x + (double)low.x * high.x + (double)high.x * high.x) / 3,
                      ((double)low.y * low.y + (double)low.y * high.y + (double)high.y * high.y) / 3,
                      ((double)low.z * low.z + (double)low.z * high.z + (double)high.z * high.z) / 3};
}

// The same over a cylinder and the two halves of a ball.
static rs_point spread_in_capsule(double radius, double half) {
    const double in_ball = 2 * radius / (2 * radius + 3 * half), in_cylinder = 1 - in_ball,
                 square = radius * radius;
    const double across = in_cylinder * square / 4 + in_ball * square / 5;
    return (rs_point){
        across, in_cylinder * half * half / 3 + in_ball * (square / 5 + half * half + 0.75 * half * radius),
        across};
}

static bool has_inertia(const rigsim_collider_options *options) {
    return options->inertia[0] != 0 || options->inertia[1] != 0 || options->inertia[2] != 0;
}

static rs_point inertia_of(const rigsim_collider_options *options) {
    if (has_inertia(options))
        return rs_point_of(options->inertia);
    const double mass = options->mass;
    rs_point spread = options->shape == RIGSIM_SHAPE_SPHERE ? spread_in_capsule(options->radius, 0)
                      : options->shape == RIGSIM_SHAPE_CAPSULE
                          ? spread_in_capsule(options->radius, options->half_extents[1])
                          : spread_in_box(rs_extent_of(options));
    return (rs_point){mass * (spread.y + spread.z), mass * (spread.x + spread.z),
                      mass * (spread.x + spread.y)};
}

bool rs_mass_is_valid(const rigsim_collider_options *options) {
    if (options->mass == 0)
        return !has_inertia(options);
    if (!(options->mass >= LEAST_MASS && options->mass <= GREATEST_MASS) ||
        options->flags & RIGSIM_COLLIDER_CONVEYOR || options->shape == RIGSIM_SHAPE_PLANE ||
        (options->shape == RIGSIM_SHAPE_GEOMETRY && !options->geometry->is_mesh))
        return false;
    const double reach = rs_reach_of(rs_extent_of(options)), unit = options->mass * reach * reach;
    double moments[3];
    rs_point_store(moments, inertia_of(options));
    for (uint32_t axis = 0; axis < 3; axis++)
        if (!(moments[axis] >= unit * LEAST_GYRATION * LEAST_GYRATION && moments[axis] >= LEAST_MOMENT &&
              moments[axis] <= unit * GREATEST_GYRATION * GREATEST_GYRATION &&
              moments[axis] <= TRIANGLE_SLACK * (moments[(axis + 1) % 3] + moments[(axis + 2) % 3])))
            return false;
    return true;
}

void rs_weigh_body(rs_collider *collider) {
    const rigsim_collider_options *options = &collider->options;
    collider->has_mass = options->mass > 0;
    if (!collider->has_mass)
        return;
    const rs_point inertia = inertia_of(options);
    const double step = options->flags & RIGSIM_COLLIDER_NO_SPIN ? 0 : RS_STEP_SECONDS;
    collider->mobility = (float)(RS_STEP_SECONDS / options->mass);
    collider->spin_mobility =
        rs_vec_of_point((rs_point){step / inertia.x, step / inertia.y, step / inertia.z});
}

void rs_release_bodies(rs_colliders *colliders) {
    for (uint32_t i = 0; i < colliders->claimed_count; i++)
        rs_collider_at(colliders, (uint32_t)colliders->claimed[i])->claimant = 0;
    colliders->claimed_count = 0;
}

void rs_claim_bodies(const rs_actor *actor, void (*join)(void *context, uint32_t a, uint32_t b),
                     void *context) {
    rs_colliders *colliders = actor->scene->colliders;
    rs_box reach = rs_box_grown(rs_box_swept(actor->bounds, actor->velocities, RS_TICK_SECONDS),
                                RS_SURPRISE_SPEED * RS_TICK_SECONDS + LONGEST_FLIGHT);
    rs_collider_search search =
        rs_colliders_within(actor->scene, rs_box_in_world(reach, actor->origin), rs_actor_filter(actor));
    for (rs_collider *body; (body = rs_next_collider(&search));) {
        if (!body->has_mass)
            continue;
        if (body->claimant) {
            join(context, actor->slot, body->claimant - 1);
            continue;
        }
        body->claimant = actor->slot + 1;
        colliders->claimed[colliders->claimed_count++] = (uint64_t)(body - rs_collider_at(colliders, 0));
    }
}

void rs_deal_bodies(rs_scene *scene) {
    rs_colliders *colliders = scene->colliders;
    uint32_t *firsts = colliders->first_bodies.items;
    for (uint32_t island = 0; colliders->claimed_count && island < scene->slot_count; island++)
        firsts[island] = RIGSIM_NONE;
    rs_sort(colliders->claimed, colliders->claimed_count);
    for (uint32_t i = colliders->claimed_count; i--;) {
        rs_collider *body = rs_collider_at(colliders, (uint32_t)colliders->claimed[i]);
        uint32_t *first = &firsts[scene->actors[body->claimant - 1]->island];
        body->next_body = *first;
        *first = (uint32_t)colliders->claimed[i];
    }
}

// In doubles, since a wheel adds less to a ferry's speed than a float resolves.
static void speed_up(double velocity[3], rs_vec gain) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        double sum = velocity[axis] + rs_component(gain, axis);
        velocity[axis] = !(fabs(sum) > STILL)              ? 0
                         : fabs(sum) > RS_FASTEST_COLLIDER ? copysign(RS_FASTEST_COLLIDER, sum)
                                                           : sum;
    }
}

// Other islands may be reading the rest of its options.
void rs_strike_body(rs_collider *body, uint64_t step, rs_vec velocity, rs_vec angular_velocity) {
    const rigsim_collider_options now = rs_collider_options_at(body, step);
    rs_point_store(body->options.position, rs_point_of(now.position));
    for (uint32_t i = 0; i < 4; i++)
        body->options.rotation[i] = now.rotation[i];
    speed_up(body->options.velocity, velocity);
    speed_up(body->options.angular_velocity, angular_velocity);
    body->posed_at = step;
    rs_collider_prepare_motion(body);
}

void rs_index_bodies(rs_colliders *colliders, uint64_t step) {
    for (uint32_t i = 0; i < colliders->claimed_count; i++) {
        rs_collider *body = rs_collider_at(colliders, (uint32_t)colliders->claimed[i]);
        rs_collider_sweep(body, step);
        rs_index_collider(colliders, body);
    }
}
