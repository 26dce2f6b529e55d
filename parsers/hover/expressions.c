// Works out expressions. Nothing is called: a function's result is empty text.
#include "hover/script.h"
#include "text/number.h"
#include "text/typed.h"

#include <math.h>
#include <string.h>

enum {
    MAX_DEPTH = 64,
    MAX_TEXT_BYTES = 1 << 24, // that all of a script's expressions may make
    NUMBER_BYTES = 32,
};

typedef struct operation {
    const char *sign;
    uint8_t rank;     // the higher binds tighter
    char code;        // for `arithmetic`; 0 for an operation on text
    const char *glue; // of a join
} operation;

static const operation OPERATIONS[] = {
    {"||", 1, 'o', NULL}, {"&&", 2, 'a', NULL}, {"|", 3, '|', NULL},  {"^", 4, '^', NULL},
    {"&", 5, '&', NULL},  {"==", 6, '=', NULL}, {"!=", 6, '!', NULL}, {"<", 7, '<', NULL},
    {">", 7, '>', NULL},  {"<=", 7, 'l', NULL}, {">=", 7, 'g', NULL}, {"@", 8, 0, ""},
    {"SPC", 8, 0, " "},   {"TAB", 8, 0, "\t"},  {"NL", 8, 0, "\n"},   {"$=", 8, 0, NULL},
    {"!$=", 8, 0, NULL},  {"<<", 9, 'L', NULL}, {">>", 9, 'R', NULL}, {"+", 10, '+', NULL},
    {"-", 10, '-', NULL}, {"*", 11, '*', NULL}, {"/", 11, '/', NULL}, {"%", 11, '%', NULL},
};

static const rs_slice EMPTY = {"", 0};

double rs_torque_number(rs_slice text, bool *whole) {
    text = rs_slice_trim(text);
    double value = rs_slice_is_any_case(text, "true");
    bool is_flag = value != 0 || rs_slice_is_any_case(text, "false");
    uint32_t length = is_flag ? text.length : rs_parse_real(text, &value);
    double typed;
    rs_typing typing = length < text.length ? rs_read_typed(text, &typed) : RS_TYPED_NO_NUMBER;
    if (typing == RS_TYPED_DECORATED || typing == RS_TYPED_DECIMAL_COMMA)
        value = typed, length = text.length;
    if (whole)
        *whole = length && length == text.length;
    return value;
}

static double number_of(rs_slice text) {
    return rs_torque_number(text, NULL);
}

// NULL once the script has failed.
static char *new_text(rs_torque_script *script, uint32_t length) {
    if (!script->failure && length > MAX_TEXT_BYTES - script->text_bytes) {
        rs_log_error(&script->loader->log, script->token.place, "too-complex",
                     "the expressions up to here make more than %d bytes of text", MAX_TEXT_BYTES);
        script->failure = RIGSIM_ERROR_LIMIT;
    }
    if (script->failure)
        return NULL;
    script->text_bytes += length;
    char *text = RS_TAKE(&script->loader->pool, char, length + 1);
    script->failure = text ? RIGSIM_OK : RIGSIM_ERROR_MEMORY;
    return text;
}

static rs_slice join(rs_torque_script *script, rs_slice left, const char *glue, rs_slice right) {
    uint32_t middle = glue[0] != 0, length = left.length + middle + right.length;
    char *text = new_text(script, length);
    if (!text)
        return EMPTY;
    memcpy(text, left.text, left.length);
    text[left.length] = glue[0];
    memcpy(text + left.length + middle, right.text, right.length);
    return (rs_slice){text, length};
}

// What is not finite becomes a word, which is reported if a field needs its number.
static rs_slice text_of(rs_torque_script *script, double value) {
    char digits[NUMBER_BYTES];
    rs_format(digits, sizeof digits, "%.9g", value);
    return join(script, rs_slice_of(digits), "", EMPTY);
}

// The whole part, wrapped into 32 bits. The test keeps the conversion defined.
static uint32_t bits_of(double value) {
    return fabs(value) < 0x1p62 ? (uint32_t)(int64_t)value : 0;
}

