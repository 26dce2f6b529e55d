// Airfoils that a vehicle file names: .afl files, and the four that are built in.
#ifndef RS_TABLES_AIRFOIL_H
#define RS_TABLES_AIRFOIL_H

#include "text/loader.h"
#include "text/rows.h"

// Gives the row of the airfoil of this name, adding it at its first use. It is looked for beside the file of
// `source`, the line that names it, and then among those built in. One that is missing or malformed gets a
// warning that states the fallback. RIGSIM_NONE only when the description has failed.
uint32_t rs_airfoil_named(rs_loader *loader, rigsim_desc *desc, rs_slice name, rigsim_source source);

#endif
