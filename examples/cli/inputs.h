// From a FILE to a rig or a scenery.
#ifndef CLI_INPUTS_H
#define CLI_INPUTS_H

#include "loader.h"
#include "request.h"

// The defaults, with the FILE's common folders.
rigsim_load_options load_options_for(const file_request *file);

// Whether a FILE is a .txt, a folder with an objects.txt, or an archive with one and with no vehicle.
bool is_scenery(loader *from, const char *path);

// These leave their diagnostics in the loader, and give NULL if the file cannot be used. For a scenery,
// `file` has the common folders.
rigsim_rig *compile_vehicle(loader *from, const file_request *file);
rigsim_scenery *load_scenery(loader *from, const request *asked, const file_request *file, const char *path);

// The same, but these print the warnings and errors.
rigsim_rig *open_vehicle(const file_request *file);
rigsim_scenery *open_scenery(const request *asked, const file_request *file, const char *path);

#endif
