// Reads values, and makes arrays and objects on a stack.
#include "jbeam/value.h"

#include "jbeam/jbeam.h"
#include "text/number.h"
#include "text/typed.h"

#include <string.h>

enum {
    MOST_UNINDEXED = 48, // members that are searched one by one
    KEY_BYTES = 64,
    NUMBER_BYTES = 24,
};

const jbeam_value rs_jbeam_nil = {.kind = JBEAM_NIL};

uint32_t rs_jbeam_count(const jbeam_value *list) {
    return rs_jbeam_is(list, JBEAM_ARRAY) ? list->count : list && list->kind != JBEAM_NIL;
}

const jbeam_value *rs_jbeam_item(const jbeam_value *list, uint32_t index) {
    if (index >= rs_jbeam_count(list))
        return NULL;
    return list->kind == JBEAM_ARRAY ? &list->items[index] : list;
}

static uint32_t position_of(const jbeam_value *items, uint32_t count, const rs_names *index, rs_slice key) {
    if (index)
        return rs_names_find(index, key);
    for (uint32_t i = 0; i < count; i++)
        if (items[i].key.length == key.length && rs_slice_equal(items[i].key, key))
            return i;
    return RIGSIM_NONE;
}

static const jbeam_value *own_member(const jbeam_value *object, rs_slice key) {
    uint32_t at = position_of(object->items, object->count, object->index, key);
    return at != RIGSIM_NONE && object->items[at].kind != JBEAM_NIL ? &object->items[at] : NULL;
}

const jbeam_value *rs_jbeam_peek(const jbeam_value *object, rs_slice key) {
    const jbeam_value *found = NULL;
    for (; !found && rs_jbeam_is(object, JBEAM_OBJECT); object = object->base)
        found = own_member(object, key);
    return found;
}

static void mark_if_miscased(const jbeam_value *member, rs_slice key) {
    if (member->use && member->key.length == key.length && rs_slice_equal_any_case(member->key, key) &&
        !rs_slice_equal(member->key, key))
        memcpy(member->use->meant, key.text, key.length);
}

static void mark_miscased(const jbeam_value *object, rs_slice key) {
    uint32_t at = object->index ? rs_names_find(&object->index[1], key) : RIGSIM_NONE;
    if (at != RIGSIM_NONE)
        mark_if_miscased(&object->items[at], key);
    for (uint32_t i = 0; !object->index && i < object->count; i++)
        mark_if_miscased(&object->items[i], key);
}

const jbeam_value *rs_jbeam_find(const jbeam_value *object, rs_slice key) {
    for (; rs_jbeam_is(object, JBEAM_OBJECT); object = object->base) {
        const jbeam_value *found = own_member(object, key);
        mark_miscased(object, key);
        if (found) {
            rs_jbeam_mark_read(found);
            return found;
        }
    }
    return NULL;
}

bool rs_jbeam_is_unset(const jbeam_value *value) {
    return !value || value->kind == JBEAM_NIL || (value->kind == JBEAM_STRING && !value->text.length) ||
           (value->kind == JBEAM_BOOLEAN && value->number == 0);
}

const jbeam_value *rs_jbeam_get(const jbeam_value *object, const char *key) {
    const jbeam_value *found = rs_jbeam_find(object, rs_slice_of(key));
    return rs_jbeam_is_unset(found) ? NULL : found;
}

static bool read_quoted_number(rs_slice text, double *number) {
    text = rs_slice_trim(text);
    bool is_most = rs_slice_is_any_case(text, "FLT_MAX");
    if (is_most || rs_slice_is_any_case(text, "MINUS_FLT_MAX")) {
        *number = is_most ? RIGSIM_UNLIMITED : -RIGSIM_UNLIMITED;
        return true;
    }
    rs_typing typing = rs_read_typed(text, number);
    return typing != RS_TYPED_NO_NUMBER && typing != RS_TYPED_EITHER_WAY;
}

bool rs_jbeam_read_number(jbeam *j, const jbeam_value *value, double *number) {
    if (rs_jbeam_is(value, JBEAM_NUMBER) || rs_jbeam_is(value, JBEAM_BOOLEAN)) {
        *number = value->number;
        return true;
    }
    return rs_jbeam_is(value, JBEAM_STRING) &&
           rs_jbeam_spend(j, value->text.length / JBEAM_READ_BYTES_PER_STEP, value->place) &&
           read_quoted_number(value->text, number);
}

