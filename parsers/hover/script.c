// Reads datablocks, and keeps them and the globals.
#include "hover/script.h"

enum {
    MAX_ANCESTORS = 64,
    MAX_BLOCKS = 1 << 14,
    MAX_SETTINGS = 1 << 20,
};

rs_torque_block *rs_torque_block_at(const rs_torque_script *script, uint32_t index) {
    return index < script->blocks.count ? (rs_torque_block *)script->blocks.items + index : NULL;
}

const rs_torque_setting *rs_torque_setting_at(const rs_torque_script *script, uint32_t index) {
    return index < script->settings.count ? (const rs_torque_setting *)script->settings.items + index : NULL;
}

uint32_t rs_torque_field(const rs_torque_script *script, const rs_torque_block *block, rs_slice name) {
    uint32_t found = RIGSIM_NONE;
    for (; block && found == RIGSIM_NONE; block = rs_torque_block_at(script, block->parent))
        found = rs_names_find(&block->fields, name);
    return found;
}

static void refuse_excess(rs_torque_script *script, rs_place place, const char *code, int most,
                          const char *things) {
    rs_log_error(&script->loader->log, place, code, "a script may have at most %d %s", most, things);
    script->failure = RIGSIM_ERROR_LIMIT;
}

void rs_torque_store(rs_torque_script *script, rs_torque_block *block, rs_torque_setting setting) {
    if (script->settings.count == MAX_SETTINGS) {
        refuse_excess(script, setting.place, "too-complex", MAX_SETTINGS, "assignments");
        return;
    }
    setting.previous = rs_torque_field(script, block, setting.name);
    uint32_t *entry = rs_names_entry(block ? &block->fields : &script->globals, setting.name);
    rs_torque_setting *stored =
        entry ? RS_PUSH(&script->settings, &script->loader->pool.allocator, rs_torque_setting) : NULL;
    if (!stored) {
        script->failure = RIGSIM_ERROR_MEMORY;
        return;
    }
    *stored = setting;
    *entry = script->settings.count - 1;
}

// Reads `name = value`, up to its semicolon; false if it is something else.
static bool read_setting(rs_torque_script *script, rs_torque_setting *setting) {
    script->malformed = false;
    script->doubt = (rs_torque_doubt){0};
    setting->place = script->token.place;
    setting->name = rs_torque_name(script);
    if (script->malformed || !rs_torque_take(script, "="))
        return false;
    setting->value = rs_torque_expression(script);
    setting->doubt = script->doubt;
    return !script->malformed && !script->failure;
}

static bool at_end_of_block(const rs_torque_script *script) {
    return script->token.kind == RS_TORQUE_END || rs_torque_at(script, "}");
}

static void warn_if_repeated(rs_torque_script *script, const rs_torque_block *block,
                             const rs_torque_setting *setting) {
    const rs_torque_setting *earlier =
        rs_torque_setting_at(script, rs_names_find(&block->fields, setting->name));
    if (earlier && block->is_hover)
        rs_log_warning(&script->loader->log, setting->place, "duplicate-key",
                       "line %u has %.*s too, and this one replaces it; remove one of them",
                       (unsigned)earlier->place.line, RS_QUOTE(setting->name));
}

static void read_field(rs_torque_script *script, rs_torque_block *block) {
    rs_log *log = &script->loader->log;
    rs_torque_token first = script->token;
    rs_torque_setting setting = {0};
    if (first.kind == RS_TORQUE_WORD && read_setting(script, &setting)) {
        bool ended = rs_torque_take(script, ";") || at_end_of_block(script);
        bool next_begins =
            script->token.kind == RS_TORQUE_WORD && script->token.place.line > first.place.line;
        if (!ended && next_begins && block->is_hover)
            rs_log_warning(log, first.place, "bad-syntax", "put a ; after the value of %.*s",
                           RS_QUOTE(first.text));
        if (ended || next_begins) {
            warn_if_repeated(script, block, &setting);
            rs_torque_store(script, block, setting);
            return;
        }
    }
    if (block->is_hover && !script->failure)
        rs_log_warning(log, script->token.place, "bad-syntax",
                       "'%.*s' is skipped, as '%.*s' makes no sense here; write field = value;",
                       RS_QUOTE(first.text), RS_QUOTE(script->token.text));
    while (!at_end_of_block(script) && !rs_torque_take(script, ";"))
        rs_torque_skip(script);
}

