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

static rs_face box_face(const double half[3], float skin, const rs_probe *probe) {
    double point[3];
    float path[3], depths[3];
    rs_point_store(point, probe->point);
    rs_vec_store(path, probe->path);
    for (uint32_t axis = 0; axis < 3; axis++)
        depths[axis] = (float)(half[axis] - fabs(point[axis]));
    float least = rs_min(rs_min(depths[0], depths[1]), depths[2]);
    if (least < 0) {
        rs_vec outside = {rs_min(depths[0], 0), rs_min(depths[1], 0), rs_min(depths[2], 0)};
        return (rs_face){.depth = rs_min(least, -rs_length(outside))};
    }
    // At an edge, take the face that the node is skimming, so that the seam of two boxes does not trip it.
    rs_face face = {0};
    float best = FLT_MAX;
    for (uint32_t axis = 0; axis < 3; axis++) {
        float sign = point[axis] < 0 ? -1 : 1, next_depth = depths[axis] + rs_max(-sign * path[axis], 0);
        if (depths[axis] <= rs_max(least, 1.5f * skin) && next_depth < best) {
            best = next_depth;
            face = (rs_face){.normal = along_axis(axis, sign), .depth = depths[axis]};
        }
    }
    return face;
}

static rs_face capsule_face(float radius, float half, rs_point point) {
    rs_vec offset = from_axis(point, half);
    float distance = rs_length(offset);
    rs_vec normal = distance > 1e-9f ? rs_scale(offset, 1 / distance) : along_axis(half > 0 ? 0 : 1, 1);
    return (rs_face){.normal = normal, .depth = radius - distance};
}

void rs_probe_convex(const rigsim_collider_options *shape, rs_probe *probe) {
    rs_vec half = rs_convex_extent(shape).max;
    float skin = rs_min(RS_SKIN, 0.25f * rs_min(rs_min(half.x, half.y), half.z));
    rs_face face = shape->shape == RIGSIM_SHAPE_BOX ? box_face(shape->half_extents, skin, probe)
                                                    : capsule_face(half.x, half_length(shape), probe->point);
    probe->clearance = rs_min(probe->clearance, -face.depth);
    if (!(face.depth > 0)) {
        rs_cast cast = {.origin = probe->point, .direction = probe->path, .distance = 1};
        float gap = skin - face.depth;
        if (!(rs_dot(probe->path, probe->path) > gap * gap) || !cast_shrunk(shape, skin, &cast))
            return;
        face.normal = cast.normal;
        face.depth = rs_min(skin + cast.distance * rs_dot(probe->path, cast.normal), -1e-9f);
    }
    face.room = rs_max(skin - face.depth, 0);
    face.surface = RIGSIM_NONE;
    probe->faces[probe->face_count++] = face;
}
