// Short ways to read a hover script.
#ifndef TESTS_GARAGE_H
#define TESTS_GARAGE_H

#include "../support/workshop.h"

// `options` and `report` may be NULL.
rigsim_desc *parse_script(const char *text, const rigsim_load_options *options, rigsim_report **report);
rigsim_cushion cushion_of(const rigsim_desc *desc);

#endif
