#include "rig/analysis.h"

#include "base/float_mode.h"

rs_vec rs_beam_direction(const rigsim_rig *rig, uint32_t beam) {
    const rigsim_beam *row = &rig->beams[beam];
    if (row->flags & (RIGSIM_BEAM_IDLE | RIGSIM_BEAM_SENSOR))
        return (rs_vec){0, 0, 0};
    return rs_unit(rs_sub(rs_vec_of(rig->nodes[row->a].position), rs_vec_of(rig->nodes[row->b].position)));
}

rigsim_status rigsim_rig_analyse(const rigsim_rig *rig, rigsim_analysis *analysis, uint32_t size,
                                 rigsim_report **report) {
    if (!rig)
        return RIGSIM_ERROR_ARGUMENT;
    rs_pool scratch = {.allocator = rig->pool.allocator};
    rs_log log = {.report = report, .allocator = rig->pool.allocator};
    rigsim_analysis found = {0};
    rs_float_mode host = rs_float_mode_enter();
    rs_analyse_stability(rig, &scratch, &log, &found);
    rs_analyse_bracing(rig, &scratch, &log, &found);
    rs_float_mode_leave(host);
    rigsim_status status = scratch.failed ? RIGSIM_ERROR_MEMORY : rs_log_status(&log);
    rs_pool_release(&scratch);
    if (analysis && !status)
        rs_copy_sized(analysis, size, &found, sizeof found);
    return status;
}
