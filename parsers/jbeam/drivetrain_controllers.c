// The settings of controllers, which in the game are scripts. Those that we have laws for are read by name.
#include "jbeam/drivetrain_parts.h"

// Those whose work is done here or by the couplers, and those that only serve them.
static const char *const SIMULATED[] = {"vehicleController",
                                        "esc",
                                        "tractionControl",
                                        "yawControl",
                                        "motorTorqueControl",
                                        "brakeControl",
                                        "driveModes",
                                        "antiLag",
                                        "advancedCouplerControl",
                                        "CMU",
                                        "sensorHub",
                                        "virtualSensors",
                                        "vehicleData",
                                        "virtualSpeedSlip",
                                        "STMEstimate"};

// "a/b/esc" is esc.
static rs_slice script_of(jbeam *j, const jbeam_value *row) {
    rs_slice name = rs_jbeam_text(j, row, "fileName");
    while (rs_slice_has(name, '/'))
        name = rs_slice_right_of(name, '/');
    return name;
}

// The game's is twoStepLaunch, and mods bring their own.
static bool is_launch_control(rs_slice script) {
    return rs_slice_starts_any_case(script, "launch") || rs_slice_ends_any_case(script, "launch");
}

const jbeam_value *rs_jbeam_launch_control(jbeam *j, jbeam_table controllers) {
    for (uint32_t i = 0; i < controllers.count; i++)
        if (is_launch_control(script_of(j, &controllers.rows[i])))
            return &controllers.rows[i];
    return NULL;
}

void rs_jbeam_note_controllers(jbeam *j, jbeam_table controllers) {
    for (uint32_t i = 0; i < controllers.count; i++) {
        rs_slice script = script_of(j, &controllers.rows[i]);
        bool is_simulated = !script.length || is_launch_control(script);
        for (uint32_t k = 0; k < RS_COUNT_OF(SIMULATED); k++)
            is_simulated |= rs_slice_is(script, SIMULATED[k]);
        if (!is_simulated)
            rs_log_note(&j->loader->log, controllers.rows[i].place, "controller-not-run",
                        "the controller \"%.*s\" does nothing: it is a script of the game's or the mod's",
                        RS_QUOTE(script));
    }
}

jbeam_controller rs_jbeam_controller(jbeam *j, jbeam_table controllers, const char *script) {
    jbeam_controller found = {.name = rs_slice_of(script)};
    for (uint32_t i = 0; i < controllers.count; i++)
        if (rs_slice_is(script_of(j, &controllers.rows[i]), script))
            found.row = &controllers.rows[i];
    if (found.row)
        found.name = rs_jbeam_text(j, found.row, rs_jbeam_get(found.row, "name") ? "name" : "fileName");
    found.dictionary = rs_jbeam_dictionary(j, found.name);
    return found;
}

const jbeam_value *rs_jbeam_settings(jbeam *j, jbeam_controller controller, const char *key) {
    const jbeam_value *row = key ? rs_jbeam_get(controller.row, key) : controller.row;
    const jbeam_value *over = key ? rs_jbeam_get(controller.dictionary, key) : controller.dictionary;
    return rs_jbeam_overlay(j, rs_jbeam_is(row, JBEAM_OBJECT) ? row : NULL,
                            rs_jbeam_is(over, JBEAM_OBJECT) ? over : NULL);
}

static const jbeam_value *overlay_settings(jbeam *j, const jbeam_value *base, const jbeam_value *table,
                                           rs_slice name) {
    jbeam_table rows = rs_jbeam_rows(j, table);
    for (uint32_t i = 0; i < rows.count; i++)
        if (rs_slice_equal(rs_jbeam_text(j, &rows.rows[i], "controllerName"), name))
            base = rs_jbeam_overlay(j, base, &rows.rows[i]);
    return base;
}

const jbeam_value *rs_jbeam_mode_settings(jbeam *j, const jbeam_value *drive_modes,
                                          jbeam_controller controller) {
    const jbeam_value *mode =
        rs_jbeam_find(rs_jbeam_get(drive_modes, "modes"), rs_jbeam_text(j, drive_modes, "defaultMode"));
    const jbeam_value *usual =
        overlay_settings(j, NULL, rs_jbeam_get(drive_modes, "defaultSettings"), controller.name);
    return overlay_settings(j, usual, rs_jbeam_get(mode, "settings"), controller.name);
}
