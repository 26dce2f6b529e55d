// Snapshots as files: `run --save` and `run --resume`.
#ifndef CLI_SAVING_H
#define CLI_SAVING_H

#include "stage.h"

void save_stage(const stage *set, FILE *out);

// Says what went wrong.
bool resume_stage(stage *set, const char *path);

#endif
