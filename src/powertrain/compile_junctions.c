// Builds the driveline's junctions from the rows of shafts and differentials.
#include "powertrain/model.h"

enum {
    NUMBERS_PER_MODE = 4,
    MAX_MOTOR_CONTROLS = 1024,
};

static const float MAX_LOCK_SHARE = 1e3f;
static const float MAX_VISCOUS_FRICTION = 1e6f;                    // N m per rpm
static const float LEAST_MOBILITY = 1e-12f, MOST_MOBILITY = 1e12f; // rpm in a step, per N m
// Every shaft on the way to a wheel may have losses, so each gets only a part of the calm gain.
static const float DRAG_GAIN = RS_CALM_GAIN / 8;
// A coupling sees speeds a step late, so it diverges once its gain is 1: when it would undo a whole
// difference in one step. With a spring it does so a little sooner.
static const float MAX_VISCOUS_GAIN = 1, MAX_LOCKED_GAIN = 0.9f, CALM_GAIN = 0.8f;
static const float MAX_TWIST_RATE = 100; // 1/s: the most spring that a unit of damping keeps calm

typedef struct builder {
    rigsim_rig *rig;
    rs_powertrain_model *model;
    rs_log *log;
    rs_junction_model *junctions;
    rs_shaft_model *shafts;
    const rigsim_shaft *rows;
} builder;

// ---- shafts

static rs_shaft_model compile_shaft(const builder *b, const rigsim_shaft *row) {
    return (rs_shaft_model){.ratio = rs_usable_ratio(row->ratio),
                            .friction = rs_min(row->friction, RS_MAX_TORQUE),
                            .viscous_friction = rs_min(row->viscous_friction, MAX_VISCOUS_FRICTION),
                            .loss = rs_min(row->loss, 1),
                            .motor = rs_curve_compile(b->rig, row->motor_curve, row->source, b->log),
                            .regeneration =
                                rs_curve_compile(b->rig, row->regeneration_curve, row->source, b->log),
                            .motor_control = row->motor_control};
}

static void add_output(const builder *b, rs_junction_model *junction, rs_link link, float share) {
    rs_link *kept = RS_TAKE(&b->rig->pool, rs_link, 1);
    if (!kept)
        return;
    uint32_t side = junction->sides[0].count;
    *kept = link;
    junction->sides[side] = (rs_side){kept, 1};
    junction->shares[side] = rs_min(share, 1);
}

// Gives what is wrong, or NULL.
static const char *join_shaft(const builder *b, uint32_t index) {
    const rigsim_shaft *row = &b->rows[index];
    if (row->modes.count % NUMBERS_PER_MODE)
        return "needs four numbers for each mode";
    if (row->mount.count && (row->mount.count != 3 || row->wheel == RIGSIM_NONE))
        return "has a mount, which needs a wheel and three nodes";
    if (row->motor_control != RIGSIM_NONE && row->motor_control >= MAX_MOTOR_CONTROLS)
        return "has a motor control above 1023";
    if (row->wheel != RIGSIM_NONE) {
        float rpm_per_speed = RIGSIM_RPM_PER_RADIAN / rs_usable_radius(&b->rig->wheels[row->wheel]);
        add_output(b, &b->junctions[index], (rs_link){row->wheel, 1, rpm_per_speed}, 1);
    }
    if (row->input == RIGSIM_NONE)
        return NULL;
    if (row->input >= index)
        return "must come after its input";
    if (b->rows[row->input].wheel != RIGSIM_NONE)
        return "has an input that turns a wheel, and so can have no outputs";
    if (b->junctions[row->input].sides[1].count)
        return "has an input with two outputs already";
    add_output(b, &b->junctions[row->input], (rs_link){rs_shaft_port(b->model, index), 1, 1}, row->share);
    return NULL;
}

// How light it is, from the wheels below it. Gives how light its outputs are against each other.
static float weigh_shaft(const builder *b, uint32_t index) {
    const rs_junction_model *junction = &b->junctions[index];
    rs_shaft_model *shaft = &b->shafts[index];
    float mobility = 0, opposed = 0, rolling = 0;
    for (uint32_t k = 0; k < 2 && junction->sides[k].count; k++) {
        const rs_link *link = junction->sides[k].links;
        const rs_shaft_model *output =
            b->rows[index].wheel == RIGSIM_NONE ? &b->shafts[link->port - rs_shaft_port(b->model, 0)] : NULL;
        float own = output ? output->mobility : rs_wheel_mobility(&b->rig->wheels[link->port]) * link->weight;
        mobility += own * junction->shares[k] * junction->shares[k];
        opposed += own;
        rolling += junction->shares[k] * (output ? output->rolling_rpm : link->weight);
    }
    shaft->mobility = rs_clamp(mobility * shaft->ratio * shaft->ratio, LEAST_MOBILITY, MOST_MOBILITY);
    shaft->drag_damping = DRAG_GAIN / shaft->mobility;
    shaft->rolling_rpm = rs_limit(rolling * shaft->ratio, RS_MAX_RPM);
    return rs_max(opposed, LEAST_MOBILITY);
}

