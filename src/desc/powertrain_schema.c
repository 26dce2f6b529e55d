// The tables of rigsim/powertrain.h.
#include "desc/schema.h"

const rs_schema rs_powertrain_schema = {NULL, 0};
