// The beams of each kind of wheel, as patterns that are repeated for every ray.
#include "truck/parts.h"
#include "truck/wheels.h"

static const float SPOKE_SHORT_BOUND = 0.66f;
static const float MESHWHEELS2_LONG_BOUND = 0.15f;
static const float RIM_CLEARANCE = 0.95f; // of the rim's radius, at which a flexbody tyre meets its stop
static const float WHEEL_REACTION = 0.5f; // vehicles' squat and dive are tuned to half the true torque

// A beam's end: an axle node, or the A or B side's node of the rim or tyre, in this ray or a neighbour.
typedef enum end {
    AXLE_A,
    AXLE_B,
    RIM_A,
    RIM_B,
    RIM_A_NEXT,
    RIM_B_NEXT,
    TYRE_A_LAST,
    TYRE_B_LAST,
    TYRE_A,
    TYRE_B,
    TYRE_A_NEXT,
    TYRE_B_NEXT,
} end;

typedef struct strut {
    end from, to;
} strut;

static const strut SPOKES[] = {{AXLE_A, TYRE_A}, {AXLE_B, TYRE_B}};
static const strut CROSS_SPOKES[] = {{AXLE_B, TYRE_A}, {AXLE_A, TYRE_B}};
static const strut TREAD[] = {
    {TYRE_A, TYRE_B}, {TYRE_A, TYRE_A_NEXT}, {TYRE_B, TYRE_B_NEXT}, {TYRE_B, TYRE_A_NEXT}};

static const strut WHEELS2_RIM[] = {
    {AXLE_A, RIM_A}, {AXLE_B, RIM_B},     {AXLE_B, RIM_A},     {AXLE_A, RIM_B},     {AXLE_A, RIM_A},
    {RIM_A, RIM_B},  {RIM_A, RIM_A_NEXT}, {RIM_B, RIM_B_NEXT}, {RIM_A, RIM_B_NEXT}, {RIM_B, RIM_A_NEXT}};
static const strut WHEELS2_TYRE[] = {{TYRE_A, TYRE_A_NEXT}, {TYRE_A, TYRE_B_NEXT}, {TYRE_B, TYRE_A_NEXT},
                                     {TYRE_B, TYRE_B_NEXT}, {TYRE_A, RIM_A},       {TYRE_A, RIM_A_NEXT},
                                     {TYRE_B, RIM_B},       {TYRE_B, RIM_B_NEXT},  {TYRE_A, RIM_B},
                                     {TYRE_A, RIM_B_NEXT},  {TYRE_B, RIM_A},       {TYRE_B, RIM_A_NEXT},
                                     {AXLE_A, TYRE_A},      {AXLE_B, TYRE_B}};

static const strut FLEXBODY_RIM[] = {{AXLE_A, RIM_A},     {AXLE_B, RIM_B},    {AXLE_B, RIM_A},
                                     {AXLE_A, RIM_B},     {RIM_A, RIM_B},     {RIM_A, RIM_A_NEXT},
                                     {RIM_B, RIM_B_NEXT}, {RIM_B, RIM_A_NEXT}};
static const strut FLEXBODY_WALLS[] = {{RIM_A, TYRE_A}, {RIM_A, TYRE_B_LAST}, {RIM_A, TYRE_A_LAST},
                                       {RIM_B, TYRE_A}, {RIM_B, TYRE_B},      {RIM_B, TYRE_B_LAST}};

// One ray of one wheel.
typedef struct ray {
    truck *truck;
    const truck_wheel *wheel;
    uint32_t index;
    bool rigid_on_a; // the rigidity node is nearer to the A side
} ray;

static uint32_t node_of(const ray *at, end which) {
    const truck_wheel *wheel = at->wheel;
    uint32_t ring = 2 * wheel->rays, here = 2 * at->index + ring;
    if (which <= AXLE_B)
        return wheel->axle[which];
    if (which <= RIM_B_NEXT)
        return wheel->first_rim + (here + which - RIM_A) % ring;
    return wheel->first_tyre + (here + which - TYRE_A) % ring;
}

static rigsim_beam *join(const ray *at, uint32_t a, end b, truck_rates rates) {
    rigsim_beam *beam = rs_truck_add_bare_beam(at->truck, at->wheel->line, a, node_of(at, b));
    beam->spring = rates.spring;
    beam->damping = rates.damping;
    beam->plasticity = at->wheel->kind->keyword == KEY_WHEELS2 ? 0 : beam->plasticity;
    return beam;
}

static void add_struts(const ray *at, const strut *struts, uint32_t count, truck_rates rates) {
    for (uint32_t i = 0; i < count; i++)
        join(at, node_of(at, struts[i].from), struts[i].to, rates);
}
#define ADD_STRUTS(at, struts, rates) add_struts((at), (struts), RS_COUNT_OF(struts), (rates))

static void add_spokes(const ray *at, truck_rates rates, float short_bound, float long_bound) {
    for (uint32_t i = 0; i < RS_COUNT_OF(SPOKES); i++) {
        rigsim_beam *beam = join(at, node_of(at, SPOKES[i].from), SPOKES[i].to, rates);
        beam->law = RIGSIM_LAW_BOUNDED;
        beam->flags = RIGSIM_BEAM_HIDDEN;
        beam->short_bound = short_bound;
        beam->long_bound = long_bound;
    }
}

