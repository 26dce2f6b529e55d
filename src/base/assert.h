// Invariants of our own, checked in debug and sanitizer builds and free in any other. What a host or a file
// can get wrong is never asserted: it gets a status.
#ifndef RS_BASE_ASSERT_H
#define RS_BASE_ASSERT_H

#ifdef RS_ASSERTIONS
#include <assert.h>
#define RS_ASSERT(condition) assert(condition)
#else
#define RS_ASSERT(condition) ((void)(0 && (condition)))
#endif

#endif
