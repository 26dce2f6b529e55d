// Compares and searches slices.
#include "text/slice.h"

#include "text/unicode.h"

#include <string.h>

rs_slice rs_slice_of(const char *string) {
    return (rs_slice){string, (uint32_t)strlen(string)};
}

rs_slice rs_slice_trim(rs_slice slice) {
    while (slice.length && rs_is_blank(slice.text[0]))
        slice = rs_slice_after(slice, 1);
    while (slice.length && rs_is_blank(slice.text[slice.length - 1]))
        slice.length--;
    return slice;
}

int rs_slice_compare(rs_slice a, rs_slice b) {
    uint32_t shared = a.length < b.length ? a.length : b.length;
    int order = shared ? memcmp(a.text, b.text, shared) : 0;
    return order ? order : (a.length > b.length) - (a.length < b.length);
}

int rs_slice_compare_any_case(rs_slice a, rs_slice b) {
    uint32_t i = 0;
    while (i < a.length && rs_lower(a.text[i]) == rs_lower(rs_slice_at(b, i)))
        i++;
    return (unsigned char)rs_lower(rs_slice_at(a, i)) - (unsigned char)rs_lower(rs_slice_at(b, i));
}

bool rs_slice_equal(rs_slice a, rs_slice b) {
    return a.length == b.length && rs_slice_compare(a, b) == 0;
}

bool rs_slice_equal_any_case(rs_slice a, rs_slice b) {
    uint32_t at = 0; // nearly all text is ASCII, which needs no folding
    for (; at < a.length && at < b.length && !((a.text[at] | b.text[at]) & 0x80); at++)
        if (rs_lower(a.text[at]) != rs_lower(b.text[at]))
            return false;
    if (at == a.length || at == b.length)
        return a.length == b.length;
    rs_folding first = {a.text + at, a.length - at, 0}, second = {b.text + at, b.length - at, 0};
    for (uint32_t code; (code = rs_fold_next(&first)) == rs_fold_next(&second);)
        if (code == RS_FOLDING_END)
            return true;
    return false;
}

bool rs_slice_is(rs_slice slice, const char *word) {
    return rs_slice_equal(slice, rs_slice_of(word));
}

bool rs_slice_is_any_case(rs_slice slice, const char *word) {
    return rs_slice_equal_any_case(slice, rs_slice_of(word));
}

bool rs_slice_starts(rs_slice slice, const char *prefix) {
    rs_slice start = rs_slice_of(prefix);
    return rs_slice_equal(rs_slice_head(slice, start.length), start);
}

bool rs_slice_starts_any_case(rs_slice slice, const char *prefix) {
    rs_slice start = rs_slice_of(prefix);
    return rs_slice_equal_any_case(rs_slice_head(slice, start.length), start);
}

bool rs_slice_ends_any_case(rs_slice slice, const char *suffix) {
    rs_slice end = rs_slice_of(suffix);
    return end.length <= slice.length &&
           rs_slice_equal_any_case(rs_slice_after(slice, slice.length - end.length), end);
}

uint32_t rs_slice_find(rs_slice slice, char c) {
    const char *found = slice.length ? memchr(slice.text, c, slice.length) : NULL;
    return found ? (uint32_t)(found - slice.text) : slice.length;
}

uint32_t rs_slice_find_word(rs_slice slice, const char *word) {
    uint32_t at = 0;
    while (at < slice.length &&
           !(slice.text[at] == *word && rs_slice_starts(rs_slice_after(slice, at), word)))
        at++;
    return at;
}

rs_slice rs_slice_left_of(rs_slice slice, char c) {
    return rs_slice_trim(rs_slice_head(slice, rs_slice_find(slice, c)));
}

rs_slice rs_slice_right_of(rs_slice slice, char c) {
    return rs_slice_trim(rs_slice_after(slice, rs_slice_find(slice, c) + 1));
}

int rs_quote_length(rs_slice slice) {
    uint32_t length = rs_slice_head(slice, RS_QUOTE_LENGTH).length;
    while (length && rs_utf8_continues(rs_slice_at(slice, length)))
        length--;
    return (int)length;
}
