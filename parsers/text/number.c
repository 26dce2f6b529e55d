// Reads decimal numbers: short ones in doubles, and the rest by exact long division.
#include "text/number.h"

#include <rigsim/base.h>
#include <string.h>

enum {
    EXACT_DIGITS = 15,  // so many digits, and
    EXACT_POWER = 22,   // powers of ten up to this, are exact in a double
    KEPT_DIGITS = 768,  // no halfway point between doubles has more
    LEAST_POWER = -324, // of ten: anything below rounds to 0
    MOST_POWER = 309,
    MANTISSA_BITS = 53,
    LEAST_BIT = -1074, // the power of two of the smallest double
    BIG_WORDS = 120,   // room for ten to the power KEPT_DIGITS - LEAST_POWER
};

// The value is 0.DIGITS times ten to the `power`.
typedef struct decimal {
    rs_slice digits; // from the first that is not 0; may hold the point
    uint32_t count;  // without the point
    uint64_t whole;  // the digits as an integer, if they fit
    int64_t power;
} decimal;

typedef struct big {
    uint32_t words[BIG_WORDS]; // least first
    uint32_t count;
} big;

static void multiply_add(big *number, uint32_t factor, uint32_t addend) {
    uint64_t carry = addend;
    for (uint32_t i = 0; i < number->count; i++, carry >>= 32) {
        carry += (uint64_t)number->words[i] * factor;
        number->words[i] = (uint32_t)carry;
    }
    if (carry)
        number->words[number->count++] = (uint32_t)carry;
}

static void multiply_by_power(big *number, uint32_t base, int32_t power) {
    while (power > 0) {
        uint32_t factor = 1;
        for (; power > 0 && factor <= UINT32_MAX / base; power--)
            factor *= base;
        multiply_add(number, factor, 0);
    }
}

static int32_t bit_length(const big *number) {
    int32_t bits = 32 * ((int32_t)number->count - 1);
    for (uint32_t top = number->words[number->count - 1]; top; top >>= 1)
        bits++;
    return bits;
}

static bool is_less(const big *a, const big *b) {
    if (a->count != b->count)
        return a->count < b->count;
    for (uint32_t i = a->count; i--;)
        if (a->words[i] != b->words[i])
            return a->words[i] < b->words[i];
    return false;
}

// One step of long division: the quotient's next bit.
static bool next_bit(big *remainder, const big *divisor) {
    bool bit = !is_less(remainder, divisor);
    uint64_t borrow = 0;
    for (uint32_t i = 0; bit && i < remainder->count; i++) {
        uint64_t word = remainder->words[i] - borrow - (i < divisor->count ? divisor->words[i] : 0);
        remainder->words[i] = (uint32_t)word;
        borrow = word >> 63;
    }
    while (remainder->count && !remainder->words[remainder->count - 1])
        remainder->count--;
    multiply_add(remainder, 2, 0);
    return bit;
}

// The double nearest to a fraction, both of whose parts are above 0.
static double divide(big *above, big *below, bool a_little_more) {
    int32_t exponent = bit_length(above) - bit_length(below);
    multiply_by_power(above, 2, -exponent);
    multiply_by_power(below, 2, exponent);
    if (is_less(above, below)) {
        multiply_add(above, 2, 0);
        exponent--;
    }
    if (exponent < LEAST_BIT - 1)
        return 0;

    int32_t last = exponent - MANTISSA_BITS + 1 > LEAST_BIT ? exponent - MANTISSA_BITS + 1 : LEAST_BIT;
    uint64_t mantissa = 0;
    for (int32_t bit = exponent; bit >= last; bit--)
        mantissa = 2 * mantissa + next_bit(above, below);
    if (next_bit(above, below) && (above->count || a_little_more || mantissa % 2))
        mantissa++;

    // The mantissa's leading bit carries into the exponent's field, which is how subnormals end.
    const uint64_t infinity = 0x7ff0000000000000u;
    uint64_t bits = ((uint64_t)(last - LEAST_BIT) << (MANTISSA_BITS - 1)) + mantissa;
    double value;
    memcpy(&value, bits < infinity ? &bits : &infinity, sizeof value);
    return value;
}

