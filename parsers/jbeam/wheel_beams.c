// The beams of generated wheels.
#include "jbeam/wheels.h"

enum {
    KEY_BYTES = 64,
};

static const float FLAT_SPRING = 0.1f;   // of a punctured tread's
static const float SIDEWALL_LOSS = 0.9f; // of its height, at which a tyre's support beams bite

typedef enum law {
    NORMAL,
    ANISOTROPIC,
    SUPPORT,
    ELBOW,
    TREAD_GAS,
    WALL_GAS
} law;

enum {
    SOFT = 1 << 0,    // it has no spring or damping unless its own keys give them
    IN_TYRE = 1 << 1, // it needs the tyre, and may be precompressed
    SAGS = 1 << 2,    // a puncture leaves it a little of its spring; the soft ones keep none
};

// Of a rim's families, whose rates may be worked out.
typedef enum rim_role {
    NO_ROLE,
    ZIGZAG,
    HOOP,
    SPOKE,
    CROSSED_SPOKE,
} rim_role;

// Beams that read one set of keys, such as wheelTreadBeamSpring.
typedef struct family {
    const char *prefixes[4]; // its own and those that it falls back on, before the plain keys
    const char *condition;   // the flag that enables it, if it needs one
    uint8_t law, flags, count;
    jbeam_end beams[4][2];
    uint8_t role;
} family;

// clang-format off
static const family PRESSURE_WHEEL[] = {
    {{"hubTread", "hub"}, NULL, NORMAL, 0, 2, {{Q(0), P(0)}, {P(0), Q(1)}}, ZIGZAG},
    {{"hubPeriphery", "hub"}, NULL, NORMAL, 0, 2, {{Q(0), Q(1)}, {P(0), P(1)}}, HOOP},
    {{"hubSide", "hub"}, NULL, NORMAL, 0, 2, {{Q(0), NODE2}, {P(0), NODE1}}, SPOKE},
    {{"hubReinf", "hubSide", "hub"}, NULL, NORMAL, 0, 2, {{Q(0), NODE1}, {P(0), NODE2}}, CROSSED_SPOKE},
    {{"hubStabilizer", "hubSide", "hub"}, NULL, NORMAL, 0, 1, {{Q(0), NODE_S}}, SPOKE},
    {{"wheelTread"}, NULL, NORMAL, IN_TYRE | SAGS, 2, {{A(0), B(0)}, {B(0), A(1)}}, NO_ROLE},
    {{"wheelTreadReinf", "wheelTread"}, "enableTreadReinfBeams", NORMAL, IN_TYRE | SAGS, 2,
     {{A(0), B(1)}, {B(0), A(2)}}, NO_ROLE},
    {{"wheelPeriphery", "wheelTread"}, NULL, NORMAL, IN_TYRE | SAGS, 2,
     {{A(0), A(1)}, {B(0), B(1)}}, NO_ROLE},
    {{"wheelPeripheryReinf", "wheelPeriphery", "wheelTread"}, "enableTirePeripheryReinfBeams", NORMAL,
     IN_TYRE | SAGS, 2, {{A(0), A(2)}, {B(0), B(2)}}, NO_ROLE},
    {{"wheelSide"}, NULL, ANISOTROPIC, IN_TYRE | SOFT, 4,
     {{Q(0), B(0)}, {B(0), Q(1)}, {P(0), A(0)}, {P(0), A(1)}}, NO_ROLE},
    {{"wheelSideReinf", "wheelSide"}, "enableTireSideReinfBeams", ANISOTROPIC, IN_TYRE | SOFT, 4,
     {{Q(0), B(1)}, {B(0), Q(2)}, {A(0), P(1)}, {P(0), A(2)}}, NO_ROLE},
    {{"wheelReinf"}, "enableTireReinfBeams", NORMAL, IN_TYRE | SOFT, 2,
     {{A(0), Q(0)}, {P(0), B(0)}}, NO_ROLE},
    {{"wheelReinf"}, "enableTireLbeams", ELBOW, IN_TYRE | SOFT, 2, {{A(0), Q(0)}, {P(0), B(0)}}, NO_ROLE},
    {{"tireSupport"}, "enableTireSupportBeams", SUPPORT, IN_TYRE, 2, {{A(0), NODE1}, {B(0), NODE2}}, NO_ROLE},
};

