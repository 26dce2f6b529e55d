// Triangle meshes. A node is in contact if it lies a little way behind the nearest triangle. Asking only the
// nearest keeps the far side of a thin wall, and the faces round a corner, from catching it.
#include "collision/geometry.h"

static const float LONE_DISTANCE = 0.1f;    // m: the most that is looked for between a triangle and the next
static const float ACTING_DISTANCE = 0.12f; // m: more than the thickness and the flare
// Beyond that only a bound on the distance is needed, and one that is this share of it saves most of the
// search.
static const float ROUGHNESS = 0.8f;
// Where two triangles are equally near, at their shared edge, the one that faces the node more squarely wins.
static const float SQUARENESS = 0.999f;
static const float SEAM = RS_SEAM_SKINS * RS_SKIN; // m
static const float SKIMMING = 0.5f; // of its speed into one triangle: a node that nears another more slowly
// Two triangles make a corner if they are 26 degrees apart, and then one is over half that from any third.
static const float CREASE_COSINE = 0.9f, HALF_CREASE_COSINE = 0.976f;
static const float PLANE_REACH = 1.5f; // m

enum {
    MOST_UNDER_PLANE = 12, // triangles
};

// A point's height over a triangle's plane, and how far outside its edges it is within that plane.
typedef struct bearing {
    float height, outside;
} bearing;

static rs_vec offset_from(rs_vec corner, rs_point point) {
    return rs_point_sub(point, (rs_point){corner.x, corner.y, corner.z});
}

static float height_over(const rs_facet *facet, rs_point point) {
    return rs_dot(offset_from(facet->corners[0], point), facet->normal);
}

static bearing bearing_of(const rs_facet *facet, rs_point point) {
    rs_vec offset = offset_from(facet->corners[0], point);
    float height = rs_dot(offset, facet->normal), least = FLT_MAX;
    offset = rs_add_scaled(offset, facet->normal, -height);
    for (uint32_t i = 0; i < 3; i++) {
        rs_vec edge = rs_sub(facet->corners[i == 2 ? 0 : i + 1], facet->corners[i]);
        if (rs_dot(rs_cross(edge, offset), facet->normal) < 0) {
            rs_vec away =
                rs_add_scaled(offset, edge, -rs_clamp(rs_dot(offset, edge) / rs_dot(edge, edge), 0, 1));
            least = rs_min(least, rs_dot(away, away));
        }
        offset = rs_sub(offset, edge);
    }
    return (bearing){height, least < FLT_MAX ? sqrtf(least) : 0};
}

static float nearness(bearing at) {
    return sqrtf(at.outside * at.outside + SQUARENESS * at.height * at.height);
}

// The distance to the slab in which the triangle acts.
static float gap_to_slab(bearing at) {
    float across = rs_max(at.outside - RS_MESH_FLARE, 0),
          along = rs_max(rs_max(at.height, -at.height - RS_MESH_THICKNESS), 0);
    return sqrtf(across * across + along * along);
}

// ---- rays

// In multiples of the direction; negative unless it meets the front no later than the cast's distance.
static float time_to_facet(const rs_facet *facet, const rs_cast *cast) {
    rs_point from = cast->origin;
    rs_vec direction = cast->direction;
    float fall = -rs_dot(direction, facet->normal), height = height_over(facet, from);
    if (!(fall > 0 && height >= 0 && height / fall <= cast->distance))
        return -1;
    double time = height / fall;
    rs_point hit = {from.x + time * direction.x, from.y + time * direction.y, from.z + time * direction.z};
    return bearing_of(facet, hit).outside <= RS_RAY_OVERLAP ? (float)time : -1;
}

// The facet that it meets first, or RIGSIM_NONE.
static uint32_t first_facet(const rs_mesh *mesh, rs_width width, rs_cast *cast) {
    uint32_t first = RIGSIM_NONE;
    rs_walk walk;
    rs_walk_along(&walk, rs_vec_of_point(cast->origin), cast->direction, cast->distance);
    for (uint32_t item; (item = RS_DISPATCH(width, rs_walk_next)(&walk, &mesh->tree)) != RIGSIM_NONE;) {
        float time = time_to_facet(&mesh->facets[item], cast);
        if (time >= 0 && (time < cast->distance || item < first))
            walk.limit = cast->distance = time, first = item;
    }
    return first;
}

bool rs_cast_mesh(const rs_mesh *mesh, rs_width width, rs_cast *cast) {
    uint32_t first = first_facet(mesh, width, cast);
    if (first == RIGSIM_NONE)
        return false;
    cast->normal = mesh->facets[first].normal;
    cast->surface = mesh->facets[first].surface;
    cast->index = mesh->facets[first].number;
    return true;
}

// ---- nodes

