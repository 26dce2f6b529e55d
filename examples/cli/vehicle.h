// From a FILE to a rig.
#ifndef CLI_VEHICLE_H
#define CLI_VEHICLE_H

#include "request.h"

// Loads and compiles a file, adding to *report. Gives NULL if it cannot be used.
rigsim_rig *compile_vehicle(const file_request *file, rigsim_report **report);

// The same, and prints its warnings and errors.
rigsim_rig *open_vehicle(const file_request *file);

rigsim_vehicle vehicle_of(const rigsim_rig *rig);
rigsim_rig_info info_of(const rigsim_rig *rig);
const char *name_of(const rigsim_rig *rig);

#endif
