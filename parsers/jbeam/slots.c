// Chooses the main part, and then a part for each slot.
#include "jbeam/front.h"

#include <string.h>

// clang-format off
#define COLUMN(name) {.kind = JBEAM_STRING, .text = {(name), sizeof(name) - 1}}
// clang-format on
static const jbeam_value SLOT_COLUMNS[] = {COLUMN("type"), COLUMN("default"), COLUMN("description")};
static const jbeam_value SLOT_HEADER = {.kind = JBEAM_ARRAY, .count = 3, .items = SLOT_COLUMNS};

bool rs_jbeam_fits(jbeam *j, const jbeam_value *part, const jbeam_slot *slot) {
    const jbeam_value *types = rs_jbeam_get(part, "slotType");
    uint64_t names = (uint64_t)rs_jbeam_count(slot->allowed) + rs_jbeam_count(slot->denied);
    if (!rs_jbeam_spend(j, (1 + names) * rs_jbeam_count(types), part->place))
        return false;
    bool is_allowed = false;
    for (uint32_t i = 0; i < rs_jbeam_count(types); i++) {
        const jbeam_value *type = rs_jbeam_item(types, i);
        if (type->kind == JBEAM_STRING && rs_jbeam_lists(slot->denied, type->text))
            return false;
        is_allowed |= type->kind == JBEAM_STRING && rs_jbeam_lists(slot->allowed, type->text);
    }
    return is_allowed;
}

static bool lacks_slot_header(const jbeam_value *table) {
    for (uint32_t i = 0; i < rs_jbeam_count(table); i++)
        if (rs_jbeam_item(table, i)->kind == JBEAM_ARRAY)
            return !rs_jbeam_lists(rs_jbeam_item(table, i), rs_slice_of("type"));
    return false;
}

static jbeam_table slots_of(jbeam *j, const jbeam_value *part) {
    const jbeam_value *table = rs_jbeam_get(part, "slots");
    bool has_header = !lacks_slot_header(table);
    jbeam_expander e = {.j = j, .header = has_header ? NULL : &SLOT_HEADER};
    rs_jbeam_start_table(&e);
    rs_jbeam_feed_table(&e, table ? table : rs_jbeam_get(part, "slots2"), has_header);
    return rs_jbeam_finish_table(&e);
}

// The host's choices, as an object.
static const jbeam_value *read_host_choices(jbeam *j) {
    uint32_t mark = rs_jbeam_mark(j);
    rs_place place = {j->path, 0, 0};
    for (uint32_t i = 0; i < j->loader->options.part_count; i++) {
        const rigsim_part_choice *choice = &j->loader->options.parts[i];
        jbeam_value part = {.kind = JBEAM_STRING, .place = place};
        part.text = rs_slice_of(choice->part ? choice->part : "");
        rs_jbeam_push_as(j, rs_slice_of(choice->slot), &part);
    }
    return rs_jbeam_keep(j, rs_jbeam_close(j, mark, JBEAM_OBJECT, place));
}

static const jbeam_value *choice_for(const jbeam *j, const jbeam_value *host_choices,
                                     const jbeam_slot *slot) {
    const jbeam_value *parts = rs_jbeam_get(j->config, "parts");
    const jbeam_value *sources[2] = {host_choices, parts ? parts : j->config};
    for (uint32_t i = 0; i < 2; i++) {
        const jbeam_value *choice = rs_jbeam_find(sources[i], slot->path);
        if (!rs_jbeam_is(choice, JBEAM_STRING))
            choice = rs_jbeam_find(sources[i], slot->name);
        if (rs_jbeam_is(choice, JBEAM_STRING))
            return choice;
    }
    return NULL;
}

static bool means_empty(const jbeam_value *name) {
    return !rs_jbeam_is(name, JBEAM_STRING) || !name->text.length || rs_slice_is(name->text, "none");
}

