// Finds the pose in which a vehicle stands on uneven ground.
#include "collision/collision.h"
#include "world/world.h"

static const float STEEPEST = 1;        // rise over run: it leans no more than 45 degrees
static const float LONGEST_DROP = 1e4f; // m
static const float LEAST_HEADROOM = 1;  // m above the expected ground from which the real one is looked for

// A rig as described or an actor as it is now, about a point on the ground.
typedef struct placement {
    const rs_scene *scene;
    const rigsim_rig *rig;
    const rs_actor *actor; // or NULL
    rs_pose pose;          // of that actor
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
    if (at->actor)
        own = rs_unrotate(&at->pose.rotation, rs_sub(rs_node_position(at->actor, node), at->pose.origin));
    *position = rs_rotate(rotation, own);
    return at->rig->nodes[node].flags & RIGSIM_NODE_TOUCHES_GROUND &&
           !(at->actor && rs_node_has_come_off(at->actor, node));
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

// How high above the foot its origin is when the first node touches. -FLT_MAX if none would.
static float resting_height(const placement *at, const rs_basis *rotation) {
    float lift = -FLT_MAX, height;
    rs_vec position;
    for (uint32_t node = 0; node < at->rig->node_count; node++)
        if (bearing_node(at, rotation, node, &position) && ground_under(at, position, &height))
            lift = rs_max(lift, height - position.y);
    return lift;
}

void rs_stand_on_ground(const rs_scene *scene, const rigsim_rig *rig, const rs_actor *actor,
                        rigsim_spawn_options *place) {
    if (!(place->flags & RIGSIM_SPAWN_ON_GROUND))
        return;
    place->flags &= ~(uint32_t)RIGSIM_SPAWN_ON_GROUND;
    placement at = {scene, rig, actor, .foot = rs_point_of(place->position)};
    if (actor)
        at.pose = rs_actor_pose(actor);
    rs_basis_from_quaternion(place->rotation, &at.asked);
    at.headroom = headroom_of(&at);

    rs_ground found;
    at.foot.y += (double)(rs_burial_of(scene, actor, at.foot) + LEAST_HEADROOM);
    if (!rs_ground_below(scene, actor, at.foot, LONGEST_DROP, &found))
        return;
    at.foot.y -= (double)found.drop;
    float upward = rs_max(found.normal.y, FLT_EPSILON);
    set_slope(&at, -found.normal.x / upward, -found.normal.z / upward);
    fit_slope(&at);

    rs_basis rotation = leaning(&at);
    float lift = resting_height(&at, &rotation);
    if (!(fabs(at.foot.y + (double)lift) <= RS_FARTHEST_PLACE))
        return;
    place->flags |= RIGSIM_SPAWN_EXACT;
    place->position[1] = at.foot.y + (double)lift;
    rs_basis_to_quaternion(&rotation, place->rotation);
}