static const family HUB_WHEEL[] = {
    {{"hub"}, NULL, NORMAL, 0, 4, {{P(0), Q(0)}, {Q(0), P(1)}, {P(0), P(1)}, {Q(0), Q(1)}}, NO_ROLE},
    {{"hub"}, NULL, NORMAL, 0, 4, {{P(0), NODE1}, {P(0), NODE2}, {Q(0), NODE1}, {Q(0), NODE2}}, NO_ROLE},
    {{"hub"}, NULL, NORMAL, 0, 1, {{Q(0), NODE_S}}, NO_ROLE},
    {{"wheelTread"}, NULL, ANISOTROPIC, IN_TYRE, 2, {{A(0), B(0)}, {B(0), A(1)}}, NO_ROLE},
    {{"wheelPeriphery", "wheelTread"}, NULL, NORMAL, IN_TYRE, 2, {{A(0), A(1)}, {B(0), B(1)}}, NO_ROLE},
    {{NULL}, NULL, TREAD_GAS, IN_TYRE, 2, {{P(0), A(0)}, {Q(0), B(0)}}, NO_ROLE},
    {{NULL}, NULL, WALL_GAS, IN_TYRE, 4, {{A(0), Q(0)}, {P(0), B(0)}, {B(0), P(1)}, {Q(0), A(1)}}, NO_ROLE},
};

static const family PLAIN_WHEEL[] = {
    {{"wheelSide"}, NULL, ANISOTROPIC, IN_TYRE, 2, {{A(0), NODE1}, {B(0), NODE2}}, NO_ROLE},
    {{"wheelReinforcement"}, NULL, ANISOTROPIC, IN_TYRE, 2, {{A(0), NODE2}, {B(0), NODE1}}, NO_ROLE},
    {{"wheelTread"}, NULL, ANISOTROPIC, IN_TYRE, 2, {{A(0), B(0)}, {B(0), A(1)}}, NO_ROLE},
    {{"wheelPeriphery", "wheelTread"}, NULL, NORMAL, IN_TYRE, 2, {{A(0), A(1)}, {B(0), B(1)}}, NO_ROLE},
    {{"wheelSide"}, NULL, NORMAL, IN_TYRE, 1, {{B(0), NODE_S}}, NO_ROLE},
};

// clang-format on

uint32_t rs_jbeam_wheel_node(const jbeam_wheel_shape *shape, uint32_t ray, jbeam_end at) {
    if (at.spot >= JBEAM_AXLE1)
        return at.spot == JBEAM_STABILISER ? shape->stabiliser : shape->axle[at.spot - JBEAM_AXLE1];
    uint32_t count = 2 * shape->rays, along = 2 * (ray + at.rays_ahead) + at.spot % 2;
    if (at.spot == JBEAM_RIM2 && shape->kind == JBEAM_PRESSURE_WHEEL)
        along += count - 2;
    return (at.spot >= JBEAM_RIM1 ? shape->first_rim_node : shape->first_tyre_node) + along % count;
}

// The spring that a family of a rim gets for a rate of -1, and the mass on it.
typedef struct tuning {
    double spring, mass; // N/m and kg
} tuning;

static double spoke_mass(const jbeam *j, const jbeam_wheel_shape *s) {
    const double rim_share = 0.85, tyre_share = 0.33, least = 0.01;
    double axle = rs_min(rs_jbeam_node_row(j, s->axle[0])->mass, rs_jbeam_node_row(j, s->axle[1])->mass) /
                  (double)s->rays;
    double rim = rim_share * s->rim_mass - tyre_share * s->tyre_mass;
    rim = rim > least ? rim : least;
    return axle * rim / (axle + rim);
}

// The factors are in N/m for each kg, and the cosines allow for the angles at which the beams meet.
static tuning tuning_of(const jbeam *j, const jbeam_wheel_shape *s, rim_role role) {
    if (role == SPOKE)
        return (tuning){9.5e6 * spoke_mass(j, s), spoke_mass(j, s)};
    if (role == CROSSED_SPOKE) {
        double lean = rs_atan2((s->width + s->rim_width) / 2, s->rim_radius);
        return (tuning){8.5e6 * spoke_mass(j, s) * (0.75 + 0.25 * rs_cos(3 * lean - 0.666 * RS_PI)),
                        spoke_mass(j, s)};
    }
    double angle = 2 * rs_atan2(RS_PI * s->rim_radius, (double)s->rays * s->rim_width);
    return (tuning){3e6 * s->rim_mass * (0.8 + 0.2 * rs_cos(role == ZIGZAG ? 2 * angle : angle / 2)),
                    s->rim_mass};
}

