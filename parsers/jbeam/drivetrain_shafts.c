// Makes a shaft of every device that leads to a wheel.
//
// The main engine with its clutch and gearbox also goes into the engine row, and their shafts are then left
// with their losses alone.
#include "jbeam/drivetrain_network.h"

enum {
    MAX_MODES = 16,
};

static const float FULL_LOCK_SLIP = 4 * RIGSIM_RPM_PER_RADIAN; // rpm, of a limited-slip differential
static const float OPEN_LOCK_SHARE = 0.01f;
static const float USUAL_PRELOAD = 50, USUAL_LOCK_TORQUE = 500; // N m
static const float USUAL_LOCK_SHARE = 0.2f;
static const float USUAL_DIFFERENTIAL_RATE = 5; // N m at FULL_LOCK_SLIP

// In the order of a shaft's modes.
typedef struct coupling {
    float torque, share, overrun_share, slip;
} coupling;

static coupling viscous(jbeam *j, const jbeam_value *settings, float usual_rate, float rated_rpm) {
    jbeam_viscosity law = rs_jbeam_viscosity(j, settings, usual_rate, rated_rpm);
    return (coupling){.torque = law.torque, .slip = law.slip_rpm};
}

static coupling split_coupling(jbeam *j, const jbeam_value *settings, const jbeam_value *type) {
    if (!rs_jbeam_lists(type, rs_slice_of("locked")))
        return viscous(j, settings, JBEAM_USUAL_VISCOUS_RATE, RIGSIM_RPM_PER_RADIAN);
    float engagement = rs_min(rs_jbeam_quantity(j, settings, "defaultClutchRatio", 1), 1);
    return (coupling){.torque = engagement * rs_jbeam_quantity(j, settings, "lockTorque", USUAL_LOCK_TORQUE)};
}

static coupling differential_coupling(jbeam *j, const jbeam_value *settings, const jbeam_value *type) {
    if (rs_jbeam_lists(type, rs_slice_of("locked")) || rs_jbeam_lists(type, rs_slice_of("dually"))) {
        float usual = rs_jbeam_get(settings, "lockSpring") ? USUAL_LOCK_TORQUE : JBEAM_MAX_QUANTITY;
        return (coupling){.torque = rs_jbeam_quantity(j, settings, "lockTorque", usual)};
    }
    if (rs_jbeam_lists(type, rs_slice_of("viscous")))
        return viscous(j, settings, USUAL_DIFFERENTIAL_RATE, FULL_LOCK_SLIP);
    if (!rs_jbeam_lists(type, rs_slice_of("lsd")))
        return (coupling){0, OPEN_LOCK_SHARE, OPEN_LOCK_SHARE, FULL_LOCK_SLIP};
    float preload = rs_jbeam_quantity(j, settings, "lsdPreload", USUAL_PRELOAD);
    float share = rs_jbeam_quantity(j, settings, "lsdLockCoef", USUAL_LOCK_SHARE);
    return (coupling){preload, share, rs_jbeam_quantity(j, settings, "lsdRevLockCoef", share),
                      FULL_LOCK_SLIP};
}

static void set_first_mode(rigsim_shaft *shaft, coupling mode) {
    shaft->lock_torque = mode.torque;
    shaft->lock_share = mode.share;
    shaft->overrun_lock_share = mode.overrun_share;
    shaft->lock_slip = mode.slip;
}

static void set_couplings(jbeam *j, const jbeam_device *d, rigsim_shaft *shaft) {
    bool splits = rs_jbeam_is_a(d, "splitShaft");
    if (!splits && !rs_jbeam_is_a(d, "differential")) {
        shaft->lock_torque = JBEAM_MAX_QUANTITY;
        return;
    }
    const jbeam_value *types = rs_jbeam_get(d->settings, splits ? "splitType" : "diffType");
    shaft->flags |= d->wheel_count > 2 ? RIGSIM_SHAFT_INTER_AXLE : 0;
    for (uint32_t i = 0; i == 0 || (i < rs_jbeam_count(types) && i < MAX_MODES); i++) {
        coupling mode =
            (splits ? split_coupling : differential_coupling)(j, d->settings, rs_jbeam_item(types, i));
        const float numbers[] = {mode.torque, mode.share, mode.overrun_share, mode.slip};
        if (i == 0)
            set_first_mode(shaft, mode);
        for (uint32_t k = 0; i > 0 && k < RS_COUNT_OF(numbers); k++)
            rs_jbeam_append_number(j, &shaft->modes, numbers[k]);
    }
}

