// JBeam's relaxed JSON: comments, commas as white space, bare keys and optional outer braces.
#include "jbeam/front.h"
#include "text/number.h"
#include "text/scan.h"

#include <string.h>

typedef struct reader {
    jbeam *j;
    rs_scanner scanner;
    rs_slice rest; // of the current line
    bool has_fault;
} reader;

static rs_place here(const reader *r) {
    return rs_scanner_place(&r->scanner, r->rest);
}

static bool has_stopped(const reader *r) {
    return r->has_fault || rs_jbeam_failed(r->j);
}

RS_PRINTF(4, 5) static void fault(reader *r, rs_place place, const char *code, const char *pattern, ...) {
    if (has_stopped(r))
        return;
    r->has_fault = true;
    va_list arguments;
    va_start(arguments, pattern);
    rs_log_list(&r->j->loader->log, RIGSIM_SEVERITY_ERROR, place, code, pattern, arguments);
    va_end(arguments);
}

static void skip(reader *r, uint32_t count) {
    r->rest = rs_slice_after(r->rest, count);
}

static bool take(reader *r, const char *word) {
    bool is_next = rs_slice_starts(r->rest, word);
    if (is_next)
        skip(r, (uint32_t)strlen(word));
    return is_next;
}

static bool next_line(reader *r) {
    bool has_line = rs_next_line(&r->scanner);
    if (has_line)
        r->rest = r->scanner.line;
    return has_line;
}

static void skip_block_comment(reader *r) {
    while (!has_stopped(r) && !take(r, "*/") && (r->rest.length || next_line(r))) {
        if (rs_slice_starts(r->rest, "/*") && rs_slice_at(r->rest, 2) != '/')
            fault(r, here(r), "unclosed-comment",
                  "comments do not nest; close the earlier one with */ first");
        if (!rs_slice_starts(r->rest, "*/"))
            skip(r, 1);
    }
}

// The first character of the next token, or 0 at the end.
static char peek(reader *r) {
    while (!has_stopped(r) && (r->rest.length || next_line(r))) {
        unsigned char c = (unsigned char)rs_slice_at(r->rest, 0);
        if (c <= ' ' || c == ',')
            skip(r, 1);
        else if (c == '/' && take(r, "//"))
            skip(r, r->rest.length);
        else if (c == '/' && take(r, "/*"))
            skip_block_comment(r);
        else if (c < 0x80 || !take(r, RS_NO_BREAK_SPACE))
            return (char)c;
    }
    return 0;
}

static rs_slice unescape(reader *r, rs_slice raw) {
    static const char ESCAPES[] = "\"\\bfnrt", MEANINGS[] = "\"\\\b\f\n\r\t";
    char *text = rs_slice_has(raw, '\\') ? RS_TAKE(r->j->pool, char, raw.length) : NULL;
    if (!text)
        return raw;
    uint32_t length = 0;
    for (uint32_t i = 0; i < raw.length; i++) {
        char next = rs_slice_at(raw, i + 1);
        const char *escape = raw.text[i] == '\\' && next ? strchr(ESCAPES, next) : NULL;
        text[length++] = (char)(escape ? MEANINGS[escape - ESCAPES] : raw.text[i]);
        i += escape != NULL;
    }
    return (rs_slice){text, length};
}

static rs_slice read_string(reader *r) {
    rs_place start = here(r);
    skip(r, 1);
    const char *first = r->rest.text;
    while (rs_slice_at(r->rest, 0) != '"') {
        if (r->rest.length)
            skip(r, r->rest.text[0] == '\\' ? 2 : 1);
        else if (!next_line(r)) {
            fault(r, start, "unclosed-string", "this string is never closed; add its \"");
            return rs_slice_of("");
        }
    }
    rs_slice raw = {first, (uint32_t)(r->rest.text - first)};
    skip(r, 1);
    return unescape(r, raw);
}