static void add_rigidity(const ray *at, end to, truck_rates rates) {
    truck *t = at->truck;
    if (at->wheel->rigidity_node == RIGSIM_NONE)
        return;
    join(at, at->wheel->rigidity_node, to, rates)->flags = RIGSIM_BEAM_HIDDEN;
    if (!rs_truck_failed(t))
        ((truck_beam *)t->beams.items)[rs_truck_latest_beam(t)].is_massless = true;
}

static truck_rates default_rates(const truck_wheel *wheel) {
    return (truck_rates){wheel->line->defaults->spring, wheel->line->defaults->damping};
}

static void build_one_ring(ray at) {
    const truck_wheel *wheel = at.wheel;
    bool has_own_tread = wheel->kind->keyword == KEY_MESHWHEELS2;
    for (at.index = 0; at.index < wheel->rays; at.index++) {
        add_spokes(&at, wheel->tyre, SPOKE_SHORT_BOUND, has_own_tread ? MESHWHEELS2_LONG_BOUND : 0);
        ADD_STRUTS(&at, CROSS_SPOKES, wheel->tyre);
        ADD_STRUTS(&at, TREAD, has_own_tread ? default_rates(wheel) : wheel->tyre);
        add_rigidity(&at, at.rigid_on_a ? TYRE_A : TYRE_B, wheel->tyre);
    }
}

// Returns the beams that follow the tyre pressure.
static rigsim_list build_wheels2(ray at) {
    rigsim_list inflated = {0, 0};
    for (at.index = 0; at.index < at.wheel->rays; at.index++) {
        ADD_STRUTS(&at, WHEELS2_RIM, at.wheel->rim);
        add_rigidity(&at, at.rigid_on_a ? RIM_A : RIM_B, at.wheel->rim);
        uint32_t first = rs_truck_count(at.truck, RIGSIM_TABLE_BEAMS);
        ADD_STRUTS(&at, WHEELS2_TYRE, at.wheel->tyre);
        for (uint32_t i = 0; i < RS_COUNT_OF(WHEELS2_TYRE); i++)
            rs_truck_append(at.truck, &inflated, first + i);
    }
    return inflated;
}

static void build_flexbody_wheel(ray at) {
    const truck_wheel *wheel = at.wheel;
    truck_rates halved = {wheel->tyre.spring / 2, wheel->tyre.damping};
    for (at.index = 0; at.index < wheel->rays; at.index++)
        ADD_STRUTS(&at, FLEXBODY_RIM, wheel->rim);
    for (at.index = 0; at.index < wheel->rays; at.index++) {
        ADD_STRUTS(&at, FLEXBODY_WALLS, halved);
        ADD_STRUTS(&at, TREAD, default_rates(wheel));
        // Only the first ray heeds which side the rigidity node is on.
        add_rigidity(&at, at.rigid_on_a && at.index == 0 ? TYRE_A : TYRE_B, wheel->tyre);
    }
    for (at.index = 0; at.index < wheel->rays; at.index++)
        add_spokes(&at, halved, 1 - RIM_CLEARANCE * wheel->rim_radius / wheel->tyre_radius, 0);
}

static bool is_nearer_a(const truck *t, const truck_wheel *wheel, uint32_t node) {
    return node != RIGSIM_NONE &&
           rs_truck_distance(t, node, wheel->axle[0]) < rs_truck_distance(t, node, wheel->axle[1]);
}

static rigsim_list ring_from(truck *t, uint32_t first, uint32_t end_node) {
    rigsim_list ring = {0, 0};
    for (uint32_t node = first; node < end_node; node++)
        rs_truck_append(t, &ring, node);
    return ring;
}

void rs_truck_add_wheel_beams(truck *t, const truck_wheel *wheels) {
    for (const truck_wheel *wheel = wheels; wheel && !rs_truck_failed(t); wheel = wheel->next) {
        rigsim_wheel *row = rs_truck_add(t, RIGSIM_TABLE_WHEELS, wheel->line);
        row->flags = wheel->flags;
        row->axle_a = wheel->axle[0];
        row->axle_b = wheel->axle[1];
        row->ring = ring_from(t, wheel->first_tyre, wheel->first_tyre + 2 * wheel->rays);
        row->other_ring = ring_from(t, wheel->first_rim, wheel->first_tyre);
        row->arm_node = wheel->arm_node;
        row->near_node = wheel->axle[!is_nearer_a(t, wheel, wheel->arm_node)];
        // A reversed wheel pushes its arm the same way as any other.
        row->reaction = wheel->flags & RIGSIM_WHEEL_REVERSED ? -WHEEL_REACTION : WHEEL_REACTION;
        row->radius = wheel->tyre_radius;

        ray first = {t, wheel, 0, is_nearer_a(t, wheel, wheel->rigidity_node)};
        if (wheel->kind->keyword == KEY_WHEELS2)
            row->pressure_beams = build_wheels2(first);
        else if (wheel->kind->keyword == KEY_FLEXBODYWHEELS)
            build_flexbody_wheel(first);
        else
            build_one_ring(first);
    }
}