// A multiShaft becomes a chain, whose every shaft turns one output and the rest. Tying that one to the mean
// of the rest with this part of the rate is the same as tying each output to the mean of all.
static void chain_outputs(jbeam *j, const jbeam_device *d, rigsim_shaft *shaft) {
    coupling tie = viscous(j, d->settings, JBEAM_USUAL_VISCOUS_RATE, RIGSIM_RPM_PER_RADIAN);
    for (uint32_t left = d->output_count; left >= 2; left--) {
        float rest = (float)(left - 1) / (float)left;
        set_first_mode(shaft, (coupling){.torque = tie.torque * rest, .slip = tie.slip});
        if (left == 2)
            return;
        shaft = rs_jbeam_add(j, RIGSIM_TABLE_SHAFTS, d->settings);
        shaft->input = d->shaft + d->output_count - left;
        shaft->share = rest;
    }
}

static bool is_first_output(jbeam *j, const jbeam_device *d) {
    const jbeam_device *other = d->next ? d->next : d->input->outputs;
    float port = rs_jbeam_number(j, d->settings, "inputIndex", 1);
    float other_port = rs_jbeam_number(j, other->settings, "inputIndex", 1);
    return port == other_port ? d < other : port < other_port;
}

static bool starts_disconnected(const jbeam_device *d) {
    return rs_jbeam_flag(d->settings, "canDisconnect", false) &&
           rs_jbeam_flag(d->settings, "isDisconnected", false);
}

// An output that is alone gets everything. A splitShaft only ever disconnects its second.
static void hang_on_input(jbeam *j, const jbeam_device *d, rigsim_shaft *shaft) {
    const jbeam_device *input = d->input;
    shaft->input = input->shaft;
    if (input->output_count == 1)
        return;
    if (rs_jbeam_is_a(input, "multiShaft")) {
        uint32_t link = d->place < input->output_count - 1 ? d->place : d->place - 1;
        shaft->input += link;
        shaft->share = 1 / (float)(input->output_count - link);
    } else if (rs_jbeam_is_a(input, "splitShaft")) {
        bool is_primary =
            is_first_output(j, d) == (rs_jbeam_number(j, input->settings, "primaryOutputID", 1) == 1);
        shaft->share = is_primary;
        shaft->flags |= !is_primary && starts_disconnected(input) ? RIGSIM_SHAFT_PART_TIME : 0;
    } else {
        float first = rs_min(rs_jbeam_quantity(j, input->settings, "diffTorqueSplit", 0.5f), 1);
        shaft->share = is_first_output(j, d) ? first : 1 - first;
    }
}

// A second gearbox is built in its first forward gear.
static float fixed_ratio(const jbeam_network *n, const jbeam_value *settings) {
    if (settings == n->unit.gearbox)
        return 1;
    const jbeam_value *gears = rs_jbeam_get(settings, "gearRatios");
    for (uint32_t i = 0; i < rs_jbeam_count(gears); i++) {
        float ratio = rs_jbeam_as_number(n->j, rs_jbeam_item(gears, i), 0);
        if (ratio > 0)
            return ratio;
    }
    return rs_jbeam_number(n->j, settings, "gearRatio", 1);
}

// Without a second arm, the wheel's own axle is the third node.
static rigsim_list read_mount(jbeam *j, uint32_t wheel) {
    const jbeam_value *row = ((const jbeam_wheel *)j->wheels.items)[wheel].row;
    uint32_t nodes[3];
    nodes[0] =
        rs_jbeam_node(j, row, rs_jbeam_get(row, "torqueCoupling:") ? "torqueCoupling:" : "torqueCouple:");
    nodes[1] = rs_jbeam_node(j, row, "torqueArm:");
    nodes[2] = rs_jbeam_node(j, row, "torqueArm2:");
    nodes[2] = nodes[2] == RIGSIM_NONE ? rs_jbeam_wheel_row(j, wheel)->axle_a : nodes[2];
    bool is_taken = false;
    const rigsim_shaft *shafts = rs_desc_rows(j->desc, RIGSIM_TABLE_SHAFTS);
    for (uint32_t i = 0; i < rs_desc_count(j->desc, RIGSIM_TABLE_SHAFTS); i++)
        is_taken |= shafts[i].wheel == wheel && shafts[i].mount.count;
    rigsim_list mount = {0, 0};
    for (uint32_t i = 0;
         i < RS_COUNT_OF(nodes) && nodes[0] != RIGSIM_NONE && nodes[1] != RIGSIM_NONE && !is_taken; i++)
        rs_jbeam_append(j, &mount, nodes[i]);
    return mount;
}

