// Sceneries, for every verb.
#ifndef CLI_SCENERY_H
#define CLI_SCENERY_H

#include "request.h"

// The colliders of a scenery are in this layer as well as the first, so that a ray can tell them from the
// ground.
#define SCENERY_LAYER 2u

// Whether a FILE is a .txt, or a folder with an objects.txt.
bool is_scenery(const char *path);

// Adds to *report, and gives NULL if it cannot be used. `file` has the common folders.
rigsim_scenery *load_scenery(const request *asked, const file_request *file, const char *path,
                             rigsim_report **report);

// The same, and prints its warnings and errors.
rigsim_scenery *open_scenery(const request *asked, const file_request *file, const char *path);

// `rigsim info` for a scenery. Gives an exit status.
int describe_scenery(const request *asked);

#endif
