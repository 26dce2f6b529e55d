// Turns tables into rows: objects that lie over the modifiers in force.
#include "jbeam/front.h"

void rs_jbeam_start_table(jbeam_expander *e) {
    e->mark = e->modifiers_mark = rs_jbeam_mark(e->j);
    e->modifiers = e->base;
}

// Modifiers wait on the stack, above the rows, so that a run of them makes one object.
void rs_jbeam_feed_modifier(jbeam_expander *e, const jbeam_value *modifier) {
    if (!rs_jbeam_is(modifier, JBEAM_OBJECT) || !modifier->count)
        return;
    if (rs_jbeam_mark(e->j) == e->modifiers_mark && e->modifiers != e->base)
        rs_jbeam_push_members(e->j, e->modifiers);
    rs_jbeam_push_members(e->j, modifier);
}

static void settle_modifiers(jbeam_expander *e, rs_place place) {
    if (rs_jbeam_mark(e->j) == e->modifiers_mark)
        return;
    jbeam_value merged = rs_jbeam_close(e->j, e->modifiers_mark, JBEAM_OBJECT, place);
    e->modifiers = rs_jbeam_overlay(e->j, e->base, &merged);
}

static uint32_t column_count(const jbeam_value *header) {
    bool ends_in_object = header->count && header->items[header->count - 1].kind == JBEAM_OBJECT;
    return header->count - ends_in_object;
}

static void feed_row(jbeam_expander *e, const jbeam_value *cells) {
    jbeam *j = e->j;
    uint32_t columns = column_count(e->header);
    if (cells->count > e->header->count + 1) {
        rs_jbeam_warn(
            j, cells->place, "too-many-fields",
            "this row is skipped: it has %u cells, but its table has %u columns and one for options",
            (unsigned)cells->count, (unsigned)columns);
        return;
    }
    settle_modifiers(e, cells->place);
    uint32_t mark = rs_jbeam_mark(j);
    rs_jbeam_push_members(j, rs_jbeam_item(cells, columns));
    for (uint32_t i = 0; i < columns && i < cells->count; i++)
        if (e->header->items[i].kind == JBEAM_STRING && cells->items[i].kind != JBEAM_NIL)
            rs_jbeam_push_as(j, e->header->items[i].text, &cells->items[i]);
    jbeam_value row = rs_jbeam_close(j, mark, JBEAM_OBJECT, cells->place);
    if (row.kind != JBEAM_OBJECT || !row.count)
        return;
    row.base = e->modifiers;
    row.traits |= e->modifiers ? e->modifiers->traits & JBEAM_HAS_SCALE : 0;
    if (!rs_jbeam_flag(&row, "disable", false) && (!e->checks_links || rs_jbeam_is_linked(j, &row)))
        rs_jbeam_push(j, &row);
    e->modifiers_mark = rs_jbeam_mark(j);
}

void rs_jbeam_feed_table(jbeam_expander *e, const jbeam_value *array, bool has_header) {
    for (uint32_t i = 0; rs_jbeam_is(array, JBEAM_ARRAY) && i < array->count; i++) {
        const jbeam_value *item = &array->items[i];
        if (!rs_jbeam_spend(e->j, 1, item->place))
            return;
        if (item->kind == JBEAM_OBJECT) {
            rs_jbeam_feed_modifier(e, item);
        } else if (item->kind == JBEAM_ARRAY && has_header) {
            e->header = e->header ? e->header : item;
            has_header = false;
        } else if (item->kind == JBEAM_ARRAY) {
            feed_row(e, item);
        } else if (item->kind != JBEAM_NIL) {
            rs_jbeam_warn(e->j, item->place, "bad-syntax",
                          "this is skipped: a table holds [rows] and {modifiers}");
        }
    }
}

jbeam_table rs_jbeam_finish_table(jbeam_expander *e) {
    e->j->stack.count = e->modifiers_mark;
    jbeam_value rows = rs_jbeam_close(e->j, e->mark, JBEAM_ARRAY, (rs_place){0});
    return (jbeam_table){rows.count ? rows.items : NULL, rows.count};
}

jbeam_table rs_jbeam_rows(jbeam *j, const jbeam_value *array) {
    jbeam_expander e = {.j = j, .checks_links = true};
    rs_jbeam_start_table(&e);
    rs_jbeam_feed_table(&e, array, true);
    return rs_jbeam_finish_table(&e);
}
