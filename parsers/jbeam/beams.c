// Every kind of beam.
#include "jbeam/build.h"

static const float LEAST_FORCE = 1e-3f; // N: a yield force or strength must be above 0

rigsim_beam *rs_jbeam_latest_beam(const jbeam *j) {
    if (rs_jbeam_failed(j))
        return (rigsim_beam *)j->spare_row;
    return (rigsim_beam *)rs_desc_rows(j->desc, RIGSIM_TABLE_BEAMS) + (j->beams.count - 1);
}

static const jbeam_value *latest_row(const jbeam *j) {
    return rs_jbeam_failed(j) ? NULL : ((const jbeam_beam *)j->beams.items)[j->beams.count - 1].row;
}

static float span_of(const jbeam *j, uint32_t a, uint32_t b) {
    return rs_jbeam_failed(j) ? 0 : rs_jbeam_distance(j, a, b);
}

static float rest_length_of(const jbeam *j, const rigsim_beam *beam) {
    return beam->rest_length >= 0 ? beam->rest_length : span_of(j, beam->a, beam->b);
}

uint32_t rs_jbeam_generate_beam(jbeam *j, const jbeam_value *row, uint32_t a, uint32_t b,
                                const jbeam_rates *rates) {
    uint32_t index = j->beams.count;
    jbeam_beam *kept = JBEAM_GROW(j, &j->beams, jbeam_beam);
    if (kept)
        *kept = (jbeam_beam){row};
    rigsim_beam *beam = rs_jbeam_add(j, RIGSIM_TABLE_BEAMS, row);
    beam->a = a;
    beam->b = b;
    beam->flags = RIGSIM_BEAM_YIELDS | RIGSIM_BEAM_PLASTIC;
    beam->spring = rates->spring;
    beam->damping = rates->damping;
    beam->damping_cutoff = rates->cutoff;
    beam->yield_force = rs_max(rates->yield_force, LEAST_FORCE);
    beam->strength = rs_max(rates->strength, LEAST_FORCE);
    if (rates->precompression != 1)
        beam->rest_length = rs_to_float((double)span_of(j, a, b) * rates->precompression);
    return index;
}

void rs_jbeam_make_anisotropic(jbeam *j, const jbeam_rates *rates) {
    rigsim_beam *beam = rs_jbeam_latest_beam(j);
    beam->law = RIGSIM_LAW_BOUNDED;
    beam->flags |= RIGSIM_BEAM_BLEND_CAPPED;
    beam->long_bound = 0;
    beam->stop_spring = rates->open_spring;
    beam->stop_damping = rates->open_damping;
    beam->blend_length = rs_to_float((double)rates->transition * rest_length_of(j, beam));
    beam->damping_cutoff = 0;
}

void rs_jbeam_make_elbow(jbeam *j, const jbeam_rates *rates, uint32_t corner) {
    rigsim_elbow *elbow = rs_jbeam_add(j, RIGSIM_TABLE_ELBOWS, latest_row(j));
    elbow->beam = j->beams.count - 1;
    elbow->corner = corner;
    elbow->open_spring = rates->open_spring;
    elbow->open_damping = rates->open_damping;
}

rigsim_gas_spring *rs_jbeam_make_gas_spring(jbeam *j, float pressure, float area) {
    rs_jbeam_latest_beam(j)->damping_cutoff = 0;
    rigsim_gas_spring *gas = rs_jbeam_add(j, RIGSIM_TABLE_GAS_SPRINGS, latest_row(j));
    gas->beam = j->beams.count - 1;
    gas->pressure = pressure;
    gas->area = area;
    return gas;
}