static bool read_number(jbeam *j, const jbeam_value *value, double *number) {
    if (rs_jbeam_is_unset(value))
        return false;
    if (rs_jbeam_read_number(j, value, number))
        return true;
    rs_slice key = value->key.length ? value->key : rs_slice_of("this");
    bool has_comma = value->kind == JBEAM_STRING && rs_slice_has(value->text, ',');
    rs_jbeam_warn(j, value->place, "not-a-number", "%.*s should be a number, so its default is used%s",
                  RS_QUOTE(key),
                  has_comma ? "; write decimals with a point, and thousands with no comma" : "");
    return false;
}

float rs_jbeam_as_number(jbeam *j, const jbeam_value *value, float fallback) {
    double number;
    return read_number(j, value, &number) ? rs_to_float(number) : fallback;
}

float rs_jbeam_scale(jbeam *j, const jbeam_value *object, const char *key) {
    if (!object || !(object->traits & JBEAM_HAS_SCALE))
        return 1;
    char scale_key[KEY_BYTES];
    rs_format(scale_key, sizeof scale_key, "scale%s", key);
    return rs_jbeam_as_number(j, rs_jbeam_get(object, scale_key), 1);
}

float rs_jbeam_number(jbeam *j, const jbeam_value *object, const char *key, float fallback) {
    double number;
    if (!read_number(j, rs_jbeam_get(object, key), &number))
        return fallback;
    return rs_to_float(fabs(number) < RIGSIM_UNLIMITED ? number * rs_jbeam_scale(j, object, key) : number);
}

float rs_jbeam_amount(jbeam *j, const jbeam_value *object, const char *key, float fallback) {
    return rs_max(rs_jbeam_number(j, object, key, fallback), 0);
}

bool rs_jbeam_flag(const jbeam_value *object, const char *key, bool fallback) {
    const jbeam_value *value = rs_jbeam_find(object, rs_slice_of(key));
    if (rs_jbeam_is(value, JBEAM_BOOLEAN) || rs_jbeam_is(value, JBEAM_NUMBER))
        return value->number != 0;
    if (rs_jbeam_is(value, JBEAM_STRING) && rs_slice_is_any_case(value->text, fallback ? "false" : "true"))
        return !fallback;
    return fallback;
}

rs_slice rs_jbeam_as_text(jbeam *j, const jbeam_value *value) {
    if (rs_jbeam_is(value, JBEAM_STRING) &&
        rs_jbeam_spend(j, value->text.length / JBEAM_READ_BYTES_PER_STEP, value->place))
        return value->text;
    char *digits = rs_jbeam_is(value, JBEAM_NUMBER) ? RS_TAKE(j->pool, char, NUMBER_BYTES) : NULL;
    if (!digits)
        return rs_slice_of("");
    rs_jbeam_spend(j, NUMBER_BYTES / JBEAM_BYTES_PER_STEP, value->place);
    return (rs_slice){digits, (uint32_t)rs_format(digits, NUMBER_BYTES, "%.9g", value->number)};
}

rs_slice rs_jbeam_text(jbeam *j, const jbeam_value *object, const char *key) {
    return rs_jbeam_as_text(j, rs_jbeam_get(object, key));
}

bool rs_jbeam_lists(const jbeam_value *list, rs_slice name) {
    for (uint32_t i = 0; name.length && i < rs_jbeam_count(list); i++) {
        const jbeam_value *item = rs_jbeam_item(list, i);
        if (item->kind == JBEAM_STRING && rs_slice_equal(item->text, name))
            return true;
    }
    return false;
}

const jbeam_value *rs_jbeam_overlay(jbeam *j, const jbeam_value *base, const jbeam_value *over) {
    if (!rs_jbeam_is(over, JBEAM_OBJECT))
        return base;
    jbeam_value both = *over;
    both.base = base;
    both.traits |= base ? base->traits & JBEAM_HAS_SCALE : 0;
    return rs_jbeam_keep(j, both);
}

uint32_t rs_jbeam_mark(const jbeam *j) {
    return j->stack.count;
}

void rs_jbeam_push_as(jbeam *j, rs_slice key, const jbeam_value *item) {
    if (!rs_jbeam_spend(j, JBEAM_STEPS_PER_VALUE + key.length / JBEAM_READ_BYTES_PER_STEP, item->place))
        return;
    jbeam_value *pushed = JBEAM_GROW(j, &j->stack, jbeam_value);
    if (pushed) {
        *pushed = *item;
        pushed->key = key;
    }
}

void rs_jbeam_push(jbeam *j, const jbeam_value *item) {
    rs_jbeam_push_as(j, item->key, item);
}

