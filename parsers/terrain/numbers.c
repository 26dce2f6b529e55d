#include "terrain/numbers.h"

#include "text/number.h"
#include "text/scan.h"
#include "text/typed.h"

rs_slice rs_bare_value(rs_slice text) {
    text = rs_slice_trim(text);
    for (uint32_t i = 1; i < text.length; i++) {
        rs_slice rest = rs_slice_after(text, i);
        if (rs_is_blank(text.text[i - 1]) &&
            (*rest.text == '#' || *rest.text == ';' || rs_slice_starts(rest, "//")))
            return rs_slice_trim(rs_unquoted(rs_slice_trim(rs_slice_head(text, i))));
    }
    return rs_slice_trim(rs_unquoted(text));
}

// What follows a number may be a unit or a remark, but not more of a number that was cut short.
static bool read_number(rs_slice field, double *value) {
    uint32_t length = rs_parse_real(field, value);
    return length && !(length + 1 < field.length && rs_is_digit(field.text[length + 1]));
}

static bool read_typed(rs_slice field, double *value) {
    field.length -= field.text[field.length - 1] == ',';
    rs_typing typing = rs_read_typed(field, value);
    return typing != RS_TYPED_NO_NUMBER && typing != RS_TYPED_EITHER_WAY;
}

static bool read_fields(rs_slice text, const char *separators, bool (*read)(rs_slice, double *),
                        double *values, uint32_t count) {
    rs_slice fields[RS_MOST_NUMBERS + 1];
    bool is_good = rs_split(text, separators, fields, count + 1) == count;
    for (uint32_t i = 0; is_good && i < count; i++)
        is_good = read(fields[i], &values[i]);
    return is_good;
}

bool rs_read_numbers(rs_slice text, double *values, uint32_t count) {
    return read_fields(text, " \t,;", read_number, values, count) ||
           read_fields(text, count > 1 ? " \t;" : "", read_typed, values, count);
}

uint32_t rs_take_numbers(rs_slice *line, double *values, uint32_t most) {
    uint32_t count = 0;
    for (bool has_comma = true; has_comma && count < most; count++) {
        rs_slice rest = rs_slice_trim(*line);
        uint32_t length = rs_parse_real(rest, &values[count]);
        if (!length)
            break;
        has_comma = rs_slice_at(rest, length) == ',';
        *line = rs_slice_after(rest, length + has_comma);
    }
    return count;
}
