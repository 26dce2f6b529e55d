// Builds the model of what lies between clutch and road: driven wheels, differentials and brakes.
#include "powertrain/model.h"

// A coupling sees speeds a step late, so it diverges once its gain is 1: when it would undo a whole
// difference in one step. With a spring it does so a little sooner.
static const float MAX_VISCOUS_GAIN = 1, MAX_LOCKED_GAIN = 0.9f, CALM_GAIN = 0.8f;
static const float MAX_TWIST_RATE = 100; // 1/s: the most spring that a unit of damping keeps calm
static const float MAX_DRIVE_FACTOR = 1e3f;
static const float MAX_SLIP_EXPONENT = 20;
static const float MAX_KNEE_GAIN = 1e3f;
static const float MIN_ANTI_LOCK_SPEED = 0.5f; // m/s

// Marks each driven wheel with a share of 1, and counts them.
static uint32_t mark_driven(const rigsim_rig *rig, rs_floats *shares, rigsim_list extra) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < extra.count; i++) {
        uint32_t wheel = rs_desc_indices(rig->desc, extra)[i];
        RS_LANE(shares, wheel) = 1;
    }
    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        float *share = &RS_LANE(shares, i);
        if (rig->wheels[i].flags & RIGSIM_WHEEL_DRIVEN)
            *share = 1;
        count += *share != 0;
    }
    return count;
}

// `extra` wheels are driven whatever their flags.
static rs_drive compile_drive(rigsim_rig *rig, rigsim_list extra) {
    const rigsim_engine *engine = rs_only_row(rig, RIGSIM_TABLE_ENGINES);
    rs_floats *shares = RS_TAKE(&rig->pool, rs_floats, rs_blocks_for(rig->wheel_count));
    rs_sensed_wheel *sensed = RS_TAKE(&rig->pool, rs_sensed_wheel, rig->wheel_count);
    rs_drive drive = {.shares = shares, .sensed = sensed};
    if (rig->pool.failed)
        return drive;
    float part = 1 / rs_max((float)mark_driven(rig, shares, extra), 1);
    drive.speed_weight = part;
    float factor = engine ? rs_limit(engine->drive_factor, MAX_DRIVE_FACTOR) : 0;
    if (rs_desc_count(rig->desc, RIGSIM_TABLE_SHAFTS))
        factor = 0;
    bool ignores_reversed = engine && (engine->flags & RIGSIM_ENGINE_IGNORES_REVERSED);
    for (uint32_t i = 0; i < rig->wheel_count; i++) {
        float *share = &RS_LANE(shares, i), radius = rs_usable_radius(&rig->wheels[i]);
        if (*share == 0)
            continue;
        *share = factor * part;
        drive.radius += radius * part;
        if (!ignores_reversed || !(rig->wheels[i].flags & RIGSIM_WHEEL_REVERSED))
            sensed[drive.sensed_count++] = (rs_sensed_wheel){i, part * RIGSIM_RPM_PER_RADIAN / radius};
    }
    return drive;
}

float rs_add_drive_mobility(float sum, const rigsim_rig *rig, const rs_drive *drive) {
    for (uint32_t i = 0; i < drive->sensed_count; i++) {
        uint32_t wheel = drive->sensed[i].wheel;
        float share = fabsf(RS_LANE(drive->shares, wheel));
        sum += share * rs_wheel_mobility(&rig->wheels[wheel]) * drive->sensed[i].rpm_weight;
    }
    return sum;
}

