// The beams, skin and gas of generated wheels.
#include "jbeam/build.h"

enum {
    KEY_BYTES = 64,
};

// The places of one ray: on the tyre and the rim, on node1's side and on node2's.
typedef enum spot {
    TYRE1,
    TYRE2,
    RIM1,
    RIM2,
    AXLE1,
    AXLE2,
    STABILISER
} spot;

typedef struct end {
    uint8_t spot, rays_ahead;
} end;

typedef enum law {
    NORMAL,
    ANISOTROPIC,
    ELBOW,
    TREAD_GAS,
    WALL_GAS
} law;

enum {
    SOFT = 1 << 0,    // it has no spring or damping unless its own keys give them
    IN_TYRE = 1 << 1, // it needs the tyre, and may be precompressed
};

// Beams that read one set of keys, such as wheelTreadBeamSpring.
typedef struct family {
    const char *prefixes[4]; // its own and those that it falls back on, before the plain keys
    const char *condition;   // the flag that enables it, if it needs one
    uint8_t law, flags, count;
    end beams[4][2];
} family;

// clang-format off
#define A(ahead) {TYRE1, ahead}
#define B(ahead) {TYRE2, ahead}
#define P(ahead) {RIM1, ahead}
#define Q(ahead) {RIM2, ahead}
#define NODE1 {AXLE1, 0}
#define NODE2 {AXLE2, 0}
#define NODE_S {STABILISER, 0}

// Round the wheel, a pressure wheel's rim runs Q0 P0 Q1 P1, and its tyre A0 B0 A1 B1.
static const family PRESSURE_WHEEL[] = {
    {{"hubTread", "hub"}, NULL, NORMAL, 0, 2, {{Q(0), P(0)}, {P(0), Q(1)}}},
    {{"hubPeriphery", "hub"}, NULL, NORMAL, 0, 2, {{Q(0), Q(1)}, {P(0), P(1)}}},
    {{"hubSide", "hub"}, NULL, NORMAL, 0, 2, {{Q(0), NODE2}, {P(0), NODE1}}},
    {{"hubReinf", "hubSide", "hub"}, NULL, NORMAL, 0, 2, {{Q(0), NODE1}, {P(0), NODE2}}},
    {{"hubStabilizer", "hubSide", "hub"}, NULL, NORMAL, 0, 1, {{Q(0), NODE_S}}},
    {{"wheelTread"}, NULL, NORMAL, IN_TYRE, 2, {{A(0), B(0)}, {B(0), A(1)}}},
    {{"wheelTreadReinf", "wheelTread"}, "enableTreadReinfBeams", NORMAL, IN_TYRE, 2,
     {{A(0), B(1)}, {B(0), A(2)}}},
    {{"wheelPeriphery", "wheelTread"}, NULL, NORMAL, IN_TYRE, 2, {{A(0), A(1)}, {B(0), B(1)}}},
    {{"wheelPeripheryReinf", "wheelPeriphery", "wheelTread"}, "enableTirePeripheryReinfBeams", NORMAL,
     IN_TYRE, 2, {{A(0), A(2)}, {B(0), B(2)}}},
    {{"wheelSide"}, NULL, ANISOTROPIC, IN_TYRE | SOFT, 4,
     {{Q(0), B(0)}, {B(0), Q(1)}, {P(0), A(0)}, {P(0), A(1)}}},
    {{"wheelSideReinf", "wheelSide"}, "enableTireSideReinfBeams", ANISOTROPIC, IN_TYRE | SOFT, 4,
     {{Q(0), B(1)}, {B(0), Q(2)}, {A(0), P(1)}, {P(0), A(2)}}},
    {{"wheelReinf"}, "enableTireReinfBeams", NORMAL, IN_TYRE | SOFT, 2, {{A(0), Q(0)}, {P(0), B(0)}}},
    {{"wheelReinf"}, "enableTireLbeams", ELBOW, IN_TYRE | SOFT, 2, {{A(0), Q(0)}, {P(0), B(0)}}},
};

// Its rim runs P0 Q0 P1 Q1.
static const family HUB_WHEEL[] = {
    {{"hub"}, NULL, NORMAL, 0, 4, {{P(0), Q(0)}, {Q(0), P(1)}, {P(0), P(1)}, {Q(0), Q(1)}}},
    {{"hub"}, NULL, NORMAL, 0, 4, {{P(0), NODE1}, {P(0), NODE2}, {Q(0), NODE1}, {Q(0), NODE2}}},
    {{"hub"}, NULL, NORMAL, 0, 1, {{Q(0), NODE_S}}},
    {{"wheelTread"}, NULL, ANISOTROPIC, IN_TYRE, 2, {{A(0), B(0)}, {B(0), A(1)}}},
    {{"wheelPeriphery", "wheelTread"}, NULL, NORMAL, IN_TYRE, 2, {{A(0), A(1)}, {B(0), B(1)}}},
    {{NULL}, NULL, TREAD_GAS, IN_TYRE, 2, {{P(0), A(0)}, {Q(0), B(0)}}},
    {{NULL}, NULL, WALL_GAS, IN_TYRE, 4, {{A(0), Q(0)}, {P(0), B(0)}, {B(0), P(1)}, {Q(0), A(1)}}},
};

