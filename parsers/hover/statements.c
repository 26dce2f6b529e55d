// Follows the statements of a script as far as they are certain: datablocks, assignments, and conditions
// whose values are known. What the rest might assign to is marked as doubtful.
#include "hover/script.h"

enum {
    MAX_NESTING = 64,
};

typedef enum course {
    TAKEN,
    PASSED_OVER,
    UNCERTAIN,
} course;

// A global, or a field of the block with this name.
typedef struct target {
    rs_slice block, name;
    rs_place place;
} target;

// Where a function's body starts.
typedef struct function_body {
    rs_slice rest;
    rs_place place;
    rs_torque_token token;
    bool was_called;
} function_body;

static bool at_end(const rs_torque_script *script) {
    return script->token.kind == RS_TORQUE_END;
}

static void begin_expression(rs_torque_script *script) {
    script->malformed = false;
    script->doubt = (rs_torque_doubt){0};
}

static uint32_t setting_of(const rs_torque_script *script, target to) {
    if (!to.block.length)
        return rs_names_find(&script->globals, to.name);
    return rs_torque_field(script, rs_torque_block_at(script, rs_names_find(&script->block_names, to.block)),
                           to.name);
}

// An object that is no datablock of this file is of no account.
static void assign(rs_torque_script *script, target to, rs_slice value, rs_torque_doubt doubt) {
    rs_torque_block *block = to.block.length ? rs_torque_block_to_change(script, to.block) : NULL;
    if (!script->failure && (block || !to.block.length))
        rs_torque_store(
            script, block,
            (rs_torque_setting){.name = to.name, .value = value, .place = to.place, .doubt = doubt});
}

static void cast_doubt(rs_torque_script *script, target on) {
    const rs_torque_setting *old = rs_torque_setting_at(script, setting_of(script, on));
    assign(script, on, old ? old->value : rs_slice_of(""), (rs_torque_doubt){on.name, on.place.line});
}

// Reads `$name` or `Block.field`, where the block may also be in quotes or in a variable. It takes at least
// one token.
static bool read_target(rs_torque_script *script, target *to) {
    rs_torque_kind kind = script->token.kind;
    *to = (target){.place = script->token.place};
    begin_expression(script);
    if (kind != RS_TORQUE_VARIABLE && kind != RS_TORQUE_WORD && kind != RS_TORQUE_STRING) {
        rs_torque_advance(script);
        return false;
    }
    to->name = rs_torque_name(script);
    if (!rs_torque_take(script, "."))
        return kind == RS_TORQUE_VARIABLE && !script->malformed;
    const rs_torque_setting *named = rs_torque_setting_at(script, setting_of(script, *to));
    to->block = kind == RS_TORQUE_VARIABLE && named ? named->value : to->name;
    if (script->token.kind != RS_TORQUE_WORD || !to->block.length)
        return false;
    to->name = rs_torque_name(script);
    return !script->malformed;
}

// Reads the opening of `Block.setFieldValue(field, value)`, which makes that field the target.
static bool take_setter(rs_torque_script *script, target *to) {
    if (!to->block.length || !rs_slice_is_any_case(to->name, "setFieldValue") || !rs_torque_take(script, "("))
        return false;
    to->name = rs_torque_expression(script);
    return rs_torque_take(script, ",");
}

static void read_assignment(rs_torque_script *script, target to, course way) {
    bool is_setter = take_setter(script, &to);
    if (!is_setter && !rs_torque_at_assignment(script))
        return;
    if (way != TAKEN) {
        cast_doubt(script, to);
        return;
    }
    rs_slice value = is_setter ? rs_torque_expression(script)
                               : rs_torque_assigned_value(script, to.name, setting_of(script, to));
    bool is_whole =
        (!is_setter || rs_torque_take(script, ")")) && (rs_torque_at(script, ";") || at_end(script));
    if (is_whole && !script->malformed)
        assign(script, to, value, script->doubt);
    else
        cast_doubt(script, to);
}

// NOLINTBEGIN(misc-no-recursion): MAX_NESTING bounds it
static void pass(rs_torque_script *script, course way);

static void swap_position(rs_torque_script *script, function_body *other) {
    function_body here = {script->rest, script->place, script->token, true};
    script->rest = other->rest, script->place = other->place, script->token = other->token;
    *other = here;
}

// After a name that may be called. A function of this file is not run, so what it assigns to is doubtful from
// its first call on.
static void follow_call(rs_torque_script *script, target called) {
    bool is_call = !called.block.length && called.name.length && rs_torque_at(script, "(");
    uint32_t index = is_call ? rs_names_find(&script->function_names, called.name) : RIGSIM_NONE;
    function_body *body = index == RIGSIM_NONE ? NULL : (function_body *)script->bodies.items + index;
    if (!body || body->was_called || script->nesting > MAX_NESTING)
        return;
    body->was_called = true;
    swap_position(script, body);
    script->nesting++;
    pass(script, UNCERTAIN);
    script->nesting--;
    swap_position(script, body);
}

// Steps over one token or pair of brackets.
static void pass(rs_torque_script *script, course way) {
    if (way == PASSED_OVER) {
        rs_torque_skip(script);
        return;
    }
    rs_place start = script->token.place;
    int32_t depth = 0;
    do {
        depth += rs_torque_at(script, "(") || rs_torque_at(script, "[") || rs_torque_at(script, "{");
        depth -= rs_torque_at(script, ")") || rs_torque_at(script, "]") || rs_torque_at(script, "}");
        target to;
        if (read_target(script, &to) && rs_torque_at_assignment(script))
            cast_doubt(script, to);
        else
            follow_call(script, to);
    } while (depth > 0 && !at_end(script));
    if (depth > 0)
        rs_log_warning(&script->loader->log, start, "unclosed-bracket",
                       "this bracket is never closed, so the rest of the file is skipped");
}