typedef struct finding {
    uint32_t facet;     // the nearest; RIGSIM_NONE if none was seen
    uint32_t likeliest; // the same, or else the one with the nearest box
    bearing at;
    float clearance; // m
    float others;    // m to any other, at least, if the node is bearing on that one; otherwise 0
    bool is_creased; // those that it saw do not all face much the same way, so it may come to skim one
} finding;

// How far a point over a triangle is from the nearest of its edges.
static float distance_within(const rs_facet *facet, rs_point point) {
    float least = FLT_MAX;
    for (uint32_t i = 0; i < 3; i++) {
        rs_vec edge = rs_sub(facet->corners[i == 2 ? 0 : i + 1], facet->corners[i]);
        float inward = rs_dot(rs_cross(edge, offset_from(facet->corners[i], point)), facet->normal);
        least = rs_min(least, inward / rs_length(edge));
    }
    return least;
}

// Lowers the walk's limit to what can still matter, given the two nearest triangles so far.
static void narrow(rs_walk *walk, float nearest, float second) {
    float wanted = nearest < RS_BEARING_GAP    ? rs_min(second + SEAM, LONE_DISTANCE)
                   : nearest < ACTING_DISTANCE ? nearest
                                               : rs_max(ROUGHNESS * nearest, ACTING_DISTANCE);
    walk->limit = rs_min(walk->limit, wanted / SQUARENESS);
}

static finding search(const rs_mesh *mesh, rs_width width, const rs_probe *probe) {
    finding found = {.facet = RIGSIM_NONE, .likeliest = RIGSIM_NONE, .clearance = FLT_MAX};
    float nearest = FLT_MAX, second = FLT_MAX;
    const rs_facet *first = NULL;
    rs_walk walk;
    rs_walk_near(&walk, rs_vec_of_point(probe->point), rs_max(probe->clearance, ACTING_DISTANCE));
    for (uint32_t item; (item = RS_DISPATCH(width, rs_walk_next)(&walk, &mesh->tree)) != RIGSIM_NONE;) {
        if (ROUGHNESS * walk.distance > ACTING_DISTANCE) {
            walk.limit = ROUGHNESS * walk.distance;
            found.likeliest = item;
            continue;
        }
        bearing at = bearing_of(&mesh->facets[item], probe->point);
        float near = nearness(at);
        first = first ? first : &mesh->facets[item];
        found.is_creased |= rs_dot(first->normal, mesh->facets[item].normal) < HALF_CREASE_COSINE;
        found.clearance = rs_min(found.clearance, gap_to_slab(at));
        second = rs_min(second, rs_max(near, nearest));
        if (near < nearest || (near == nearest && item < found.facet))
            nearest = near, found.facet = found.likeliest = item, found.at = at;
        narrow(&walk, nearest, second);
    }
    found.clearance = rs_min(found.clearance, walk.limit);
    if (nearest < RS_BEARING_GAP && found.at.outside == 0)
        found.others = rs_min(second - (found.is_creased ? SEAM : 0), walk.limit * SQUARENESS - SEAM);
    return found;
}

static rs_face face_of(const rs_facet *facet, rs_point point) {
    double level = rs_level_of(facet->normal, rs_point_add((rs_point){0, 0, 0}, facet->corners[0]));
    return (rs_face){level,   facet->normal,  (float)(level - rs_level_of(facet->normal, point)),
                     RS_SKIN, facet->surface, false};
}

// False if the node is not well above the envelope.
static bool look_over(const rs_mesh *mesh, float travel, rs_probe *probe) {
    if (!mesh->envelope.planes || probe->no_short_cuts)
        return false;
    rs_bounding_plane plane = rs_envelope_plane(&mesh->envelope, rs_vec_of_point(probe->point));
    float room = rs_min((float)(rs_level_of(plane.normal, probe->point) - plane.level), mesh->envelope.reach);
    if (!(room > travel + RS_SKIN))
        return false;
    probe->clearance = rs_min(probe->clearance, room);
    // A column with nothing near has no plane to speak of.
    probe->reach = room < mesh->envelope.reach ? mesh->envelope.reach : 0;
    probe->bound = (rs_face){.level = plane.level, .normal = plane.normal};
    return true;
}

static bool is_behind(const rs_facet *facet, const rs_facet *other) {
    for (uint32_t i = 0; i < 3; i++)
        if (rs_dot(rs_sub(facet->corners[i], other->corners[0]), other->normal) > SEAM)
            return false;
    return true;
}