static rs_slice take_label(rs_torque_script *script) {
    rs_slice label = script->token.text;
    if (script->token.kind != RS_TORQUE_WORD && script->token.kind != RS_TORQUE_STRING)
        return (rs_slice){"", 0};
    rs_torque_advance(script);
    return label;
}

// Only an earlier block can be a parent, so there are no cycles. A block that is declared again goes on from
// its earlier self.
static void inherit(rs_torque_script *script, rs_torque_block *block, rs_slice parent_name) {
    block->parent = rs_names_find(&script->block_names, parent_name.length ? parent_name : block->name);
    rs_torque_block *parent = rs_torque_block_at(script, block->parent);
    if (parent)
        parent->has_heirs = true;
    block->lost_parent = parent ? parent->lost_parent : parent_name;
    block->depth = parent ? parent->depth + 1 : 0;
    if (block->depth > MAX_ANCESTORS)
        refuse_excess(script, block->place, "nesting-too-deep", MAX_ANCESTORS, "generations of datablocks");
}

// NULL if that fails.
static rs_torque_block *add_block(rs_torque_script *script, rs_torque_block block) {
    rs_loader *loader = script->loader;
    if (script->blocks.count == MAX_BLOCKS)
        refuse_excess(script, block.place, "too-complex", MAX_BLOCKS, "datablocks");
    if (script->failure)
        return NULL;
    uint32_t *entry = rs_names_entry(&script->block_names, block.name);
    rs_torque_block *added =
        entry ? RS_PUSH(&script->blocks, &loader->pool.allocator, rs_torque_block) : NULL;
    if (!added) {
        script->failure = RIGSIM_ERROR_MEMORY;
        return NULL;
    }
    *added = block;
    *entry = script->blocks.count - 1;
    return added;
}

// Heirs took copies of its fields, so it goes on as a new block.
rs_torque_block *rs_torque_block_to_change(rs_torque_script *script, rs_slice name) {
    rs_torque_block *block = rs_torque_block_at(script, rs_names_find(&script->block_names, name));
    if (!block || !block->has_heirs)
        return block;
    rs_torque_block later = {.name = block->name,
                             .place = block->place,
                             .fields = {.pool = &script->loader->pool, .any_case = true},
                             .is_hover = block->is_hover};
    inherit(script, &later, block->name);
    return add_block(script, later);
}

// Reads `Class(Name : Parent)` or `Class(Name) : Parent`, and adds the block. NULL if that fails.
static rs_torque_block *read_heading(rs_torque_script *script) {
    rs_loader *loader = script->loader;
    rs_torque_block block = {.place = script->token.place,
                             .fields = {.pool = &loader->pool, .any_case = true},
                             .is_hover = rs_torque_at(script, "HoverVehicleData")};
    take_label(script);
    bool sound = rs_torque_take(script, "(");
    block.name = take_label(script);
    rs_slice parent = rs_torque_take(script, ":") ? take_label(script) : (rs_slice){"", 0};
    if (!sound || !block.name.length || !rs_torque_take(script, ")")) {
        if (block.is_hover)
            rs_log_warning(
                &loader->log, script->token.place, "bad-syntax",
                "this datablock is skipped; begin it with HoverVehicleData(Name) or (Name : Parent)");
        return NULL;
    }
    inherit(script, &block, rs_torque_take(script, ":") ? take_label(script) : parent);
    return add_block(script, block);
}

bool rs_torque_read_block(rs_torque_script *script) {
    rs_torque_block *block = read_heading(script);
    if (!block)
        return false;
    if (rs_torque_take(script, ";"))
        return true;
    bool opened = rs_torque_take(script, "{");
    while (opened && !at_end_of_block(script))
        if (!rs_torque_take(script, ";"))
            read_field(script, block);
    bool closed = opened && rs_torque_take(script, "}");
    if (!closed && block->is_hover && !script->failure) {
        rs_log_error(&script->loader->log, block->place, "unclosed-bracket",
                     "the fields of %.*s must stand between { and };", RS_QUOTE(block->name));
        script->failure = RIGSIM_ERROR_INPUT;
    }
    return closed;
}

void rs_torque_release(rs_torque_script *script) {
    rs_array_release(&script->settings, &script->loader->pool.allocator);
    rs_array_release(&script->blocks, &script->loader->pool.allocator);
}
