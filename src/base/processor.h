// What the processor can do.
#ifndef RS_BASE_PROCESSOR_H
#define RS_BASE_PROCESSOR_H

#include <stdbool.h>

// False too in a build without the kernels for it.
bool rs_can_use_avx2(void);

#endif
