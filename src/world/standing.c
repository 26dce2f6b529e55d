// Finds a free place for a vehicle, and the pose in which it stands on the ground there.
#include "collision/collision.h"
#include "world/world.h"

static const float STEEPEST = 1;        // rise over run: it leans no more than 45 degrees
static const float LONGEST_DROP = 1e4f; // m
static const float LEAST_HEADROOM = 1;  // m above the expected ground from which the real one is looked for
static const float KERB_HEIGHT = 0.3f;  // m: what is lower is ground to stand on, and no obstacle
static const float FIRST_SIDESTEP = 0.25f; // m
static const float SIDESTEP_GROWTH = 1.4f;
static const float FARTHEST_SIDESTEP = 2; // times the rig's size
static const float ROOT_HALF = 0.70710678f;

// A rig as described or an actor as it is now, about a point on the ground.
typedef struct placement {
    const rs_scene *scene;
    const rigsim_rig *rig;
    const rs_actor *actor; // whose layers it is in, or NULL
    bool keeps_shape;      // that actor's
    rs_pose pose;          // of that actor
    rs_vec over_foot;      // the point of the description that stands over the foot
    rs_basis asked;        // the rotation that it would have on the level
    rs_point foot;
    float slope_x, slope_z; // of the plane through `foot` that it leans to
    float headroom;         // m
} placement;

// Sums for fitting a plane to the ground's heights by least squares.
typedef struct plane_fit {
    double count, x, z, y, xx, xz, zz, xy, zy;
} plane_fit;

static void set_slope(placement *at, float slope_x, float slope_z) {
    float scale = STEEPEST / rs_max(sqrtf(slope_x * slope_x + slope_z * slope_z), STEEPEST);
    at->slope_x = slope_x * scale;
    at->slope_z = slope_z * scale;
}

// The asked rotation, and then the shortest turn from upright to the plane's normal.
static rs_basis leaning(const placement *at) {
    rs_vec up = rs_unit((rs_vec){-at->slope_x, 1, -at->slope_z});
    rs_basis lean = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    rs_basis_from_quaternion((double[4]){up.z, 0, -up.x, 1 + up.y}, &lean);
    return (rs_basis){rs_rotate(&lean, at->asked.x), rs_rotate(&lean, at->asked.y),
                      rs_rotate(&lean, at->asked.z)};
}

// False for a node that bears nothing, or has been left far behind.
static bool bearing_node(const placement *at, const rs_basis *rotation, uint32_t node, rs_vec *position) {
    rs_vec own = rs_described_position(at->rig, node);
    if (at->keeps_shape)
        own = rs_unrotate(&at->pose.rotation, rs_sub(rs_node_position(at->actor, node), at->pose.origin));
    *position = rs_rotate(rotation, rs_sub(own, at->over_foot));
    return at->rig->nodes[node].flags & RIGSIM_NODE_TOUCHES_GROUND &&
           !(at->keeps_shape && rs_node_has_come_off(at->actor, node));
}

// No more than its own height, so that it can stand under a bridge.
static float headroom_of(const placement *at) {
    rs_box box = rs_box_empty();
    rs_vec position;
    for (uint32_t node = 0; node < at->rig->node_count; node++)
        if (bearing_node(at, &at->asked, node, &position))
            box = rs_box_with(box, position);
    return box.max.y > box.min.y ? rs_max(box.max.y - box.min.y, LEAST_HEADROOM) : LEAST_HEADROOM;
}

// The ground's height above the foot, near the plane. False where there is none, as over a cliff.
static bool ground_under(const placement *at, rs_vec position, float *height) {
    position.y = at->slope_x * position.x + at->slope_z * position.z + at->headroom;
    rs_ground found;
    if (!rs_ground_below(at->scene, at->actor, rs_point_add(at->foot, position), 2 * at->headroom, &found))
        return false;
    *height = position.y - found.drop;
    return true;
}

