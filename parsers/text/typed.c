// Reads a number in any of the usual notations, by rewriting it in the plain one.
#include "text/typed.h"

#include "text/number.h"

#include <string.h>

enum {
    LONGEST_NUMBER = 64, // bytes
    GROUP_DIGITS = 3,
};

// The straight ones, and then those of English, German and French typography.
static const char *const QUOTES[] = {"\"",           "'",
                                     "\xe2\x80\x9c", "\xe2\x80\x9d",
                                     "\xe2\x80\x9e", "\xe2\x80\x98",
                                     "\xe2\x80\x99", "\xc2\xab",
                                     "\xc2\xbb",     NULL};
static const char *const MINUSES[] = {"-", "\xe2\x88\x92", "\xe2\x80\x93", NULL};
static const char *const ODD_SPACES[] = {RS_NO_BREAK_SPACE, "\xe2\x80\xaf", "\xe2\x80\x89", NULL};
static const char *const GROUP_MARKS[] = {",", ".", "'", "\xe2\x80\x99", " ", NULL};

static uint32_t leading(rs_slice text, const char *const *marks) {
    for (; *marks; marks++)
        if (rs_slice_starts(text, *marks))
            return (uint32_t)strlen(*marks);
    return 0;
}

uint32_t rs_opening_quote(rs_slice text) {
    return leading(text, QUOTES);
}

uint32_t rs_closing_quote(rs_slice text) {
    for (const char *const *mark = QUOTES; *mark; mark++)
        if (rs_slice_ends_any_case(text, *mark))
            return (uint32_t)strlen(*mark);
    return 0;
}

rs_slice rs_unquoted(rs_slice text) {
    rs_slice inside = rs_slice_after(text, rs_opening_quote(text));
    uint32_t closing = inside.length < text.length ? rs_closing_quote(inside) : 0;
    return closing ? rs_slice_head(inside, inside.length - closing) : text;
}

uint32_t rs_odd_space(rs_slice text) {
    return leading(text, ODD_SPACES);
}

static uint32_t count_digits(rs_slice text) {
    uint32_t count = 0;
    while (rs_is_digit(rs_slice_at(text, count)))
        count++;
    return count;
}

rs_slice rs_plain_spaces(rs_slice text) {
    char *out = (char *)text.text;
    uint32_t digits = 0; // just before here, unless they follow a point
    for (rs_slice rest = text; rest.length;) {
        uint32_t space = (unsigned char)*rest.text > 0x7f ? rs_odd_space(rest) : 0;
        rs_slice after = rs_slice_after(rest, space ? space : 1);
        bool parts_thousands =
            space && digits && digits <= GROUP_DIGITS && count_digits(after) == GROUP_DIGITS;
        char c = *rest.text;
        digits = c == '.' ? GROUP_DIGITS : rs_is_digit(c) ? digits + 1 : 0;
        if (parts_thousands)
            out = (char *)memmove(out, rest.text, space) + space;
        else
            *out++ = (char)(space ? ' ' : c);
        rest = after;
    }
    if (out < text.text + text.length)
        *out = 0;
    return (rs_slice){text.text, (uint32_t)(out - text.text)};
}

// The groups of thousands that follow a number's first digits, all parted by one mark.
typedef struct grouping {
    rs_slice mark, rest;
    uint32_t count;
} grouping;

static grouping find_groups(rs_slice digits) {
    uint32_t first = count_digits(digits);
    grouping found = {.rest = rs_slice_after(digits, first)};
    found.mark = rs_slice_head(found.rest, leading(found.rest, GROUP_MARKS) + rs_odd_space(found.rest));
    if (!first || first > GROUP_DIGITS || digits.text[0] == '0' || !found.mark.length)
        return found;
    while (rs_slice_equal(rs_slice_head(found.rest, found.mark.length), found.mark) &&
           count_digits(rs_slice_after(found.rest, found.mark.length)) == GROUP_DIGITS) {
        found.rest = rs_slice_after(found.rest, found.mark.length + GROUP_DIGITS);
        found.count++;
    }
    return found;
}

rs_typing rs_read_typed(rs_slice text, double *value) {
    if (rs_is_real(text, value))
        return RS_TYPED_PLAINLY;
    *value = 0;
    text = rs_slice_trim(rs_unquoted(text));
    uint32_t minus = leading(text, MINUSES);
    text = rs_slice_after(text, minus ? minus : rs_slice_at(text, 0) == '+');
    if (text.length > LONGEST_NUMBER || leading(text, MINUSES) || rs_slice_at(text, 0) == '+')
        return RS_TYPED_NO_NUMBER;

    grouping groups = find_groups(text);
    char mark = rs_slice_at(groups.mark, 0), point = rs_slice_at(groups.rest, 0);
    // A lone point is always decimal, and a lone comma may be.
    bool is_lone = groups.count == 1 && (mark == ',' || mark == '.') && point != ',' && point != '.';
    rs_slice tail = is_lone ? rs_slice_after(text, count_digits(text)) : groups.rest;
    if (groups.count && !is_lone && point == mark)
        return RS_TYPED_NO_NUMBER;
    bool has_comma =
        rs_slice_at(tail, 0) == ',' && rs_is_digit(rs_slice_at(tail, 1)) && tail.text > text.text;

    char plain[LONGEST_NUMBER];
    uint32_t length = 0;
    for (const char *c = text.text; c < text.text + text.length; c++)
        if (c >= tail.text || rs_is_digit(*c))
            plain[length++] = (char)(c == tail.text && has_comma ? '.' : *c);
    double size;
    if (!length || !rs_is_real((rs_slice){plain, length}, &size))
        return RS_TYPED_NO_NUMBER;
    *value = minus ? -size : size;
    if (!has_comma)
        return RS_TYPED_DECORATED;
    return is_lone && !groups.rest.length ? RS_TYPED_EITHER_WAY : RS_TYPED_DECIMAL_COMMA;
}