static rs_slice read_word(reader *r) {
    uint32_t length = 0;
    while (rs_is_word_character(rs_slice_at(r->rest, length)))
        length++;
    rs_slice word = rs_slice_head(r->rest, length);
    skip(r, length);
    return word;
}

static bool read_number(reader *r, double *number) {
    double sign = rs_slice_at(r->rest, 0) == '-' ? -1 : 1;
    if (take(r, "Infinity") || take(r, "+Infinity") || take(r, "-Infinity")) {
        *number = sign * HUGE_VAL;
        return true;
    }
    uint32_t length = rs_parse_real(r->rest, number);
    skip(r, length);
    if (length && take(r, "#INF")) {
        *number = sign * HUGE_VAL;
        read_word(r);
    }
    return length > 0;
}

static void expected(reader *r, const char *what) {
    if (r->rest.length)
        fault(r, here(r), "bad-syntax", "expected %s, but found '%.*s'", what, RS_QUOTE(r->rest));
    else
        fault(r, here(r), "bad-syntax", "expected %s, but the file ends", what);
}

static rs_slice read_key(reader *r) {
    bool is_quoted = peek(r) == '"';
    rs_slice key = is_quoted ? read_string(r) : read_word(r);
    if (!is_quoted && !key.length)
        expected(r, "a key in double quotes, or }");
    char separator = peek(r);
    if (separator == ':' || separator == '=')
        skip(r, 1);
    else
        expected(r, "':' after the key");
    return key;
}

static jbeam_value read_value(reader *r, uint32_t depth);

// Reads up to and including `closer`, which is 0 for a file without its outer braces.
static jbeam_value read_items(reader *r, jbeam_kind kind, char closer, rs_place start, uint32_t depth) {
    uint32_t mark = rs_jbeam_mark(r->j);
    if (depth >= JBEAM_MAX_NESTING)
        fault(r, start, "nesting-too-deep", "brackets nest deeper than the limit of %d", JBEAM_MAX_NESTING);
    for (char next = peek(r); next && next != (closer ? closer : '}'); next = peek(r)) {
        rs_slice key = kind == JBEAM_OBJECT ? read_key(r) : rs_slice_of("");
        jbeam_value item = read_value(r, depth + 1);
        rs_jbeam_push_as(r->j, key, &item);
    }
    if (closer && !peek(r))
        fault(r, start, "unclosed-bracket", "the file ends before this bracket is closed; add its %c",
              closer);
    skip(r, 1);
    return rs_jbeam_close(r->j, mark, kind, start);
}

static jbeam_value read_value(reader *r, uint32_t depth) {
    char first = peek(r);
    jbeam_value value = {.kind = JBEAM_NIL, .place = here(r)};
    if (first == '{' || first == '[') {
        skip(r, 1);
        return read_items(r, first == '{' ? JBEAM_OBJECT : JBEAM_ARRAY, first == '{' ? '}' : ']', value.place,
                          depth);
    }
    if (first == '"') {
        value.kind = JBEAM_STRING;
        value.text = read_string(r);
    } else if (read_number(r, &value.number)) {
        value.kind = JBEAM_NUMBER;
    } else if (take(r, "true") || take(r, "false")) {
        value.kind = JBEAM_BOOLEAN;
        value.number = first == 't';
    } else if (!take(r, "null")) {
        expected(r, "a value (a number, a string in double quotes, true, false, [ or {)");
    }
    return value;
}

const jbeam_value *rs_jbeam_read_syntax(jbeam *j, const char *file, rs_slice text) {
    reader r = {.j = j, .scanner = {.file = file, .rest = text}};
    char first = peek(&r);
    jbeam_value root = first == '{' || first == '['
                           ? read_value(&r, 0)
                           : read_items(&r, JBEAM_OBJECT, 0, (rs_place){file, 1, 1}, 0);
    if (root.kind == JBEAM_ARRAY)
        fault(&r, root.place, "bad-syntax", "expected { and named entries, but the file holds a list");
    return has_stopped(&r) ? NULL : rs_jbeam_keep(j, root);
}
