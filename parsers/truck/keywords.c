// Finds the keyword that a line begins with.
#include "truck/keywords.h"

#include <string.h>

#define SYNTAX(id, name, form, use, min_fields, shape)                                                       \
    {{(name), sizeof(name) - 1}, (form), (use), (min_fields), (shape)},
const truck_syntax rs_truck_syntax[KEY_NONE] = {TRUCK_KEYWORDS(SYNTAX)};

truck_keyword rs_truck_leading_keyword(rs_slice line) {
    if (!rs_is_letter(rs_slice_at(line, 0)))
        return KEY_NONE;
    if (rs_slice_starts_any_case(line, "forset"))
        return KEY_FORSET;
    uint32_t length = 0;
    while (length < line.length && !strchr(TRUCK_SEPARATORS ";/", line.text[length]))
        length++;
    for (uint32_t keyword = 0; keyword < KEY_NONE; keyword++) {
        rs_slice name = rs_truck_syntax[keyword].name;
        if (name.length == length && rs_slice_equal_any_case(name, rs_slice_head(line, length)))
            return (truck_keyword)keyword;
    }
    return KEY_NONE;
}

bool rs_truck_keyword_stands(truck_keyword keyword, rs_slice line) {
    rs_slice rest = rs_slice_after(line, rs_truck_syntax[keyword].name.length);
    if (!(rs_truck_syntax[keyword].form & INLINE))
        return rs_slice_trim(rest).length == 0;
    return keyword == KEY_FORSET || (rest.length && strchr(TRUCK_SEPARATORS, rest.text[0]));
}
