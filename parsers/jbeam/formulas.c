// Replaces variables, formulas and references to components in the fitted parts.
#include "jbeam/front.h"
#include "text/scan.h"

// `path` is "components.a.b".
static jbeam_value component(jbeam *j, const jbeam_value *scope, rs_slice path, rs_place place,
                             uint32_t depth) {
    const jbeam_value *found = j->components;
    rs_slice key;
    if (!rs_next_field(&path, ".", &key) || !rs_slice_is(key, "components"))
        return rs_jbeam_nil;
    while (found && rs_next_field(&path, ".", &key))
        found = rs_jbeam_find(found, key);
    if (found && depth >= JBEAM_MAX_NESTING)
        rs_jbeam_fail(j, RIGSIM_ERROR_LIMIT, place, "nesting-too-deep",
                      "components refer to one another deeper than the limit of %d; look for a cycle",
                      JBEAM_MAX_NESTING);
    return found ? rs_jbeam_substitute(j, scope, found, depth + 1) : rs_jbeam_nil;
}

jbeam_value rs_jbeam_look_up(jbeam *j, const jbeam_value *scope, rs_slice name, rs_place place,
                             uint32_t depth) {
    if (rs_slice_starts(name, "$components."))
        return component(j, scope, rs_slice_after(name, 1), place, depth);
    const jbeam_value *found = rs_jbeam_find(scope, name);
    return found ? *found : rs_jbeam_nil;
}

static jbeam_value substitute_string(jbeam *j, const jbeam_value *scope, const jbeam_value *value,
                                     uint32_t depth) {
    rs_slice text = value->text;
    if (!rs_jbeam_spend(j, JBEAM_STEPS_PER_VALUE + (uint64_t)text.length, value->place))
        return rs_jbeam_nil;
    if (rs_slice_starts(text, "$="))
        return rs_jbeam_evaluate(j, scope, value, depth);
    if (rs_slice_starts(text, "$>>"))
        return component(j, scope, rs_slice_after(text, 3), value->place, depth);
    jbeam_value found = rs_jbeam_look_up(j, scope, text, value->place, depth);
    if (found.kind == JBEAM_NIL && rs_is_letter(rs_slice_at(text, 1)) && !rs_slice_has(text, '.'))
        rs_jbeam_warn(j, value->place, "unknown-variable",
                      "no fitted part has the variable '%.*s', so this value is left out%s", RS_QUOTE(text),
                      rs_jbeam_case_hint(&j->any_case_variables, rs_slice_after(text, 1)));
    return found;
}

jbeam_value rs_jbeam_substitute(jbeam *j, const jbeam_value *scope, const jbeam_value *value,
                                uint32_t depth) {
    jbeam_value result = *value;
    if (value->kind == JBEAM_STRING && rs_slice_at(value->text, 0) == '$')
        result = substitute_string(j, scope, value, depth);
    else if (value->traits & JBEAM_HAS_FORMULA) {
        uint32_t mark = rs_jbeam_mark(j);
        for (uint32_t i = 0; i < value->count && !rs_jbeam_failed(j); i++) {
            jbeam_value item = rs_jbeam_substitute(j, scope, &value->items[i], depth + 1);
            rs_jbeam_push(j, &item);
        }
        result = rs_jbeam_close(j, mark, (jbeam_kind)value->kind, value->place);
    }
    result.key = value->key;
    result.use = value->use;
    result.place = value->place;
    return result;
}

// Recurses no deeper than a file nests.
static jbeam_value merge_trees(jbeam *j, const jbeam_value *old, const jbeam_value *new) {
    if (!rs_jbeam_is(old, JBEAM_OBJECT) || new->kind != JBEAM_OBJECT)
        return *new;
    uint32_t mark = rs_jbeam_mark(j);
    rs_jbeam_push_members(j, old);
    for (uint32_t i = 0; i < new->count && !rs_jbeam_failed(j); i++) {
        const jbeam_value *member = &new->items[i];
        jbeam_value merged = merge_trees(j, rs_jbeam_peek(old, member->key), member);
        if (merged.kind != JBEAM_NIL)
            rs_jbeam_push_as(j, member->key, &merged);
    }
    return rs_jbeam_close(j, mark, JBEAM_OBJECT, new->place);
}

static void gather_components(jbeam *j) {
    for (uint32_t i = 0; i < j->parts.count; i++) {
        const jbeam_value *own = rs_jbeam_get(rs_jbeam_part(j, i)->written, "components");
        if (rs_jbeam_is(own, JBEAM_OBJECT))
            j->components = rs_jbeam_keep(j, merge_trees(j, j->components, own));
    }
}

// Pushes an object's members, worked out, but for those named in `left_out`.
static void push_worked_out(jbeam *j, const jbeam_value *scope, const jbeam_value *object,
                            const char *left_out) {
    for (uint32_t i = 0; rs_jbeam_is(object, JBEAM_OBJECT) && i < object->count && !rs_jbeam_failed(j); i++) {
        if (rs_is_among(object->items[i].key, left_out))
            continue;
        jbeam_value member = rs_jbeam_substitute(j, scope, &object->items[i], 0);
        if (member.kind != JBEAM_NIL)
            rs_jbeam_push(j, &member);
    }
}

static void inherit(jbeam *j, jbeam_part *part, const jbeam_part *parent) {
    static const char NOT_OPTIONS[] =
        "type name allowTypes denyTypes default description coreSlot variables maxRecursion";
    rs_place place = part->slot->place;
    uint32_t mark = rs_jbeam_mark(j);
    push_worked_out(j, parent->scope, rs_jbeam_get(part->slot, "variables"), "");
    jbeam_value variables = rs_jbeam_close(j, mark, JBEAM_OBJECT, place);
    part->scope = variables.count ? rs_jbeam_overlay(j, parent->scope, &variables) : parent->scope;

    rs_jbeam_push_members(j, parent->options);
    push_worked_out(j, parent->scope, part->slot->base, NOT_OPTIONS);
    push_worked_out(j, parent->scope, part->slot, NOT_OPTIONS);
    part->options = rs_jbeam_keep(j, rs_jbeam_close(j, mark, JBEAM_OBJECT, place));
}

static void gather_scalars(jbeam *j) {
    uint32_t mark = rs_jbeam_mark(j);
    for (uint32_t i = 0; i < j->parts.count && !rs_jbeam_failed(j); i++) {
        const jbeam_value *sections = rs_jbeam_part(j, i)->sections;
        for (uint32_t s = 0; s < sections->count; s++)
            if (sections->items[s].kind < JBEAM_ARRAY)
                rs_jbeam_push(j, &sections->items[s]);
    }
    j->scalars = rs_jbeam_keep(j, rs_jbeam_close(j, mark, JBEAM_OBJECT, rs_jbeam_part(j, 0)->written->place));
}

void rs_jbeam_work_out_parts(jbeam *j) {
    gather_components(j);
    for (uint32_t i = 0; i < j->parts.count && !rs_jbeam_failed(j); i++) {
        jbeam_part *part = rs_jbeam_part(j, i);
        if (part->slot)
            inherit(j, part, rs_jbeam_part(j, part->parent));
        uint32_t mark = rs_jbeam_mark(j);
        push_worked_out(j, part->scope, part->written, "slotType slots slots2 variables components");
        part->sections = rs_jbeam_keep(j, rs_jbeam_close(j, mark, JBEAM_OBJECT, part->written->place));
    }
    gather_scalars(j);
}