// A wheel with a brake of its own loses those that it has in the `common` blocks.
static void compile_wheel_brakes(rigsim_rig *rig, rs_powertrain_model *model, rs_brake_block *common) {
    const rigsim_wheel_brake *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_WHEEL_BRAKES);
    uint32_t count = rs_desc_count(rig->desc, RIGSIM_TABLE_WHEEL_BRAKES);
    rs_wheel_brake_model *made = RS_TAKE(&rig->pool, rs_wheel_brake_model, count);
    model->wheel_brakes = made;
    model->wheel_brake_count = count;
    for (uint32_t i = 0; made && i < count; i++) {
        rigsim_wheel_brake row = rows[i];
        row.torque = rs_min(row.torque, RS_MAX_TORQUE);
        row.parking_torque = rs_min(row.parking_torque, RS_MAX_TORQUE);
        row.knee_gain = rs_min(row.knee_gain, MAX_KNEE_GAIN);
        made[i] = (rs_wheel_brake_model){row, RS_CALM_GAIN / rs_wheel_mobility(&rig->wheels[row.wheel])};
        RS_FIELD_LANE(common, service, row.wheel) = RS_FIELD_LANE(common, parking, row.wheel) = 0;
        RS_FIELD_LANE(common, turning_right, row.wheel) = RS_FIELD_LANE(common, turning_left, row.wheel) = 0;
    }
}

static void compile_brakes(rigsim_rig *rig, rs_powertrain_model *model) {
    const rigsim_brakes *row = rs_only_row(rig, RIGSIM_TABLE_BRAKES);
    if (!row)
        row = rs_table_of(RIGSIM_TABLE_BRAKES)->defaults;
    float service = rs_clamp(row->torque, 0, RS_MAX_TORQUE);
    float parking = row->parking_torque < 0 ? 2 * service : rs_min(row->parking_torque, RS_MAX_TORQUE);
    rs_brake_block *blocks = RS_TAKE(&rig->pool, rs_brake_block, model->block_count);
    model->brakes = blocks;
    for (uint32_t i = 0; blocks && i < rig->wheel_count; i++) {
        const rigsim_wheel *wheel = &rig->wheels[i];
        rs_brake_block *block = &blocks[i / RS_LANES];
        uint32_t lane = i % RS_LANES;
        block->service.lane[lane] = wheel->flags & RIGSIM_WHEEL_SERVICE_BRAKE ? service : 0;
        block->parking.lane[lane] = wheel->flags & RIGSIM_WHEEL_PARKING_BRAKE ? parking : 0;
        block->turning_right.lane[lane] = wheel->flags & RIGSIM_WHEEL_BRAKES_TURNING_RIGHT ? service : 0;
        block->turning_left.lane[lane] = wheel->flags & RIGSIM_WHEEL_BRAKES_TURNING_LEFT ? service : 0;
        block->mass_rate.lane[lane] = rs_usable_mass(wheel) * RIGSIM_STEPS_PER_SECOND;
        block->mobility.lane[lane] = rs_wheel_mobility(wheel);
        block->radius.lane[lane] = rs_usable_radius(wheel);
        block->per_radius.lane[lane] = 1 / rs_usable_radius(wheel);
        if (wheel->flags & (RIGSIM_WHEEL_BRAKES_TURNING_RIGHT | RIGSIM_WHEEL_BRAKES_TURNING_LEFT))
            model->has_skid_steering = true;
    }
    if (blocks)
        compile_wheel_brakes(rig, model, blocks);
}

static rs_slip_model compile_slip_control(const rigsim_slip_control *row) {
    if (!row)
        return (rs_slip_model){.pulse_steps = 1};
    float steps = rs_min(row->pulse_time, RS_MAX_TIME) * RIGSIM_STEPS_PER_SECOND;
    return (rs_slip_model){.fitted = true,
                           .flags = row->flags,
                           .pulse_steps = (uint32_t)rs_max(steps + 0.5f, 1),
                           .exponent = rs_clamp(row->exponent, 1, MAX_SLIP_EXPONENT),
                           .min_speed = rs_max(row->min_speed, MIN_ANTI_LOCK_SPEED)};
}

// The m/s that one of a side's wheels gains in a step, per N m. A side of two wheels gains half that, which
// leaves room for its being in two differentials of a chain.
static float side_mobility(const rigsim_rig *rig, rigsim_list side) {
    float sum = 0;
    for (uint32_t i = 0; i < side.count; i++)
        sum += rs_wheel_mobility(&rig->wheels[rs_desc_indices(rig->desc, side)[i]]);
    return sum / (float)side.count;
}

