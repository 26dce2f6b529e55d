// Finds lines and fields.
#include "text/scan.h"

typedef struct ascii_set {
    uint64_t bits[2];
} ascii_set;

bool rs_next_line(rs_scanner *scanner) {
    if (!scanner->rest.length)
        return false;
    uint32_t end = rs_slice_find(scanner->rest, '\n');
    scanner->line = rs_slice_head(scanner->rest, end);
    scanner->rest = rs_slice_after(scanner->rest, end + 1);
    scanner->line_number++;
    return true;
}

rs_place rs_scanner_place(const rs_scanner *scanner, rs_slice part) {
    uintptr_t offset = (uintptr_t)part.text - (uintptr_t)scanner->line.text;
    return (rs_place){scanner->file, scanner->line_number,
                      offset <= scanner->line.length ? (uint32_t)offset + 1 : 0};
}

static ascii_set set_of(const char *characters) {
    ascii_set set = {{0, 0}};
    for (; *characters; characters++)
        set.bits[*characters / 64] |= (uint64_t)1 << *characters % 64;
    return set;
}

static bool set_has(const ascii_set *set, char c) {
    unsigned char code = (unsigned char)c;
    return code < 128 && set->bits[code / 64] >> code % 64 & 1;
}

static inline bool take_field(rs_slice *rest, const ascii_set *separators, rs_slice *field) {
    uint32_t start = 0;
    while (start < rest->length && set_has(separators, rest->text[start]))
        start++;
    uint32_t end = start;
    while (end < rest->length && !set_has(separators, rest->text[end]))
        end++;
    *field = rs_slice_after(rs_slice_head(*rest, end), start);
    *rest = rs_slice_after(*rest, end);
    return end > start;
}

bool rs_next_field(rs_slice *rest, const char *separators, rs_slice *field) {
    ascii_set set = set_of(separators);
    return take_field(rest, &set, field);
}

uint32_t rs_split(rs_slice text, const char *separators, rs_slice *fields, uint32_t capacity) {
    ascii_set set = set_of(separators);
    uint32_t count = 0;
    for (rs_slice field; count < capacity && take_field(&text, &set, &field);)
        fields[count++] = field;
    return count;
}

bool rs_is_among(rs_slice word, const char *list) {
    for (rs_slice rest = rs_slice_of(list), listed; rs_next_field(&rest, " ", &listed);)
        if (rs_slice_equal(word, listed))
            return true;
    return false;
}
