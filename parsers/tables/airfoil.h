// Airfoils that a vehicle file names: .afl files, and the four that are built in.
#ifndef RS_TABLES_AIRFOIL_H
#define RS_TABLES_AIRFOIL_H

#include "desc/desc.h"

#include <rigsim/load.h>

// Gives the row of the airfoil called `name` (`length` bytes), adding it at its first use. It is looked for
// beside the file `rig_path`, and then among those built in. One that is missing or malformed gets a
// warning that states the fallback; `source` is the line that named it. RIGSIM_NONE only when the
// description has failed.
uint32_t rs_airfoil_named(rigsim_desc *desc, const char *name, size_t length, rigsim_source source,
                          const char *rig_path, const rigsim_files *files, rs_log *log);

#endif
