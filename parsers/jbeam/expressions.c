// "$=" formulas: Lua's expressions, worked out as they are read. They have no loops and no side effects.
#include "jbeam/front.h"
#include "text/number.h"

#include <string.h>

enum {
    MAX_ARGUMENTS = 32,
    MAX_STRING_BYTES = 4096, // that `..` may make
};

// Loosest first.
enum {
    ANY,
    OR,
    AND,
    COMPARISON,
    JOINING,
    SUM,
    PRODUCT,
    UNARY,
    POWER
};

typedef struct operation {
    const char *symbol;
    uint32_t level;
} operation;

// A symbol comes before any that it starts with.
static const operation OPERATIONS[] = {
    {"or", OR},         {"and", AND},      {"<=", COMPARISON}, {">=", COMPARISON}, {"==", COMPARISON},
    {"~=", COMPARISON}, {"<", COMPARISON}, {">", COMPARISON},  {"..", JOINING},    {"+", SUM},
    {"-", SUM},         {"*", PRODUCT},    {"/", PRODUCT},     {"%", PRODUCT},     {"^", POWER},
};

typedef struct evaluator {
    jbeam *j;
    const jbeam_value *scope;
    rs_place place;
    rs_slice rest;
    uint32_t depth;
    bool is_skipping;   // this is the operand that `and` or `or` does not need
    const char *fault;  // the first
    rs_slice undefined; // the latest variable that was nil
} evaluator;

static jbeam_value number_value(double number) {
    return (jbeam_value){.kind = JBEAM_NUMBER, .number = number};
}

static jbeam_value truth_value(bool truth) {
    return (jbeam_value){.kind = JBEAM_BOOLEAN, .number = truth};
}

static bool is_true(const jbeam_value *value) {
    return value->kind != JBEAM_NIL && (value->kind != JBEAM_BOOLEAN || value->number != 0);
}

static jbeam_value misread(evaluator *e, const char *fault) {
    e->fault = e->fault ? e->fault : fault;
    return rs_jbeam_nil;
}

// A fault of the values, which does not count where they are not needed.
static jbeam_value misuse(evaluator *e, const char *fault) {
    return e->is_skipping ? rs_jbeam_nil : misread(e, fault);
}

static char peek(evaluator *e) {
    while (e->rest.length && (unsigned char)e->rest.text[0] <= ' ')
        e->rest = rs_slice_after(e->rest, 1);
    return rs_slice_at(e->rest, 0);
}

static bool is_next(evaluator *e, const char *symbol) {
    return peek(e) == symbol[0] && rs_slice_starts(e->rest, symbol) &&
           !(rs_is_letter(symbol[0]) && rs_is_word_character(rs_slice_at(e->rest, (uint32_t)strlen(symbol))));
}

static rs_slice cut(evaluator *e, uint32_t length) {
    rs_slice head = rs_slice_head(e->rest, length);
    e->rest = rs_slice_after(e->rest, length);
    return head;
}

static bool take(evaluator *e, const char *symbol) {
    return is_next(e, symbol) && cut(e, (uint32_t)strlen(symbol)).length;
}

// A word, with its '$' and any ".word" that follow.
static rs_slice read_name(evaluator *e) {
    uint32_t length = 1;
    while (rs_is_word_character(rs_slice_at(e->rest, length)) ||
           (rs_slice_at(e->rest, length) == '.' && rs_is_word_character(rs_slice_at(e->rest, length + 1))))
        length++;
    return cut(e, length);
}

static double to_number(evaluator *e, const jbeam_value *value) {
    double number = 0;
    if (value->kind == JBEAM_NUMBER)
        return value->number;
    rs_slice text =
        value->kind == JBEAM_STRING ? rs_slice_trim(rs_jbeam_as_text(e->j, value)) : (rs_slice){0};
    if (!rs_is_real(text, &number))
        misuse(e, "it does arithmetic on something that is not a number");
    return number;
}

static jbeam_value join(evaluator *e, const jbeam_value *a, const jbeam_value *b) {
    if ((a->kind != JBEAM_STRING && a->kind != JBEAM_NUMBER) ||
        (b->kind != JBEAM_STRING && b->kind != JBEAM_NUMBER))
        return misuse(e, "it joins something that is neither a string nor a number");
    rs_slice head = rs_jbeam_as_text(e->j, a), tail = rs_jbeam_as_text(e->j, b);
    uint32_t length = head.length + tail.length;
    if (length > MAX_STRING_BYTES)
        return misuse(e, "it makes a string longer than the limit of 4096 bytes");
    char *text = rs_jbeam_spend(e->j, length / JBEAM_BYTES_PER_STEP, e->place)
                     ? RS_TAKE(e->j->pool, char, length)
                     : NULL;
    if (!text)
        return rs_jbeam_nil;
    memcpy(text, head.text, head.length);
    memcpy(text + head.length, tail.text, tail.length);
    return (jbeam_value){.kind = JBEAM_STRING, .text = {text, length}};
}

