// Snapshots as files: `run --save` and `run --resume`.
#ifndef CLI_SAVING_H
#define CLI_SAVING_H

#include "stage.h"

// Both say what went wrong. A failed save leaves any old file whole.
bool save_stage(const stage *set, const char *path);
bool resume_stage(stage *set, const char *path);

#endif
