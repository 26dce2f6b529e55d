// Refuses the compiler's modes that would silently lose the same bits everywhere, or the checks for NaN.
// Meson overrides them, so these are for builds without it.
#ifndef RS_BASE_FLOAT_RULES_H
#define RS_BASE_FLOAT_RULES_H

#include <float.h>

#if defined(__FAST_MATH__) || (defined(__FINITE_MATH_ONLY__) && __FINITE_MATH_ONLY__) ||                     \
    defined(__ASSOCIATIVE_MATH__) || defined(__RECIPROCAL_MATH__) || defined(__NO_SIGNED_ZEROS__) ||         \
    defined(_M_FP_FAST) || defined(_M_FP_CONTRACT)
#error "Build rigsim without -ffast-math, its parts such as -ffinite-math-only, /fp:fast and /fp:contract."
#endif
#if defined(FLT_EVAL_METHOD) && (FLT_EVAL_METHOD == 1 || FLT_EVAL_METHOD == 2)
#error "Build rigsim with floats that are not widened, as -msse2 -mfpmath=sse gives on 32-bit x86."
#endif

#ifdef __clang__
// It has no macro for the other parts of -ffast-math, but rejects this pragma under any of them. Before
// Clang 16 it ignores the pragma on ARM.
#pragma clang diagnostic push
#pragma clang diagnostic ignored "-Wignored-pragmas"
#pragma float_control(except, on, push) // an error here means: build without -funsafe-math-optimizations
#pragma float_control(pop)
#pragma clang diagnostic pop
#pragma STDC FP_CONTRACT OFF
#elif defined(_MSC_VER)
#pragma fp_contract(off)
#endif

#endif
