// The CSV trace of a run. It holds only numbers and the library's own key names, so nothing needs quoting.
#ifndef CLI_TRACE_H
#define CLI_TRACE_H

#include "stage.h"

#define TICKS_PER_ROW 10

void put_trace_header(FILE *out, const request *asked);
void put_trace_row(FILE *out, const request *asked, const stage *set, double seconds);

#endif