static rs_coupling shaft_coupling(const float numbers[NUMBERS_PER_MODE], float damping) {
    rs_coupling made = {
        .torque = rs_clamp(numbers[0], 0, RS_MAX_TORQUE),
        .drive_share = rs_clamp(numbers[1], 0, MAX_LOCK_SHARE),
        .coast_share = rs_clamp(numbers[2], 0, MAX_LOCK_SHARE),
        .friction = {damping, damping * RS_WINDING_RATE, rs_clamp(numbers[3], 0, RS_MAX_RPM)}};
    if (made.torque > 0)
        made.kind = made.friction.slip > 0 ? RIGSIM_COUPLING_VISCOUS : RIGSIM_COUPLING_LOCKED;
    return made;
}

static void couple_shaft(const builder *b, uint32_t index) {
    const rigsim_shaft *row = &b->rows[index];
    rs_junction_model *junction = &b->junctions[index];
    float damping = RS_CALM_GAIN / weigh_shaft(b, index);
    junction->flags = (row->flags & RIGSIM_SHAFT_INTER_AXLE ? RS_JUNCTION_INTER_AXLE : 0) |
                      (row->flags & RIGSIM_SHAFT_PART_TIME ? RS_JUNCTION_PART_TIME : 0);
    junction->mode_count = 1 + row->modes.count / NUMBERS_PER_MODE;
    rs_coupling *modes = RS_TAKE(&b->rig->pool, rs_coupling, junction->mode_count);
    junction->modes = modes;
    const float first[] = {row->lock_torque, row->lock_share, row->overrun_lock_share, row->lock_slip};
    for (size_t i = 0; modes && i < junction->mode_count; i++)
        modes[i] = shaft_coupling(
            i ? rs_desc_numbers(b->rig->desc, row->modes) + (i - 1) * NUMBERS_PER_MODE : first, damping);
}

static void compile_shafts(const builder *b) {
    rs_powertrain_model *model = b->model;
    for (uint32_t i = 0; i < model->shaft_count; i++) {
        const rigsim_shaft *row = &b->rows[i];
        b->shafts[i] = compile_shaft(b, row);
        const char *fault = join_shaft(b, i);
        if (fault)
            rs_log_error(b->log, rs_desc_place(b->rig->desc, row->source), "bad-shaft", "shaft %u %s",
                         (unsigned)i, fault);
        else if (row->motor_control != RIGSIM_NONE && row->motor_control >= model->motor_control_count)
            model->motor_control_count = row->motor_control + 1;
    }
    for (uint32_t i = model->shaft_count; i--;)
        couple_shaft(b, i);
}

// ---- differentials

// The m/s that one of a side's wheels gains in a step, per N m. A side of two wheels gains half that, which
// leaves room for its being in two differentials of a chain.
static float side_mobility(const rigsim_rig *rig, rigsim_list side) {
    float sum = 0;
    for (uint32_t i = 0; i < side.count; i++)
        sum += rs_wheel_mobility(&rig->wheels[rs_desc_indices(rig->desc, side)[i]]);
    return sum / (float)side.count;
}

// Rates that the step can follow are kept, as real rigs are tuned right up to that limit.
static rs_friction stable_rates(const rigsim_rig *rig, const rigsim_differential *row) {
    float mobility = side_mobility(rig, row->side_a) + side_mobility(rig, row->side_b);
    float max_gain = MAX_VISCOUS_GAIN, calm_damping = CALM_GAIN / mobility;
    for (uint32_t i = 0; i < row->couplings.count; i++) {
        if (rs_desc_indices(rig->desc, row->couplings)[i] == RIGSIM_COUPLING_LOCKED)
            max_gain = MAX_LOCKED_GAIN;
    }
    float damping = row->damping * mobility < max_gain ? row->damping : calm_damping;
    float spring = rs_min(row->spring, rs_max(damping, calm_damping) * MAX_TWIST_RATE);
    return (rs_friction){.damping = damping, .winding = spring * RS_STEP_SECONDS};
}

