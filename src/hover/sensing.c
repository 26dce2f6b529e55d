// What lies under a craft: rays against colliders and water, once a tick.
#include "actor/surroundings.h"
#include "hover/model.h"

static const float RAY_MARGIN = 2;        // m: more than a craft closes on the ground in a tick
static const float LONGEST_RAY = 1e4f;    // m
static const float SLOPE_BASE = 0.5f;     // m over which the slope of a wave is taken
static const float LEAST_TRAIL_SPEED = 2; // m/s
static const float FARTHEST = 1e9f;       // m

typedef struct finding {
    rs_footing footing;
    float distance; // m; the ray's length if it found nothing
    bool is_ground;
} finding;

// How far a place is above the water; FARTHEST in a dry world.
static float height_over_water(const rs_actor *actor, rs_point place) {
    rs_water_hit water;
    return rs_probe_water(actor, place, &water) ? rs_limit((float)(place.y - water.height), FARTHEST)
                                                : FARTHEST;
}

static rs_vec water_normal(const rs_actor *actor, rs_point place, float height) {
    float along_x = height_over_water(actor, rs_point_add(place, (rs_vec){SLOPE_BASE, 0, 0}));
    float along_z = height_over_water(actor, rs_point_add(place, (rs_vec){0, 0, SLOPE_BASE}));
    return rs_unit((rs_vec){along_x - height, SLOPE_BASE, along_z - height});
}

static finding find_ground(const rs_actor *actor, rs_point start, rs_vec direction, float length) {
    rs_ground_hit hit;
    if (!rs_probe_ground(actor, start, direction, length, &hit))
        return (finding){.distance = length};
    return (finding){{hit.place, hit.normal, false}, hit.distance, true};
}

// The water is taken as the plane that touches it straight below the start.
static finding look(const rs_actor *actor, rs_vec from, rs_vec direction, float length) {
    rs_point start = rs_point_add(actor->origin, from);
    finding found = find_ground(actor, start, direction, length);
    float height = height_over_water(actor, start);
    found.footing.submerged = height < 0;
    if (height < 0 || height >= length)
        return found;
    rs_vec normal = water_normal(actor, start, height);
    float approach = -rs_dot(direction, normal), gap = height * normal.y;
    if (!(gap < approach * found.distance))
        return found;
    return (finding){{rs_point_add(start, (rs_vec){0, -height, 0}), normal, false}, gap / approach, false};
}

static void sense_immersion(rs_actor *actor, const rs_hover_body *body) {
    rs_water_hit water = {.height = actor->origin.y - FARTHEST};
    rs_probe_water(actor, rs_point_add(actor->origin, body->centre), &water);
    float depth = rs_limit((float)(water.height - actor->origin.y), FARTHEST) - actor->bounds.min.y;
    actor->hover->immersion = rs_clamp(depth / (actor->bounds.max.y - actor->bounds.min.y), 0, 1);
    actor->hover->current = water.flow;
}

static void sense_below(rs_actor *actor, const rs_hover_body *body, float length) {
    const rigsim_cushion *cushion = &actor->rig->hover->cushion;
    rs_hover *hover = actor->hover;
    length = rs_min(rs_max(length, rs_max(cushion->trail_height, cushion->dust_height)), LONGEST_RAY);
    finding below = look(actor, body->centre, (rs_vec){0, -1, 0}, length);
    hover->ride_height = below.distance < length ? below.distance : -1;
    if (below.footing.submerged)
        hover->ride_height = 0;

    bool dusty = below.is_ground && !below.footing.submerged;
    float speed = rs_length(body->velocity);
    bool trailing = dusty && below.distance <= cushion->trail_height && speed > LEAST_TRAIL_SPEED;
    hover->lift_dust = dusty && below.distance <= cushion->dust_height;
    hover->trail_rate = trailing ? rs_min(speed / cushion->trail_speed, RIGSIM_UNLIMITED) : 0;
    if (trailing)
        hover->trail_place = rs_point_add(below.footing.place, rs_vec_of(cushion->trail_offset));
}

rs_vec rs_stabiliser_start(const rigsim_cushion *cushion, const rs_hover_body *body, uint32_t stabiliser) {
    return rs_add_scaled(body->centre, body->frame.forward, stabiliser ? -cushion->reach : cushion->reach);
}

void rs_hover_sense(rs_actor *actor) {
    const rigsim_cushion *cushion = &actor->rig->hover->cushion;
    rs_hover_body body = rs_measure_hover_body(actor);
    if (!rs_vec_is_finite(body.centre) || !rs_vec_is_finite(body.frame.right))
        return;
    float length = rs_min(2 * rs_max(cushion->rest_length, cushion->fast_length) + RAY_MARGIN, LONGEST_RAY);
    for (uint32_t i = 0; i < RS_STABILISERS; i++)
        actor->hover->footings[i] =
            look(actor, rs_stabiliser_start(cushion, &body, i), rs_negate(body.frame.up), length).footing;
    sense_immersion(actor, &body);
    sense_below(actor, &body, length);
}
