// Cuts a Torque script into tokens.
#include "hover/script.h"
#include "text/number.h"
#include "text/typed.h"

static const char *const LONG_SIGNS[] = {
    "<<=", ">>=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "++", "--",
    "!$=", "$=",  "==", "!=", "<=", ">=", "<<", ">>", "&&", "||", "::"};

static void consume(rs_torque_script *script, uint32_t count) {
    rs_slice taken = rs_slice_head(script->rest, count);
    for (uint32_t i = 0; i < taken.length; i++) {
        script->place.line += taken.text[i] == '\n';
        script->place.column = taken.text[i] == '\n' ? 1 : script->place.column + 1;
    }
    script->rest = rs_slice_after(script->rest, count);
}

static uint32_t block_comment_length(rs_torque_script *script) {
    const uint32_t mark = sizeof "/*" - 1;
    rs_slice inside = rs_slice_after(script->rest, mark);
    uint32_t end = rs_slice_find_word(inside, "*/");
    if (end == inside.length)
        rs_log_warning(&script->loader->log, script->place, "unclosed-comment",
                       "this comment runs to the end of the file; close it with */");
    return mark + end + mark;
}

static void skip_space(rs_torque_script *script) {
    while (script->rest.length) {
        if ((unsigned char)script->rest.text[0] <= ' ')
            consume(script, 1);
        else if (rs_odd_space(script->rest))
            consume(script, rs_odd_space(script->rest));
        else if (rs_slice_starts(script->rest, "//"))
            consume(script, rs_slice_find(script->rest, '\n'));
        else if (rs_slice_starts(script->rest, "/*"))
            consume(script, block_comment_length(script));
        else
            return;
    }
}

static bool starts_word(char c) {
    return rs_is_letter(c) || c == '_' || (unsigned char)c >= 0x80;
}

static uint32_t word_end(rs_slice text, uint32_t at) {
    for (;; at++) {
        rs_slice rest = rs_slice_after(text, at);
        char next = rs_slice_at(rest, 0);
        if (rs_slice_starts(rest, "::"))
            at++;
        else if ((!starts_word(next) && !rs_is_digit(next)) || rs_odd_space(rest))
            return at;
    }
}

// A string ends with its line at the latest, so that one stray quote does not swallow the file.
static void read_string(rs_torque_script *script) {
    rs_slice text = script->rest;
    uint32_t end = 1;
    while (end < text.length && text.text[end] != text.text[0] && text.text[end] != '\n')
        end += text.text[end] == '\\' ? 2 : 1;
    if (rs_slice_at(text, end) != text.text[0])
        rs_log_warning(&script->loader->log, script->place, "unclosed-string",
                       "this string has no closing quote");
    script->token =
        (rs_torque_token){RS_TORQUE_STRING, rs_slice_after(rs_slice_head(text, end), 1), script->place};
    consume(script, end + 1);
}

static rs_torque_kind kind_of(rs_slice text, bool after_value) {
    char first = rs_slice_at(text, 0), second = rs_slice_at(text, 1);
    if (!text.length)
        return RS_TORQUE_END;
    if (starts_word(first))
        return RS_TORQUE_WORD;
    if ((first == '$' || (first == '%' && !after_value)) && starts_word(second))
        return RS_TORQUE_VARIABLE;
    return rs_is_digit(first) || (first == '.' && rs_is_digit(second)) ? RS_TORQUE_NUMBER : RS_TORQUE_SIGN;
}

// The length of a number with a decimal comma, separators of thousands or a typographic minus, none of which
// means anything else outside brackets; 0 if the text starts with no such number.
static uint32_t typed_length(rs_slice text) {
    enum {
        MINUS_BYTES = 3,
    };
    uint32_t length = rs_slice_starts(text, "\xe2\x88\x92") ? MINUS_BYTES : 0;
    for (uint32_t mark = 0; rs_is_digit(rs_slice_at(text, length + mark));) {
        length += mark + 1;
        char next = rs_slice_at(text, length);
        mark = next == ',' || next == '.' || next == '\'' || next == ' '
                   ? 1
                   : rs_odd_space(rs_slice_after(text, length));
    }
    double value;
    return rs_read_typed(rs_slice_head(text, length), &value) > RS_TYPED_PLAINLY ? length : 0;
}

static uint32_t length_of(rs_slice text, rs_torque_kind kind) {
    double value;
    if (kind == RS_TORQUE_NUMBER && !rs_slice_starts_any_case(text, "0x"))
        return rs_parse_real(text, &value);
    if (kind != RS_TORQUE_SIGN)
        return word_end(text, 1);
    for (uint32_t i = 0; i < RS_COUNT_OF(LONG_SIGNS); i++)
        if (rs_slice_starts(text, LONG_SIGNS[i]))
            return rs_slice_of(LONG_SIGNS[i]).length;
    return 1;
}

static void count_brackets(rs_torque_script *script, char sign) {
    if (sign == '(' || sign == '[')
        script->brackets++;
    else if (sign == ')' || sign == ']')
        script->brackets -= script->brackets > 0;
    else if (sign == '{' || sign == '}')
        script->brackets = 0;
}

void rs_torque_advance(rs_torque_script *script) {
    if (script->failure)
        script->rest.length = 0;
    skip_space(script);
    if (rs_slice_at(script->rest, 0) == '"' || rs_slice_at(script->rest, 0) == '\'') {
        read_string(script);
        return;
    }
    rs_torque_kind last = script->token.kind;
    bool after_value = last == RS_TORQUE_NUMBER || last == RS_TORQUE_VARIABLE || last == RS_TORQUE_STRING ||
                       rs_torque_at(script, "]") || (script->brackets && rs_torque_at(script, ")"));
    uint32_t typed = script->brackets ? 0 : typed_length(script->rest);
    script->token.kind = typed ? RS_TORQUE_NUMBER : kind_of(script->rest, after_value);
    uint32_t length = typed ? typed : length_of(script->rest, script->token.kind);
    count_brackets(script, rs_slice_at(script->rest, 0));
    script->token.text = rs_slice_head(script->rest, length);
    script->token.place = script->place;
    consume(script, length);
}

bool rs_torque_at(const rs_torque_script *script, const char *text) {
    return script->token.kind != RS_TORQUE_STRING && rs_slice_is_any_case(script->token.text, text);
}

bool rs_torque_take(rs_torque_script *script, const char *text) {
    bool there = rs_torque_at(script, text);
    if (there)
        rs_torque_advance(script);
    return there;
}

void rs_torque_skip(rs_torque_script *script) {
    rs_place start = script->token.place;
    int32_t depth = 0;
    do {
        depth += rs_torque_at(script, "(") || rs_torque_at(script, "[") || rs_torque_at(script, "{");
        depth -= rs_torque_at(script, ")") || rs_torque_at(script, "]") || rs_torque_at(script, "}");
        rs_torque_advance(script);
    } while (depth > 0 && script->token.kind != RS_TORQUE_END);
    if (depth > 0)
        rs_log_warning(&script->loader->log, start, "unclosed-bracket",
                       "this bracket is never closed, so the rest of the file is skipped");
}
