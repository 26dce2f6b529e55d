// Single characters, to and from UTF-8 and UTF-16.
#ifndef RS_TEXT_UNICODE_H
#define RS_TEXT_UNICODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Whether a byte is a later one of its character.
static inline bool rs_utf8_continues(char byte) {
    return (byte & 0xc0) == 0x80;
}

// Both read the first character of `count` (1 or more) items, and return how many it takes. A byte that is
// not UTF-8 is read as Latin-1, and half a surrogate pair as U+FFFD.
uint32_t rs_utf8_read(const char *bytes, size_t count, uint32_t *code);
uint32_t rs_utf16_read(const uint16_t *units, size_t count, uint32_t *code);

// Both return how many items they wrote: at most 4, and at most 2.
uint32_t rs_utf8_write(char *bytes, uint32_t code);
uint32_t rs_utf16_write(uint16_t *units, uint32_t code);

// Reads text without regard to case, or to whether an accent is part of its letter or follows it, as it does
// in the file names of macOS. It knows the Latin alphabets of Europe, Cyrillic and kana. Start from {text,
// length}.
typedef struct rs_folding {
    const char *rest;
    uint32_t length;
    uint32_t accent; // still to come
} rs_folding;

#define RS_FOLDING_END 0xffffffffu

uint32_t rs_fold_next(rs_folding *text);

#endif
