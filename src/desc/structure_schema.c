// The tables of rigsim/structure.h.
#include "desc/schema.h"

const rs_schema rs_structure_schema = {NULL, 0};
