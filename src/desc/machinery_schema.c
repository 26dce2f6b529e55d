// The tables of rigsim/machinery.h.
#include "desc/schema.h"

const rs_schema rs_machinery_schema = {NULL, 0};