static rs_coupling differential_coupling(uint32_t kind, rs_friction rates) {
    if (kind < RIGSIM_COUPLING_VISCOUS)
        return (rs_coupling){.kind = kind};
    rates.winding = kind == RIGSIM_COUPLING_LOCKED ? rates.winding : 0;
    return (rs_coupling){.kind = kind, .torque = RS_MAX_TORQUE, .friction = rates};
}

static rs_side side_of_wheels(rigsim_rig *rig, rigsim_list wheels) {
    rs_link *links = RS_TAKE(&rig->pool, rs_link, wheels.count);
    float part = 1 / (float)wheels.count;
    for (uint32_t i = 0; links && i < wheels.count; i++)
        links[i] = (rs_link){rs_desc_indices(rig->desc, wheels)[i], part, part};
    return (rs_side){links, wheels.count};
}

static rs_junction_model compile_differential(rigsim_rig *rig, const rigsim_differential *row) {
    rs_junction_model made = {.shares = {0.5f, 0.5f},
                              .mode_count = row->couplings.count + !row->couplings.count};
    made.sides[0] = side_of_wheels(rig, row->side_a);
    made.sides[1] = side_of_wheels(rig, row->side_b);
    made.flags = (row->flags & RIGSIM_DIFFERENTIAL_INTER_AXLE ? RS_JUNCTION_INTER_AXLE : 0) |
                 (row->flags & RIGSIM_DIFFERENTIAL_TRANSFER ? RS_JUNCTION_PART_TIME : 0);
    rs_coupling *modes = RS_TAKE(&rig->pool, rs_coupling, made.mode_count);
    rs_friction rates = stable_rates(rig, row);
    for (uint32_t i = 0; modes && i < row->couplings.count; i++)
        modes[i] = differential_coupling(rs_desc_indices(rig->desc, row->couplings)[i], rates);
    made.modes = modes;
    return made;
}

static const char *differential_fault(const rigsim_rig *rig, const rigsim_differential *row) {
    if (!row->side_a.count || !row->side_b.count)
        return "needs a wheel on each side";
    for (uint32_t i = 0; i < row->couplings.count; i++) {
        if (rs_desc_indices(rig->desc, row->couplings)[i] > RIGSIM_COUPLING_LOCKED)
            return "may only be split, open, viscous or locked";
    }
    return NULL;
}

static void compile_differentials(const builder *b) {
    const rigsim_differential *rows = rs_desc_rows(b->rig->desc, RIGSIM_TABLE_DIFFERENTIALS);
    for (uint32_t i = 0; i < b->model->junction_count - b->model->shaft_count; i++) {
        const char *fault = differential_fault(b->rig, &rows[i]);
        if (fault)
            rs_log_error(b->log, rs_desc_place(b->rig->desc, rows[i].source), "bad-differential",
                         "differential %u %s", (unsigned)i, fault);
        else
            b->junctions[b->model->shaft_count + i] = compile_differential(b->rig, &rows[i]);
    }
}

// A shaft with one mode has no use for their controls.
static void find_switches(rs_powertrain_model *model) {
    model->first_axle = RIGSIM_NONE;
    for (uint32_t i = model->junction_count; i--;) {
        if (i < model->shaft_count && model->junctions[i].mode_count == 1)
            continue;
        if (model->junctions[i].flags & RS_JUNCTION_INTER_AXLE)
            model->has_inter_axle = true;
        else
            model->first_axle = i;
    }
}

void rs_junctions_compile(rigsim_rig *rig, rs_powertrain_model *model, rs_log *log) {
    model->shaft_count = rs_desc_count(rig->desc, RIGSIM_TABLE_SHAFTS);
    model->junction_count = model->shaft_count + rs_desc_count(rig->desc, RIGSIM_TABLE_DIFFERENTIALS);
    builder b = {
        .rig = rig, .model = model, .log = log, .rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_SHAFTS)};
    model->junctions = b.junctions = RS_TAKE(&rig->pool, rs_junction_model, model->junction_count);
    model->shafts = b.shafts = RS_TAKE(&rig->pool, rs_shaft_model, model->shaft_count);
    if (rig->pool.failed)
        return;
    compile_shafts(&b);
    compile_differentials(&b);
    find_switches(model);
}
