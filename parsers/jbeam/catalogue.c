// Lists the parts and slots for the host's menus, with the vehicle's name and authors.
#include "jbeam/front.h"

static rigsim_text information(jbeam *j, const jbeam_value *part, const char *key) {
    return rs_jbeam_add_text(j, rs_jbeam_text(j, rs_jbeam_get(part, "information"), key));
}

// The library's parts by slot type, so that a slot looks only at those that it may take.
typedef struct shelving {
    jbeam *j;
    uint32_t *rows; // for each part of the library, one more than its row; 0 while it has none
    jbeam_index by_type;
    rs_array candidates; // of uint64_t
} shelving;

static uint32_t add_part(jbeam *j, const jbeam_value *part) {
    rigsim_part *listed = rs_jbeam_add(j, RIGSIM_TABLE_PARTS, part);
    listed->name = rs_jbeam_add_text(j, part->key);
    listed->title = information(j, part, "name");
    listed->authors = information(j, part, "authors");
    return rs_desc_count(j->desc, RIGSIM_TABLE_PARTS) - 1;
}

static uint32_t row_of_part(shelving *s, const jbeam_value *part) {
    uint32_t *row = &s->rows[part - s->j->library->items];
    *row = *row ? *row : add_part(s->j, part) + 1;
    return *row - 1;
}

static void list_slot(shelving *s, const jbeam_slot *slot, uint32_t parent) {
    jbeam *j = s->j;
    rigsim_slot *listed = rs_jbeam_add(j, RIGSIM_TABLE_SLOTS, slot->row);
    listed->name = rs_jbeam_add_text(j, slot->name);
    listed->path = rs_jbeam_add_text(j, slot->path);
    listed->title = rs_jbeam_add_text(j, rs_jbeam_text(j, slot->row, "description"));
    listed->flags = rs_jbeam_flag(slot->row, "coreSlot", false) ? RIGSIM_SLOT_ESSENTIAL : 0;
    listed->parent = parent;
    const jbeam_part *fitted = slot->part == RIGSIM_NONE ? NULL : rs_jbeam_part(j, slot->part);
    if (fitted)
        listed->part = fitted->is_stand_in ? add_part(j, fitted->written) : row_of_part(s, fitted->written);
    if (fitted && fitted->is_stand_in)
        rs_jbeam_append(j, &listed->choices, listed->part);
    rs_slice usual = rs_jbeam_text(j, slot->row, "default");
    rs_jbeam_look_in(j, &s->by_type, slot->allowed, &s->candidates);
    for (uint32_t i = 0; i < s->candidates.count && !rs_jbeam_failed(j); i++) {
        const jbeam_value *part = &j->library->items[((const uint64_t *)s->candidates.items)[i]];
        if (!rs_jbeam_fits(j, part, slot))
            continue;
        uint32_t row = row_of_part(s, part);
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
    shelving s = {.j = j, .rows = RS_TAKE(j->pool, uint32_t, j->library->count)};
    uint32_t *slot_of_part = RS_TAKE(j->pool, uint32_t, j->parts.count);
    if (!s.rows || !slot_of_part)
        return;
    for (uint32_t i = 0; i < j->library->count; i++)
        rs_jbeam_file_under(j, &s.by_type, rs_jbeam_get(&j->library->items[i], "slotType"), i);
    const jbeam_value main_type = {.kind = JBEAM_STRING, .text = {"main", 4}};
    const jbeam_slot root = {.allowed = &main_type, .name = main_type.text, .path = {"/", 1}};
    list_slot(&s, &root, RIGSIM_NONE);
    for (uint32_t i = 0; i < j->slots.count && !rs_jbeam_failed(j); i++) {
        const jbeam_slot *slot = (const jbeam_slot *)j->slots.items + i;
        list_slot(&s, slot, slot_of_part[slot->owner]);
        if (slot->part != RIGSIM_NONE)
            slot_of_part[slot->part] = i + 1;
    }
    rs_array_release(&s.candidates, &j->pool->allocator);
    rs_jbeam_release_index(j, &s.by_type);
    name_vehicle(j);
}