static void fit_slope(placement *at) {
    rs_basis rotation = leaning(at);
    plane_fit sum = {0};
    for (uint32_t node = 0; node < at->rig->node_count; node++) {
        rs_vec position;
        float height;
        if (!bearing_node(at, &rotation, node, &position) || !ground_under(at, position, &height))
            continue;
        double x = position.x, z = position.z, y = height;
        sum = (plane_fit){sum.count + 1,  sum.x + x,      sum.z + z,      sum.y + y,     sum.xx + x * x,
                          sum.xz + x * z, sum.zz + z * z, sum.xy + x * y, sum.zy + z * y};
    }
    double xx = sum.count * sum.xx - sum.x * sum.x, zz = sum.count * sum.zz - sum.z * sum.z;
    double xz = sum.count * sum.xz - sum.x * sum.z, determinant = xx * zz - xz * xz;
    double xy = sum.count * sum.xy - sum.x * sum.y, zy = sum.count * sum.zy - sum.z * sum.y;
    // Nodes on about one line fit no plane, and keep the slope under the foot.
    if (determinant > 1e-6 * (xx + zz) * (xx + zz) + 1e-12)
        set_slope(at, (float)((xy * zz - zy * xz) / determinant), (float)((zy * xx - xy * xz) / determinant));
}

// How high above the foot its `over_foot` is when the first node touches. -FLT_MAX if none would.
static float resting_height(const placement *at, const rs_basis *rotation) {
    float lift = -FLT_MAX, height;
    rs_vec position;
    for (uint32_t node = 0; node < at->rig->node_count; node++)
        if (bearing_node(at, rotation, node, &position) && ground_under(at, position, &height))
            lift = rs_max(lift, height - position.y);
    return lift;
}

static rs_point raised(rs_point place, float height) {
    return (rs_point){place.x, place.y + (double)height, place.z};
}

// Lowers the foot to the ground, and leans with that. False if there is none within `reach`.
static bool find_footing(placement *at, float reach) {
    rs_ground found;
    if (!rs_ground_below(at->scene, at->actor, at->foot, reach, &found))
        return false;
    at->foot = raised(at->foot, -found.drop);
    float upward = rs_max(found.normal.y, FLT_EPSILON);
    set_slope(at, -found.normal.x / upward, -found.normal.z / upward);
    return true;
}

// Whether, standing on the plane through its foot and over any kerb, it has no wall or post within it.
static bool is_free(const placement *at) {
    rs_basis rotation = leaning(at);
    rs_vec position, other;
    float lift = -FLT_MAX;
    rs_box box = rs_box_empty();
    for (uint32_t node = 0; node < at->rig->node_count; node++) {
        if (!bearing_node(at, &rotation, node, &position))
            continue;
        lift = rs_max(lift, at->slope_x * position.x + at->slope_z * position.z - position.y);
        box = rs_box_with(box, rs_unrotate(&rotation, position));
    }
    if (lift == -FLT_MAX)
        return true;
    rs_point base = raised(at->foot, lift + KERB_HEIGHT);
    box.max.y = rs_max(box.max.y - KERB_HEIGHT, box.min.y);
    if (rs_holds_post(at->scene, at->actor, base, &rotation, box))
        return false;
    for (uint32_t edge = 0; edge < rs_skin_edge_count(at->rig); edge++) {
        const uint32_t *ends = rs_skin_edge_nodes(at->rig, edge);
        if (bearing_node(at, &rotation, ends[0], &position) && bearing_node(at, &rotation, ends[1], &other) &&
            rs_crosses_wall(at->scene, at->actor, rs_point_add(base, position), rs_point_add(base, other)))
            return false;
    }
    return true;
}

