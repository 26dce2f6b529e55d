// Boxes, spheres and capsules. A sphere is a capsule without length.
#include "collision/geometry.h"

static float half_length(const rigsim_collider_options *shape) {
    return shape->shape == RIGSIM_SHAPE_CAPSULE ? (float)shape->half_extents[1] : 0;
}

rs_box rs_convex_extent(const rigsim_collider_options *shape) {
    float radius = (float)shape->radius;
    rs_vec half = shape->shape == RIGSIM_SHAPE_BOX ? rs_vec_of_doubles(shape->half_extents)
                                                   : (rs_vec){radius, radius + half_length(shape), radius};
    return (rs_box){rs_negate(half), half};
}

static rs_vec along_axis(uint32_t axis, float sign) {
    return (rs_vec){axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
}

// ---- rays, against the shape less `shrink` all round

static bool cast_box(const double half[3], float shrink, rs_cast *cast) {
    double origin[3], direction[3], entry = -1, exit = cast->distance;
    uint32_t entry_axis = 0;
    rs_point_store(origin, cast->origin);
    rs_vec_store_doubles(direction, cast->direction);
    for (uint32_t axis = 0; axis < 3; axis++) {
        double reach = half[axis] - shrink;
        if (direction[axis] == 0) {
            if (fabs(origin[axis]) > reach)
                return false;
            continue;
        }
        double middle = -origin[axis] / direction[axis], spread = reach / fabs(direction[axis]);
        if (middle - spread > entry)
            entry = middle - spread, entry_axis = axis;
        exit = middle + spread < exit ? middle + spread : exit;
    }
    if (entry < 0 || entry > exit)
        return false;
    cast->distance = (float)entry;
    cast->normal = along_axis(entry_axis, direction[entry_axis] > 0 ? -1 : 1);
    return true;
}

// When a point at `from`, moving along `direction`, first comes within `radius` of 0; negative for never.
static double time_to_radius(rs_point from, rs_vec direction, double radius) {
    double x = direction.x, y = direction.y, z = direction.z;
    double a = x * x + y * y + z * z, b = from.x * x + from.y * y + from.z * z;
    double c = from.x * from.x + from.y * from.y + from.z * from.z - radius * radius;
    return c >= 0 && b < 0 && b * b >= a * c ? c / (sqrt(b * b - a * c) - b) : -1;
}

static rs_vec from_axis(rs_point point, double half) {
    double y = point.y > half ? point.y - half : point.y < -half ? point.y + half : 0;
    return (rs_vec){(float)point.x, (float)y, (float)point.z};
}

static bool cast_capsule(double radius, double half, rs_cast *cast) {
    rs_point from = cast->origin;
    rs_vec direction = cast->direction;
    if (rs_length(from_axis(from, half)) < radius)
        return false;
    double first =
        time_to_radius((rs_point){from.x, 0, from.z}, (rs_vec){direction.x, 0, direction.z}, radius);
    if (fabs(from.y + first * direction.y) > half)
        first = -1;
    for (int end = -1; end <= 1; end += 2) {
        double time = time_to_radius((rs_point){from.x, from.y - end * half, from.z}, direction, radius);
        if (time >= 0 && (first < 0 || time < first))
            first = time;
    }
    if (first < 0 || first > cast->distance)
        return false;
    rs_point hit = {from.x + first * direction.x, from.y + first * direction.y, from.z + first * direction.z};
    cast->distance = (float)first;
    cast->normal = rs_unit(from_axis(hit, half));
    return true;
}

static bool cast_shrunk(const rigsim_collider_options *shape, float shrink, rs_cast *cast) {
    return shape->shape == RIGSIM_SHAPE_BOX ? cast_box(shape->half_extents, shrink, cast)
                                            : cast_capsule(shape->radius - shrink, half_length(shape), cast);
}

bool rs_cast_convex(const rigsim_collider_options *shape, rs_cast *cast) {
    return cast_shrunk(shape, 0, cast);
}

// ---- nodes. Outside the shape, a face's depth is minus the distance to it.

// A point against a box's three pairs of faces.
typedef struct box_bearing {
    const double *half;
    double point[3];
    float path[3], depths[3];
    uint32_t nearest; // the axis with the least depth
} box_bearing;

static box_bearing bearing_of(const double half[3], const rs_probe *probe) {
    box_bearing at = {.half = half};
    rs_point_store(at.point, probe->point);
    rs_vec_store(at.path, probe->path);
    for (uint32_t axis = 0; axis < 3; axis++) {
        at.depths[axis] = (float)(half[axis] - fabs(at.point[axis]));
        at.nearest = at.depths[axis] < at.depths[at.nearest] ? axis : at.nearest;
    }
    return at;
}

static rs_face side_of(const box_bearing *at, uint32_t axis, float skin) {
    return (rs_face){at->half[axis],   along_axis(axis, at->point[axis] < 0 ? -1 : 1),
                     at->depths[axis], skin,
                     RIGSIM_NONE,      false};
}

// At an edge, take the face that the node is skimming, so that the seam of two boxes does not trip it.
static uint32_t axis_out(const box_bearing *at, float skin) {
    uint32_t chosen = at->nearest;
    float best = FLT_MAX;
    for (uint32_t axis = 0; axis < 3; axis++) {
        float next_depth =
            at->depths[axis] + rs_max(at->point[axis] < 0 ? at->path[axis] : -at->path[axis], 0);
        if (at->depths[axis] <= rs_max(at->depths[at->nearest], RS_SEAM_SKINS * skin) && next_depth < best)
            best = next_depth, chosen = axis;
    }
    return chosen;
}

// How far it is within the borders of the nearest face, after a share of its path.
static float depth_across(const box_bearing *at, float share) {
    float least = FLT_MAX;
    for (uint32_t axis = 0; axis < 3; axis++)
        if (axis != at->nearest)
            least = rs_min(least, (float)(at->half[axis] - fabs(at->point[axis] + share * at->path[axis])));
    return least;
}

// A box's top is the plane that it is likeliest to share with its neighbours.
static void bound_box(const box_bearing *at, float skin, rs_probe *probe) {
    float depth = at->depths[at->nearest], across = depth_across(at, 0);
    probe->is_exact = depth > -RS_BEARING_GAP - rs_length(probe->path) && across > 0 && skin == RS_SKIN;
    probe->bound = side_of(at, !probe->is_exact && at->depths[1] < 0 ? 1 : at->nearest, skin);
    probe->reach = probe->is_exact ? rs_min(rs_min((across - depth) / 2, across - RS_SEAM_SKINS * skin),
                                            (float)at->half[at->nearest] - depth)
                                   : RS_ENDLESS_ROOM;
}

// False if the node is outside, and then the face has only its depth.
static bool box_face(const double half[3], float skin, rs_probe *probe, rs_face *face) {
    const box_bearing at = bearing_of(half, probe);
    const float least = at.depths[at.nearest];
    if (probe->tolerance > 0)
        bound_box(&at, skin, probe);
    *face = side_of(&at, least > 0 ? axis_out(&at, skin) : at.nearest, skin);
    if (least > 0 || (least > -probe->tolerance &&
                      rs_min(depth_across(&at, 0), depth_across(&at, 1)) > RS_SEAM_SKINS * skin))
        return true;
    rs_vec outside = {rs_min(at.depths[0], 0), rs_min(at.depths[1], 0), rs_min(at.depths[2], 0)};
    face->depth = rs_min(least, -rs_length(outside));
    return false;
}

static bool capsule_face(float radius, float half, float skin, rs_point point, rs_face *face) {
    rs_vec offset = from_axis(point, half);
    float distance = rs_length(offset);
    rs_vec normal = distance > 1e-9f ? rs_scale(offset, 1 / distance) : along_axis(half > 0 ? 0 : 1, 1);
    *face = (rs_face){rs_level_of(normal, point) + (radius - distance),
                      normal,
                      radius - distance,
                      skin,
                      RIGSIM_NONE,
                      false};
    return face->depth > 0;
}

// Makes it the face that a fast node is about to cross, if there is one.
static bool look_ahead(const rigsim_collider_options *shape, const rs_probe *probe, rs_face *face) {
    rs_cast cast = {.origin = probe->point, .direction = probe->path, .distance = 1};
    float gap = rs_room_before(face);
    if (!(rs_dot(probe->path, probe->path) > gap * gap) || !cast_shrunk(shape, face->skin, &cast))
        return false;
    float depth = face->skin + cast.distance * rs_dot(probe->path, cast.normal);
    face->normal = cast.normal;
    face->level = shape->shape == RIGSIM_SHAPE_BOX
                      ? rs_level_of(rs_absolute(cast.normal), rs_point_of(shape->half_extents))
                      : rs_level_of(cast.normal, probe->point) + depth;
    face->depth = rs_min(depth, RS_JUST_AHEAD);
    face->is_ahead = true;
    return true;
}

void rs_probe_convex(const rigsim_collider_options *shape, rs_probe *probe) {
    rs_vec half = rs_convex_extent(shape).max;
    float skin = rs_min(RS_SKIN, 0.25f * rs_min(rs_min(half.x, half.y), half.z));
    rs_face face;
    bool is_in = shape->shape == RIGSIM_SHAPE_BOX
                     ? box_face(shape->half_extents, skin, probe, &face)
                     : capsule_face(half.x, half_length(shape), skin, probe->point, &face);
    probe->clearance = rs_min(probe->clearance, -face.depth);
    if (is_in || look_ahead(shape, probe, &face))
        probe->faces[probe->face_count++] = face;
}
