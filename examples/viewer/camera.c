#include "viewer.h"

#include <math.h>

#define CHASE_LAG 0.4     // s
#define DISTANCE 1.4      // times the vehicle's size
#define HEADROOM 1.5      // m
#define NEAR_SHARE 16     // the camera sees from its distance over this
#define SEAT_NEAREST 0.08 // m
#define CLEARANCE 0.3     // m over the ground or the water

// From the rest shape, so that a part that flies off does not take the camera away.
static double size_of(const vehicle *m) {
    double low[3] = {INFINITY, INFINITY, INFINITY}, high[3] = {-INFINITY, -INFINITY, -INFINITY};
    rigsim_node node;
    for (uint32_t i = 0; rigsim_desc_get(m->desc, RIGSIM_TABLE_NODES, i, &node, sizeof node) == RIGSIM_OK;
         i++)
        for (int axis = 0; axis < 3; axis++)
            low[axis] = fmin(low[axis], node.position[axis]),
            high[axis] = fmax(high[axis], node.position[axis]);
    return fmax(1, hypot(hypot(high[0] - low[0], high[1] - low[1]), high[2] - low[2]));
}

// The centre of mass as the nodes are drawn, or else slow motion would shake.
static void find_centre(const vehicle *m, double centre[3]) {
    rigsim_actor_state state = actor_state(m->world, m->actor);
    const double *at = state.position;
    const double about_centre[12] = {1, 0, 0, -at[0], 0, 1, 0, -at[1], 0, 0, 1, -at[2]};
    rigsim_node_state node;
    require(rigsim_actor_get_node(m->world, m->actor, m->facts.centre_node, &node, sizeof node),
            "read a node");
    require(
        rigsim_actor_read_smooth_positions(m->world, m->actor, about_centre, m->nodes, 0, m->info.node_count),
        "read the nodes");
    const float *offset = m->nodes[m->facts.centre_node];
    for (int i = 0; i < 3; i++)
        centre[i] = at[i] + (at[i] + offset[i] - node.position[i]);
}

// The height of what is under the eye, looking down from a little above the eye or the vehicle.
static double floor_of(const camera *c, const vehicle *m, const double centre[3]) {
    rigsim_ray_hit hit;
    const double from[3] = {c->eye[0], fmax(c->eye[1], centre[1]) + HEADROOM, c->eye[2]};
    return fmax(find_ground(m, from, &hit) ? hit.position[1] : -INFINITY,
                m->facts.kind == RIGSIM_KIND_BOAT ? m->level : -INFINITY);
}

static void circle(camera *c, const vehicle *m, double seconds) {
    if (c->mode != CAMERA_ORBIT)
        c->heading += remainder(get_key(m, RIGSIM_SIGNAL_HEADING) - c->heading, 2 * PI) *
                      (1 - exp(-seconds / CHASE_LAG));
    double centre[3], distance = DISTANCE * c->zoom * size_of(m), yaw = c->heading + c->turn;
    find_centre(m, centre);
    c->nearest = distance / NEAR_SHARE;
    double tilt =
        fmax(c->tilt, asin(fmax(-1, fmin(1, (floor_of(c, m, centre) + CLEARANCE - centre[1]) / distance))));
    const double axes[3][3] = {{cos(yaw), 0, sin(yaw)},
                               {sin(yaw) * sin(tilt), cos(tilt), -cos(yaw) * sin(tilt)},
                               {-sin(yaw) * cos(tilt), sin(tilt), cos(yaw) * cos(tilt)}};
    for (int i = 0; i < 3; i++) {
        c->eye[i] = centre[i] + distance * axes[2][i];
        for (int j = 0; j < 3; j++)
            c->transform[4 * i + j] = axes[i][j];
    }
}

// False if the rig has no seat.
static bool sit(camera *c, const vehicle *m) {
    rigsim_camera first;
    if (rigsim_desc_get(m->desc, RIGSIM_TABLE_CAMERAS, 0, &first, sizeof first) != RIGSIM_OK ||
        first.kind != RIGSIM_CAMERA_SEAT)
        return false;
    require(rigsim_actor_read_placements(m->world, m->actor, RIGSIM_PLACE_CAMERAS, NULL, m->cameras,
                                         sizeof *m->cameras,
                                         rigsim_desc_count(m->desc, RIGSIM_TABLE_CAMERAS)),
            "place the cameras");
    c->nearest = SEAT_NEAREST;
    for (int i = 0; i < 3; i++) {
        c->eye[i] = m->cameras->matrix[4 * i + 3];
        for (int j = 0; j < 3; j++)
            c->transform[4 * i + j] = m->cameras->matrix[4 * j + i];
    }
    return true;
}

void aim_camera(viewer *v, double seconds) {
    camera *c = &v->camera;
    // A camera that followed would carry the mouse's target along, and the vehicle would chase it for ever.
    if (v->driver.grabbed != RIGSIM_NONE)
        return;
    if (c->mode == CAMERA_SEAT && !sit(c, &v->vehicle))
        c->mode = CAMERA_CHASE;
    if (c->mode != CAMERA_SEAT)
        circle(c, &v->vehicle, seconds);
    v->lens.view = c->mode == CAMERA_SEAT ? 0 : RIGSIM_VIEW_OUTSIDE;
    for (double *row = c->transform; row < c->transform + 12; row += 4)
        row[3] = -(row[0] * c->eye[0] + row[1] * c->eye[1] + row[2] * c->eye[2]);
}

void ray_through(const viewer *v, double x, double y, double direction[3]) {
    const lens *c = &v->lens;
    const double *m = v->camera.transform;
    for (int i = 0; i < 3; i++)
        direction[i] = (m[i] * (x - c->width / 2.0) + m[4 + i] * (c->height / 2.0 - y)) / c->focal - m[8 + i];
}
