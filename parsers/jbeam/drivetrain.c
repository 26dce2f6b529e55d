#include "jbeam/drivetrain.h"

void rs_jbeam_build_drivetrain(jbeam *j) {
    if (rs_jbeam_table(j, "powertrain").count || rs_jbeam_dictionary(j, rs_slice_of("engine")))
        rs_desc_vehicle(j->desc)->kind = RIGSIM_KIND_LAND;
}
