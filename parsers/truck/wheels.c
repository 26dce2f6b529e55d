// Reads the lines of wheels, and places their nodes.
#include "truck/wheels.h"

#include "text/number.h"
#include "truck/parts.h"
#include "truck/references.h"

static const truck_wheel_kind KINDS[] = {
    {KEY_WHEELS, ORIGIN_WHEELS, .rings = 1, .tyre_radius = 0, .rim_radius = 0, .rays = 2, .tyre_spring = 10,
     .rim_spring = 10, .looks = 12},
    {KEY_WHEELS2, ORIGIN_WHEELS2, .rings = 2, .tyre_radius = 1, .rim_radius = 0, .rays = 3, .tyre_spring = 13,
     .rim_spring = 11, .looks = 15},
    {KEY_MESHWHEELS, ORIGIN_MESHWHEELS, .rings = 1, .tyre_radius = 0, .rim_radius = 1, .rays = 3,
     .tyre_spring = 11, .rim_spring = 11, .looks = 13},
    {KEY_MESHWHEELS2, ORIGIN_MESHWHEELS2, .rings = 1, .tyre_radius = 0, .rim_radius = 1, .rays = 3,
     .tyre_spring = 11, .rim_spring = 11, .looks = 13},
    {KEY_FLEXBODYWHEELS, ORIGIN_FLEXBODYWHEELS, .rings = 2, .tyre_radius = 0, .rim_radius = 1, .rays = 3,
     .tyre_spring = 11, .rim_spring = 13, .looks = 15},
};

static const char NO_RIGIDITY_NODE[] = "9999";

enum {
    BOTH_BRAKES = RIGSIM_WHEEL_SERVICE_BRAKE | RIGSIM_WHEEL_PARKING_BRAKE,
};

static const uint32_t BRAKING[] = {0, BOTH_BRAKES, BOTH_BRAKES | RIGSIM_WHEEL_BRAKES_TURNING_RIGHT,
                                   BOTH_BRAKES | RIGSIM_WHEEL_BRAKES_TURNING_LEFT,
                                   RIGSIM_WHEEL_SERVICE_BRAKE};
static const uint32_t DRIVE[] = {0, RIGSIM_WHEEL_DRIVEN, RIGSIM_WHEEL_DRIVEN | RIGSIM_WHEEL_REVERSED};

// The tyres of wheels2 are lopsided and grip twice as well, and vehicles are tuned to that.
static const float WHEELS2_MASS_SHARES[2] = {0.67f, 0.33f};
static const float WHEELS2_FRICTION = 2;

const truck_wheel_kind *rs_truck_wheel_kind(truck_keyword keyword) {
    for (uint32_t i = 0; i < RS_COUNT_OF(KINDS); i++)
        if (KINDS[i].keyword == keyword)
            return &KINDS[i];
    return NULL;
}

void rs_truck_each_wheel(truck *t, truck_visitor visit, void *context) {
    for (uint32_t i = 0; i < RS_COUNT_OF(KINDS); i++)
        rs_truck_each(t, KINDS[i].keyword, visit, context);
}

uint32_t rs_truck_wheel_nodes(truck_fields *in, const truck_wheel_kind *kind) {
    int32_t rays = 0;
    rs_parse_integer(rs_truck_field(in, kind->rays), &rays);
    if (rays > TRUCK_MAX_RAYS)
        rs_truck_pass_limit(in, "bad-ray-count", "rays in a wheel", TRUCK_MAX_RAYS);
    return rays > 0 && rays <= TRUCK_MAX_RAYS ? 2 * (uint32_t)rays * kind->rings : 0;
}

static uint32_t choice_of(truck_fields *in, uint32_t index, const uint32_t *choices, uint32_t count) {
    int32_t choice = rs_truck_integer(in, index);
    if (choice >= 0 && (uint32_t)choice < count)
        return choices[choice];
    rs_truck_complain(in, rs_truck_field(in, index), "bad-value",
                      "this must be from 0 to %u, and is read as 0", (unsigned)count - 1);
    return 0;
}

static truck_rates rates_at(truck_fields *in, uint32_t index) {
    float spring = rs_truck_real(in, index);
    return (truck_rates){spring, rs_truck_real(in, index + 1)};
}

static bool read_wheel(truck_fields *in, truck_wheel *wheel) {
    const truck_wheel_kind *kind = wheel->kind;
    uint32_t at = kind->rays;
    wheel->rays = rs_truck_wheel_nodes(in, kind) / (2 * kind->rings);
    wheel->rigidity_node = RIGSIM_NONE;
    if (!rs_truck_nodes(in, at + WHEEL_AXLE, 2, wheel->axle) ||
        !rs_truck_nodes(in, at + WHEEL_ARM, 1, &wheel->arm_node))
        return false;
    if (!rs_slice_is(rs_truck_field(in, at + WHEEL_RIGIDITY_NODE), NO_RIGIDITY_NODE) &&
        !rs_truck_nodes(in, at + WHEEL_RIGIDITY_NODE, 1, &wheel->rigidity_node))
        return false;
    if (!wheel->rays) {
        rs_truck_warn(in, rs_truck_field(in, at), "bad-ray-count",
                      "a wheel needs at least one ray, so the line is skipped");
        return false;
    }
    if (wheel->axle[0] == wheel->axle[1]) {
        rs_truck_warn(in, rs_truck_field(in, at + WHEEL_AXLE), "no-axle",
                      "a wheel needs two different axle nodes, so the line is skipped");
        return false;
    }
    wheel->tyre_radius = rs_truck_real(in, kind->tyre_radius);
    wheel->rim_radius = rs_truck_real(in, kind->rim_radius);
    wheel->flags = choice_of(in, at + WHEEL_BRAKING, BRAKING, RS_COUNT_OF(BRAKING));
    wheel->flags |= choice_of(in, at + WHEEL_DRIVE, DRIVE, RS_COUNT_OF(DRIVE));
    wheel->mass = rs_truck_real(in, at + WHEEL_MASS);
    wheel->tyre = rates_at(in, kind->tyre_spring);
    wheel->rim = rates_at(in, kind->rim_spring);
    return true;
}

