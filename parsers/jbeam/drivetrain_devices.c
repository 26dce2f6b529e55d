// Joins the devices of a powertrain into trees, and finds the main engine with its clutch and gearbox.
#include "jbeam/drivetrain_network.h"

uint32_t rs_jbeam_named_wheel(jbeam *j, const jbeam_value *object, const char *key) {
    const jbeam_value *given = rs_jbeam_get(object, key);
    rs_slice name = rs_jbeam_as_text(j, given);
    uint32_t wheel = given ? rs_jbeam_find_wheel(j, name) : RIGSIM_NONE;
    if (given && wheel == RIGSIM_NONE)
        rs_jbeam_warn(j, given->place, "unknown-wheel", "there is no wheel \"%.*s\" to drive",
                      RS_QUOTE(name));
    return wheel;
}

// Of two rows with one name, the later stands.
static void read_devices(jbeam_network *n, jbeam_table rows, rs_names *names) {
    jbeam *j = n->j;
    for (uint32_t i = 0; i < rows.count; i++) {
        rs_slice name = rs_jbeam_text(j, &rows.rows[i], "name");
        uint32_t index = rs_names_find(names, name);
        if (index == RIGSIM_NONE && n->count == JBEAM_MAX_DEVICES) {
            rs_jbeam_warn(j, rows.rows[i].place, "too-many-devices",
                          "this device and those after it are skipped: a powertrain may have %d",
                          JBEAM_MAX_DEVICES);
            return;
        }
        if (index == RIGSIM_NONE) {
            index = n->count++;
            rs_names_add(names, name, index);
        }
        const jbeam_value *settings = rs_jbeam_overlay(j, &rows.rows[i], rs_jbeam_dictionary(j, name));
        n->devices[index] = (jbeam_device){.settings = settings,
                                           .name = name,
                                           .place = RIGSIM_NONE,
                                           .shaft = RIGSIM_NONE,
                                           .wheel = rs_jbeam_named_wheel(j, settings, "connectedWheel")};
    }
}

static void order_devices(jbeam_network *n, const rs_names *names) {
    for (jbeam_device *d = n->devices; d < n->devices + n->count; d++) {
        uint32_t input = rs_names_find(names, rs_jbeam_text(n->j, d->settings, "inputName"));
        if (input == RIGSIM_NONE)
            n->order[n->order_count++] = d->root = d;
        else
            d->input = &n->devices[input];
    }
    for (uint32_t i = 0; i < n->order_count; i++)
        for (jbeam_device *d = n->devices; d < n->devices + n->count; d++)
            if (d->input == n->order[i]) {
                d->root = d->input->root;
                n->order[n->order_count++] = d;
            }
    for (const jbeam_device *d = n->devices; d < n->devices + n->count; d++)
        if (!d->root)
            rs_jbeam_warn(n->j, d->settings->place, "reference-cycle",
                          "\"%.*s\" is skipped: its inputs go round in a loop", RS_QUOTE(d->name));
}

static uint32_t most_outputs(jbeam *j, const jbeam_device *d) {
    if (!rs_jbeam_is_a(d, "multiShaft"))
        return 2;
    return (uint32_t)rs_clamp(rs_jbeam_number(j, d->settings, "numberOfOutputPorts", JBEAM_MAX_DEVICES), 1,
                              JBEAM_MAX_DEVICES);
}

static void join_outputs(jbeam_network *n) {
    for (uint32_t i = n->order_count; i--;) {
        jbeam_device *d = n->order[i], *input = d->input;
        d->wheel_count += d->output_count == 0 && d->wheel != RIGSIM_NONE;
        if (!input || !d->wheel_count)
            continue;
        if (input->output_count == most_outputs(n->j, input)) {
            rs_jbeam_warn(n->j, d->settings->place, "too-many-outputs",
                          "\"%.*s\" is not driven: its input has %u outputs already", RS_QUOTE(d->name),
                          (unsigned)input->output_count);
            continue;
        }
        d->next = input->outputs;
        d->place = input->output_count++;
        input->outputs = d;
        input->wheel_count += d->wheel_count;
    }
}

// The best is one that drives a wheel, then one that burns fuel, and then one that follows the pedal.
static const jbeam_device *main_engine(jbeam_network *n) {
    const jbeam_device *best = NULL;
    int best_rank = 0;
    for (const jbeam_device *d = n->devices; d < n->devices + n->count; d++) {
        bool burns_fuel = rs_jbeam_is_a(d, "combustionEngine");
        if ((!burns_fuel && !rs_jbeam_is_a(d, "electricMotor")) || d->input)
            continue;
        bool follows_pedal = burns_fuel || !rs_jbeam_channel(n->j, d).length;
        int rank = 1 + follows_pedal + burns_fuel + 3 * (d->wheel_count > 0);
        if (rank > best_rank) {
            best = d;
            best_rank = rank;
            n->has_pedal_motor = follows_pedal;
        }
    }
    return best;
}

static void find_power_unit(jbeam_network *n, const jbeam_device *engine) {
    jbeam_power_unit *unit = &n->unit;
    unit->engine = engine->settings;
    unit->is_electric = rs_jbeam_is_a(engine, "electricMotor");
    for (uint32_t i = 0; i < n->order_count && !unit->gearbox; i++) {
        const jbeam_device *d = n->order[i];
        if (d->root != engine || d == engine || (engine->wheel_count && !d->wheel_count) ||
            rs_jbeam_is_a(d, "rangeBox"))
            continue;
        if (rs_jbeam_is_a(d, "frictionClutch") || rs_jbeam_is_a(d, "centrifugalClutch") ||
            rs_jbeam_is_a(d, "viscousClutch"))
            unit->clutch = d->settings;
        else if (rs_jbeam_is_a(d, "torqueConverter"))
            unit->converter = d->settings;
        else if (rs_jbeam_is_a(d, "cvtGearbox") || rs_jbeam_get(d->settings, "gearRatios"))
            unit->gearbox = d->settings;
    }
}

jbeam_power_unit rs_jbeam_build_devices(jbeam *j, jbeam_table rows, const jbeam_value *controller) {
    jbeam_network *n = RS_TAKE(j->pool, jbeam_network, 1);
    if (!n)
        return (jbeam_power_unit){.engine = NULL};
    n->j = j;
    n->unit.controller = controller;
    n->channels = (rs_names){.pool = j->pool};
    rs_names names = {.pool = j->pool};
    read_devices(n, rows, &names);
    if (rs_jbeam_failed(j))
        return n->unit;
    order_devices(n, &names);
    join_outputs(n);
    const jbeam_device *engine = main_engine(n);
    if (engine)
        find_power_unit(n, engine);
    rs_jbeam_build_shafts(n);
    return n->unit;
}