// Moves the foot to the nearest free place on the same ground, if there is one. It crosses no wall to get
// there.
static void step_aside(placement *at) {
    static const float WAYS[][2] = {{1, 0}, {0, 1}, {0, -1}, {-1, 0}, {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    rs_vec back = rs_unit((rs_vec){at->asked.x.x, 0, at->asked.x.z}), left = {-back.z, 0, back.x};
    float distance = FIRST_SIDESTEP;
    while (distance < FARTHEST_SIDESTEP * at->rig->size + 1) {
        for (uint32_t i = 0; i < RS_COUNT_OF(WAYS); i++) {
            rs_vec step = rs_scale(rs_add_scaled(rs_scale(back, WAYS[i][0]), left, WAYS[i][1]),
                                   i < 4 ? distance : ROOT_HALF * distance);
            step.y = at->slope_x * step.x + at->slope_z * step.z + KERB_HEIGHT;
            placement there = *at;
            there.foot = rs_point_add(at->foot, step);
            if (!rs_crosses_wall(at->scene, at->actor, raised(at->foot, KERB_HEIGHT), there.foot) &&
                find_footing(&there, 2 * KERB_HEIGHT + distance) && is_free(&there)) {
                *at = there;
                return;
            }
        }
        distance *= SIDESTEP_GROWTH;
    }
}

// Given a foot above the ground, makes a place exact. False, with the place as it was, if there is no ground.
static bool stand(placement *at, rigsim_spawn_options *place) {
    rs_basis_from_quaternion(place->rotation, &at->asked);
    at->headroom = headroom_of(at);
    if (!find_footing(at, LONGEST_DROP))
        return false;
    if (!is_free(at))
        step_aside(at);
    fit_slope(at);

    rs_basis rotation = leaning(at);
    rs_point origin = rs_point_add(raised(at->foot, resting_height(at, &rotation)),
                                   rs_negate(rs_rotate(&rotation, at->over_foot)));
    if (!(fabs(origin.y) <= RS_FARTHEST_PLACE))
        return false;
    place->flags |= RIGSIM_SPAWN_EXACT;
    rs_point_store(place->position, origin);
    rs_basis_to_quaternion(&rotation, place->rotation);
    return true;
}

// A file may have its origin far from its vehicle, over other ground. Then the foot goes to the nearest point
// that is under the vehicle.
static void bring_foot_under(placement *at, const rigsim_spawn_options *place) {
    rs_box box = rs_box_empty();
    for (uint32_t node = 0; node < at->rig->node_count; node++)
        box = rs_box_with(box, rs_described_position(at->rig, node));
    at->over_foot = (rs_vec){rs_clamp(0, box.min.x, box.max.x), 0, rs_clamp(0, box.min.z, box.max.z)};
    rs_basis_from_quaternion(place->rotation, &at->asked);
    rs_vec offset = rs_rotate(&at->asked, at->over_foot);
    at->foot = rs_point_add(at->foot, (rs_vec){offset.x, 0, offset.z});
}

void rs_stand_on_ground(rs_scene *scene, const rigsim_rig *rig, const rs_actor *actor,
                        rigsim_spawn_options *place) {
    if (!(place->flags & RIGSIM_SPAWN_ON_GROUND))
        return;
    place->flags &= ~(uint32_t)RIGSIM_SPAWN_ON_GROUND;
    rs_collision_begin(scene);
    placement at = {scene, rig, actor, actor != NULL, .foot = rs_point_of(place->position)};
    if (actor)
        at.pose = rs_actor_pose(actor);
    bring_foot_under(&at, place);
    at.foot = raised(at.foot, rs_burial_of(scene, actor, at.foot) + LEAST_HEADROOM);
    stand(&at, place);
}

// The ground is looked for from the wreck's own level, so neither a roof over it nor a rail that it leans on
// counts. If there is none there, the wreck may have sunk, and it is looked for from its top.
void rs_stand_in_place(const rs_actor *actor, float lowest, rigsim_spawn_options *place) {
    const rigsim_rig *rig = actor->rig;
    rs_vec centre, velocity;
    rs_centre_of_mass(actor, &centre, &velocity);
    rs_collision_begin(actor->scene);
    placement at = {actor->scene, rig, actor,
                    .foot = rs_point_add(actor->origin, (rs_vec){centre.x, lowest + KERB_HEIGHT, centre.z})};
    for (uint32_t node = 0; node < rig->node_count; node++)
        at.over_foot =
            rs_add_scaled(at.over_foot, rs_described_position(rig, node), rig->nodes[node].mass / rig->mass);
    rs_ground under;
    if (rs_burial_of(actor->scene, actor, at.foot) > 0 ||
        !rs_ground_below(actor->scene, actor, at.foot, 2 * KERB_HEIGHT, &under)) {
        at.foot.y = actor->origin.y + (double)rs_max(2 * centre.y - lowest, lowest + KERB_HEIGHT);
        at.foot = raised(at.foot, rs_burial_of(actor->scene, actor, at.foot) + RS_LEAST_RANGE);
    }

    // What is afloat or in the air stays at its height.
    rigsim_spawn_options standing = *place;
    rs_point before = at.foot;
    if (!stand(&at, &standing))
        return;
    if (at.foot.y > actor->origin.y + (double)(lowest - KERB_HEIGHT)) {
        *place = standing;
    } else {
        place->position[0] += at.foot.x - before.x;
        place->position[2] += at.foot.z - before.z;
    }
}