// A negative spring or damping asks for one that suits the masses, times its size.
static void work_out_rates(const jbeam *j, const jbeam_wheel_shape *shape, rim_role role,
                           jbeam_rates *rates) {
    const double damping_share = 0.012; // of the square root of mass times spring
    tuning suited = tuning_of(j, shape, role);
    if (rates->spring < 0)
        rates->spring = rs_to_float(-rates->spring * suited.spring);
    if (rates->damping < 0)
        rates->damping = rs_to_float(-rates->damping * damping_share * sqrt(suited.mass * rates->spring));
}

// A tread node loses all its downward speed as it meets our ground. With the sidewalls' whole damping
// besides, tyres would take more of a car's power at speed than BeamNG's own acceleration figures leave room
// for.
static const float SIDEWALL_DAMPING_SHARE = 0.4f;

// How a family's keys are looked for.
typedef struct key_search {
    jbeam *j;
    const jbeam_value *row;
    const char *const *prefixes;
    bool is_own_only;
} key_search;

// `plain` is the key of an ordinary beam, whose scale modifier applies.
static float signed_rate_of(const key_search *search, const char *suffix, const char *plain, float fallback) {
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
    return rs_to_float(rate * rs_jbeam_scale(search->j, search->row, plain));
}

static float rate_of(const key_search *search, const char *suffix, const char *plain, float fallback) {
    return rs_max(signed_rate_of(search, suffix, plain, fallback), 0);
}

static jbeam_rates rates_of(jbeam *j, const jbeam_wheel_shape *shape, const family *beams) {
    bool is_soft = beams->flags & SOFT, is_in_tyre = beams->flags & IN_TYRE;
    key_search own = {j, shape->row, beams->prefixes, true}, any = {j, shape->row, beams->prefixes, false};
    jbeam_rates rates = {.precompression = 1};
    rates.spring =
        signed_rate_of(is_soft ? &own : &any, "BeamSpring", "beamSpring", is_soft ? 0 : JBEAM_SPRING);
    rates.damping =
        signed_rate_of(is_soft ? &own : &any, "BeamDamp", "beamDamp", is_soft ? 0 : JBEAM_DAMPING);
    if (beams->role != NO_ROLE)
        work_out_rates(j, shape, beams->role, &rates);
    rates.spring = rs_max(rates.spring, 0);
    rates.damping = rs_max(rates.damping, 0);
    if (beams->law != NORMAL && beams->law != SUPPORT) {
        rates.open_spring = rate_of(&any, "BeamSpringExpansion", "springExpansion", rates.spring);
        rates.open_damping = rate_of(&any, "BeamDampExpansion", "dampExpansion", rates.damping);
        rates.transition = rate_of(&any, "TransitionZone", "transitionZone", 0);
    }
    if (is_soft && beams->law == ANISOTROPIC) {
        rates.damping *= SIDEWALL_DAMPING_SHARE;
        rates.open_damping *= SIDEWALL_DAMPING_SHARE;
    }
    rates.yield_force = rate_of(&any, "BeamDeform", "beamDeform", JBEAM_YIELD);
    rates.strength = rate_of(&any, "BeamStrength", "beamStrength", RIGSIM_UNLIMITED);
    rates.cutoff = rate_of(is_in_tyre ? &own : &any, "BeamDampCutoffHz", "dampCutoffHz", 0);
    if (is_in_tyre)
        rates.precompression = rate_of(&own, "BeamPrecompression", "beamPrecompression", 1);
    if (beams->law >= TREAD_GAS) {
        rates.spring = rs_jbeam_amount(j, shape->row, "pressureSpring", rates.open_spring);
        rates.damping = rs_jbeam_amount(j, shape->row, "pressureDamp", rates.open_damping);
    }
    return rates;
}

float rs_jbeam_tyre_pressure(jbeam *j, const jbeam_value *row) {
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
        (beams->beams[0][1].spot == JBEAM_STABILISER && shape->stabiliser == RIGSIM_NONE) ||
        (beams->law == ELBOW && rs_jbeam_flag(shape->row, "enableTireReinfBeams", false)))
        return false;
    return !beams->condition || rs_jbeam_flag(shape->row, beams->condition, false);
}