// A rim's half of the mass is lost: its nodes are weighed like those of the body.
static void add_nodes(truck_fields *in, const truck_wheel *wheel) {
    bool is_wheels2 = wheel->kind->keyword == KEY_WHEELS2;
    uint32_t ring = 2 * wheel->rays, rim = wheel->first_tyre - wheel->first_rim;
    float tyre_share = rim ? 0.5f : 1;
    for (uint32_t i = 0; i < rim + ring; i++) {
        rigsim_node *node = rs_truck_add_node(in, (rs_vec){0, 0, 0});
        node->flags |= i < rim ? RIGSIM_NODE_RIM : RIGSIM_NODE_TYRE;
        node->buoyancy = is_wheels2 ? 0 : node->buoyancy;
        if (i < rim)
            continue;
        node->mass = wheel->mass * (is_wheels2 ? WHEELS2_MASS_SHARES[i % 2] : tyre_share) / (float)ring;
        node->friction = is_wheels2 ? WHEELS2_FRICTION : node->friction;
    }
}

static void add_wheel(truck_fields *in) {
    truck_wheel ***end = in->context;
    truck_wheel *wheel = RS_TAKE(&in->truck->loader->pool, truck_wheel, 1);
    if (!wheel)
        return;
    wheel->kind = rs_truck_wheel_kind(in->line->keyword);
    wheel->line = in->line;
    if (!read_wheel(in, wheel))
        return;
    wheel->first_rim = rs_truck_count(in->truck, RIGSIM_TABLE_NODES);
    wheel->first_tyre = wheel->first_rim + 2 * wheel->rays * (wheel->kind->rings - 1u);
    in->line->row = wheel->first_rim;
    add_nodes(in, wheel);
    **end = wheel;
    *end = &wheel->next;
}

// Node j is turned back by j + `lead` half rays from the start. In wheels2 the two sides are in step, and
// the start is straight up even if the axle is tilted.
static void place_ring(truck *t, const truck_wheel *wheel, uint32_t first, float radius, uint32_t lead) {
    rs_vec centres[2] = {rs_truck_position(t, wheel->axle[0]), rs_truck_position(t, wheel->axle[1])};
    rs_vec axis = rs_unit(rs_sub(centres[1], centres[0]));
    bool is_wheels2 = wheel->kind->keyword == KEY_WHEELS2;
    rs_vec start = is_wheels2 ? (rs_vec){0, 1, 0} : rs_perpendicular(axis);
    for (uint32_t j = 0; j < 2 * wheel->rays; j++) {
        uint32_t half_rays = (is_wheels2 ? j - j % 2 : j) + lead;
        rs_vec outward = rs_turn(start, axis, -RS_PI * half_rays / wheel->rays);
        rs_vec_store(rs_truck_node_row(t, first + j)->position,
                     rs_add_scaled(centres[j % 2], outward, radius));
    }
}

static void place_wheel(truck *t, truck_wheel *wheel) {
    // A node that was counted on is missing if a later wheel was skipped.
    uint32_t *named[] = {&wheel->axle[0], &wheel->axle[1], &wheel->arm_node, &wheel->rigidity_node};
    for (uint32_t i = 0; i < RS_COUNT_OF(named); i++)
        *named[i] = *named[i] < t->node_limit || *named[i] == RIGSIM_NONE ? *named[i] : 0;
    // The order of the axle's nodes gives the direction of drive.
    uint32_t a = wheel->axle[0], b = wheel->axle[1];
    if (rs_truck_position(t, b).z < rs_truck_position(t, a).z) {
        wheel->axle[0] = b;
        wheel->axle[1] = a;
    }
    if (wheel->kind->rings == 2)
        place_ring(t, wheel, wheel->first_rim, wheel->rim_radius, 0);
    place_ring(t, wheel, wheel->first_tyre, wheel->tyre_radius, wheel->kind->rings - 1u);
}

static bool rests_on_later_wheel(const truck_wheel *wheel) {
    return wheel->axle[0] >= wheel->first_rim || wheel->axle[1] >= wheel->first_rim;
}

static void count_nodes(truck_fields *in) {
    in->truck->node_limit += rs_truck_wheel_nodes(in, rs_truck_wheel_kind(in->line->keyword));
}

truck_wheel *rs_truck_add_wheel_nodes(truck *t) {
    t->node_limit = rs_truck_count(t, RIGSIM_TABLE_NODES);
    rs_truck_each_wheel(t, count_nodes, NULL);
    truck_wheel *wheels = NULL, **end = &wheels;
    rs_truck_each_wheel(t, add_wheel, (void *)&end);
    t->node_limit = rs_truck_count(t, RIGSIM_TABLE_NODES);
    if (rs_truck_failed(t))
        return NULL;
    for (truck_wheel *wheel = wheels; wheel; wheel = wheel->next)
        if (!rests_on_later_wheel(wheel))
            place_wheel(t, wheel);
    for (truck_wheel *wheel = wheels; wheel; wheel = wheel->next)
        if (rests_on_later_wheel(wheel))
            place_wheel(t, wheel);
    return wheels;
}