static const family PLAIN_WHEEL[] = {
    {{"wheelSide"}, NULL, ANISOTROPIC, IN_TYRE, 2, {{A(0), NODE1}, {B(0), NODE2}}},
    {{"wheelReinforcement"}, NULL, ANISOTROPIC, IN_TYRE, 2, {{A(0), NODE2}, {B(0), NODE1}}},
    {{"wheelTread"}, NULL, ANISOTROPIC, IN_TYRE, 2, {{A(0), B(0)}, {B(0), A(1)}}},
    {{"wheelPeriphery", "wheelTread"}, NULL, NORMAL, IN_TYRE, 2, {{A(0), A(1)}, {B(0), B(1)}}},
    {{"wheelSide"}, NULL, NORMAL, IN_TYRE, 1, {{B(0), NODE_S}}},
};

// A tyre's skin, anticlockwise from outside.
static const struct {
    end corners[3];
    float air_share;
    bool may_collide;
} SKIN[] = {
    {{P(0), Q(1), Q(0)}, 0.1f, false}, {{P(0), P(1), Q(1)}, 0.1f, false},
    {{A(0), B(0), A(1)}, 0.2f, true},  {{A(1), B(0), B(1)}, 0.2f, true},
    {{B(0), Q(0), Q(1)}, 0.5f, true},  {{B(0), Q(1), B(1)}, 0.5f, true},
    {{P(0), A(0), A(1)}, 0.5f, true},  {{P(1), P(0), A(1)}, 0.5f, true},
};
// clang-format on

static uint32_t node_at(const jbeam_wheel_shape *shape, uint32_t ray, end at) {
    if (at.spot >= AXLE1)
        return at.spot == STABILISER ? shape->stabiliser : shape->axle[at.spot - AXLE1];
    uint32_t count = 2 * shape->rays, along = 2 * (ray + at.rays_ahead) + at.spot % 2;
    if (at.spot == RIM2 && shape->kind == JBEAM_PRESSURE_WHEEL)
        along += count - 2;
    return (at.spot >= RIM1 ? shape->first_rim_node : shape->first_tyre_node) + along % count;
}

// How a family's keys are looked for.
typedef struct key_search {
    jbeam *j;
    const jbeam_value *row;
    const char *const *prefixes;
    bool is_own_only;
} key_search;

// `plain` is the key of an ordinary beam, whose scale modifier applies.
static float rate_of(const key_search *search, const char *suffix, const char *plain, float fallback) {
    const jbeam_value *found = NULL;
    for (uint32_t i = 0; !found && search->prefixes[i] && !(i && search->is_own_only); i++) {
        char key[KEY_BYTES];
        rs_format(key, sizeof key, "%s%s", search->prefixes[i], suffix);
        found = rs_jbeam_get(search->row, key);
    }
    if (!found && !search->is_own_only)
        found = rs_jbeam_get(search->row, plain);
    if (!found)
        return fallback;
    double rate = rs_jbeam_as_number(search->j, found, fallback);
    return rs_max(rs_to_float(rate * rs_jbeam_scale(search->j, search->row, plain)), 0);
}

static jbeam_rates rates_of(jbeam *j, const jbeam_value *row, const family *beams) {
    bool is_soft = beams->flags & SOFT;
    key_search search = {j, row, beams->prefixes, is_soft};
    jbeam_rates rates = {.precompression = 1};
    rates.spring = rate_of(&search, "BeamSpring", "beamSpring", is_soft ? 0 : JBEAM_SPRING);
    rates.damping = rate_of(&search, "BeamDamp", "beamDamp", is_soft ? 0 : JBEAM_DAMPING);
    search.is_own_only = false;
    rates.open_spring = rate_of(&search, "BeamSpringExpansion", "springExpansion", rates.spring);
    rates.open_damping = rate_of(&search, "BeamDampExpansion", "dampExpansion", rates.damping);
    rates.transition = rate_of(&search, "TransitionZone", "transitionZone", 0);
    rates.yield_force = rate_of(&search, "BeamDeform", "beamDeform", JBEAM_YIELD);
    rates.strength = rate_of(&search, "BeamStrength", "beamStrength", RIGSIM_UNLIMITED);
    rates.cutoff = rate_of(&search, "BeamDampCutoffHz", "dampCutoffHz", 0);
    if (beams->flags & IN_TYRE)
        rates.precompression = rate_of(&search, "BeamPrecompression", "beamPrecompression", 1);
    if (beams->law >= TREAD_GAS) {
        rates.spring = rs_jbeam_amount(j, row, "pressureSpring", rates.open_spring);
        rates.damping = rs_jbeam_amount(j, row, "pressureDamp", rates.open_damping);
    }
    return rates;
}