// A channel is written by a script, so the host takes its place. But something must follow the pedal.
static void add_motor(jbeam_network *n, const jbeam_device *d, rigsim_shaft *shaft) {
    jbeam *j = n->j;
    rs_slice channel = rs_jbeam_channel(j, d);
    shaft->motor_curve = rs_jbeam_motor_curve(j, d->settings);
    if (!channel.length || !n->has_pedal_motor) {
        shaft->regeneration_curve = rs_jbeam_regeneration_curve(j, &n->unit, d->settings);
        return;
    }
    shaft->motor_control = rs_names_add(&n->channels, channel, n->channels.count);
    rs_log_note(&j->loader->log, d->settings->place, "motor-channel",
                "\"%.*s\" follows the channel \"%.*s\", and not the pedal: work it with the control "
                "motor_throttle.%u",
                RS_QUOTE(d->name), RS_QUOTE(channel), (unsigned)shaft->motor_control);
}

// The engine row has the engine's losses, and the gearbox's friction.
static void set_losses(const jbeam_network *n, const jbeam_value *settings, rigsim_shaft *shaft) {
    if (settings == n->unit.engine)
        return;
    shaft->loss = rs_jbeam_quantity(n->j, settings, "torqueLossCoef", 0);
    if (settings == n->unit.gearbox)
        return;
    shaft->friction = rs_jbeam_quantity(n->j, settings, "friction", 0);
    shaft->viscous_friction = rs_jbeam_quantity(n->j, settings, "dynamicFriction", 0) / RIGSIM_RPM_PER_RADIAN;
}

static void add_shaft(jbeam_network *n, jbeam_device *d) {
    jbeam *j = n->j;
    bool is_main = d->settings == n->unit.engine, is_motor = !is_main && rs_jbeam_is_a(d, "electricMotor");
    if (!is_main && rs_jbeam_is_a(d, "combustionEngine"))
        rs_jbeam_warn(j, d->settings->place, "second-engine",
                      "\"%.*s\" gives no torque: a vehicle runs one combustion engine", RS_QUOTE(d->name));
    d->shaft = rs_desc_count(j->desc, RIGSIM_TABLE_SHAFTS);
    rigsim_shaft *shaft = rs_jbeam_add(j, RIGSIM_TABLE_SHAFTS, d->settings);
    if (d->input)
        hang_on_input(j, d, shaft);
    else
        shaft->share = is_main;
    shaft->flags |= !rs_jbeam_is_a(d, "splitShaft") && starts_disconnected(d) ? RIGSIM_SHAFT_PART_TIME : 0;
    shaft->ratio = fixed_ratio(n, d->settings);
    rs_jbeam_tie_shaft(j, d->settings, d->shaft);
    set_losses(n, d->settings, shaft);
    if (is_motor)
        add_motor(n, d, shaft);
    d->is_driven =
        is_main || (is_motor && shaft->motor_control == RIGSIM_NONE) || (d->input && d->input->is_driven);
    d->is_part_time = (shaft->flags & RIGSIM_SHAFT_PART_TIME) || (d->input && d->input->is_part_time);
    if (d->output_count == 0) {
        shaft->wheel = d->wheel;
        shaft->mount = read_mount(j, d->wheel);
        rs_jbeam_wheel_row(j, d->wheel)->flags |= d->is_driven && !d->is_part_time ? RIGSIM_WHEEL_DRIVEN : 0;
    } else if (rs_jbeam_is_a(d, "multiShaft")) {
        chain_outputs(j, d, shaft);
    } else if (d->output_count == 2) {
        set_couplings(j, d, shaft);
    }
}

// It can be switched if all the engine's torque goes through it, as it then multiplies every gear.
static bool is_range_box(const jbeam_network *n, const jbeam_device *d) {
    return rs_jbeam_is_a(d, "rangeBox") && d->root->settings == n->unit.engine &&
           d->wheel_count == d->root->wheel_count;
}

static rigsim_list range_ratios(const jbeam_network *n, const jbeam_device *d) {
    const jbeam_value *gears = rs_jbeam_get(d->settings, "gearRatios");
    rigsim_list ratios = {0, 0};
    float first = 0;
    for (uint32_t i = 0; i < rs_jbeam_count(gears); i++) {
        float ratio = rs_min(rs_jbeam_as_number(n->j, rs_jbeam_item(gears, i), 0), JBEAM_MAX_QUANTITY);
        if (ratio > 0 && first > 0)
            rs_jbeam_append_number(n->j, &ratios, rs_bounded(ratio / first));
        else if (ratio > 0)
            first = ratio;
    }
    return ratios;
}

