#include "rig/wheel_places.h"

static const float CENTRE_BAND = 0.05f; // m either way, within which a wheel is on neither side
static const float END_BAND = 0.25f;    // of the wheelbase, within which a wheel is at one end
static const float LEAST_HEIGHT = 0.1f; // m, of the centre of mass
static const float LONGEST_TANDEM = 6;  // wheel radii between axles that can take a bend as one

// As x forward, y up and z right.
static rs_vec tread_place(const rigsim_rig *rig, const rigsim_wheel *wheel, const rs_basis *axes) {
    rs_vec hub =
        rs_midpoint(rs_described_position(rig, wheel->axle_a), rs_described_position(rig, wheel->axle_b));
    return (rs_vec){rs_dot(hub, axes->x), hub.y - rs_bounded(wheel->radius), rs_dot(hub, axes->z)};
}

static int8_t sign_beyond(float value, float band) {
    return (int8_t)((value > band) - (value < -band));
}

static float centre_height(const rigsim_rig *rig) {
    float height = 0;
    for (uint32_t i = 0; i < rig->node_count; i++)
        height += rig->nodes[i].position[1] * (rig->nodes[i].mass / rig->mass);
    return height;
}

// Where the axle is that the body turns about. If there is one far from both ends, the wheels behind it must
// steer or trail on a joint, as an articulated bus's do.
static float rear_end(const rigsim_rig *rig, const rs_wheel_place *places, const rs_basis *axes, rs_box box) {
    float middle = FLT_MAX, tail = box.min.x, gap = 0;
    for (uint32_t i = 0; i < rig->wheel_count; i++)
        gap = places[i].is_on_road ? rs_max(gap, LONGEST_TANDEM * rs_bounded(rig->wheels[i].radius)) : gap;
    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        float x = tread_place(rig, &rig->wheels[i], axes).x;
        if (places[i].is_on_road && x > box.min.x + gap)
            middle = rs_min(middle, x);
        else if (places[i].is_on_road)
            tail = rs_max(tail, x);
    }
    return middle < box.max.x - gap && middle > tail + gap ? middle : box.min.x;
}

// A spare wheel or a rotor, which is well off the ground, says nothing of where the vehicle is going.
void rs_rig_place_wheels(rigsim_rig *rig) {
    rs_wheel_place *places = rig->wheel_count ? RS_TAKE(&rig->pool, rs_wheel_place, rig->wheel_count) : NULL;
    if (!places)
        return;
    rs_basis axes = rs_level_axes(rig);
    float ground = FLT_MAX;
    for (uint32_t i = 0; i < rig->wheel_count; i++)
        ground = rs_min(ground, tread_place(rig, &rig->wheels[i], &axes).y);
    rs_box box = rs_box_empty();
    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        rs_vec place = tread_place(rig, &rig->wheels[i], &axes);
        places[i].is_on_road = place.y - ground < rig->wheels[i].radius;
        box = places[i].is_on_road ? rs_box_with(box, place) : box;
    }
    box.min.x = rear_end(rig, places, &axes, box);
    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        const rigsim_wheel *wheel = &rig->wheels[i];
        if (!places[i].is_on_road)
            continue;
        rs_vec place = rs_sub(tread_place(rig, wheel, &axes), rs_midpoint(box.min, box.max));
        places[i].side = sign_beyond(place.z, CENTRE_BAND);
        float wheelbase = box.max.x - box.min.x;
        bool trails = place.x < -wheelbase / 2 - CENTRE_BAND;
        places[i].end = sign_beyond(trails ? 0 : place.x, rs_max((0.5f - END_BAND) * wheelbase, CENTRE_BAND));
        places[i].axle_sign =
            sign_beyond(rs_dot(rs_described_span(rig, wheel->axle_a, wheel->axle_b), axes.z), 0);
    }
    rig->wheel_places = places;
    rig->tipping_ratio = (box.max.z - box.min.z) / 2 / rs_max(centre_height(rig) - ground, LEAST_HEIGHT);
}
