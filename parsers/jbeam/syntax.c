// JBeam's relaxed JSON: comments, commas as white space, bare keys and optional outer braces.
#include "jbeam/commas.h"
#include "jbeam/front.h"
#include "text/number.h"
#include "text/scan.h"
#include "text/typed.h"

#include <string.h>

typedef struct reader {
    jbeam *j;
    rs_scanner scanner;
    rs_slice rest; // of the current line
    bool has_fault;
    bool has_ended;         // no fault counts after the closing brace
    bool is_checked;        // what is merely suspect gets a warning
    const char *number_end; // of the latest number
    rs_place open_row;      // of the first row that seems to run on into the next
} reader;

static rs_place here(const reader *r) {
    return rs_scanner_place(&r->scanner, r->rest);
}

static bool has_stopped(const reader *r) {
    return r->has_fault || rs_jbeam_failed(r->j);
}

RS_PRINTF(4, 5) static void fault(reader *r, rs_place place, const char *code, const char *pattern, ...) {
    if (has_stopped(r) || r->has_ended)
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

static bool take_any_case(reader *r, const char *word) {
    bool is_next = rs_slice_starts_any_case(r->rest, word);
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
        else if (c >= 0x80 && rs_odd_space(r->rest))
            skip(r, rs_odd_space(r->rest));
        else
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

static bool read_number(reader *r, jbeam_value *value) {
    double sign = rs_slice_at(r->rest, 0) == '-' ? -1 : 1;
    if (take(r, "Infinity") || take(r, "+Infinity") || take(r, "-Infinity")) {
        value->number = sign * HUGE_VAL;
        return true;
    }
    rs_slice typed = rs_slice_head(r->rest, rs_parse_real(r->rest, &value->number));
    if (!typed.length)
        return false;
    int32_t whole;
    value->count = typed.length;
    value->traits = rs_parse_integer(typed, &whole) == typed.length ? JBEAM_IS_WHOLE : 0;
    if (r->number_end && r->number_end + 1 == typed.text && *r->number_end == ',' &&
        rs_is_digit(typed.text[0]))
        value->traits |= JBEAM_IS_TIGHT;
    skip(r, typed.length);
    r->number_end = typed.text + typed.length;
    if (take(r, "#INF")) {
        value->number = sign * HUGE_VAL;
        read_word(r);
    }
    return true;
}

// Under a key there is room for one number only, so digits after its comma belong to it, unless they are the
// next key.
static void read_rest_of_number(reader *r, jbeam_value *value) {
    uint32_t length = 0;
    double group;
    while (rs_slice_at(r->rest, length) == ',' && rs_is_digit(rs_slice_at(r->rest, length + 1)))
        length += 1 + rs_parse_real(rs_slice_after(r->rest, length + 1), &group);
    if (!length || r->number_end != r->rest.text)
        return;
    char next = rs_slice_at(rs_slice_trim(rs_slice_after(r->rest, length)), 0);
    if (next == ':' || next == '=' || rs_is_word_character(rs_slice_at(r->rest, length)))
        return;
    rs_slice typed = {r->rest.text - value->count, value->count + length};
    skip(r, length);
    rs_typing typing = rs_read_typed(typed, &value->number);
    if (typing != RS_TYPED_NO_NUMBER && typing != RS_TYPED_EITHER_WAY)
        rs_jbeam_warn(r->j, value->place, "decimal-comma",
                      "%.*s is read as %.9g; BeamNG needs it written so, with no comma", RS_QUOTE(typed),
                      value->number);
    else
        fault(r, value->place, "decimal-comma",
              "the comma in %.*s could mark decimals or thousands; write a point, or nothing",
              RS_QUOTE(typed));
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

static void read_member(reader *r, uint32_t depth) {
    rs_slice key = read_key(r);
    jbeam_value member = read_value(r, depth);
    if (member.kind == JBEAM_NUMBER)
        read_rest_of_number(r, &member);
    if (member.kind == JBEAM_ARRAY && r->is_checked)
        rs_jbeam_check_list(r->j, &member);
    member.use = rs_jbeam_new_use(r->j, key);
    rs_jbeam_push_as(r->j, key, &member);
}

static jbeam_value read_object(reader *r, bool has_braces, rs_place start, uint32_t depth) {
    uint32_t mark = rs_jbeam_mark(r->j);
    r->open_row.line = 0;
    for (char next = peek(r); next && next != '}'; next = peek(r))
        read_member(r, depth + 1);
    if (has_braces && !peek(r))
        fault(r, start, "unclosed-bracket", "the file ends before this bracket is closed; add its }");
    skip(r, 1);
    bool holds_parts = !depth && rs_path_ends(r->scanner.file, ".jbeam");
    const char *repeat_code = holds_parts ? "duplicate-part" : "duplicate-key";
    return rs_jbeam_close_written(r->j, mark, start, r->is_checked && !r->has_fault ? repeat_code : NULL);
}

// A lost ] shows only once the table has ended. The row that lacks it seems to hold the rows below it.
static jbeam_value read_array(reader *r, rs_place start, uint32_t depth) {
    uint32_t mark = rs_jbeam_mark(r->j);
    bool has_cells = false;
    for (char next = peek(r); next && next != ']'; next = peek(r)) {
        if (next == ':' || next == '}')
            fault(r, r->open_row.line ? r->open_row : start, "unclosed-bracket",
                  "this bracket is still open at the %c on line %u; add its ]", next, (unsigned)here(r).line);
        if (next == '[' && has_cells && !r->open_row.line && here(r).line > start.line &&
            here(r).column <= start.column)
            r->open_row = start;
        rs_place open_row = r->open_row;
        jbeam_value item = read_value(r, depth + 1);
        r->open_row = open_row.line ? open_row : r->open_row;
        has_cells |= item.kind < JBEAM_ARRAY;
        rs_jbeam_push(r->j, &item);
    }
    if (!peek(r))
        fault(r, start, "unclosed-bracket", "the file ends before this bracket is closed; add its ]");
    skip(r, 1);
    return rs_jbeam_close(r->j, mark, JBEAM_ARRAY, start);
}

// Any list of words that opens a table may be its header, whose words then serve as keys.
static void track_columns(jbeam *j, const jbeam_value *table) {
    const jbeam_value *header = rs_jbeam_header_of(table);
    for (uint32_t i = 0; header && i < header->count; i++)
        if (header->items[i].kind == JBEAM_STRING)
            ((jbeam_value *)header->items)[i].use = rs_jbeam_new_use(j, header->items[i].text);
}

static jbeam_value read_value(reader *r, uint32_t depth) {
    char first = peek(r);
    jbeam_value value = {.kind = JBEAM_NIL, .place = here(r)};
    if ((first == '{' || first == '[') && depth >= JBEAM_MAX_NESTING) {
        fault(r, value.place, "nesting-too-deep", "brackets nest deeper than the limit of %d",
              JBEAM_MAX_NESTING);
    } else if (first == '{' && take(r, "{")) {
        value = read_object(r, true, value.place, depth);
    } else if (first == '[' && take(r, "[")) {
        value = read_array(r, value.place, depth);
        track_columns(r->j, &value);
    } else if (first == '"') {
        value.kind = JBEAM_STRING;
        value.text = read_string(r);
    } else if (read_number(r, &value)) {
        value.kind = JBEAM_NUMBER;
    } else if (take_any_case(r, "true") || take_any_case(r, "false")) {
        value.kind = JBEAM_BOOLEAN;
        value.number = rs_lower(first) == 't';
    } else if (!take_any_case(r, "null")) {
        expected(r, "a value (a number, a string in double quotes, true, false, [ or {)");
    }
    return value;
}

// The game stops at the brace that closes the file. Further closing brackets alone lose nothing.
static void check_what_follows(reader *r) {
    rs_place end = here(r);
    while (peek(r) == '}' || peek(r) == ']')
        skip(r, 1);
    if (peek(r))
        rs_jbeam_warn(
            r->j, here(r), "extra-brace",
            "from here on the file is ignored, as it is closed on line %u; look for a } too many above",
            (unsigned)end.line);
}

const jbeam_value *rs_jbeam_read_syntax(jbeam *j, const char *file, rs_slice text) {
    reader r = {.j = j, .scanner = {.file = file, .rest = text}, .is_checked = !j->is_in_common_folder};
    char first = peek(&r);
    jbeam_value root =
        first == '{' || first == '[' ? read_value(&r, 0) : read_object(&r, false, (rs_place){file, 1, 1}, 0);
    if (root.kind == JBEAM_ARRAY)
        fault(&r, root.place, "bad-syntax", "expected { and named entries, but the file holds a list");
    if (has_stopped(&r))
        return NULL;
    r.has_ended = true;
    if (r.is_checked)
        check_what_follows(&r);
    return rs_jbeam_keep(j, root);
}