// The share of its length that a support beam has left once the tyre is pressed so far towards the rim.
static float support_share(jbeam *j, const jbeam_wheel_shape *shape, uint32_t tyre_node, uint32_t axle_node) {
    float loss = rs_min(rs_jbeam_amount(j, shape->row, "tireSupportBeamSidewallRatio", SIDEWALL_LOSS), 1);
    rs_vec axis = rs_unit(rs_sub(rs_jbeam_position(j, shape->axle[1]), rs_jbeam_position(j, shape->axle[0])));
    rs_vec beam = rs_sub(rs_jbeam_position(j, tyre_node), rs_jbeam_position(j, axle_node));
    float along = rs_dot(beam, axis),
          radius = rs_mix(rs_length(rs_across(beam, axis)), shape->rim_radius, loss);
    return rs_min(sqrtf(along * along + radius * radius) / rs_max(rs_length(beam), FLT_MIN), 1);
}

static void add_beam(jbeam *j, const jbeam_wheel_shape *shape, const family *beams, jbeam_rates rates,
                     uint32_t ray, uint32_t index) {
    uint32_t a = rs_jbeam_wheel_node(shape, ray, beams->beams[index][0]);
    uint32_t b = rs_jbeam_wheel_node(shape, ray, beams->beams[index][1]);
    if (beams->law == SUPPORT)
        rates.precompression = support_share(j, shape, a, b);
    rs_jbeam_generate_beam(j, shape->row, a, b, &rates);
    if (beams->law == ANISOTROPIC || beams->law == SUPPORT)
        rs_jbeam_make_anisotropic(j, &rates);
    else if (beams->law == ELBOW) // where the tyre node's wall meets the rim
        rs_jbeam_make_elbow(j, &rates,
                            rs_jbeam_wheel_node(shape, ray, index ? (jbeam_end)Q(0) : (jbeam_end)P(0)));
    else if (beams->law != NORMAL)
        rs_jbeam_make_gas_spring(j, rs_jbeam_tyre_pressure(j, shape->row), gas_area(shape, beams->law));
}

static void add_deflation(jbeam *j, const jbeam_wheel_shape *shape, uint32_t first_beam, float spring) {
    rigsim_deflation *flat = rs_jbeam_add(j, RIGSIM_TABLE_DEFLATIONS, shape->row);
    flat->pressure_group = shape->gas;
    flat->spring = spring;
    for (uint32_t beam = first_beam; beam < j->beams.count; beam++)
        rs_jbeam_append(j, &flat->beams, beam);
}

static void add_family(jbeam *j, const jbeam_wheel_shape *shape, const family *beams) {
    jbeam_rates rates = rates_of(j, shape, beams);
    uint32_t first = j->beams.count;
    for (uint32_t ray = 0; ray < shape->rays && !rs_jbeam_failed(j); ray++)
        for (uint32_t i = 0; i < beams->count && !rs_jbeam_failed(j); i++)
            add_beam(j, shape, beams, rates, ray, i);
    if (beams->flags & (SAGS | SOFT) && shape->gas != RIGSIM_NONE)
        add_deflation(j, shape, first, beams->flags & SAGS ? FLAT_SPRING : 0);
    if (beams->law == SUPPORT || (beams->beams[0][1].spot == JBEAM_STABILISER && shape->has_new_stabiliser))
        rs_desc_mark_added(j->desc, RIGSIM_TABLE_BEAMS, first, j->beams.count - first);
}

void rs_jbeam_lace_wheel(jbeam *j, const jbeam_wheel_shape *shape) {
    static const struct {
        const family *families;
        uint32_t count;
    } KINDS[] = {[JBEAM_PRESSURE_WHEEL] = {PRESSURE_WHEEL, RS_COUNT_OF(PRESSURE_WHEEL)},
                 [JBEAM_HUB_WHEEL] = {HUB_WHEEL, RS_COUNT_OF(HUB_WHEEL)},
                 [JBEAM_PLAIN_WHEEL] = {PLAIN_WHEEL, RS_COUNT_OF(PLAIN_WHEEL)}};
    for (uint32_t i = 0; i < KINDS[shape->kind].count; i++)
        if (has_family(shape, &KINDS[shape->kind].families[i]))
            add_family(j, shape, &KINDS[shape->kind].families[i]);
}
