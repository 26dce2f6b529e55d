// Reading a scenery's files.
#ifndef RS_SCENERY_SCENERY_H
#define RS_SCENERY_SCENERY_H

#include "base/vec.h"
#include "desc/scenery.h"
#include "text/file.h"

#define RS_MAIN_OBJECTS "objects.txt"
#define RS_AUTOMATIC_OBJECTS "auto_objects.txt"
#define RS_MAX_LONGITUDE 360 // degrees either way
#define RS_MAX_LATITUDE 90

enum {
    RS_OBJECT_NUMBERS = 7, // on every line
};

static inline bool rs_is_on_globe(const double degrees[2]) {
    return fabs(degrees[0]) <= RS_MAX_LONGITUDE && fabs(degrees[1]) <= RS_MAX_LATITUDE;
}

// Sets an object's type, flags and parameters, and its height. `scale` is that of the group it is in.
void rs_describe_object(rs_slice name, const double numbers[RS_OBJECT_NUMBERS], const double scale[3],
                        rigsim_scenery_object *object);

rigsim_status rs_read_scenery(rs_loader *loader, const char *path, const rigsim_scenery_options *options,
                              rigsim_scenery *scenery);

#endif
