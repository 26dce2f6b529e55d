// The host's call for predictions of trouble.
#include "rig/analysis.h"

#include "base/float_mode.h"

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