float rs_jbeam_pressure(jbeam *j, const jbeam_value *row, const char *key, const char *psi_key,
                        float fallback) {
    double gauge = fallback;
    if (key && rs_jbeam_get(row, key))
        gauge = rs_jbeam_number(j, row, key, fallback + JBEAM_ATMOSPHERE) - JBEAM_ATMOSPHERE;
    else if (rs_jbeam_get(row, psi_key))
        gauge = (double)rs_jbeam_number(j, row, psi_key, fallback / RIGSIM_PASCALS_PER_PSI) *
                RIGSIM_PASCALS_PER_PSI;
    return rs_max(rs_to_float(gauge), -JBEAM_ATMOSPHERE);
}

float rs_jbeam_burst_pressure(jbeam *j, const jbeam_value *row) {
    if (rs_jbeam_number(j, row, rs_jbeam_get(row, "maxPressure") ? "maxPressure" : "maxPressurePSI", 0) < 0)
        return RIGSIM_UNLIMITED;
    return rs_jbeam_pressure(j, row, "maxPressure", "maxPressurePSI", RIGSIM_UNLIMITED);
}

static jbeam_rates read_rates(jbeam *j, const jbeam_value *row) {
    jbeam_rates rates = {0};
    rates.spring = rs_jbeam_amount(j, row, "beamSpring", JBEAM_SPRING);
    rates.damping = rs_jbeam_amount(j, row, "beamDamp", JBEAM_DAMPING);
    rates.yield_force = rs_jbeam_amount(j, row, "beamDeform", JBEAM_YIELD);
    rates.strength = rs_jbeam_amount(j, row, "beamStrength", RIGSIM_UNLIMITED);
    rates.cutoff = rs_jbeam_amount(j, row, "dampCutoffHz", 0);
    rates.precompression = rs_jbeam_amount(j, row, "beamPrecompression", 1);
    return rates;
}

static jbeam_rates read_opening_rates(jbeam *j, const jbeam_value *row) {
    const rigsim_beam *beam = rs_jbeam_latest_beam(j);
    jbeam_rates rates = {0};
    rates.open_spring = rs_jbeam_amount(j, row, "springExpansion", beam->spring);
    rates.open_damping = rs_jbeam_amount(j, row, "dampExpansion", beam->damping);
    rates.transition = rs_jbeam_amount(j, row, "transitionZone", 0);
    return rates;
}

uint32_t rs_jbeam_add_normal_beam(jbeam *j, const jbeam_value *row, uint32_t a, uint32_t b) {
    jbeam_rates rates = read_rates(j, row);
    uint32_t index = rs_jbeam_generate_beam(j, row, a, b, &rates);
    if (rs_jbeam_failed(j))
        return index;

    rigsim_beam *beam = rs_jbeam_latest_beam(j);
    if (rs_jbeam_get(row, "precompressionRange"))
        beam->rest_length = rs_max(span_of(j, a, b) + rs_jbeam_number(j, row, "precompressionRange", 0), 0);
    if (beam->rest_length >= 0)
        beam->settle_time = rs_jbeam_amount(j, row, "beamPrecompressionTime", 0);
    beam->min_set = rs_min(rs_jbeam_amount(j, row, "deformLimit", 0), 1);
    float most_set = rs_jbeam_number(j, row, "deformLimit", RIGSIM_UNLIMITED);
    beam->max_set = rs_max(rs_jbeam_number(j, row, "deformLimitExpansion", most_set), 1);
    beam->flags |= rs_jbeam_flag(row, "disableTriangleBreaking", false) ? RIGSIM_BEAM_SPARES_FACES : 0;

    beam->name = rs_jbeam_add_text(j, rs_jbeam_text(j, row, "name"));
    rs_jbeam_file_under(j, &j->beams_by_name, rs_jbeam_get(row, "name"), index);
    rs_jbeam_enrol(j, row, JBEAM_BEAM, index);
    if (rs_jbeam_get(row, "breakGroup") && rs_jbeam_number(j, row, "breakGroupType", 0) == 0)
        rs_jbeam_enrol(j, row, JBEAM_TRIGGER, index);
    return index;
}

