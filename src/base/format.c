// A small printf, with its own conversion of numbers.
#include "base/format.h"

#include <float.h>
#include <stdint.h>

enum {
    DEFAULT_DIGITS = 6,
    MOST_DIGITS = 9,
    LOWEST_PLAIN_EXPONENT = -4,
    HIGHEST_PLAIN_EXPONENT = 9, // springs and forces are written out in files, so quote them likewise
};

typedef struct writer {
    char *text;
    size_t length, capacity;
} writer;

static void put(writer *out, char c) {
    if (out->length + 1 < out->capacity)
        out->text[out->length++] = c;
}

static void put_text(writer *out, const char *text, size_t limit) {
    for (size_t i = 0; text && i < limit && text[i]; i++)
        put(out, text[i]);
}

static void put_integer(writer *out, int64_t value) {
    if (value < 0)
        put(out, '-');
    value = value < 0 ? -value : value;
    int64_t place = 1;
    while (value / place >= 10)
        place *= 10;
    for (; place; place /= 10)
        put(out, (char)('0' + value / place % 10));
}

// Fills in the rounded digits of a positive number, and returns the power of ten of the first.
static int round_to_digits(double value, char *digits, int count) {
    int exponent = 0;
    for (; value >= 10; exponent++)
        value /= 10;
    for (; value < 1; exponent--)
        value *= 10;
    int64_t place = 1;
    for (int i = 1; i < count; i++)
        place *= 10;
    int64_t whole = (int64_t)(value * (double)place + 0.5);
    if (whole >= 10 * place) {
        whole /= 10;
        exponent++;
    }
    for (int i = count - 1; i >= 0; i--, whole /= 10)
        digits[i] = (char)('0' + whole % 10);
    return exponent;
}

static void put_real(writer *out, double value, int count) {
    if (value < 0)
        put(out, '-');
    value = value < 0 ? -value : value;
    if (value == 0) {
        put(out, '0');
        return;
    }
    if (!(value <= DBL_MAX)) {
        put_text(out, value > 0 ? "inf" : "nan", SIZE_MAX);
        return;
    }
    char digits[MOST_DIGITS + 1] = {0};
    int exponent = round_to_digits(value, digits, count);
    while (count > 1 && digits[count - 1] == '0')
        count--;
    int point = exponent < LOWEST_PLAIN_EXPONENT || exponent > HIGHEST_PLAIN_EXPONENT ? 0 : exponent;
    for (int i = point < 0 ? point : 0; i < count || i <= point; i++) {
        put(out, i >= 0 && i < count ? digits[i] : '0');
        if (i == point && i + 1 < count)
            put(out, '.');
    }
    if (point != exponent) {
        put(out, 'e');
        put_integer(out, exponent);
    }
}

size_t rs_format_list(char *buffer, size_t capacity, const char *pattern, va_list arguments) {
    writer out = {buffer, 0, capacity};
    for (const char *at = pattern; *at; at++) {
        if (*at != '%' || !at[1]) {
            put(&out, *at);
            continue;
        }
        int precision = -1;
        if (*++at == '.' && at[1] && at[2]) {
            precision = at[1] == '*' ? va_arg(arguments, int) : at[1] - '0';
            at += 2;
        }
        if (*at == 's')
            put_text(&out, va_arg(arguments, const char *), precision < 0 ? SIZE_MAX : (size_t)precision);
        else if (*at == 'c')
            put(&out, (char)va_arg(arguments, int));
        else if (*at == 'd' || *at == 'u')
            put_integer(&out, *at == 'd' ? (int64_t)va_arg(arguments, int) : va_arg(arguments, unsigned));
        else if (*at == 'g')
            put_real(&out, va_arg(arguments, double),
                     precision < 1 || precision > MOST_DIGITS ? DEFAULT_DIGITS : precision);
        else
            put(&out, *at);
    }
    if (capacity)
        buffer[out.length] = 0;
    return out.length;
}

size_t rs_format(char *buffer, size_t capacity, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    size_t length = rs_format_list(buffer, capacity, pattern, arguments);
    va_end(arguments);
    return length;
}