// NOLINTEND(misc-no-recursion)

// A statement ends with a semicolon or a body in braces. Stray text before a datablock does not hide it.
static void pass_statement(rs_torque_script *script, course way) {
    for (bool ended = false; !ended && !at_end(script) && !rs_torque_at(script, "}");) {
        ended = rs_torque_at(script, ";") || rs_torque_at(script, "{");
        pass(script, way);
        ended |= rs_torque_at(script, "datablock");
    }
}

static void read_plain_statement(rs_torque_script *script, course way) {
    rs_torque_token first = script->token;
    target to;
    bool may_assign = way != PASSED_OVER && first.kind != RS_TORQUE_SIGN;
    if (may_assign && read_target(script, &to))
        read_assignment(script, to, way);
    else if (may_assign && first.kind == RS_TORQUE_WORD && rs_torque_at(script, "="))
        rs_log_warning(&script->loader->log, first.place, "bad-syntax",
                       "%.*s is outside any datablock, and is ignored; look for a } too many above it",
                       RS_QUOTE(first.text));
    else if (may_assign)
        follow_call(script, to);
    if (!rs_torque_at(script, "datablock") || script->token.text.text == first.text.text)
        pass_statement(script, way == PASSED_OVER ? way : UNCERTAIN);
}

static void read_function(rs_torque_script *script) {
    rs_slice name = script->token.text;
    rs_torque_skip(script);
    if (rs_torque_at(script, "("))
        rs_torque_skip(script);
    uint32_t *entry = rs_torque_at(script, "{") ? rs_names_entry(&script->function_names, name) : NULL;
    function_body *body =
        entry ? rs_array_push(&script->bodies, &script->loader->pool.allocator, sizeof *body, 1) : NULL;
    if (body) {
        *body = (function_body){script->rest, script->place, script->token, false};
        *entry = script->bodies.count - 1;
    } else if (entry) {
        script->failure = RIGSIM_ERROR_MEMORY;
    }
    pass_statement(script, PASSED_OVER);
}

// NOLINTBEGIN(misc-no-recursion): MAX_NESTING bounds it
static void read_statement(rs_torque_script *script, course way);

static course read_condition(rs_torque_script *script, course way) {
    if (way != TAKEN || !rs_torque_take(script, "(")) {
        pass(script, way == PASSED_OVER ? way : UNCERTAIN);
        return way == PASSED_OVER ? way : UNCERTAIN;
    }
    begin_expression(script);
    bool holds = rs_torque_number(rs_torque_expression(script), NULL) != 0;
    bool is_certain = !script->malformed && !script->doubt.name.length && rs_torque_at(script, ")");
    while (!at_end(script) && !rs_torque_take(script, ")") && !rs_torque_at(script, "{"))
        rs_torque_skip(script);
    if (!is_certain)
        return UNCERTAIN;
    return holds ? TAKEN : PASSED_OVER;
}

static void read_branches(rs_torque_script *script, course way) {
    course first = read_condition(script, way), second = first;
    if (way == TAKEN && first != UNCERTAIN)
        second = first == TAKEN ? PASSED_OVER : TAKEN;
    read_statement(script, first);
    if (rs_torque_take(script, "else"))
        read_statement(script, second);
}

static void read_body(rs_torque_script *script, course way) {
    rs_place start = script->token.place;
    rs_torque_advance(script);
    while (!at_end(script) && !rs_torque_at(script, "}"))
        read_statement(script, way);
    if (!rs_torque_take(script, "}") && !script->failure)
        rs_log_warning(&script->loader->log, start, "unclosed-bracket", "this bracket is never closed");
}

static void read_statement(rs_torque_script *script, course way) {
    script->nesting++;
    if (script->nesting > MAX_NESTING) {
        pass_statement(script, way == PASSED_OVER ? way : UNCERTAIN);
    } else if (rs_torque_take(script, "function")) {
        read_function(script);
    } else if (rs_torque_at(script, "package")) {
        pass_statement(script, PASSED_OVER);
    } else if (rs_torque_take(script, "if")) {
        read_branches(script, way);
    } else if (rs_torque_at(script, "{")) {
        read_body(script, way);
    } else if (way == TAKEN && (rs_torque_take(script, "datablock") || rs_torque_take(script, "singleton"))) {
        if (!rs_torque_read_block(script))
            pass_statement(script, PASSED_OVER);
    } else {
        read_plain_statement(script, way);
    }
    script->nesting--;
}
// NOLINTEND(misc-no-recursion)

rigsim_status rs_torque_read(rs_torque_script *script, rs_loader *loader, const char *path, rs_slice text) {
    rs_names names = {.pool = &loader->pool, .any_case = true};
    *script = (rs_torque_script){.loader = loader,
                                 .rest = text,
                                 .place = {path, 1, 1},
                                 .globals = names,
                                 .block_names = names,
                                 .function_names = names};
    rs_torque_advance(script);
    while (!at_end(script) && !script->failure) {
        rs_place place = script->token.place;
        if (rs_torque_take(script, "}"))
            rs_log_warning(&loader->log, place, "bad-syntax",
                           "this } closes nothing; remove it, or one above it");
        else
            read_statement(script, TAKEN);
    }
    rs_array_release(&script->bodies, &loader->pool.allocator);
    return script->failure;
}