static void read_breaking_length(jbeam *j, const jbeam_value *row, float usual_bound) {
    rigsim_beam *beam = rs_jbeam_latest_beam(j);
    double length = rest_length_of(j, beam);
    if (rs_jbeam_get(row, "beamLongExtent") && length > 0)
        beam->break_stretch = rs_to_float(rs_jbeam_amount(j, row, "beamLongExtent", 0) / length);
    else
        beam->break_stretch = rs_jbeam_amount(j, row, "beamLongBound", usual_bound);
}

static void read_anisotropic(jbeam *j, const jbeam_value *row) {
    jbeam_rates rates = read_opening_rates(j, row);
    rs_jbeam_make_anisotropic(j, &rates);
    read_breaking_length(j, row, RIGSIM_UNLIMITED);
}

uint32_t rs_jbeam_add_anisotropic_beam(jbeam *j, const jbeam_value *row, uint32_t a, uint32_t b) {
    uint32_t index = rs_jbeam_add_normal_beam(j, row, a, b);
    read_anisotropic(j, row);
    return index;
}

static void read_support(jbeam *j, const jbeam_value *row) {
    rs_jbeam_make_anisotropic(j, &(jbeam_rates){0});
    read_breaking_length(j, row, 1);
}

static float travel_of(jbeam *j, const jbeam_value *row, const char *range_key, const char *bound_key) {
    double length = rest_length_of(j, rs_jbeam_latest_beam(j));
    return rs_jbeam_amount(j, row, range_key, rs_to_float(rs_jbeam_amount(j, row, bound_key, 1) * length));
}

static void read_bounded(jbeam *j, const jbeam_value *row) {
    rigsim_beam *beam = rs_jbeam_latest_beam(j);
    beam->flags |= RIGSIM_BEAM_SUSPENSION;
    beam->stop_spring = rs_jbeam_amount(j, row, "beamLimitSpring", 1);
    beam->stop_damping = rs_jbeam_amount(j, row, "beamLimitDamp", 1);
    beam->blend_length = rs_jbeam_amount(j, row, "boundZone", 1);

    rigsim_strut *strut = rs_jbeam_add(j, RIGSIM_TABLE_STRUTS, row);
    strut->beam = j->beams.count - 1;
    strut->short_travel = travel_of(j, row, "shortBoundRange", "beamShortBound");
    strut->long_travel = travel_of(j, row, "longBoundRange", "beamLongBound");
    strut->split_speed = rs_jbeam_amount(j, row, "beamDampVelocitySplit", RIGSIM_UNLIMITED);
    strut->rebound_split_speed = rs_jbeam_amount(j, row, "beamDampVelocitySplitRebound", strut->split_speed);
    strut->compression.slow = beam->damping;
    strut->compression.fast = rs_jbeam_amount(j, row, "beamDampFast", beam->damping);
    strut->compression.stop = beam->stop_damping;
    strut->rebound.slow = rs_jbeam_amount(j, row, "beamDampRebound", beam->damping);
    strut->rebound.fast = rs_jbeam_amount(j, row, "beamDampReboundFast", strut->rebound.slow);
    strut->rebound.stop = rs_jbeam_amount(j, row, "beamLimitDampRebound", beam->stop_damping);
}

static void read_pressured(jbeam *j, const jbeam_value *row) {
    float pressure =
        rs_jbeam_pressure(j, row, "pressure", "pressurePSI", JBEAM_GAS_PSI * RIGSIM_PASCALS_PER_PSI);
    rigsim_gas_spring *gas = rs_jbeam_make_gas_spring(j, pressure, rs_jbeam_amount(j, row, "surface", 1));
    gas->squeeze = rs_jbeam_amount(j, row, "volumeCoef", 1);
    gas->burst_pressure = rs_jbeam_burst_pressure(j, row);
    gas->max_pressure = rs_jbeam_pressure(j, row, "pressureLimit", "pressureLimitPSI", RIGSIM_UNLIMITED);
}

