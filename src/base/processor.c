#include "base/processor.h"

#if defined(RS_HAVE_256) && defined(_MSC_VER)
// Microsoft's run-time library has nothing for __builtin_cpu_supports to link to.
#include <intrin.h>

enum {
    EAX,
    EBX,
    ECX,
    EDX,
};

enum {
    FEATURE_LEAF = 1,
    HAS_XGETBV_AND_AVX = 3 << 27, // in its ECX
    EXTENDED_LEAF = 7,
    HAS_AVX2 = 1 << 5,          // in its EBX
    SAVES_XMM_AND_YMM = 3 << 1, // of the registers that the system keeps for each thread
};

bool rs_can_use_avx2(void) {
    int highest[4], features[4], extended[4];
    __cpuidex(highest, 0, 0);
    __cpuidex(features, FEATURE_LEAF, 0);
    __cpuidex(extended, EXTENDED_LEAF, 0);
    return highest[EAX] >= EXTENDED_LEAF && extended[EBX] & HAS_AVX2 &&
           (features[ECX] & HAS_XGETBV_AND_AVX) == HAS_XGETBV_AND_AVX &&
           (_xgetbv(0) & SAVES_XMM_AND_YMM) == SAVES_XMM_AND_YMM;
}
#else
bool rs_can_use_avx2(void) {
#ifdef RS_HAVE_256
    return __builtin_cpu_supports("avx2");
#else
    return false;
#endif
}
#endif
