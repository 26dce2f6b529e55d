// Reads and writes UTF-8 and UTF-16.
#include "text/unicode.h"

enum {
    HIGH_SURROGATE = 0xd800,
    LOW_SURROGATE = 0xdc00,
    SURROGATE_BITS = 10, // of the character, in each half of a pair
    SURROGATE_MASK = (1 << SURROGATE_BITS) - 1,
    FIRST_PAIRED = 0x10000,
    LAST_CODE = 0x10ffff,
    REPLACEMENT = 0xfffd,
    LATER_BYTE = 0x80,
    LATER_BITS = 6, // of the character, in each byte of UTF-8 after the first
    LATER_MASK = (1 << LATER_BITS) - 1,
    LAST_LEAD = 0xf4,
};

// By the number of bytes that follow the first.
static const uint32_t LEADS[] = {0, 0xc0, 0xe0, 0xf0};
static const uint32_t LEAST_CODES[] = {0, 0x80, 0x800, FIRST_PAIRED};

static uint32_t later_bytes(uint32_t value, const uint32_t thresholds[4]) {
    return (uint32_t)(value >= thresholds[1]) + (value >= thresholds[2]) + (value >= thresholds[3]);
}

static bool is_half(uint32_t code, uint32_t surrogate) {
    return code >> SURROGATE_BITS == surrogate >> SURROGATE_BITS;
}

static bool is_surrogate(uint32_t code) {
    return is_half(code, HIGH_SURROGATE) || is_half(code, LOW_SURROGATE);
}

uint32_t rs_utf8_read(const char *bytes, size_t count, uint32_t *code) {
    *code = (unsigned char)bytes[0];
    uint32_t more = later_bytes(*code, LEADS);
    if (!more || *code > LAST_LEAD || count <= more)
        return 1;
    uint32_t whole = *code - LEADS[more];
    for (uint32_t i = 1; i <= more; i++) {
        if (!rs_utf8_continues(bytes[i]))
            return 1;
        whole = whole << LATER_BITS | (uint32_t)(bytes[i] & LATER_MASK);
    }
    if (whole < LEAST_CODES[more] || whole > LAST_CODE || is_surrogate(whole))
        return 1;
    *code = whole;
    return 1 + more;
}

uint32_t rs_utf16_read(const uint16_t *units, size_t count, uint32_t *code) {
    if (count > 1 && is_half(units[0], HIGH_SURROGATE) && is_half(units[1], LOW_SURROGATE)) {
        *code = FIRST_PAIRED +
                (uint32_t)((units[0] & SURROGATE_MASK) << SURROGATE_BITS | (units[1] & SURROGATE_MASK));
        return 2;
    }
    *code = is_surrogate(units[0]) ? REPLACEMENT : units[0];
    return 1;
}

uint32_t rs_utf8_write(char *bytes, uint32_t code) {
    uint32_t more = later_bytes(code, LEAST_CODES);
    for (uint32_t i = more; i > 0; i--) {
        bytes[i] = (char)(LATER_BYTE | (code & LATER_MASK));
        code >>= LATER_BITS;
    }
    bytes[0] = (char)(LEADS[more] | code);
    return 1 + more;
}

uint32_t rs_utf16_write(uint16_t *units, uint32_t code) {
    if (code < FIRST_PAIRED) {
        units[0] = (uint16_t)code;
        return 1;
    }
    units[0] = (uint16_t)(HIGH_SURROGATE + ((code - FIRST_PAIRED) >> SURROGATE_BITS));
    units[1] = (uint16_t)(LOW_SURROGATE + (code & SURROGATE_MASK));
    return 2;
}
