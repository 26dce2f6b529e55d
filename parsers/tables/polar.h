// The table of an .afl file, or of a polar as XFOIL and spreadsheets write it.
#ifndef RS_TABLES_POLAR_H
#define RS_TABLES_POLAR_H

#include "text/loader.h"
#include "text/rows.h"

// Why a file cannot be used, and where. No `reason` means that it can.
typedef struct rs_polar_fault {
    const char *reason;
    rs_place place;
} rs_polar_fault;

// Adds rows of angle, lift, drag and moment that ascend from minus half a turn to half a turn. Want of memory
// fails the loader's pool.
rs_polar_fault rs_read_polar(rs_loader *loader, const char *path, rigsim_desc *desc, rigsim_list *polar);

#endif
