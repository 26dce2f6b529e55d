// Engines, tanks and shafts that are tied to beams.
#include "jbeam/drivetrain_parts.h"

static rigsim_list trigger_beams(jbeam *j, const jbeam_value *settings) {
    return rs_jbeam_list_filed(j, &j->beams_by_name, rs_jbeam_get(settings, "breakTriggerBeam"));
}

static rigsim_breakdown *add_breakdown(jbeam *j, const jbeam_value *settings, uint32_t kind,
                                       rigsim_list beams) {
    rigsim_breakdown *row = rs_jbeam_add(j, RIGSIM_TABLE_BREAKDOWNS, settings);
    row->kind = kind;
    row->beams = beams;
    return row;
}

void rs_jbeam_tie_shaft(jbeam *j, const jbeam_value *settings, uint32_t shaft) {
    rigsim_list beams = trigger_beams(j, settings);
    if (beams.count)
        add_breakdown(j, settings, RIGSIM_BREAKDOWN_SHAFT, beams)->shaft = shaft;
}

static bool has_other_motors(const jbeam *j) {
    const rigsim_shaft *shafts = rs_desc_rows(j->desc, RIGSIM_TABLE_SHAFTS);
    for (uint32_t i = 0; i < rs_desc_count(j->desc, RIGSIM_TABLE_SHAFTS); i++)
        if (shafts[i].motor_curve.count)
            return true;
    return false;
}

// One motor of several only loses its shaft, since the others stop with the engine row.
void rs_jbeam_tie_engine(jbeam *j, const jbeam_power_unit *unit) {
    rigsim_list beams = trigger_beams(j, unit->engine);
    if (beams.count && !has_other_motors(j))
        add_breakdown(j, unit->engine, RIGSIM_BREAKDOWN_ENGINE, beams);
    const jbeam_value *drawn_on = rs_jbeam_get(unit->engine, "energyStorage");
    jbeam_table stores = rs_jbeam_table(j, "energyStorage");
    for (uint32_t i = 0;
         i < stores.count && rs_jbeam_spend(j, 1 + rs_jbeam_count(drawn_on), stores.rows[i].place); i++) {
        rs_slice name = rs_jbeam_text(j, &stores.rows[i], "name");
        if (!rs_jbeam_lists(drawn_on, name))
            continue;
        const jbeam_value *store = rs_jbeam_overlay(j, &stores.rows[i], rs_jbeam_dictionary(j, name));
        add_breakdown(j, &stores.rows[i], RIGSIM_BREAKDOWN_FUEL, trigger_beams(j, store));
    }
}