// A node that runs into a triangle at its very edge may only be skimming the one round that corner, as at the
// joint of two lengths of rail. Returns that one, or else the first.
static uint32_t facet_skimmed(const rs_mesh *mesh, rs_width width, uint32_t met, rs_point point,
                              rs_vec path) {
    const rs_facet *facet = &mesh->facets[met];
    const float most_fall = -SKIMMING * rs_dot(path, facet->normal);
    if (!(most_fall > 0 && distance_within(facet, point) < SEAM))
        return met;
    uint32_t skimmed = RIGSIM_NONE;
    rs_walk walk;
    rs_walk_near(&walk, rs_vec_of_point(point), SEAM);
    for (uint32_t item; (item = RS_DISPATCH(width, rs_walk_next)(&walk, &mesh->tree)) != RIGSIM_NONE;) {
        const rs_facet *other = &mesh->facets[item];
        const float cosine = rs_dot(other->normal, facet->normal);
        if (item < skimmed && -rs_dot(path, other->normal) < most_fall && cosine < CREASE_COSINE &&
            cosine > -SKIMMING && is_behind(facet, other) && nearness(bearing_of(other, point)) < SEAM)
            skimmed = item;
    }
    return skimmed == RIGSIM_NONE ? met : skimmed;
}

// Adds the nearest triangle if the node is in it, and says so.
static bool look_at(const rs_facet *facet, const finding *found, rs_probe *probe) {
    rs_face face = face_of(facet, probe->point);
    if (found->others > 0) {
        // As the node moves, it may leave this triangle as fast as it nears another.
        float lone = rs_min((found->others - fabsf(face.depth)) / 2, RS_MESH_THICKNESS - face.depth);
        probe->reach = rs_min(lone, distance_within(facet, probe->point)) - RS_RAY_OVERLAP;
        probe->bound = face;
        probe->is_exact = true;
    }
    bool is_in = face.depth > (found->at.outside == 0 ? -probe->tolerance : 0) &&
                 face.depth <= RS_MESH_THICKNESS && found->at.outside <= RS_MESH_FLARE;
    if (is_in)
        probe->faces[probe->face_count++] = face;
    return is_in;
}

// Bounds the mesh by one triangle's plane, as far as the nearest slab that rises over that: a road between
// its kerbs. Where triangles are small, that would cost more than it saves.
static void look_along(const rs_mesh *mesh, rs_width width, const rs_facet *facet, rs_probe *probe) {
    rs_face bound = face_of(facet, probe->point);
    if (!(bound.depth < -RS_SKIN))
        return;
    const float level = (float)bound.level + mesh->envelope.rounding;
    uint32_t seen = 0;
    rs_walk walk;
    rs_walk_near(&walk, rs_vec_of_point(probe->point), PLANE_REACH);
    for (uint32_t item; (item = RS_DISPATCH(width, rs_walk_next)(&walk, &mesh->tree)) != RIGSIM_NONE;) {
        if (++seen > MOST_UNDER_PLANE)
            return;
        if (rs_slab_level(&mesh->facets[item], bound.normal) > level)
            walk.limit = rs_min(walk.limit, gap_to_slab(bearing_of(&mesh->facets[item], probe->point)));
    }
    bound.level += 2 * mesh->envelope.rounding;
    probe->bound = bound;
    probe->reach = walk.limit - RS_PROBE_TOLERANCE;
}

// Adds the triangle that a fast node is about to cross, unless it has that one.
static void look_ahead(const rs_mesh *mesh, rs_width width, uint32_t known, rs_probe *probe) {
    rs_cast cast = {.origin = probe->point, .direction = probe->path, .distance = 1};
    uint32_t ahead = first_facet(mesh, width, &cast);
    if (ahead == RIGSIM_NONE || ahead == known ||
        facet_skimmed(mesh, width, ahead, rs_point_add(probe->point, rs_scale(probe->path, cast.distance)),
                      probe->path) != ahead)
        return;
    rs_face *face = &probe->faces[probe->face_count++];
    *face = face_of(&mesh->facets[ahead], probe->point);
    face->depth = rs_min(face->depth, RS_JUST_AHEAD);
    face->is_ahead = true;
}

void rs_probe_mesh(const rs_mesh *mesh, rs_width width, rs_probe *probe) {
    float travel = rs_length(probe->path);
    if (look_over(mesh, travel, probe))
        return;
    finding found = search(mesh, width, probe);
    probe->clearance = rs_min(probe->clearance, found.clearance);
    if (found.facet != RIGSIM_NONE && nearness(found.at) < SEAM) {
        uint32_t skimmed = facet_skimmed(mesh, width, found.facet, probe->point, probe->path);
        if (skimmed != found.facet)
            found = (finding){skimmed,         skimmed, bearing_of(&mesh->facets[skimmed], probe->point),
                              found.clearance, 0,       true};
    }
    bool is_in = found.facet != RIGSIM_NONE && look_at(&mesh->facets[found.facet], &found, probe);
    if (probe->tolerance > 0 && !probe->is_exact && !probe->no_short_cuts && found.likeliest != RIGSIM_NONE)
        look_along(mesh, width, &mesh->facets[found.likeliest], probe);
    if (travel > RS_SKIN && travel >= found.clearance)
        look_ahead(mesh, width, is_in ? found.facet : RIGSIM_NONE, probe);
}
