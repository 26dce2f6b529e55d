// Reads and sets each processor's floating-point control register.
#include "base/float_mode.h"

#ifdef RS_FLOAT_MODE_BY_LIBC

rs_float_mode rs_float_mode_enter(void) {
    fenv_t host;
    fegetenv(&host);
    fesetenv(FE_DFL_ENV);
    return host;
}

void rs_float_mode_leave(rs_float_mode host) {
    fesetenv(&host);
}

#else

#if defined(__SSE2__) || defined(_M_X64)
#include <xmmintrin.h>
#define IEEE_MODE 0x1f80 // every exception masked
#define GET_MODE(mode) ((mode) = _mm_getcsr())
#define SET_MODE(mode) _mm_setcsr((unsigned)(mode))
#elif defined(__aarch64__)
#define IEEE_MODE 0
#define GET_MODE(mode) __asm__ volatile("mrs %0, fpcr" : "=r"(mode))
#define SET_MODE(mode) __asm__ volatile("msr fpcr, %0" : : "r"(mode) : "memory")
#elif defined(__arm__) && defined(__ARM_FP)
#define IEEE_MODE 0
#define GET_MODE(mode) __asm__ volatile("vmrs %0, fpscr" : "=r"(mode))
#define SET_MODE(mode) __asm__ volatile("vmsr fpscr, %0" : : "r"(mode) : "memory")
#else // WebAssembly, and ARM without a floating-point unit, have one mode only
#define IEEE_MODE 0
#define GET_MODE(mode) ((mode) = 0)
#define SET_MODE(mode) ((void)(mode))
#endif

rs_float_mode rs_float_mode_enter(void) {
    uintptr_t host, ours = IEEE_MODE;
    GET_MODE(host);
    SET_MODE(ours);
    return host;
}

void rs_float_mode_leave(rs_float_mode host) {
    uintptr_t mode = (uintptr_t)host;
    SET_MODE(mode);
}

#endif