// The named part, or NULL with a warning that ends in `outcome`.
static const jbeam_value *part_for(jbeam *j, const jbeam_slot *slot, const jbeam_value *name,
                                   const char *outcome) {
    const jbeam_value *part = rs_jbeam_find(j->library, name->text);
    if (part && rs_jbeam_fits(j, part, slot))
        return part;
    rs_place place = name->place.line ? name->place : slot->row->place;
    if (part)
        rs_jbeam_warn(j, place, "wrong-part", "the slotType of '%.*s' does not fit the slot '%.*s', %s",
                      RS_QUOTE(name->text), RS_QUOTE(slot->name), outcome);
    else
        rs_jbeam_warn(j, place, "unknown-part", "no file has the part '%.*s' for the slot '%.*s', %s",
                      RS_QUOTE(name->text), RS_QUOTE(slot->name), outcome);
    return NULL;
}

static bool is_above(const jbeam *j, const jbeam_value *written, uint32_t part) {
    while (part != RIGSIM_NONE && rs_jbeam_part(j, part)->written != written)
        part = rs_jbeam_part(j, part)->parent;
    return part != RIGSIM_NONE;
}

static const jbeam_value *choose(jbeam *j, const jbeam_value *host_choices, const jbeam_slot *slot) {
    const jbeam_value *choice = choice_for(j, host_choices, slot);
    const jbeam_value *usual = rs_jbeam_get(slot->row, "default");
    if (choice && means_empty(choice))
        return NULL;
    bool has_fallback = !means_empty(usual) && !(choice && rs_slice_equal(choice->text, usual->text));
    const char *outcome = has_fallback ? "which takes its default" : "which stays empty";
    const jbeam_value *part = choice ? part_for(j, slot, choice, outcome) : NULL;
    // A choice by path holds for one place only, so it cannot repeat for ever.
    if (part && rs_slice_equal(choice->key, slot->path))
        return part;
    if (!part && has_fallback)
        part = part_for(j, slot, usual, "which stays empty");
    if (!part || !is_above(j, part, slot->owner))
        return part;
    rs_jbeam_warn(j, slot->row->place, "reference-cycle",
                  "the part '%.*s' would hold itself, so '%.*s' stays empty", RS_QUOTE(part->key),
                  RS_QUOTE(slot->name));
    return NULL;
}

static jbeam_slot describe_slot(jbeam *j, const jbeam_value *row, uint32_t owner) {
    const jbeam_value *type = rs_jbeam_get(row, "type");
    jbeam_slot slot = {.row = row, .owner = owner, .part = RIGSIM_NONE};
    slot.name = rs_jbeam_as_text(j, type ? type : rs_jbeam_get(row, "name"));
    slot.allowed = type ? type : rs_jbeam_get(row, "allowTypes");
    slot.denied = rs_jbeam_get(row, "denyTypes");

    rs_slice above = rs_jbeam_part(j, owner)->path;
    uint64_t length = (uint64_t)above.length + slot.name.length + 1;
    char *path = rs_jbeam_spend(j, length, row->place) ? RS_TAKE(j->pool, char, (size_t)length) : NULL;
    if (path) {
        memcpy(path, above.text, above.length);
        memcpy(path + above.length, slot.name.text, slot.name.length);
        path[length - 1] = '/';
        slot.path = (rs_slice){path, (uint32_t)length};
    }
    return slot;
}

