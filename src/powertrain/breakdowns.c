// What broken beams put out of action: the engine, its fuel and shafts.
#include "powertrain/parts.h"

static bool has_happened(const rs_actor *actor, const rigsim_breakdown *row) {
    for (uint32_t i = 0; actor->beams.broken_count && i < row->beams.count; i++)
        if (rs_beam_is_broken(actor, rs_desc_indices(actor->rig->desc, row->beams)[i]))
            return true;
    return false;
}

void rs_mark_broken_shafts(const rs_actor *actor, bool *is_broken) {
    const rigsim_breakdown *row = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_BREAKDOWNS);
    for (uint32_t i = 0; i < actor->powertrain->model->shaft_count; i++)
        is_broken[i] = false;
    for (uint32_t i = 0; i < rs_desc_count(actor->rig->desc, RIGSIM_TABLE_BREAKDOWNS); i++, row++)
        if (row->kind == RIGSIM_BREAKDOWN_SHAFT && row->shaft < actor->powertrain->model->shaft_count)
            is_broken[row->shaft] |= has_happened(actor, row);
}

uint32_t rs_engine_fault(const rs_actor *actor) {
    const rigsim_breakdown *row = rs_desc_rows(actor->rig->desc, RIGSIM_TABLE_BREAKDOWNS);
    uint32_t tanks = 0, leaks = 0, last_ticks = 0;
    for (uint32_t i = 0; i < rs_desc_count(actor->rig->desc, RIGSIM_TABLE_BREAKDOWNS); i++, row++) {
        if (row->kind == RIGSIM_BREAKDOWN_ENGINE && has_happened(actor, row))
            return RIGSIM_ENGINE_FAULT_BROKEN;
        if (row->kind != RIGSIM_BREAKDOWN_FUEL)
            continue;
        tanks++;
        leaks += has_happened(actor, row);
        last_ticks = rs_ticks_in(row->leak_time) > last_ticks ? rs_ticks_in(row->leak_time) : last_ticks;
    }
    if (!tanks || leaks < tanks)
        return RIGSIM_ENGINE_FAULT_NONE;
    return actor->powertrain->engine.leak_ticks < last_ticks ? RIGSIM_ENGINE_FAULT_LEAKING
                                                             : RIGSIM_ENGINE_FAULT_NO_FUEL;
}

void rs_breakdowns_tick(rs_actor *actor) {
    rs_engine *engine = &actor->powertrain->engine;
    uint32_t fault = rs_engine_fault(actor);
    engine->is_dead = fault >= RIGSIM_ENGINE_FAULT_NO_FUEL;
    if (fault == RIGSIM_ENGINE_FAULT_LEAKING) {
        engine->leak_ticks++;
        rs_actor_keep_awake(actor);
    }
}
