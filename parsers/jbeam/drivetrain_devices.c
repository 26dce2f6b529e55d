// Turns the devices of a powertrain into trees of shafts.
//
// Every device that leads to a wheel becomes a shaft. The main engine with its clutch and gearbox also goes
// into the engine row, and their shafts are then left with their losses alone.
#include "jbeam/drivetrain_parts.h"

enum {
    MAX_DEVICES = 256,
};

static const float FULL_LOCK_SLIP = 4 * RIGSIM_RPM_PER_RADIAN; // rpm, of a limited-slip differential
static const float OPEN_LOCK_SHARE = 0.01f;
static const float USUAL_PRELOAD = 50, USUAL_LOCK_TORQUE = 500; // N m
static const float USUAL_LOCK_SHARE = 0.2f;
static const float USUAL_VISCOUS_TORQUE = 5; // N m at FULL_LOCK_SLIP
static const float VISCOUS_RESERVE = 10;     // the most that it carries, over that

typedef struct device {
    const jbeam_value *settings;
    rs_slice name;
    struct device *input, *root; // `root` is NULL in a loop
    struct device *outputs[2];   // those that lead to wheels
    uint32_t wheel, shaft;
    bool is_driven;
} device;

typedef struct network {
    jbeam *j;
    device devices[MAX_DEVICES];
    device *order[MAX_DEVICES]; // each after its input
    uint32_t count, order_count;
    jbeam_power_unit unit;
} network;

static bool is_a(const device *d, const char *type) {
    return rs_jbeam_says(d->settings, "type", type);
}

static bool reaches_wheel(const device *d) {
    return d->outputs[0] || d->wheel != RIGSIM_NONE;
}

static uint32_t named_wheel(jbeam *j, const jbeam_value *object, const char *key) {
    const jbeam_value *given = rs_jbeam_get(object, key);
    rs_slice name = rs_jbeam_as_text(j, given);
    uint32_t wheel = given ? rs_jbeam_find_wheel(j, name) : RIGSIM_NONE;
    if (given && wheel == RIGSIM_NONE)
        rs_jbeam_warn(j, given->place, "unknown-wheel", "there is no wheel \"%.*s\" to drive",
                      RS_QUOTE(name));
    return wheel;
}

// Of two rows with one name, the later stands.
static void read_devices(network *n, jbeam_table rows, rs_names *names) {
    jbeam *j = n->j;
    for (uint32_t i = 0; i < rows.count; i++) {
        rs_slice name = rs_jbeam_text(j, &rows.rows[i], "name");
        uint32_t index = rs_names_find(names, name);
        if (index == RIGSIM_NONE && n->count == MAX_DEVICES) {
            rs_jbeam_warn(j, rows.rows[i].place, "too-many-devices",
                          "this device and those after it are skipped: a powertrain may have %d",
                          MAX_DEVICES);
            return;
        }
        if (index == RIGSIM_NONE) {
            index = n->count++;
            rs_names_add(names, name, index);
        }
        const jbeam_value *settings = rs_jbeam_overlay(j, &rows.rows[i], rs_jbeam_dictionary(j, name));
        n->devices[index] =
            (device){.settings = settings, .name = name, .wheel = named_wheel(j, settings, "connectedWheel")};
    }
}

static void order_devices(network *n, const rs_names *names) {
    for (device *d = n->devices; d < n->devices + n->count; d++) {
        uint32_t input = rs_names_find(names, rs_jbeam_text(n->j, d->settings, "inputName"));
        if (input == RIGSIM_NONE)
            n->order[n->order_count++] = d->root = d;
        else
            d->input = &n->devices[input];
    }
    for (uint32_t i = 0; i < n->order_count; i++)
        for (device *d = n->devices; d < n->devices + n->count; d++)
            if (d->input == n->order[i]) {
                d->root = d->input->root;
                n->order[n->order_count++] = d;
            }
    for (const device *d = n->devices; d < n->devices + n->count; d++)
        if (!d->root)
            rs_jbeam_warn(n->j, d->settings->place, "reference-cycle",
                          "\"%.*s\" is skipped: its inputs go round in a loop", RS_QUOTE(d->name));
}

static void join_outputs(network *n) {
    for (uint32_t i = n->order_count; i--;) {
        device *d = n->order[i];
        if (!d->input || !reaches_wheel(d))
            continue;
        if (d->input->outputs[1])
            rs_jbeam_warn(n->j, d->settings->place, "too-many-outputs",
                          "\"%.*s\" is not driven: its input has two outputs already", RS_QUOTE(d->name));
        else
            d->input->outputs[d->input->outputs[0] != NULL] = d;
    }
}

