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

// ---- folding

enum {
    FIRST_ACCENTED = 0xc0,
    FIRST_ACCENT = 0x300,
    CYRILLIC = 0x400,
    HIRAGANA = 0x3040,
    KANA_BLOCK = 0x60, // from hiragana to katakana
    VOICED = 0x3099,   // and then the semi-voiced mark
};

// Unicode's decompositions from FIRST_ACCENTED on: the small letter, and '0' plus its accent's distance from
// FIRST_ACCENT.
static const char LETTERS[] = "aaaaaa ceeeeiiii nooooo  uuuuy  aaaaaa ceeeeiiii nooooo  uuuuy y"
                              "aaaaaaccccccccdd  eeeeeeeeeegggggggghh  iiiiiiiii   jjkk llllll "
                              "   nnnnnn   oooooo  rrrrrrsssssssstttt  uuuuuuuuuuuuwwyyyzzzzzz ";
static const char ACCENTS[] = "01238: W01280128 301238  01281  01238: W01280128 301238  01281 8"
                              "4466XX112277<<<<  446677XX<<226677WW22  334466XX7   22WW 11WW<< "
                              "   11WW<<   4466;;  11WW<<1122WW<<WW<<  334466::;;XX222281177<< ";

// A small letter, the one that it is made from, and its accent.
static const uint16_t ACCENTED_CYRILLIC[][3] = {
    {0x439, 0x438, 0x306}, {0x451, 0x435, 0x308}, {0x453, 0x433, 0x301},
    {0x457, 0x456, 0x308}, {0x45c, 0x43a, 0x301}, {0x45e, 0x443, 0x306},
};

static uint32_t fold_cyrillic(uint32_t code, uint32_t *accent) {
    code += code < 0x410 ? 0x50 : code < 0x430 ? 0x20 : 0;
    for (size_t i = 0; i < sizeof ACCENTED_CYRILLIC / sizeof *ACCENTED_CYRILLIC; i++) {
        if (code == ACCENTED_CYRILLIC[i][0]) {
            *accent = ACCENTED_CYRILLIC[i][2];
            return ACCENTED_CYRILLIC[i][1];
        }
    }
    return code;
}

// A voiced kana follows its plain one, from ka to to, and from ha to ho a semi-voiced one follows that.
static uint32_t fold_kana(uint32_t code, uint32_t *accent) {
    uint32_t place = (code - HIRAGANA) % KANA_BLOCK, step = 0;
    if (place >= 0x0b && place <= 0x22)
        step = (place - 0x0b) % 2;
    else if (place >= 0x24 && place <= 0x29)
        step = (place - 0x24) % 2;
    else if (place >= 0x2f && place <= 0x3d)
        step = (place - 0x2f) % 3;
    *accent = step ? VOICED + step - 1 : 0;
    return code - step;
}

static uint32_t fold(uint32_t code, uint32_t *accent) {
    if (code < FIRST_ACCENTED)
        return code >= 'A' && code <= 'Z' ? code - 'A' + 'a' : code;
    if (code - FIRST_ACCENTED < sizeof LETTERS - 1 && LETTERS[code - FIRST_ACCENTED] != ' ') {
        *accent = FIRST_ACCENT + (uint32_t)(ACCENTS[code - FIRST_ACCENTED] - '0');
        return (uint32_t)LETTERS[code - FIRST_ACCENTED];
    }
    if (code >= CYRILLIC && code < CYRILLIC + 0x60)
        return fold_cyrillic(code, accent);
    return code >= HIRAGANA && code < HIRAGANA + 2 * KANA_BLOCK ? fold_kana(code, accent) : code;
}

uint32_t rs_fold_next(rs_folding *text) {
    uint32_t code = text->accent;
    text->accent = 0;
    if (code || !text->length)
        return code ? code : RS_FOLDING_END;
    uint32_t used = rs_utf8_read(text->rest, text->length, &code);
    text->rest += used;
    text->length -= used;
    return fold(code, &text->accent);
}
