// Sceneries from files in memory.
#ifndef TESTS_SHELF_H
#define TESTS_SHELF_H

#include "../support/workshop.h"

// `files` is paths and texts in turn, ending with NULL; the first is loaded. "common" is a common folder.
rigsim_status load_shelf(const char *const *files, const rigsim_scenery_options *options,
                         rigsim_scenery **scenery, rigsim_report **report);

// From one file in metres.
rigsim_scenery *parse_scenery(const char *text);
rigsim_scenery_object object_of(const rigsim_scenery *scenery, uint32_t index);
uint32_t count_objects(const rigsim_scenery *scenery);

#endif