static void read_elbow(jbeam *j, const jbeam_value *row) {
    uint32_t corner = rs_jbeam_node(j, row, "id3:");
    const rigsim_beam *beam = rs_jbeam_latest_beam(j);
    jbeam_rates rates = read_opening_rates(j, row);
    if (corner != RIGSIM_NONE && corner != beam->a && corner != beam->b)
        rs_jbeam_make_elbow(j, &rates, corner);
    else
        rs_jbeam_warn(j, row->place, "no-corner",
                      "an LBEAM needs a third node in \"id3:\", so this one is NORMAL");
}

static const struct {
    const char *name;
    void (*read)(jbeam *j, const jbeam_value *row);
} KINDS[] = {
    {"|NORMAL", NULL},
    {"|ANISOTROPIC", read_anisotropic},
    {"|SUPPORT", read_support},
    {"|BOUNDED", read_bounded},
    {"|PRESSURED", read_pressured},
    {"|LBEAM", read_elbow},
    {"|TIRESIDE", read_anisotropic},
};

static void read_kind(jbeam *j, const jbeam_value *row) {
    const jbeam_value *kind = rs_jbeam_get(row, "beamType");
    rs_slice name = rs_jbeam_as_text(j, kind);
    for (uint32_t i = 0; kind && i < RS_COUNT_OF(KINDS); i++) {
        if (!rs_slice_is(name, KINDS[i].name))
            continue;
        if (KINDS[i].read)
            KINDS[i].read(j, row);
        return;
    }
    if (kind)
        rs_jbeam_warn(
            j, kind->place, "unknown-word",
            "'%.*s' makes NORMAL beams; the others are |ANISOTROPIC, |SUPPORT, |BOUNDED, |PRESSURED "
            "and |LBEAM, in that letter case and without spaces",
            RS_QUOTE(name));
}

// What tells two beams apart. Files lay a spring, a damper and a stop on one pair of nodes on purpose.
typedef struct likeness {
    uint32_t part, ends[2], corner, law, flags;
    float spring, damping, rest_length, stop_spring, stop_damping, strength;
} likeness;

static void warn_if_repeated(jbeam *j, rs_names *seen, const jbeam_value *row) {
    const rigsim_beam *beam = rs_jbeam_latest_beam(j);
    likeness *like = rs_jbeam_spend(j, sizeof *like / JBEAM_BYTES_PER_STEP, row->place)
                         ? RS_TAKE(j->pool, likeness, 1)
                         : NULL;
    if (!like)
        return;
    *like = (likeness){row->part,
                       {beam->a < beam->b ? beam->a : beam->b, beam->a < beam->b ? beam->b : beam->a},
                       rs_jbeam_as_node(j, rs_jbeam_peek(row, rs_slice_of("id3:"))),
                       beam->law,
                       beam->flags,
                       beam->spring,
                       beam->damping,
                       beam->rest_length,
                       beam->stop_spring,
                       beam->stop_damping,
                       beam->strength};
    uint32_t count = seen->count;
    uint32_t line = rs_names_add(seen, (rs_slice){(const char *)like, sizeof *like}, row->place.line);
    if (beam->a == beam->b)
        rs_jbeam_warn(j, row->place, "duplicate-node", "this beam joins a node to itself, and does nothing");
    else if (seen->count == count)
        rs_jbeam_warn(
            j, row->place, "duplicate-beam",
            "line %u has the same beam, and both act; remove one unless it is meant to be twice as stiff",
            (unsigned)line);
}

void rs_jbeam_build_beams(jbeam *j) {
    rs_names seen = {.pool = j->pool};
    jbeam_table table = rs_jbeam_table(j, "beams");
    for (uint32_t i = 0; i < table.count; i++) {
        uint32_t ends[2];
        if (!rs_jbeam_read_ids(j, &table.rows[i], 2, ends))
            continue;
        rs_jbeam_add_normal_beam(j, &table.rows[i], ends[0], ends[1]);
        read_kind(j, &table.rows[i]);
        warn_if_repeated(j, &seen, &table.rows[i]);
    }
}
