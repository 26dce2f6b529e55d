// A run of text inside a buffer that someone else owns. It is not terminated.
#ifndef RS_TEXT_SLICE_H
#define RS_TEXT_SLICE_H

#include <stdbool.h>
#include <stdint.h>

typedef struct rs_slice {
    const char *text;
    uint32_t length;
} rs_slice;

enum {
    RS_QUOTE_LENGTH = 60, // bytes of a file's text that a message repeats
};

// The two arguments of a "%.*s".
#define RS_QUOTE(slice) rs_quote_length(slice), (slice).text

// In UTF-8. It comes with text that is pasted from a web page.
#define RS_NO_BREAK_SPACE "\xc2\xa0"

static inline bool rs_is_digit(char c) {
    return c >= '0' && c <= '9';
}

static inline bool rs_is_blank(char c) {
    return c == ' ' || c == '\t';
}

static inline char rs_lower(char c) {
    return (char)(c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c);
}

static inline bool rs_is_letter(char c) {
    return rs_lower(c) >= 'a' && rs_lower(c) <= 'z';
}

static inline bool rs_is_word_character(char c) {
    return rs_is_letter(c) || rs_is_digit(c) || c == '_';
}

// The character at `index`, or 0 past the end.
static inline char rs_slice_at(rs_slice slice, uint32_t index) {
    return (char)(index < slice.length ? slice.text[index] : 0);
}

// The first `count` bytes, and what follows them. Both stop at the end.
static inline rs_slice rs_slice_head(rs_slice slice, uint32_t count) {
    return (rs_slice){slice.text, count < slice.length ? count : slice.length};
}

static inline rs_slice rs_slice_after(rs_slice slice, uint32_t count) {
    count = count < slice.length ? count : slice.length;
    return (rs_slice){count ? slice.text + count : slice.text, slice.length - count};
}

rs_slice rs_slice_of(const char *string);
rs_slice rs_slice_trim(rs_slice slice); // of spaces and tabs, at both ends

// In byte order: negative, 0 or positive. Case is ASCII's for the order, and rs_folding's for equality.
int rs_slice_compare(rs_slice a, rs_slice b);
int rs_slice_compare_any_case(rs_slice a, rs_slice b);
bool rs_slice_equal(rs_slice a, rs_slice b);
bool rs_slice_equal_any_case(rs_slice a, rs_slice b);
bool rs_slice_is(rs_slice slice, const char *word);
bool rs_slice_is_any_case(rs_slice slice, const char *word);
bool rs_slice_starts(rs_slice slice, const char *prefix);
bool rs_slice_starts_any_case(rs_slice slice, const char *prefix);
bool rs_slice_ends_any_case(rs_slice slice, const char *suffix);

// Where it first occurs, or the slice's length.
uint32_t rs_slice_find(rs_slice slice, char c);
uint32_t rs_slice_find_word(rs_slice slice, const char *word);

static inline bool rs_slice_has(rs_slice slice, char c) {
    return rs_slice_find(slice, c) < slice.length;
}

static inline bool rs_slice_has_word(rs_slice slice, const char *word) {
    return rs_slice_find_word(slice, word) < slice.length;
}

// What comes before the first `c` (all of it, if there is none), and what comes after. Both are trimmed.
rs_slice rs_slice_left_of(rs_slice slice, char c);
rs_slice rs_slice_right_of(rs_slice slice, char c);

// At most RS_QUOTE_LENGTH, without cutting a character in two.
int rs_quote_length(rs_slice slice);

#endif
