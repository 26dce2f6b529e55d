// Merges one section of all the fitted parts.
#include "jbeam/front.h"

// A slot's options end with the part's table, whatever that table set meanwhile.
static void unset_options(jbeam_expander *e, const jbeam_value *options) {
    if (!options || !options->count)
        return;
    const jbeam_value unset = {.kind = JBEAM_STRING, .place = options->place, .text = {"", 0}};
    uint32_t mark = rs_jbeam_mark(e->j);
    for (uint32_t i = 0; i < options->count; i++)
        rs_jbeam_push_as(e->j, options->items[i].key, &unset);
    jbeam_value modifier = rs_jbeam_close(e->j, mark, JBEAM_OBJECT, options->place);
    rs_jbeam_feed_modifier(e, &modifier);
}

static jbeam_table join_tables(jbeam *j, const char *name, bool checks_links) {
    jbeam_expander e = {.j = j, .base = j->scalars, .checks_links = checks_links};
    rs_jbeam_start_table(&e);
    for (uint32_t i = 0; i < j->parts.count && rs_jbeam_spend(j, 1, (rs_place){0}); i++) {
        const jbeam_part *part = rs_jbeam_part(j, i);
        const jbeam_value *table = rs_jbeam_get(part->sections, name);
        if (!rs_jbeam_is(table, JBEAM_ARRAY))
            continue;
        e.part = (uint16_t)i;
        rs_jbeam_feed_modifier(&e, part->options);
        rs_jbeam_feed_table(&e, table, true);
        unset_options(&e, part->options);
    }
    return rs_jbeam_finish_table(&e);
}

jbeam_table rs_jbeam_table(jbeam *j, const char *name) {
    return join_tables(j, name, true);
}

jbeam_table rs_jbeam_unlinked_table(jbeam *j, const char *name) {
    return join_tables(j, name, false);
}

// '+', '*', '<' or '>' for a number under a key such as "$+maxRPM", and otherwise 0.
static char operator_of(const jbeam_value *member) {
    char symbol = rs_slice_at(member->key, 1);
    bool is_operator = member->kind == JBEAM_NUMBER && rs_slice_at(member->key, 0) == '$' &&
                       rs_slice_has(rs_slice_of("+*<>"), symbol);
    return (char)(is_operator ? symbol : 0);
}

static double operate(char symbol, double a, double b) {
    if (symbol == '+' || symbol == '*')
        return symbol == '+' ? a + b : a * b;
    return (b < a) == (symbol == '<') ? b : a;
}

// The operator acts on its key if that is there. Otherwise it waits, joined with any like it.
static const jbeam_value *apply_operator(jbeam *j, const jbeam_value *dictionary, const jbeam_value *member) {
    const jbeam_value *base = rs_jbeam_peek(dictionary, rs_slice_after(member->key, 2));
    if (!rs_jbeam_is(base, JBEAM_NUMBER))
        base = rs_jbeam_peek(dictionary, member->key);
    jbeam_value result = *member;
    if (rs_jbeam_is(base, JBEAM_NUMBER)) {
        result.key = base->key;
        result.use = base->use;
        result.number = operate(operator_of(member), base->number, member->number);
    }
    uint32_t mark = rs_jbeam_mark(j);
    rs_jbeam_push_members(j, dictionary);
    rs_jbeam_push(j, &result);
    return rs_jbeam_keep(j, rs_jbeam_close(j, mark, JBEAM_OBJECT, dictionary->place));
}

static const jbeam_value *merge_dictionaries(jbeam *j, const jbeam_value *parent, const jbeam_value *child) {
    if (!parent || !child)
        return parent ? parent : child;
    uint32_t mark = rs_jbeam_mark(j);
    rs_jbeam_push_members(j, parent);
    for (uint32_t i = 0; i < child->count; i++)
        if (child->items[i].kind != JBEAM_NIL && !operator_of(&child->items[i]))
            rs_jbeam_push(j, &child->items[i]);
    const jbeam_value *merged = rs_jbeam_keep(j, rs_jbeam_close(j, mark, JBEAM_OBJECT, parent->place));
    for (uint32_t i = 0; i < child->count && !rs_jbeam_failed(j); i++)
        if (operator_of(&child->items[i]))
            merged = apply_operator(j, merged, &child->items[i]);
    return merged;
}

// Recurses no deeper than the slots do.
static const jbeam_value *dictionary_of_subtree(jbeam *j, uint32_t index, rs_slice name) {
    const jbeam_part *part = rs_jbeam_part(j, index);
    const jbeam_value *merged = rs_jbeam_find(part->sections, name);
    merged = rs_jbeam_is(merged, JBEAM_OBJECT) ? merged : NULL;
    for (uint32_t child = index + 1; child < part->end; child = rs_jbeam_part(j, child)->end)
        merged = merge_dictionaries(j, merged, dictionary_of_subtree(j, child, name));
    return merged;
}

const jbeam_value *rs_jbeam_dictionary(jbeam *j, rs_slice name) {
    if (!rs_jbeam_spend(j, (uint64_t)j->parts.count * (1 + name.length / JBEAM_READ_BYTES_PER_STEP),
                        (rs_place){0}))
        return NULL;
    const jbeam_value *merged = dictionary_of_subtree(j, 0, name);
    return rs_jbeam_is(merged, JBEAM_OBJECT) ? merged : NULL;
}