static double arithmetic(char code, double a, double b) {
    uint32_t i = bits_of(a), j = bits_of(b);
    // clang-format off
    switch (code) {
    case '+': return a + b;
    case '-': return a - b;
    case '*': return a * b;
    case '/': return a / b;
    case '%': return j ? (double)((int64_t)(int32_t)i % (int32_t)j) : 0;
    case 'L': return i << (j & 31);
    case 'R': return i >> (j & 31);
    case '&': return i & j;
    case '^': return i ^ j;
    case '|': return i | j;
    case '<': return a < b;
    case '>': return a > b;
    case 'l': return a <= b;
    case 'g': return a >= b;
    case '=': return a == b;
    case '!': return a != b;
    case 'a': return a != 0 && b != 0;
    default: return a != 0 || b != 0;
    }
    // clang-format on
}

static rs_slice apply(rs_torque_script *script, const operation *op, rs_slice left, rs_slice right) {
    if (op->glue)
        return join(script, left, op->glue, right);
    if (!op->code)
        return text_of(script, rs_slice_equal_any_case(left, right) == (op->sign[0] == '$'));
    return text_of(script, arithmetic(op->code, number_of(left), number_of(right)));
}

static rs_slice unescape(rs_torque_script *script, rs_slice raw) {
    char *text = rs_slice_has(raw, '\\') ? new_text(script, raw.length) : NULL;
    if (!text)
        return raw;
    uint32_t length = 0;
    for (uint32_t i = 0; i < raw.length; i++) {
        bool escaped = raw.text[i] == '\\' && i + 1 < raw.length;
        i += escaped;
        char c = raw.text[i];
        if (escaped && (c == 'n' || c == 't'))
            c = c == 'n' ? '\n' : '\t';
        text[length++] = c;
    }
    return (rs_slice){text, length};
}

static rs_slice hexadecimal(rs_torque_script *script, rs_slice digits) {
    static const rs_slice DIGITS = {"0123456789abcdef", 16};
    double value = 0;
    for (uint32_t i = 0; i < digits.length; i++) {
        uint32_t digit = rs_slice_find(DIGITS, rs_lower(digits.text[i]));
        script->malformed |= digit == DIGITS.length;
        value = value * DIGITS.length + digit;
    }
    return text_of(script, value);
}

static void expect(rs_torque_script *script, const char *sign) {
    script->malformed = script->malformed || !rs_torque_take(script, sign);
}

static rs_slice value_of(rs_torque_script *script, uint32_t index, rs_slice name) {
    const rs_torque_setting *setting = rs_torque_setting_at(script, index);
    if (!script->doubt.name.length)
        script->doubt = setting ? setting->doubt : (rs_torque_doubt){name, 0};
    return setting ? setting->value : EMPTY;
}

// The one that a sign such as *= or ++ applies before it assigns; NULL for any other token.
static const operation *operation_assigned(const rs_torque_script *script) {
    rs_slice sign = script->token.text;
    bool is_step = rs_torque_at(script, "++") || rs_torque_at(script, "--");
    if (script->token.kind != RS_TORQUE_SIGN || !(is_step || rs_slice_ends_any_case(sign, "=")))
        return NULL;
    for (uint32_t i = 0; i < RS_COUNT_OF(OPERATIONS); i++)
        if (OPERATIONS[i].code && strchr("+-*/%&|^LR", OPERATIONS[i].code) &&
            rs_slice_is(rs_slice_head(sign, sign.length - 1), OPERATIONS[i].sign))
            return &OPERATIONS[i];
    return NULL;
}

bool rs_torque_at_assignment(const rs_torque_script *script) {
    return rs_torque_at(script, "=") || operation_assigned(script);
}

// NOLINTBEGIN(misc-no-recursion): MAX_DEPTH bounds it
rs_slice rs_torque_name(rs_torque_script *script) {
    rs_slice name = script->token.text;
    rs_torque_advance(script);
    if (!rs_torque_take(script, "["))
        return name;
    name = join(script, name, "", rs_torque_expression(script));
    while (!script->malformed && rs_torque_take(script, ","))
        name = join(script, name, "_", rs_torque_expression(script));
    expect(script, "]");
    return name;
}

// A bare word, a call, or a field of a block.
static rs_slice read_word(rs_torque_script *script) {
    rs_slice word = script->token.text;
    rs_torque_advance(script);
    uint32_t setting = RIGSIM_NONE;
    bool has_field = rs_torque_take(script, ".");
    if (has_field && script->token.kind == RS_TORQUE_WORD) {
        rs_slice field = rs_torque_name(script);
        const rs_torque_block *block = rs_torque_block_at(script, rs_names_find(&script->block_names, word));
        setting = rs_torque_field(script, block, field);
    }
    if (rs_torque_at(script, "("))
        rs_torque_skip(script);
    else if (!has_field)
        return rs_slice_is_any_case(word, "true") || rs_slice_is_any_case(word, "false")
                   ? text_of(script, number_of(word))
                   : word;
    return value_of(script, setting, word);
}

