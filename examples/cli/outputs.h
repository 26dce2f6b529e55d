// The one way in which the command writes files. See output.h for how they are kept whole.
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "output.h"
#include "request.h"

// Begins an output, unless it would replace a file that has been read, a vehicle, a part of a mod or another
// output. A NULL path asks for nothing. `renews` is NULL, or the path of an earlier result that this one is
// meant to replace. Gives an exit status, having said what is wrong. Do not close *out.
int open_output(const char *path, const char *renews, FILE **out);

// Puts all the outputs in their places, and gives an exit status. Without this call none is written.
int finish_outputs(void);

#endif