// One that drives a wheel is better than one that does not, and then one that burns fuel.
static const device *main_engine(const network *n) {
    const device *best = NULL;
    int best_rank = 0;
    for (const device *d = n->devices; d < n->devices + n->count; d++) {
        bool burns_fuel = is_a(d, "combustionEngine");
        int rank = 1 + burns_fuel + 2 * reaches_wheel(d);
        if ((burns_fuel || is_a(d, "electricMotor")) && !d->input && rank > best_rank) {
            best = d;
            best_rank = rank;
        }
    }
    return best;
}

static void find_power_unit(network *n, const device *engine) {
    jbeam_power_unit *unit = &n->unit;
    unit->engine = engine->settings;
    unit->is_electric = is_a(engine, "electricMotor");
    for (uint32_t i = 0; i < n->order_count && !unit->gearbox; i++) {
        const device *d = n->order[i];
        if (d->root != engine || d == engine || (reaches_wheel(engine) && !reaches_wheel(d)))
            continue;
        if (is_a(d, "frictionClutch"))
            unit->clutch = d->settings;
        else if (is_a(d, "torqueConverter"))
            unit->converter = d->settings;
        else if (is_a(d, "cvtGearbox") || rs_jbeam_get(d->settings, "gearRatios"))
            unit->gearbox = d->settings;
    }
}

static void set_viscous(jbeam *j, const jbeam_value *settings, rigsim_shaft *shaft) {
    float rate = rs_jbeam_quantity(j, settings, "viscousCoef", USUAL_VISCOUS_TORQUE);
    shaft->lock_torque =
        rate > 0 ? rs_jbeam_quantity(j, settings, "viscousTorque", VISCOUS_RESERVE * rate) : 0;
    shaft->lock_slip = rate > 0 ? rs_min(FULL_LOCK_SLIP * shaft->lock_torque / rate, JBEAM_MAX_RPM) : 0;
}

static void set_coupling(jbeam *j, const device *d, rigsim_shaft *shaft) {
    const jbeam_value *settings = d->settings;
    bool splits = is_a(d, "splitShaft");
    const char *key = splits ? "splitType" : "diffType";
    if (!splits && !is_a(d, "differential")) {
        shaft->lock_torque = JBEAM_MAX_QUANTITY;
    } else if (rs_jbeam_says(settings, key, "locked")) {
        shaft->lock_torque =
            rs_jbeam_quantity(j, settings, "lockTorque",
                              rs_jbeam_get(settings, "lockSpring") ? USUAL_LOCK_TORQUE : JBEAM_MAX_QUANTITY);
    } else if (splits || rs_jbeam_says(settings, key, "viscous")) {
        set_viscous(j, settings, shaft);
    } else if (rs_jbeam_says(settings, key, "lsd") || rs_jbeam_says(settings, key, "activeLock")) {
        shaft->lock_torque = rs_jbeam_quantity(j, settings, "lsdPreload", USUAL_PRELOAD);
        shaft->lock_share = rs_jbeam_quantity(j, settings, "lsdLockCoef", USUAL_LOCK_SHARE);
        shaft->overrun_lock_share = rs_jbeam_quantity(j, settings, "lsdRevLockCoef", shaft->lock_share);
        shaft->lock_slip = FULL_LOCK_SLIP;
    } else {
        shaft->lock_share = shaft->overrun_lock_share = OPEN_LOCK_SHARE;
        shaft->lock_slip = FULL_LOCK_SLIP;
    }
}

// An output that is alone gets everything.
static float share_of_input(jbeam *j, const device *d) {
    const device *input = d->input, *other = input->outputs[input->outputs[0] == d];
    if (!other)
        return 1;
    float port = rs_jbeam_number(j, d->settings, "inputIndex", 1);
    float other_port = rs_jbeam_number(j, other->settings, "inputIndex", 1);
    bool is_first = port == other_port ? d < other : port < other_port;
    float first = rs_min(rs_jbeam_quantity(j, input->settings, "diffTorqueSplit", 0.5f), 1);
    if (is_a(input, "splitShaft"))
        first = rs_jbeam_number(j, input->settings, "primaryOutputID", 1) == 1;
    return is_first ? first : 1 - first;
}