static jbeam_value compare(evaluator *e, const char *symbol, const jbeam_value *a, const jbeam_value *b) {
    bool is_alike = a->kind == b->kind, is_less = false, is_equal = is_alike && a->kind == JBEAM_NIL;
    if (is_alike && a->kind == JBEAM_STRING) {
        int order = rs_slice_compare(rs_jbeam_as_text(e->j, a), b->text);
        is_less = order < 0;
        is_equal = order == 0;
    } else if (is_alike && (a->kind == JBEAM_NUMBER || a->kind == JBEAM_BOOLEAN)) {
        is_less = a->number < b->number;
        is_equal = a->number == b->number;
    }
    if (symbol[0] == '=' || symbol[0] == '~')
        return truth_value(is_equal == (symbol[0] == '='));
    if (!is_alike || (a->kind != JBEAM_STRING && a->kind != JBEAM_NUMBER))
        return misuse(e, "it orders things that are not two numbers or two strings");
    return truth_value(is_equal ? symbol[1] == '=' : is_less == (symbol[0] == '<'));
}

static double calculate(char symbol, double a, double b) {
    switch (symbol) {
    case '+':
        return a + b;
    case '-':
        return a - b;
    case '*':
        return a * b;
    case '/':
        return a / b;
    case '%':
        return a - floor(a / b) * b;
    default:
        return rs_pow(a, b);
    }
}

static jbeam_value read_expression(evaluator *e, uint32_t level);

// The choice that a selector makes among `case`'s later arguments, from 1; 0 for none.
static double pick_of(const jbeam_value *selector) {
    if (selector->kind == JBEAM_BOOLEAN)
        return selector->number != 0 ? 1 : 2;
    return selector->kind == JBEAM_NUMBER ? floor(selector->number) : 0;
}

static jbeam_value read_case(evaluator *e) {
    jbeam_value last = read_expression(e, ANY), picked = rs_jbeam_nil;
    double pick = pick_of(&last);
    for (uint32_t i = 1; !e->fault && take(e, ","); i++) {
        last = read_expression(e, ANY);
        picked = i == pick ? last : picked;
    }
    return is_true(&picked) ? picked : last;
}

static jbeam_value read_concatenation(evaluator *e) {
    jbeam_value whole = {.kind = JBEAM_STRING, .text = {"", 0}};
    do {
        jbeam_value piece = read_expression(e, ANY);
        whole = join(e, &whole, &piece);
    } while (!e->fault && take(e, ","));
    return whole;
}

static jbeam_value read_inclusion(evaluator *e) {
    jbeam_value name = read_expression(e, ANY);
    name.place = e->place;
    const jbeam_value *table = e->fault || e->is_skipping ? NULL : rs_jbeam_read_csv(e->j, &name);
    return table ? *table : rs_jbeam_nil;
}

// An object with the first so many of x, y, z and w.
static jbeam_value vector_of(evaluator *e, const double *numbers, uint32_t count) {
    static const char KEYS[] = "xyzw";
    uint32_t mark = rs_jbeam_mark(e->j);
    for (uint32_t i = 0; i < count; i++) {
        jbeam_value number = number_value(numbers[i]);
        number.place = e->place;
        if (isnan(numbers[i]))
            misuse(e, "its result is not a number");
        rs_jbeam_push_as(e->j, (rs_slice){&KEYS[i], 1}, &number);
    }
    return rs_jbeam_close(e->j, mark, JBEAM_OBJECT, e->place);
}

static jbeam_value read_call(evaluator *e, rs_slice name) {
    if (rs_slice_is(name, "case"))
        return read_case(e);
    if (rs_slice_is(name, "concat"))
        return read_concatenation(e);
    if (rs_slice_is(name, "include"))
        return read_inclusion(e);
    if (rs_slice_is(name, "print")) { // its later arguments only label what the game logs
        jbeam_value first = read_expression(e, ANY);
        while (!e->fault && take(e, ","))
            read_expression(e, ANY);
        return first;
    }
    double arguments[MAX_ARGUMENTS] = {0}, result = 0;
    uint32_t count = 0;
    while (!e->fault && count < MAX_ARGUMENTS && (count ? take(e, ",") : peek(e) != ')')) {
        jbeam_value argument = read_expression(e, ANY);
        arguments[count++] = to_number(e, &argument);
    }
    if (rs_slice_is(name, "vec3") || rs_slice_is(name, "quat"))
        return vector_of(e, arguments, name.text[0] == 'v' ? 3 : 4);
    if (!rs_jbeam_call(name, arguments, count, &result))
        return misuse(e, "it calls an unknown function, or one with too few arguments");
    return number_value(result);
}