static double convert_exactly(const decimal *number) {
    big above = {{0}, 0}, below = {{1}, 1};
    int32_t kept = 0;
    bool a_little_more = false;
    for (uint32_t i = 0; i < number->digits.length; i++) {
        char c = number->digits.text[i];
        if (c != '.' && kept < KEPT_DIGITS) {
            multiply_add(&above, 10, (uint32_t)(c - '0'));
            kept++;
        } else if (c > '0') {
            a_little_more = true;
        }
    }
    if (!above.count)
        return 0;
    multiply_by_power(&above, 10, (int32_t)number->power - kept);
    multiply_by_power(&below, 10, kept - (int32_t)number->power);
    return divide(&above, &below, a_little_more);
}

static double convert(const decimal *number) {
    static const double POWERS[EXACT_POWER + 1] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                   1e8,  1e9,  1e10, 1e11, 1e12, 1e13, 1e14, 1e15,
                                                   1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (!number->count || number->power < LEAST_POWER)
        return 0;
    if (number->power > MOST_POWER)
        return INFINITY;
    int64_t power = number->power - number->count;
    if (number->count > EXACT_DIGITS || power > EXACT_POWER || power < -EXACT_POWER)
        return convert_exactly(number);
    // Both operands are exact, so the one rounding is the right one.
    return power < 0 ? (double)number->whole / POWERS[-power] : (double)number->whole * POWERS[power];
}

static uint32_t sign_length(rs_slice text) {
    return rs_slice_at(text, 0) == '-' || rs_slice_at(text, 0) == '+';
}

uint32_t rs_parse_real(rs_slice text, double *value) {
    decimal number = {.count = 0};
    uint32_t start = sign_length(text), at = start, first = start;
    bool past_point = false;
    for (; at < text.length; at++) {
        char c = text.text[at];
        if (c == '.' && !past_point) {
            past_point = true;
        } else if (!rs_is_digit(c)) {
            break;
        } else if (number.count || c != '0') {
            first = number.count++ ? first : at;
            number.whole = number.whole * 10 + (uint64_t)(c - '0');
            number.power += !past_point;
        } else {
            number.power -= past_point;
        }
    }
    *value = 0;
    if (at == start + past_point)
        return 0;
    number.digits = (rs_slice){text.text + first, at - first};

    int32_t exponent = 0;
    if (rs_lower(rs_slice_at(text, at)) == 'e') {
        uint32_t length = rs_parse_integer(rs_slice_after(text, at + 1), &exponent);
        at += length ? length + 1 : 0;
    }
    number.power += exponent;
    *value = text.text[0] == '-' ? -convert(&number) : convert(&number);
    return at;
}

uint32_t rs_parse_integer(rs_slice text, int32_t *value) {
    uint32_t start = sign_length(text), at = start;
    int64_t size = 0;
    for (; rs_is_digit(rs_slice_at(text, at)); at++) {
        size = size * 10 + (text.text[at] - '0');
        size = size < INT32_MAX ? size : INT32_MAX;
    }
    *value = (int32_t)(rs_slice_at(text, 0) == '-' ? -size : size);
    return at > start ? at : 0;
}

bool rs_is_real(rs_slice text, double *value) {
    return rs_parse_real(text, value) == text.length && text.length;
}

bool rs_reads_as_true(rs_slice text) {
    return rs_slice_starts(text, "1") || rs_slice_starts_any_case(text, "true") ||
           rs_slice_starts_any_case(text, "yes") || rs_slice_starts_any_case(text, "on");
}

float rs_to_float(double value) {
    return isnan(value) ? 0 : (float)rs_clamp_double(value, -RIGSIM_UNLIMITED, RIGSIM_UNLIMITED);
}