// A second gearbox stays in its first forward gear.
static float fixed_ratio(const network *n, const jbeam_value *settings) {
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

static void add_shaft(network *n, device *d) {
    jbeam *j = n->j;
    bool is_main = d->settings == n->unit.engine, is_motor = !is_main && is_a(d, "electricMotor");
    rigsim_list curve = is_motor ? rs_jbeam_motor_curve(j, d->settings) : (rigsim_list){0, 0};
    if (!is_main && is_a(d, "combustionEngine"))
        rs_jbeam_warn(j, d->settings->place, "second-engine",
                      "\"%.*s\" gives no torque: a vehicle runs one combustion engine", RS_QUOTE(d->name));
    d->is_driven = is_main || is_motor || (d->input && d->input->is_driven);
    d->shaft = rs_desc_count(j->desc, RIGSIM_TABLE_SHAFTS);
    rigsim_shaft *shaft = rs_jbeam_add(j, RIGSIM_TABLE_SHAFTS, d->settings);
    shaft->input = d->input ? d->input->shaft : RIGSIM_NONE;
    shaft->share = d->input ? share_of_input(j, d) : (float)is_main;
    shaft->ratio = fixed_ratio(n, d->settings);
    shaft->motor_curve = curve;
    if (!is_main) {
        shaft->friction = rs_jbeam_quantity(j, d->settings, "friction", 0);
        shaft->viscous_friction =
            rs_jbeam_quantity(j, d->settings, "dynamicFriction", 0) / RIGSIM_RPM_PER_RADIAN;
        shaft->loss = rs_jbeam_quantity(j, d->settings, "torqueLossCoef", 0);
    }
    if (d->outputs[1])
        set_coupling(j, d, shaft);
    if (d->outputs[0])
        return;
    shaft->wheel = d->wheel;
    rs_jbeam_wheel_row(j, d->wheel)->flags |= d->is_driven ? RIGSIM_WHEEL_DRIVEN : 0;
}

jbeam_power_unit rs_jbeam_build_devices(jbeam *j, jbeam_table rows) {
    network *n = RS_TAKE(j->pool, network, 1);
    if (!n)
        return (jbeam_power_unit){.engine = NULL};
    n->j = j;
    rs_names names = {.pool = j->pool};
    read_devices(n, rows, &names);
    if (rs_jbeam_failed(j))
        return n->unit;
    order_devices(n, &names);
    join_outputs(n);
    const device *engine = main_engine(n);
    if (engine)
        find_power_unit(n, engine);
    for (uint32_t i = 0; i < n->order_count; i++) {
        device *d = n->order[i], *input = d->input;
        bool is_joined =
            !input || (input->shaft != RIGSIM_NONE && (input->outputs[0] == d || input->outputs[1] == d));
        d->shaft = RIGSIM_NONE;
        if (is_joined && reaches_wheel(d) && !rs_jbeam_failed(j))
            add_shaft(n, d);
    }
    return n->unit;
}

static void add_old_axle(jbeam *j, const jbeam_value *row, float share) {
    uint32_t wheels[] = {named_wheel(j, row, "wheelName1"), named_wheel(j, row, "wheelName2")};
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
        rs_jbeam_wheel_row(j, wheels[i])->flags |= share > 0 ? RIGSIM_WHEEL_DRIVEN : 0;
    }
}

// Nothing for an axle that lacks a wheel, so that the others' shares add up to 1.
static float old_axle_weight(jbeam *j, const jbeam_value *row) {
    bool is_whole =
        named_wheel(j, row, "wheelName1") != RIGSIM_NONE && named_wheel(j, row, "wheelName2") != RIGSIM_NONE;
    return is_whole ? rs_jbeam_quantity(j, row, "engineTorqueCoef", 1) : 0;
}

void rs_jbeam_build_old_axles(jbeam *j) {
    jbeam_table axles = rs_jbeam_table(j, "differentials");
    uint32_t count = axles.count < MAX_DEVICES ? axles.count : MAX_DEVICES;
    if (count < axles.count)
        rs_jbeam_warn(j, axles.rows[count].place, "too-many-devices",
                      "this differential and those after it are skipped: a vehicle may have %d", MAX_DEVICES);
    float total = 0;
    for (uint32_t i = 0; i < count; i++)
        total += old_axle_weight(j, &axles.rows[i]);
    for (uint32_t i = 0; i < count && !rs_jbeam_failed(j); i++)
        add_old_axle(j, &axles.rows[i], total > 0 ? old_axle_weight(j, &axles.rows[i]) / total : 0);
}
