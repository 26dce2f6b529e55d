// Numbers and truth values, read the same way in every locale and on every platform.
#ifndef RS_TEXT_NUMBER_H
#define RS_TEXT_NUMBER_H

#include "base/maths.h"
#include "text/slice.h"

// Both read the longest prefix that is a number, and return its length: 0, with a value of 0, if there is
// none. Leading blanks are not skipped.

// A sign, digits with or without a point, and an exponent. Gives the nearest double (ties to even), and an
// infinity past the largest. The words "inf" and "nan" are not numbers, and nor is hexadecimal.
uint32_t rs_parse_real(rs_slice text, double *value);

// A sign and digits. Stops at plus or minus INT32_MAX.
uint32_t rs_parse_integer(rs_slice text, int32_t *value);

// Whether the text is one number and nothing else.
bool rs_is_real(rs_slice text, double *value);

// Whether the text begins with 1, true, yes or on, in any case.
bool rs_reads_as_true(rs_slice text);

static inline float rs_to_radians(double degrees) {
    return (float)(degrees * RS_RADIANS_PER_DEGREE);
}

// The nearest float that a description allows: within RIGSIM_UNLIMITED of 0. NaN gives 0.
float rs_to_float(double value);

#endif