static void add_transfer_case(const jbeam_network *n) {
    rigsim_list wheels = {0, 0}, ratios = {0, 0};
    const jbeam_value *origin = NULL;
    for (const jbeam_device *d = n->devices; d < n->devices + n->count; d++) {
        if (d->shaft == RIGSIM_NONE)
            continue;
        if (d->is_part_time && d->output_count == 0)
            rs_jbeam_append(n->j, &wheels, d->wheel);
        else if (is_range_box(n, d) && !ratios.count)
            ratios = range_ratios(n, d);
        else
            continue;
        origin = d->settings;
    }
    if (!wheels.count && !ratios.count)
        return;
    rigsim_transfer_case *row = rs_jbeam_add(n->j, RIGSIM_TABLE_TRANSFER_CASES, origin);
    row->flags = RIGSIM_TRANSFER_TWO_WHEEL_LOW;
    row->wheels = wheels;
    row->ratios = ratios;
}

void rs_jbeam_build_shafts(jbeam_network *n) {
    for (uint32_t i = 0; i < n->order_count && !rs_jbeam_failed(n->j); i++) {
        jbeam_device *d = n->order[i];
        if (d->wheel_count && (!d->input || (d->input->shaft != RIGSIM_NONE && d->place != RIGSIM_NONE)))
            add_shaft(n, d);
    }
    add_transfer_case(n);
}

// ---- the old sections

static void add_old_axle(jbeam *j, const jbeam_value *row, float share) {
    uint32_t wheels[] = {rs_jbeam_named_wheel(j, row, "wheelName1"),
                         rs_jbeam_named_wheel(j, row, "wheelName2")};
    if (wheels[0] == RIGSIM_NONE || wheels[1] == RIGSIM_NONE)
        return;
    uint32_t index = rs_desc_count(j->desc, RIGSIM_TABLE_SHAFTS);
    rigsim_shaft *axle = rs_jbeam_add(j, RIGSIM_TABLE_SHAFTS, row);
    axle->share = share;
    if (rs_jbeam_says(row, "state", "locked")) {
        axle->lock_torque = JBEAM_MAX_QUANTITY;
    } else if (rs_jbeam_says(row, "state", "closed") || rs_jbeam_says(row, "type", "lsd")) {
        axle->lock_torque = rs_jbeam_quantity(j, row, "closedTorque", USUAL_LOCK_TORQUE);
        axle->lock_slip = FULL_LOCK_SLIP;
    }
    for (uint32_t i = 0; i < RS_COUNT_OF(wheels); i++) {
        rigsim_shaft *half = rs_jbeam_add(j, RIGSIM_TABLE_SHAFTS, row);
        half->input = index;
        half->share = 0.5f;
        half->wheel = wheels[i];
        half->mount = read_mount(j, wheels[i]);
        rs_jbeam_wheel_row(j, wheels[i])->flags |= share > 0 ? RIGSIM_WHEEL_DRIVEN : 0;
    }
}

// Nothing for an axle that lacks a wheel, so that the others' shares add up to 1.
static float old_axle_weight(jbeam *j, const jbeam_value *row) {
    bool is_whole = rs_jbeam_named_wheel(j, row, "wheelName1") != RIGSIM_NONE &&
                    rs_jbeam_named_wheel(j, row, "wheelName2") != RIGSIM_NONE;
    return is_whole ? rs_jbeam_quantity(j, row, "engineTorqueCoef", 1) : 0;
}

void rs_jbeam_build_old_axles(jbeam *j) {
    jbeam_table axles = rs_jbeam_table(j, "differentials");
    uint32_t count = axles.count < JBEAM_MAX_DEVICES ? axles.count : JBEAM_MAX_DEVICES;
    if (count < axles.count)
        rs_jbeam_warn(j, axles.rows[count].place, "too-many-devices",
                      "this differential and those after it are skipped: a vehicle may have %d",
                      JBEAM_MAX_DEVICES);
    float total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += old_axle_weight(j, &axles.rows[i]);
    for (uint32_t i = 0; i < count && !rs_jbeam_failed(j); i++)
        add_old_axle(j, &axles.rows[i], total > 0 ? old_axle_weight(j, &axles.rows[i]) / total : 0);
}
