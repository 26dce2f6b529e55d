// The tables of rigsim/visuals.h.
#include "desc/schema.h"

const rs_schema rs_visuals_schema = {NULL, 0};
