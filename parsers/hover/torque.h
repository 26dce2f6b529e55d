// Hover vehicles, from the HoverVehicleData datablocks of a Torque script.
#ifndef RS_HOVER_TORQUE_H
#define RS_HOVER_TORQUE_H

#include "desc/desc.h"
#include "text/file.h"

// Fills an empty description from decoded text.
rigsim_status rs_torque_parse(rs_loader *loader, const char *path, rs_slice text, rigsim_desc *desc);

#endif
