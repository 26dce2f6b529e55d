// Lists the parts and slots for the host's menus, with the vehicle's name and authors.
#include "jbeam/front.h"

static rigsim_text information(jbeam *j, const jbeam_value *part, const char *key) {
    return rs_jbeam_add_text(j, rs_jbeam_text(j, rs_jbeam_get(part, "information"), key));
}

// `rows` maps the library's parts to one more than their row, or to 0 while they have none.
static uint32_t row_of_part(jbeam *j, uint32_t *rows, const jbeam_value *part) {
    uint32_t *row = &rows[part - j->library->items];
    if (!*row) {
        rigsim_part *listed = rs_jbeam_add(j, RIGSIM_TABLE_PARTS, part);
        listed->name = rs_jbeam_add_text(j, part->key);
        listed->title = information(j, part, "name");
        listed->authors = information(j, part, "authors");
        *row = rs_desc_count(j->desc, RIGSIM_TABLE_PARTS);
    }
    return *row - 1;
}

static void list_slot(jbeam *j, uint32_t *rows, const jbeam_slot *slot, uint32_t parent) {
    rigsim_slot *listed = rs_jbeam_add(j, RIGSIM_TABLE_SLOTS, slot->row);
    listed->name = rs_jbeam_add_text(j, slot->name);
    listed->path = rs_jbeam_add_text(j, slot->path);
    listed->title = rs_jbeam_add_text(j, rs_jbeam_text(j, slot->row, "description"));
    listed->flags = rs_jbeam_flag(slot->row, "coreSlot", false) ? RIGSIM_SLOT_ESSENTIAL : 0;
    listed->parent = parent;
    if (slot->part != RIGSIM_NONE)
        listed->part = row_of_part(j, rows, rs_jbeam_part(j, slot->part)->written);
    rs_slice usual = rs_jbeam_text(j, slot->row, "default");
    for (uint32_t i = 0; i < j->library->count && !rs_jbeam_failed(j); i++) {
        const jbeam_value *part = &j->library->items[i];
        if (!rs_jbeam_fits(j, part, slot))
            continue;
        uint32_t row = row_of_part(j, rows, part);
        rs_jbeam_append(j, &listed->choices, row);
        listed->default_part = rs_slice_equal(part->key, usual) ? row : listed->default_part;
    }
}

static void add_property(jbeam *j, const char *key, const jbeam_value *value) {
    rs_slice text = rs_jbeam_as_text(j, value);
    if (!text.length)
        return;
    rigsim_property *row = rs_jbeam_add(j, RIGSIM_TABLE_PROPERTIES, value);
    row->key = rs_jbeam_add_text(j, rs_slice_of(key));
    row->value = rs_jbeam_add_text(j, text);
}

static void name_vehicle(jbeam *j) {
    const jbeam_value *main_part = rs_jbeam_part(j, 0)->written;
    const jbeam_value *facts = rs_jbeam_get(main_part, "information");
    rigsim_text name = rs_jbeam_add_text(j, rs_jbeam_text(j, j->info, "Name"));
    name = name ? name : information(j, main_part, "name");
    rigsim_vehicle *vehicle = rs_desc_vehicle(j->desc);
    vehicle->name = name ? name : rs_jbeam_add_text(j, main_part->key);
    vehicle->source.file = rs_jbeam_add_text(j, rs_slice_of(main_part->place.file));
    vehicle->source.line = main_part->place.line;
    add_property(j, "author", rs_jbeam_get(facts, "authors"));
    add_property(j, "brand", rs_jbeam_get(j->info, "Brand"));
    add_property(j, "description", rs_jbeam_get(j->info, "Description"));
}

void rs_jbeam_list_parts(jbeam *j) {
    uint32_t *rows = RS_TAKE(j->pool, uint32_t, j->library->count);
    uint32_t *slot_of_part = RS_TAKE(j->pool, uint32_t, j->parts.count);
    if (!rows || !slot_of_part)
        return;
    const jbeam_value main_type = {.kind = JBEAM_STRING, .text = {"main", 4}};
    const jbeam_slot root = {.allowed = &main_type, .name = main_type.text, .path = {"/", 1}};
    list_slot(j, rows, &root, RIGSIM_NONE);
    for (uint32_t i = 0; i < j->slots.count && !rs_jbeam_failed(j); i++) {
        const jbeam_slot *slot = (const jbeam_slot *)j->slots.items + i;
        list_slot(j, rows, slot, slot_of_part[slot->owner]);
        if (slot->part != RIGSIM_NONE)
            slot_of_part[slot->part] = i + 1;
    }
    name_vehicle(j);
}
