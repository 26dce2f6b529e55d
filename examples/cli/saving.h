// Snapshots as files: `run --save` and `run --resume`.
#ifndef CLI_SAVING_H
#define CLI_SAVING_H

#include "stage.h"

void save_stage(const stage *set, FILE *out);

// Says what went wrong. A request with no FILE is lent one for each vehicle that the save carries.
bool resume_stage(request *asked, stage *set);

#endif