// It may be assigned to on the way, as in `$a = $b = 3`.
static rs_slice read_variable(rs_torque_script *script) {
    rs_torque_setting setting = {.place = script->token.place};
    setting.name = rs_torque_name(script);
    uint32_t old = rs_names_find(&script->globals, setting.name);
    if (script->malformed || !rs_torque_at_assignment(script))
        return value_of(script, old, setting.name);
    setting.value = rs_torque_assigned_value(script, setting.name, old);
    setting.doubt = script->doubt;
    if (!script->malformed && !script->failure)
        rs_torque_store(script, NULL, setting);
    return setting.value;
}

static rs_slice read_number(rs_torque_script *script, rs_torque_token token) {
    if (rs_slice_starts_any_case(token.text, "0x"))
        return hexadecimal(script, rs_slice_after(token.text, 2));
    double value;
    rs_typing typing = rs_read_typed(token.text, &value);
    if (typing == RS_TYPED_EITHER_WAY)
        rs_log_warning(&script->loader->log, token.place, "decimal-comma",
                       "'%.*s' could be %g or %g, and is read as the former; write the one that is meant",
                       RS_QUOTE(token.text), value, 1000 * value);
    return typing > RS_TYPED_PLAINLY ? text_of(script, value) : token.text;
}

static rs_slice read_term(rs_torque_script *script) {
    rs_torque_token token = script->token;
    if (token.kind == RS_TORQUE_WORD)
        return read_word(script);
    if (token.kind == RS_TORQUE_VARIABLE)
        return read_variable(script);
    if (token.kind == RS_TORQUE_STRING || token.kind == RS_TORQUE_NUMBER) {
        rs_torque_advance(script);
        return token.kind == RS_TORQUE_NUMBER ? read_number(script, token) : unescape(script, token.text);
    }
    expect(script, "(");
    rs_slice inside = rs_torque_expression(script);
    expect(script, ")");
    return inside;
}

static bool descend(rs_torque_script *script) {
    script->malformed |= script->depth == MAX_DEPTH;
    script->depth += !script->malformed;
    return !script->malformed;
}

static rs_slice read_unary(rs_torque_script *script) {
    char sign = rs_slice_at(script->token.text, 0);
    if (!rs_torque_take(script, "-") && !rs_torque_take(script, "+") && !rs_torque_take(script, "!") &&
        !rs_torque_take(script, "~"))
        return read_term(script);
    if (!descend(script))
        return EMPTY;
    double value = number_of(read_unary(script));
    script->depth--;
    if (sign == '!' || sign == '~')
        return text_of(script, sign == '!' ? value == 0 : (int32_t)~bits_of(value));
    return text_of(script, sign == '-' ? 0 - value : value);
}

static const operation *operation_at(const rs_torque_script *script) {
    for (uint32_t i = 0; i < RS_COUNT_OF(OPERATIONS) && !script->malformed; i++)
        if (rs_torque_at(script, OPERATIONS[i].sign))
            return &OPERATIONS[i];
    return NULL;
}

static rs_slice read_above(rs_torque_script *script, uint32_t rank) {
    rs_slice left = read_unary(script);
    for (const operation *op; (op = operation_at(script)) && op->rank > rank;) {
        rs_torque_advance(script);
        left = apply(script, op, left, read_above(script, op->rank));
    }
    return left;
}

rs_slice rs_torque_expression(rs_torque_script *script) {
    if (!descend(script))
        return EMPTY;
    rs_slice value = read_above(script, 0);
    if (!script->malformed && rs_torque_take(script, "?")) {
        rs_slice if_true = rs_torque_expression(script);
        expect(script, ":");
        rs_slice if_false = rs_torque_expression(script);
        value = number_of(value) != 0 ? if_true : if_false;
    }
    script->depth--;
    return value;
}

rs_slice rs_torque_assigned_value(rs_torque_script *script, rs_slice name, uint32_t old) {
    const operation *op = operation_assigned(script);
    bool is_step = rs_torque_at(script, "++") || rs_torque_at(script, "--");
    rs_torque_advance(script);
    rs_slice value = is_step ? rs_slice_of("1") : rs_torque_expression(script);
    return op ? apply(script, op, value_of(script, old, name), value) : value;
}
// NOLINTEND(misc-no-recursion)