// Rates that the step can follow are kept, as real rigs are tuned right up to that limit.
static rs_differential_model stable_rates(const rigsim_rig *rig, const rigsim_differential *row) {
    float mobility = side_mobility(rig, row->side_a) + side_mobility(rig, row->side_b);
    float max_gain = MAX_VISCOUS_GAIN, calm_damping = CALM_GAIN / mobility;
    for (uint32_t i = 0; i < row->couplings.count; i++) {
        if (rs_desc_indices(rig->desc, row->couplings)[i] == RIGSIM_COUPLING_LOCKED)
            max_gain = MAX_LOCKED_GAIN;
    }
    float damping = row->damping * mobility < max_gain ? row->damping : calm_damping;
    return (rs_differential_model){.damping = damping,
                                   .spring =
                                       rs_min(row->spring, rs_max(damping, calm_damping) * MAX_TWIST_RATE),
                                   .row = row};
}

static rs_differential_model compile_differential(const rigsim_rig *rig, const rigsim_differential *row) {
    rs_differential_model made = stable_rates(rig, row);
    uint32_t size = row->side_a.count, seen[4], distinct = 0;
    if (size > 2 || row->side_b.count != size)
        return made;
    for (uint32_t i = 0; i < size; i++) {
        seen[i] = made.a[i] = rs_desc_indices(rig->desc, row->side_a)[i];
        seen[size + i] = made.b[i] = rs_desc_indices(rig->desc, row->side_b)[i];
    }
    for (uint32_t i = 0; i < 2 * size; i++) {
        uint32_t first = 0;
        while (seen[first] != seen[i])
            first++;
        distinct += first == i;
    }
    made.side_size = distinct == 2 * size ? size : 0;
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

static void compile_differentials(rigsim_rig *rig, rs_powertrain_model *model, rs_log *log) {
    const rigsim_differential *rows = rs_desc_rows(rig->desc, RIGSIM_TABLE_DIFFERENTIALS);
    uint32_t count = rs_desc_count(rig->desc, RIGSIM_TABLE_DIFFERENTIALS);
    rs_differential_model *made = RS_TAKE(&rig->pool, rs_differential_model, count);
    model->differentials = made;
    model->differential_count = count;
    model->first_axle = RIGSIM_NONE;
    model->has_plain_differentials = true;
    for (uint32_t i = 0; made && i < count; i++) {
        const char *fault = differential_fault(rig, &rows[i]);
        if (fault) {
            rs_log_error(log, rs_desc_place(rig->desc, rows[i].source), "bad-differential",
                         "differential %u %s", (unsigned)i, fault);
            continue;
        }
        made[i] = compile_differential(rig, &rows[i]);
        model->has_plain_differentials &= made[i].side_size > 0;
        if (rows[i].flags & RIGSIM_DIFFERENTIAL_INTER_AXLE)
            model->has_inter_axle = true;
        else if (model->first_axle == RIGSIM_NONE)
            model->first_axle = i;
    }
}

void rs_driveline_compile(rigsim_rig *rig, rs_powertrain_model *model, rs_log *log) {
    model->block_count = rs_blocks_for(rig->wheel_count);
    model->transfer_case = rs_only_row(rig, RIGSIM_TABLE_TRANSFER_CASES);
    model->drive[0] = model->drive[1] = compile_drive(rig, (rigsim_list){0, 0});
    if (model->transfer_case)
        model->drive[1] = compile_drive(rig, model->transfer_case->wheels);
    compile_differentials(rig, model, log);
    compile_brakes(rig, model);
    rs_shafts_compile(rig, model, log);
    model->has_own_parts = model->shaft_count || model->wheel_brake_count;
    model->anti_lock = compile_slip_control(rs_only_row(rig, RIGSIM_TABLE_ANTI_LOCK));
    model->traction = compile_slip_control(rs_only_row(rig, RIGSIM_TABLE_TRACTION_CONTROL));
    for (uint32_t i = 0; i < rig->wheel_count; i++)
        model->has_tyre_pressure |= rig->wheels[i].pressure_beams.count > 0;
}
