// The tables of rigsim/water.h.
#include "desc/schema.h"

const rs_schema rs_water_schema = {NULL, 0};