static void fit(jbeam *j, const jbeam_value *host_choices, jbeam_part part, uint32_t depth) {
    uint32_t index = j->parts.count;
    if (index == JBEAM_MAX_FITTED_PARTS)
        rs_jbeam_fail(j, RIGSIM_ERROR_LIMIT, part.written->place, "too-many-parts",
                      "the vehicle has more than the limit of %d parts", JBEAM_MAX_FITTED_PARTS);
    if (rs_jbeam_failed(j) || !JBEAM_GROW(j, &j->parts, jbeam_part))
        return;
    *rs_jbeam_part(j, index) = part;
    jbeam_table rows = slots_of(j, part.written);
    for (uint32_t i = 0; i < rows.count && !rs_jbeam_failed(j); i++) {
        jbeam_slot slot = describe_slot(j, &rows.rows[i], index);
        const jbeam_value *chosen = choose(j, host_choices, &slot);
        if (chosen && depth == JBEAM_MAX_SLOT_DEPTH) {
            rs_jbeam_warn(j, slot.row->place, "nesting-too-deep",
                          "slots nest deeper than the limit of %d, so this one stays empty",
                          JBEAM_MAX_SLOT_DEPTH);
            chosen = NULL;
        }
        slot.part = chosen ? j->parts.count : RIGSIM_NONE;
        jbeam_slot *kept = JBEAM_GROW(j, &j->slots, jbeam_slot);
        if (kept)
            *kept = slot;
        if (chosen)
            fit(j, host_choices,
                (jbeam_part){.written = chosen, .slot = slot.row, .path = slot.path, .parent = index},
                depth + 1);
    }
    rs_jbeam_part(j, index)->end = j->parts.count;
}

static const jbeam_value *find_main_part(jbeam *j, const jbeam_value *host_choices) {
    const jbeam_value *name = rs_jbeam_get(host_choices, "/");
    name = name ? name : rs_jbeam_get(host_choices, "main");
    name = name ? name : rs_jbeam_get(j->config, "mainPartName");
    rs_slice wanted = rs_jbeam_as_text(j, name);
    const jbeam_value *named = rs_jbeam_find(j->library, wanted);
    if (name && named)
        return named;
    if (name)
        rs_jbeam_warn(j, name->place, "unknown-part", "no file has the main part '%.*s'", RS_QUOTE(wanted));
    for (uint32_t i = 0; i < j->own_part_count; i++)
        if (rs_jbeam_lists(rs_jbeam_get(&j->library->items[i], "slotType"), rs_slice_of("main")))
            return &j->library->items[i];
    return NULL;
}

static void report_no_main_part(jbeam *j) {
    if (j->first_fault.file)
        rs_jbeam_fail(j, RIGSIM_ERROR_INPUT, j->first_fault, "no-main-part",
                      "no part has \"slotType\": \"main\", perhaps because this file could not be read");
    else
        rs_jbeam_fail(j, RIGSIM_ERROR_INPUT,
                      j->own_part_count && j->library->items ? j->library->items[0].place
                                                             : (rs_place){j->path, 1, 1},
                      "no-main-part",
                      "no part has \"slotType\": \"main\"; load the whole folder of a vehicle that has one");
}

static void report_unused_choices(jbeam *j, const jbeam_value *host_choices) {
    const jbeam_slot *slots = j->slots.items;
    for (uint32_t i = 0; i < host_choices->count && rs_jbeam_spend(j, j->slots.count, (rs_place){0}); i++) {
        rs_slice key = host_choices->items[i].key;
        bool is_used = rs_slice_is(key, "/") || rs_slice_is(key, "main");
        for (uint32_t s = 0; s < j->slots.count; s++)
            is_used |= rs_slice_equal(key, slots[s].name) || rs_slice_equal(key, slots[s].path);
        if (!is_used)
            rs_log_warning(&j->loader->log, host_choices->place, "unknown-slot",
                           "a part was chosen for '%.*s', but no fitted part has that slot", RS_QUOTE(key));
    }
}

void rs_jbeam_fit_parts(jbeam *j) {
    const jbeam_value *host_choices = read_host_choices(j), *main_part = find_main_part(j, host_choices);
    if (!main_part) {
        report_no_main_part(j);
        return;
    }
    fit(j, host_choices, (jbeam_part){.written = main_part, .path = {"/", 1}, .parent = RIGSIM_NONE}, 0);
    report_unused_choices(j, host_choices);
}
