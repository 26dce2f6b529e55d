// Turns tables into rows: objects that lie over the modifiers in force.
#include "jbeam/commas.h"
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

// The cells, mended if decimal commas have made too many of them; NULL if the row cannot be used.
static const jbeam_value *fit_to_header(jbeam *j, const jbeam_value *header, const jbeam_value *cells) {
    uint32_t columns = column_count(header), plain = column_count(cells);
    if (plain <= columns)
        return cells;
    const jbeam_value *joined = rs_jbeam_join_split_cells(j, cells, plain - columns);
    if (joined)
        return rs_jbeam_is(joined, JBEAM_ARRAY) ? joined : NULL;
    bool is_kept = cells->count <= header->count + 1;
    if (!is_kept || cells->items[columns].kind == JBEAM_NUMBER)
        rs_jbeam_warn(j, cells->place, "too-many-fields",
                      "%s: it has %u cells, but its table has %u columns and one for options%s",
                      is_kept ? "the end of this row is ignored" : "this row is skipped",
                      (unsigned)cells->count, (unsigned)columns,
                      rs_jbeam_has_split_number(cells) ? "; a number must have no comma in it" : "");
    return is_kept ? cells : NULL;
}

static void feed_row(jbeam_expander *e, const jbeam_value *cells) {
    jbeam *j = e->j;
    uint32_t columns = column_count(e->header);
    cells = fit_to_header(j, e->header, cells);
    if (!cells)
        return;
    settle_modifiers(e, cells->place);
    uint32_t mark = rs_jbeam_mark(j);
    rs_jbeam_push_members(j, rs_jbeam_item(cells, columns));
    for (uint32_t i = 0; i < columns && i < cells->count; i++) {
        const jbeam_value *name = &e->header->items[i];
        jbeam_value cell = cells->items[i];
        cell.use = name->use;
        if (name->kind == JBEAM_STRING && cell.kind != JBEAM_NIL)
            rs_jbeam_push_as(j, name->text, &cell);
    }
    jbeam_value row = rs_jbeam_close(j, mark, JBEAM_OBJECT, cells->place);
    if (row.kind != JBEAM_OBJECT || !row.count)
        return;
    row.part = e->part;
    row.base = e->modifiers;
    row.traits |= e->modifiers ? e->modifiers->traits & JBEAM_HAS_SCALE : 0;
    if (!rs_jbeam_flag(&row, "disable", false) && (!e->checks_links || rs_jbeam_is_linked(j, &row)))
        rs_jbeam_push(j, &row);
    e->modifiers_mark = rs_jbeam_mark(j);
}

// The rows of a CSV file, under its own header.
static void feed_included(jbeam_expander *e, const jbeam_value *name) {
    const jbeam_value *table = rs_jbeam_read_csv(e->j, name), *header = e->header;
    e->header = rs_jbeam_header_of(table);
    for (uint32_t i = 1; e->header && i < table->count && rs_jbeam_spend(e->j, 1, name->place); i++)
        feed_row(e, &table->items[i]);
    e->header = header;
}

void rs_jbeam_feed_table(jbeam_expander *e, const jbeam_value *array, bool has_header) {
    for (uint32_t i = 0; rs_jbeam_is(array, JBEAM_ARRAY) && i < array->count; i++) {
        const jbeam_value *item = &array->items[i];
        if (!rs_jbeam_spend(e->j, 1, item->place))
            return;
        if (item->kind == JBEAM_OBJECT) {
            const jbeam_value *included = rs_jbeam_get(item, "include");
            rs_jbeam_feed_modifier(e, item);
            if (included)
                feed_included(e, included);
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
