// The tables of rigsim/hover.h.
#include "desc/schema.h"

const rs_schema rs_hover_schema = {NULL, 0};
