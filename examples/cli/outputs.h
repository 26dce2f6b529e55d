// The files that a run writes. Each call says what is wrong before it gives false.
#ifndef CLI_OUTPUTS_H
#define CLI_OUTPUTS_H

#include "request.h"

// False if two are the same file, or if one is an input.
bool outputs_make_sense(const request *asked);

// A NULL path asks for nothing, and "-" for standard output.
bool open_output(const char *path, FILE **out);
bool close_output(const char *path, FILE *out);

#endif
