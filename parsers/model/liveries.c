// The .skin files of Rigs of Rods, which repaint a vehicle.
#include "model/files.h"
#include "model/materials.h"
#include "text/scan.h"

enum {
    SETTING_PARTS = 3,
};

rs_slice rs_model_property(model_builder *b, const char *key) {
    for (uint32_t i = b->desc ? rs_desc_count(b->desc, RIGSIM_TABLE_PROPERTIES) : 0; i--;) {
        const rigsim_property *row = MODEL_ROWS(rigsim_property, b->desc, RIGSIM_TABLE_PROPERTIES) + i;
        if (rs_slice_is(rs_model_text(b, row->key), key)) {
            b->place = rs_desc_place(b->desc, row->source);
            return rs_model_text(b, row->value);
        }
    }
    return rs_slice_of("");
}

// False at the end of its skin. Spaces do not part a setting, since names have them.
static bool next_setting(rs_scanner *scanner, rs_slice parts[SETTING_PARTS]) {
    if (!rs_next_line(scanner) || rs_slice_is(rs_slice_trim(scanner->line), "}"))
        return false;
    rs_slice rest = scanner->line, part;
    uint32_t count = 0;
    parts[0] = parts[1] = parts[2] = rs_slice_of("");
    while (count < SETTING_PARTS && rs_next_field(&rest, "\t=,;", &part))
        if (rs_slice_trim(part).length)
            parts[count++] = rs_slice_trim(part);
    return true;
}

static bool suits(rs_scanner *skin, rs_slice guid) {
    bool matches = false;
    for (rs_slice parts[SETTING_PARTS]; next_setting(skin, parts);)
        matches |= rs_slice_is_any_case(parts[0], "guid") && rs_slice_equal_any_case(parts[1], guid);
    return matches;
}

static void read_skin(model_builder *b, rs_scanner skin, model_livery *livery) {
    for (rs_slice parts[SETTING_PARTS]; next_setting(&skin, parts);) {
        bool is_texture = rs_slice_is_any_case(parts[0], "replaceTexture");
        if (!parts[2].length || (!is_texture && !rs_slice_is_any_case(parts[0], "replaceMaterial")))
            continue;
        rs_slice *name = MODEL_GROW(b, &livery->names, rs_slice);
        if (!name)
            return;
        *name = parts[2];
        rs_names_add(is_texture ? &livery->textures : &livery->materials, parts[1], livery->names.count - 1);
    }
}

void rs_model_read_livery(model_builder *b, model_livery *livery) {
    rs_slice guid = rs_model_property(b, "guid"), name = rs_model_property(b, "default_skin");
    if (!name.length)
        return;
    uint32_t cursor = 0;
    for (const char *path; (path = rs_model_next_file(b, ".skin", &cursor));) {
        rs_scanner scanner = {.file = path};
        for (bool was_read = rs_model_read(b, path, true, &scanner.rest);
             was_read && rs_next_line(&scanner);) {
            rs_scanner skin = scanner;
            if (rs_slice_equal(rs_slice_trim(scanner.line), name) && suits(&scanner, guid)) {
                read_skin(b, skin, livery);
                return;
            }
        }
    }
    rs_model_miss(b, "missing-material", "skin with this vehicle's guid called", name);
}

rs_slice rs_model_replace(const model_livery *livery, const rs_names *replaced, rs_slice name) {
    uint32_t index = rs_names_find(replaced, name);
    return index == RIGSIM_NONE ? name : MODEL_ITEMS(rs_slice, livery->names)[index];
}
