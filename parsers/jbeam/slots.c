// Chooses the main part, and then a part for each slot.
#include "jbeam/front.h"
#include "jbeam/stand_ins.h"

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

jbeam_table rs_jbeam_slots_of(jbeam *j, const jbeam_value *part) {
    const jbeam_value *newer = rs_jbeam_get(part, "slots2"),
                      *table = newer ? newer : rs_jbeam_get(part, "slots");
    const jbeam_value *first = rs_jbeam_item(rs_jbeam_header_of(table), 0);
    bool has_header = newer || rs_jbeam_lists(rs_jbeam_header_of(table), rs_slice_of("type")) ||
                      rs_slice_is_any_case(rs_jbeam_as_text(j, first), "type");
    jbeam_expander e = {.j = j, .header = has_header ? NULL : &SLOT_HEADER};
    rs_jbeam_start_table(&e);
    rs_jbeam_feed_table(&e, table, has_header);
    return rs_jbeam_finish_table(&e);
}

rs_slice rs_jbeam_slot_name(jbeam *j, const jbeam_value *row) {
    const jbeam_value *type = rs_jbeam_get(row, "type");
    return rs_jbeam_as_text(j, type ? type : rs_jbeam_get(row, "name"));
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

// The configuration's choices by slot. The oldest files are nothing else.
static const jbeam_value *configured_parts(const jbeam *j) {
    const jbeam_value *parts = rs_jbeam_get(j->config, "parts");
    return parts ? parts : j->config;
}

static const jbeam_value *branch_for(const jbeam *j, const jbeam_slot *slot) {
    return rs_jbeam_find(rs_jbeam_get(rs_jbeam_part(j, slot->owner)->chosen, "children"), slot->name);
}

// `is_local` tells a choice that holds for this one place, and so cannot repeat for ever.
static const jbeam_value *choice_for(const jbeam *j, const jbeam_value *host_choices, const jbeam_slot *slot,
                                     bool *is_local) {
    const struct {
        const jbeam_value *choice;
        bool is_local;
    } sources[] = {
        {rs_jbeam_find(host_choices, slot->path), true},
        {rs_jbeam_find(host_choices, slot->name), false},
        {rs_jbeam_find(branch_for(j, slot), rs_slice_of("chosenPartName")), true},
        {rs_jbeam_find(configured_parts(j), slot->name), false},
        {rs_jbeam_find(configured_parts(j), slot->path), true},
    };
    for (uint32_t i = 0; i < RS_COUNT_OF(sources); i++) {
        *is_local = sources[i].is_local;
        if (rs_jbeam_is(sources[i].choice, JBEAM_STRING))
            return sources[i].choice;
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
        rs_jbeam_warn(j, place, "unknown-part", "no file has the part '%.*s' for the slot '%.*s', %s%s",
                      RS_QUOTE(name->text), RS_QUOTE(slot->name), outcome,
                      rs_jbeam_case_hint(&j->any_case_parts, name->text));
    return NULL;
}

static bool would_hold_itself(jbeam *j, const jbeam_value *written, const jbeam_slot *slot) {
    uint32_t times = 0;
    for (uint32_t part = slot->owner; part != RIGSIM_NONE; part = rs_jbeam_part(j, part)->parent)
        times += rs_jbeam_part(j, part)->written == written;
    float allowed = times ? rs_jbeam_amount(j, slot->row, "maxRecursion", 0) : 0;
    if (times && allowed == 0)
        rs_jbeam_warn(j, slot->row->place, "reference-cycle",
                      "the part '%.*s' would hold itself, so '%.*s' stays empty", RS_QUOTE(written->key),
                      RS_QUOTE(slot->name));
    return (float)times > allowed;
}

static bool is_missing(const jbeam *j, const jbeam_value *name) {
    return !rs_jbeam_peek(j->library, name->text) &&
           rs_names_find(&j->any_case_parts, name->text) == RIGSIM_NONE;
}

// Fills in the part's `written`, if the slot gets one.
static void choose(jbeam *j, const jbeam_value *host_choices, const jbeam_slot *slot, jbeam_part *fitted) {
    bool is_local = false;
    const jbeam_value *choice = choice_for(j, host_choices, slot, &is_local);
    const jbeam_value *usual = rs_jbeam_get(slot->row, "default");
    if (means_empty(choice ? choice : usual))
        return;
    bool has_fallback = !means_empty(usual) && !(choice && rs_slice_equal(choice->text, usual->text));
    if ((!choice || is_missing(j, choice)) && (!has_fallback || is_missing(j, usual))) {
        fitted->written = rs_jbeam_stand_in(j, slot, choice ? choice : usual);
        fitted->is_stand_in = fitted->written != NULL;
        if (fitted->is_stand_in)
            return;
    }
    const char *outcome = has_fallback ? "which takes its default" : "which stays empty";
    const jbeam_value *part = choice ? part_for(j, slot, choice, outcome) : NULL;
    is_local &= part != NULL;
    if (!part && has_fallback)
        part = part_for(j, slot, usual, "which stays empty");
    fitted->written = part && (is_local || !would_hold_itself(j, part, slot)) ? part : NULL;
}

static jbeam_slot describe_slot(jbeam *j, const jbeam_value *row, uint32_t owner) {
    const jbeam_value *type = rs_jbeam_get(row, "type");
    jbeam_slot slot = {.row = row, .owner = owner, .part = RIGSIM_NONE};
    slot.name = rs_jbeam_slot_name(j, row);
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
    jbeam_table rows = rs_jbeam_slots_of(j, part.written);
    for (uint32_t i = 0; i < rows.count && !rs_jbeam_failed(j); i++) {
        jbeam_slot slot = describe_slot(j, &rows.rows[i], index);
        jbeam_part child = {
            .slot = slot.row, .path = slot.path, .chosen = branch_for(j, &slot), .parent = index};
        choose(j, host_choices, &slot, &child);
        if (child.written && depth == JBEAM_MAX_SLOT_DEPTH) {
            rs_jbeam_warn(j, slot.row->place, "nesting-too-deep",
                          "slots nest deeper than the limit of %d, so this one stays empty",
                          JBEAM_MAX_SLOT_DEPTH);
            child.written = NULL;
        }
        slot.part = child.written ? j->parts.count : RIGSIM_NONE;
        jbeam_slot *kept = JBEAM_GROW(j, &j->slots, jbeam_slot);
        if (kept)
            *kept = slot;
        if (child.written)
            fit(j, host_choices, child, depth + 1);
    }
    rs_jbeam_part(j, index)->end = j->parts.count;
}

static const jbeam_value *find_main_part(jbeam *j, const jbeam_value *host_choices, const jbeam_value *tree) {
    const jbeam_value *name = rs_jbeam_get(host_choices, "/");
    name = name ? name : rs_jbeam_get(host_choices, "main");
    name = name ? name : rs_jbeam_get(j->config, "mainPartName");
    name = name ? name : rs_jbeam_get(tree, "chosenPartName");
    rs_slice wanted = rs_jbeam_as_text(j, name);
    const jbeam_value *named = rs_jbeam_find(j->library, wanted);
    if (name && named)
        return named;
    if (name)
        rs_jbeam_warn(j, name->place, "unknown-part", "no file has the main part '%.*s'%s", RS_QUOTE(wanted),
                      rs_jbeam_case_hint(&j->any_case_parts, wanted));
    for (uint32_t i = 0; i < j->own_part_count; i++)
        if (rs_jbeam_lists(rs_jbeam_get(&j->library->items[i], "slotType"), rs_slice_of("main")))
            return &j->library->items[i];
    for (uint32_t i = 0; i < j->own_part_count; i++) {
        const jbeam_value *type = rs_jbeam_get(&j->library->items[i], "slotType");
        if (rs_slice_is_any_case(rs_jbeam_as_text(j, type), "main"))
            rs_jbeam_warn(j, type->place, "letter-case", "the letter case of this slotType must be 'main'");
    }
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
                      "no part has \"slotType\": \"main\", so these are add-on parts; load the whole folder "
                      "of the vehicle that they fit, with this as a common folder (--common)");
}

// The names of the slots of all parts, fitted or not.
static rs_names slots_of_library(jbeam *j) {
    rs_names names = {.pool = j->pool};
    for (uint32_t i = 0; i < j->library->count && !rs_jbeam_failed(j); i++) {
        jbeam_table rows = rs_jbeam_slots_of(j, &j->library->items[i]);
        for (uint32_t row = 0; row < rows.count; row++)
            rs_names_add(&names, rs_jbeam_slot_name(j, &rows.rows[row]), 0);
    }
    return names;
}

// A configuration keeps its choices for slots that have gone with their parts, or that only the game has. So
// one is faulted only if its part is at hand and no part at all has such a slot.
static void report_misspelt_slots(jbeam *j, const jbeam_value *choices, const rs_names *fitted,
                                  const rs_names *any_case) {
    rs_names known = {0};
    for (uint32_t i = 0; rs_jbeam_is(choices, JBEAM_OBJECT) && i < choices->count; i++) {
        const jbeam_value *choice = &choices->items[i];
        if (choice->kind != JBEAM_STRING || rs_names_find(fitted, choice->key) != RIGSIM_NONE ||
            (choices == j->config && choice->use && choice->use->is_read))
            continue;
        const char *hint = rs_jbeam_case_hint(any_case, choice->key);
        if (!*hint && (rs_slice_has(choice->key, '/') || !rs_jbeam_peek(j->library, choice->text)))
            continue;
        known = known.pool ? known : slots_of_library(j);
        if (rs_names_find(&known, choice->key) == RIGSIM_NONE)
            rs_jbeam_warn(j, choice->place, "unknown-slot",
                          "this choice is ignored: no part has a slot '%.*s'%s", RS_QUOTE(choice->key), hint);
    }
}

static void report_unused_choices(jbeam *j, const jbeam_value *host_choices) {
    rs_names fitted = {.pool = j->pool}, any_case = {.pool = j->pool, .any_case = true};
    rs_names_add(&fitted, rs_slice_of("/"), 0);
    rs_names_add(&fitted, rs_slice_of("main"), 0);
    for (uint32_t i = 0; i < j->slots.count; i++) {
        const jbeam_slot *slot = (const jbeam_slot *)j->slots.items + i;
        rs_names_add(&fitted, slot->name, 0);
        rs_names_add(&fitted, slot->path, 0);
        rs_names_add(&any_case, slot->name, 0);
    }
    for (uint32_t i = 0; i < host_choices->count && !rs_jbeam_failed(j); i++) {
        rs_slice key = host_choices->items[i].key;
        if (rs_names_find(&fitted, key) == RIGSIM_NONE)
            rs_log_warning(&j->loader->log, host_choices->place, "unknown-slot",
                           "a part was chosen for '%.*s', but no fitted part has that slot%s", RS_QUOTE(key),
                           rs_jbeam_case_hint(&any_case, key));
    }
    report_misspelt_slots(j, configured_parts(j), &fitted, &any_case);
}

void rs_jbeam_fit_parts(jbeam *j) {
    const jbeam_value *host_choices = read_host_choices(j), *tree = rs_jbeam_get(j->config, "partsTree");
    jbeam_part root = {.path = {"/", 1}, .chosen = tree, .parent = RIGSIM_NONE};
    root.written = find_main_part(j, host_choices, tree);
    if (!root.written) {
        report_no_main_part(j);
        return;
    }
    fit(j, host_choices, root, 0);
    report_unused_choices(j, host_choices);
}
