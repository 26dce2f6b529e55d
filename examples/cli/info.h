// The pieces of `rigsim info`.
#ifndef CLI_INFO_H
#define CLI_INFO_H

#include "request.h"

// The name of the configuration in use, or null.
void put_configuration_json(const rigsim_rig *rig);

// The members "parts", "slots" and "variables", each after a comma.
void put_parts_json(const rigsim_desc *desc);

void put_parts_text(const rigsim_desc *desc);

// The whole verb, for a scenery. Gives an exit status.
int describe_scenery(const request *asked);

#endif
