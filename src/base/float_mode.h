// The processor's floating-point mode. Engines often flush denormals or change the rounding, which would
// change our bits, so every entry point and task that computes runs between these two calls.
#ifndef RS_BASE_FLOAT_MODE_H
#define RS_BASE_FLOAT_MODE_H

#include <stdint.h>

#if defined(__SSE2__) || defined(_M_X64) || defined(__aarch64__) || defined(__arm__) || defined(__wasm__)
typedef uint64_t rs_float_mode;
#else
#define RS_FLOAT_MODE_BY_LIBC // which is slower, and so is for the other processors only
#include <fenv.h>
typedef fenv_t rs_float_mode;
#endif

// Sets IEEE defaults (round to nearest, denormals kept, no traps) and returns the host's mode.
rs_float_mode rs_float_mode_enter(void);
void rs_float_mode_leave(rs_float_mode host);

#endif