void rs_jbeam_push_members(jbeam *j, const jbeam_value *object) {
    for (uint32_t i = 0; rs_jbeam_is(object, JBEAM_OBJECT) && i < object->count && !j->status; i++)
        if (object->items[i].kind != JBEAM_NIL)
            rs_jbeam_push(j, &object->items[i]);
}

static const rs_names *index_in_any_case(jbeam *j, rs_names *index, const jbeam_value *items,
                                         uint32_t count) {
    index[1] = (rs_names){.pool = j->pool, .any_case = true};
    for (uint32_t i = 0; i < count && !j->pool->failed; i++)
        rs_names_add(&index[1], items[i].key, i);
    return index;
}

// Leaves one member for each key, in place.
static void merge_equal_keys(jbeam *j, jbeam_value *items, jbeam_value *object, const char *repeat_code) {
    rs_names *index = object->count > MOST_UNINDEXED ? RS_TAKE(j->pool, rs_names, 2) : NULL;
    if (index)
        index->pool = j->pool;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < object->count && !j->pool->failed; i++) {
        uint32_t at =
            index ? rs_names_add(index, items[i].key, kept) : position_of(items, kept, NULL, items[i].key);
        if (at < kept && repeat_code)
            rs_jbeam_warn(j, items[i].place, repeat_code,
                          "'%.*s' is written on line %u too, and this one replaces that; keep only one",
                          RS_QUOTE(items[i].key), (unsigned)items[at].place.line);
        items[at < kept ? at : kept++] = items[i];
    }
    object->count = kept;
    object->index = index && kept > MOST_UNINDEXED ? index_in_any_case(j, index, items, kept) : NULL;
}

static uint8_t traits_of(const jbeam_value *item) {
    bool is_formula = item->kind == JBEAM_STRING && rs_slice_at(item->text, 0) == '$';
    return (uint8_t)((is_formula ? JBEAM_HAS_FORMULA : item->traits & JBEAM_HAS_FORMULA) |
                     (rs_slice_starts(item->key, "scale") ? JBEAM_HAS_SCALE : 0));
}

static jbeam_value close_items(jbeam *j, uint32_t mark, jbeam_kind kind, rs_place place,
                               const char *repeat_code) {
    jbeam_value made = {.kind = (uint8_t)kind, .count = j->stack.count - mark, .place = place, .items = NULL};
    j->stack.count = mark;
    made.base = NULL;
    made.index = NULL;
    if (made.count) {
        jbeam_value *items = (jbeam_value *)j->stack.items + mark;
        if (kind == JBEAM_OBJECT)
            merge_equal_keys(j, items, &made, repeat_code);
        for (uint32_t i = 0; i < made.count; i++)
            made.traits |= traits_of(&items[i]);
        jbeam_value *lasting = RS_TAKE(j->pool, jbeam_value, made.count);
        made.items = lasting ? memcpy(lasting, items, made.count * sizeof *items) : NULL;
    }
    return rs_jbeam_failed(j) ? (jbeam_value){.kind = JBEAM_NIL, .place = place} : made;
}

jbeam_value rs_jbeam_close(jbeam *j, uint32_t mark, jbeam_kind kind, rs_place place) {
    return close_items(j, mark, kind, place, NULL);
}

jbeam_value rs_jbeam_close_written(jbeam *j, uint32_t mark, rs_place place, const char *repeat_code) {
    return close_items(j, mark, JBEAM_OBJECT, place, repeat_code);
}

const jbeam_value *rs_jbeam_keep(jbeam *j, jbeam_value value) {
    jbeam_value *kept =
        rs_jbeam_spend(j, JBEAM_STEPS_PER_VALUE, value.place) ? RS_TAKE(j->pool, jbeam_value, 1) : NULL;
    if (!kept)
        return &rs_jbeam_nil;
    *kept = value;
    return kept;
}

jbeam_use *rs_jbeam_new_use(jbeam *j, rs_slice key) {
    jbeam_use *use = RS_TAKE(j->pool, jbeam_use, 1);
    if (use)
        use->meant = RS_TAKE(j->pool, char, key.length + 1);
    return use && use->meant ? use : NULL;
}

const jbeam_value *rs_jbeam_header_of(const jbeam_value *table) {
    for (uint32_t i = 0; rs_jbeam_is(table, JBEAM_ARRAY) && i < table->count; i++)
        if (table->items[i].kind == JBEAM_ARRAY)
            return &table->items[i];
    return NULL;
}