static jbeam_value close_bracket(evaluator *e, jbeam_value inside) {
    return take(e, ")") ? inside : misread(e, "a ) is missing");
}

static jbeam_value read_word(evaluator *e) {
    rs_slice name = read_name(e);
    if (take(e, "("))
        return close_bracket(e, read_call(e, name));
    if (rs_slice_is(name, "true") || rs_slice_is(name, "false"))
        return truth_value(name.text[0] == 't');
    if (rs_slice_is(name, "pi") || rs_slice_is(name, "huge"))
        return number_value(name.text[0] == 'p' ? RS_PI : HUGE_VAL);
    return rs_jbeam_nil;
}

static jbeam_value read_variable(evaluator *e) {
    rs_slice name = read_name(e);
    jbeam_value value =
        e->is_skipping ? rs_jbeam_nil : rs_jbeam_look_up(e->j, e->scope, name, e->place, e->depth);
    if (value.kind == JBEAM_NIL && !e->is_skipping && !e->fault)
        e->undefined = name;
    return value;
}

static jbeam_value read_operand(evaluator *e) {
    char first = peek(e);
    if (take(e, "not")) {
        jbeam_value operand = read_expression(e, UNARY);
        return truth_value(!is_true(&operand));
    }
    if (take(e, "-")) {
        jbeam_value operand = read_expression(e, UNARY);
        return number_value(-to_number(e, &operand));
    }
    if (take(e, "("))
        return close_bracket(e, read_expression(e, ANY));
    if (first == '\'' || first == '"') {
        cut(e, 1);
        jbeam_value string = {.kind = JBEAM_STRING, .text = cut(e, rs_slice_find(e->rest, first))};
        return cut(e, 1).length ? string : misread(e, "a string is not closed");
    }
    if (first == '$')
        return read_variable(e);
    if (rs_is_letter(first) || first == '_')
        return read_word(e);
    double number;
    return cut(e, rs_parse_real(e->rest, &number)).length ? number_value(number)
                                                          : misread(e, "a value is missing");
}

static jbeam_value read_right_side(evaluator *e, const operation *op, const jbeam_value *left) {
    bool is_logic = op->level <= AND, is_decided = is_logic && is_true(left) == (op->level == OR);
    bool was_skipping = e->is_skipping;
    e->is_skipping |= is_decided;
    // Taking its own level in makes an operator group from the right.
    jbeam_value right = read_expression(e, op->level - (op->level == POWER || op->level == JOINING));
    e->is_skipping = was_skipping;
    if (is_logic)
        return is_decided ? *left : right;
    if (op->level == COMPARISON)
        return compare(e, op->symbol, left, &right);
    if (op->level == JOINING)
        return join(e, left, &right);
    double a = to_number(e, left), b = to_number(e, &right);
    return number_value(calculate(op->symbol[0], a, b));
}

static const operation *next_operation(evaluator *e) {
    for (uint32_t i = 0; i < RS_COUNT_OF(OPERATIONS); i++)
        if (is_next(e, OPERATIONS[i].symbol))
            return &OPERATIONS[i];
    return NULL;
}

// Reads as far as the operators bind tighter than `level`.
static jbeam_value read_expression(evaluator *e, uint32_t level) {
    if (e->depth >= JBEAM_MAX_NESTING)
        return misread(e, "it nests deeper than the limit of 64");
    e->depth++;
    jbeam_value value = read_operand(e);
    for (const operation *op; !e->fault && (op = next_operation(e)) != NULL && op->level > level;) {
        take(e, op->symbol);
        value = read_right_side(e, op, &value);
    }
    e->depth--;
    return value;
}

jbeam_value rs_jbeam_evaluate(jbeam *j, const jbeam_value *scope, const jbeam_value *formula,
                              uint32_t depth) {
    evaluator e = {.j = j, .scope = scope, .place = formula->place, .depth = depth};
    e.rest = rs_slice_after(formula->text, 2);
    jbeam_value value = read_expression(&e, ANY);
    if (peek(&e))
        misread(&e, "an operator is missing");
    if (value.kind == JBEAM_NUMBER && isnan(value.number))
        misread(&e, "its result is not a number");
    if (e.fault && e.undefined.length)
        rs_jbeam_warn(j, e.place, "bad-formula", "this formula is ignored: %s (%.*s is not defined)", e.fault,
                      RS_QUOTE(e.undefined));
    else if (e.fault)
        rs_jbeam_warn(j, e.place, "bad-formula", "this formula is ignored: %s", e.fault);
    return e.fault ? rs_jbeam_nil : value;
}
