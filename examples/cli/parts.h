// What `rigsim info` says of a vehicle's slots, parts and variables.
#ifndef CLI_PARTS_H
#define CLI_PARTS_H

#include "host.h"

// The members "parts", "slots" and "variables", each after a comma.
void put_parts_json(const rigsim_desc *desc);

void put_parts_text(const rigsim_desc *desc);

#endif
