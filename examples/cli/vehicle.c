#include "vehicle.h"

rigsim_rig *compile_vehicle(const file_request *file, rigsim_report **report) {
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    options.config = file->config;
    rigsim_desc *desc = NULL;
    rigsim_rig *rig = NULL;
    rigsim_status status = rigsim_load_file(file->path, &options, &desc, report);
    if (status == RIGSIM_OK && file->hull) {
        status = rigsim_desc_add_hull(desc);
        if (status == RIGSIM_ERROR_INPUT)
            complain("--hull cannot wrap", file->path, ", whose nodes lie in one plane");
    }
    if (status == RIGSIM_OK)
        status = rigsim_rig_create(desc, NULL, &rig, report);
    rigsim_desc_destroy(desc);
    // Every other failure leaves an error in the report.
    if (status == RIGSIM_ERROR_MEMORY)
        complain("out of memory loading", file->path, "");
    return rig;
}

rigsim_rig *open_vehicle(const file_request *file) {
    rigsim_report *report = NULL;
    rigsim_rig *rig = compile_vehicle(file, &report);
    put_report(stderr, report, RIGSIM_SEVERITY_WARNING);
    rigsim_report_destroy(report);
    return rig;
}

rigsim_vehicle vehicle_of(const rigsim_rig *rig) {
    rigsim_vehicle row;
    require(rigsim_desc_get(rigsim_rig_desc(rig), RIGSIM_TABLE_VEHICLE, 0, &row, sizeof row), "read the rig");
    return row;
}

rigsim_rig_info info_of(const rigsim_rig *rig) {
    rigsim_rig_info info;
    require(rigsim_rig_get_info(rig, &info, sizeof info), "read the rig");
    return info;
}

const char *name_of(const rigsim_rig *rig) {
    return rigsim_desc_text(rigsim_rig_desc(rig), vehicle_of(rig).name);
}
