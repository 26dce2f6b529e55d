// How the files of a mod are laid out.
#ifndef RS_CONTENTS_H
#define RS_CONTENTS_H

#include "text/loader.h"

// If the JBeam vehicle at `path` lies in a `vehicles` folder, puts that one's `common` first among the
// loader's common folders.
void rs_add_own_common_folder(rs_loader *loader, const char *path, bool is_folder);

#endif