static float tyre_pressure(jbeam *j, const jbeam_value *row) {
    return rs_jbeam_pressure(j, row, NULL, "pressurePSI", JBEAM_GAS_PSI * RIGSIM_PASCALS_PER_PSI);
}

// The part of the tyre's inside that one gas beam stands for.
static float gas_area(const jbeam_wheel_shape *s, law kind) {
    double area = kind == TREAD_GAS ? (s->radius * s->width + s->rim_radius * s->rim_width) / 2
                                    : fabsf(s->radius * s->radius - s->rim_radius * s->rim_radius) / 4;
    return (float)(RS_PI * area / s->rays);
}

static bool has_family(const jbeam_wheel_shape *shape, const family *beams) {
    if ((beams->flags & IN_TYRE && shape->first_tyre_node == RIGSIM_NONE) ||
        (beams->beams[0][1].spot == STABILISER && shape->stabiliser == RIGSIM_NONE) ||
        (beams->law == ELBOW && rs_jbeam_flag(shape->row, "enableTireReinfBeams", false)))
        return false;
    return !beams->condition || rs_jbeam_flag(shape->row, beams->condition, false);
}

static void add_family(jbeam *j, const jbeam_wheel_shape *shape, const family *beams) {
    jbeam_rates rates = rates_of(j, shape->row, beams);
    for (uint32_t ray = 0; ray < shape->rays && !rs_jbeam_failed(j); ray++) {
        for (uint32_t i = 0; i < beams->count; i++) {
            const end *ends = beams->beams[i];
            rs_jbeam_generate_beam(j, shape->row, node_at(shape, ray, ends[0]), node_at(shape, ray, ends[1]),
                                   &rates);
            if (beams->law == ANISOTROPIC)
                rs_jbeam_make_anisotropic(j, &rates);
            else if (beams->law == ELBOW) // where the tyre node's wall meets the rim
                rs_jbeam_make_elbow(j, &rates, node_at(shape, ray, (end){i ? RIM2 : RIM1, 0}));
            else if (beams->law != NORMAL)
                rs_jbeam_make_gas_spring(j, tyre_pressure(j, shape->row), gas_area(shape, beams->law));
        }
    }
}

static void inflate(jbeam *j, const jbeam_wheel_shape *shape, uint32_t first_beam) {
    const jbeam_value *row = shape->row;
    uint32_t index = rs_desc_count(j->desc, RIGSIM_TABLE_PRESSURE_GROUPS);
    rigsim_pressure_group *gas = rs_jbeam_add(j, RIGSIM_TABLE_PRESSURE_GROUPS, row);
    gas->name = rs_jbeam_add_text(j, rs_jbeam_text(j, row, "name"));
    gas->pressure = tyre_pressure(j, row);
    gas->burst_pressure = rs_jbeam_burst_pressure(j, row);
    for (uint32_t beam = first_beam; beam < j->beams.count; beam++)
        rs_jbeam_append(j, &gas->beams, beam);

    bool collides = rs_jbeam_flag(row, "triangleCollision", false);
    for (uint32_t ray = 0; ray < shape->rays; ray++) {
        for (uint32_t i = 0; i < RS_COUNT_OF(SKIN); i++) {
            uint32_t nodes[3];
            for (int corner = 0; corner < 3; corner++)
                nodes[corner] = node_at(shape, ray, SKIN[i].corners[corner]);
            rs_jbeam_add_face(j, row, nodes, SKIN[i].air_share, collides && SKIN[i].may_collide)
                ->pressure_group = index;
        }
    }
}

void rs_jbeam_lace_wheel(jbeam *j, const jbeam_wheel_shape *shape) {
    static const struct {
        const family *families;
        uint32_t count;
    } KINDS[] = {[JBEAM_PRESSURE_WHEEL] = {PRESSURE_WHEEL, RS_COUNT_OF(PRESSURE_WHEEL)},
                 [JBEAM_HUB_WHEEL] = {HUB_WHEEL, RS_COUNT_OF(HUB_WHEEL)},
                 [JBEAM_PLAIN_WHEEL] = {PLAIN_WHEEL, RS_COUNT_OF(PLAIN_WHEEL)}};
    uint32_t first_beam = j->beams.count;
    for (uint32_t i = 0; i < KINDS[shape->kind].count; i++)
        if (has_family(shape, &KINDS[shape->kind].families[i]))
            add_family(j, shape, &KINDS[shape->kind].families[i]);
    if (shape->kind == JBEAM_PRESSURE_WHEEL && shape->first_tyre_node != RIGSIM_NONE)
        inflate(j, shape, first_beam);
}
