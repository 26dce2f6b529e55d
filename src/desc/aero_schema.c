// The tables of rigsim/aero.h.
#include "desc/schema.h"

const rs_schema rs_aero_schema = {NULL, 0};
