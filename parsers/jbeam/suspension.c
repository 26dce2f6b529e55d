// Tells which beams are the suspension, since a file does not say. A coil spring is an ordinary beam, and a
// bounded beam may as well hold a door as damp a wheel.
#include "jbeam/build.h"

// These three are for each kg of the vehicle.
static const float STIFFEST_SPRING = 350; // N/m, on which a quarter of it would bounce at 6 Hz
static const float LEAST_DAMPER = 0.2f;   // N s/m
static const float LEAST_PRELOAD = 0.25f; // N: a tenth of a corner's weight

static const float SHORTEST_DAMPER = 0.15f; // m; an engine's mount is shorter
static const float PARALLEL = 0.95f;        // a cosine

// How near a node is to a wheel, in stiff beams from its axle.
enum {
    FAR_FROM_WHEELS,
    ON_ROCKER,
    ON_ARM,
    ON_HUB,
    ON_AXLE,
};

typedef struct survey {
    const jbeam *j;
    rigsim_beam *beams, *end;
    float mass;                    // kg
    uint8_t *nearness;             // by node
    const rigsim_beam **damper_at; // by node: the strongest, or NULL
} survey;

static bool is_soft(const survey *s, const rigsim_beam *beam) {
    return beam->spring <= STIFFEST_SPRING * s->mass;
}

static void measure_nearness(const survey *s) {
    const rigsim_wheel *wheel = rs_desc_rows(s->j->desc, RIGSIM_TABLE_WHEELS);
    for (uint32_t i = 0; i < rs_desc_count(s->j->desc, RIGSIM_TABLE_WHEELS); i++, wheel++)
        s->nearness[wheel->axle_a] = s->nearness[wheel->axle_b] = ON_AXLE;
    for (uint8_t level = ON_AXLE; level > ON_ROCKER; level--) {
        for (const rigsim_beam *beam = s->beams; beam < s->end; beam++) {
            uint8_t *a = &s->nearness[beam->a], *b = &s->nearness[beam->b];
            if (beam->law == RIGSIM_LAW_LINEAR && !is_soft(s, beam) && (*a == level || *b == level) &&
                !(*a && *b))
                *(*a ? b : a) = level - 1;
        }
    }
}

// A wheel's own beams are no part of it.
static bool reaches(const survey *s, const rigsim_beam *beam, uint8_t level) {
    uint32_t flags = rs_jbeam_node_row(s->j, beam->a)->flags | rs_jbeam_node_row(s->j, beam->b)->flags;
    return !(flags & (RIGSIM_NODE_TYRE | RIGSIM_NODE_RIM)) &&
           (s->nearness[beam->a] >= level || s->nearness[beam->b] >= level);
}

static rs_vec span_of(const survey *s, const rigsim_beam *beam) {
    return rs_sub(rs_vec_of(rs_jbeam_node_row(s->j, beam->a)->position),
                  rs_vec_of(rs_jbeam_node_row(s->j, beam->b)->position));
}

static bool is_preloaded(const survey *s, const rigsim_beam *beam) {
    return beam->spring * (beam->rest_length - rs_length(span_of(s, beam))) >= LEAST_PRELOAD * s->mass;
}

// Bounded beams arrive marked. Only dampers, and what moves with a wheel, stay so.
static void sift_bounded_beam(const survey *s, rigsim_beam *beam) {
    bool is_damper =
        beam->damping >= LEAST_DAMPER * s->mass && rs_length(span_of(s, beam)) >= SHORTEST_DAMPER;
    bool may_be_inboard = is_damper && (beam->spring == 0 || is_preloaded(s, beam));
    if (!is_soft(s, beam) || !reaches(s, beam, may_be_inboard ? ON_ROCKER : ON_ARM)) {
        beam->flags &= ~(uint32_t)RIGSIM_BEAM_SUSPENSION;
        return;
    }
    for (int end = 0; is_damper && end < 2; end++) {
        const rigsim_beam **strongest = &s->damper_at[end ? beam->a : beam->b];
        if (!*strongest || beam->damping > (*strongest)->damping)
            *strongest = beam;
    }
}

static bool lies_along(const survey *s, const rigsim_beam *beam, const rigsim_beam *damper) {
    return damper && fabsf(rs_dot(rs_unit(span_of(s, beam)), rs_unit(span_of(s, damper)))) >= PARALLEL;
}

// It is soft, and either fitted round a damper or preloaded to carry the vehicle.
static bool is_spring(const survey *s, const rigsim_beam *beam) {
    if (!(beam->spring > 0 && is_soft(s, beam) && reaches(s, beam, FAR_FROM_WHEELS)))
        return false;
    return lies_along(s, beam, s->damper_at[beam->a]) || lies_along(s, beam, s->damper_at[beam->b]) ||
           (is_preloaded(s, beam) && reaches(s, beam, ON_ARM));
}

static void mark_air_springs(const survey *s) {
    const rigsim_gas_spring *gas = rs_desc_rows(s->j->desc, RIGSIM_TABLE_GAS_SPRINGS);
    for (uint32_t i = 0; i < rs_desc_count(s->j->desc, RIGSIM_TABLE_GAS_SPRINGS); i++, gas++)
        if (gas->squeeze > 0 && gas->pressure * gas->area >= LEAST_PRELOAD * s->mass &&
            reaches(s, &s->beams[gas->beam], ON_ARM))
            s->beams[gas->beam].flags |= RIGSIM_BEAM_SUSPENSION;
}

void rs_jbeam_mark_suspension(jbeam *j) {
    rigsim_beam *beams = rs_desc_rows(j->desc, RIGSIM_TABLE_BEAMS);
    if (!beams || !rs_desc_count(j->desc, RIGSIM_TABLE_WHEELS))
        return;
    survey s = {j, beams, beams + j->beams.count, 0, RS_TAKE(j->pool, uint8_t, j->nodes.count), NULL};
    s.damper_at = RS_TAKE(j->pool, const rigsim_beam *, j->nodes.count);
    if (rs_jbeam_failed(j))
        return;
    for (uint32_t i = 0; i < j->nodes.count; i++)
        s.mass += rs_jbeam_node_row(j, i)->mass;
    measure_nearness(&s);
    for (rigsim_beam *beam = beams; beam < s.end; beam++)
        if (beam->flags & RIGSIM_BEAM_SUSPENSION)
            sift_bounded_beam(&s, beam);
    for (rigsim_beam *beam = beams; beam < s.end; beam++)
        if (is_spring(&s, beam))
            beam->flags |= RIGSIM_BEAM_SUSPENSION;
    mark_air_springs(&s);
}
