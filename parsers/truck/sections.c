// A vehicle is a file's common part and at most one of its sections.
#include "truck/truck.h"

#include <rigsim/visuals.h>

// From 1; 0 for none.
static uint32_t chosen_section(truck *t) {
    const truck_section *sections = t->section_lines.items;
    const char *config = t->loader->options.config;
    uint32_t first = 0;
    for (uint32_t i = 1; i < t->section_lines.count; i++)
        first = rs_slice_compare(sections[i].name, sections[first].name) < 0 ? i : first;
    if (!config || !*config)
        return t->section_lines.count ? first + 1 : 0;

    rs_slice name = rs_slice_of(config);
    uint32_t index = rs_names_find(&t->sections, name);
    for (uint32_t i = 0; index == RIGSIM_NONE && i < t->section_lines.count; i++)
        index = rs_slice_equal_any_case(sections[i].name, name) ? i : index;
    if (index != RIGSIM_NONE)
        return index + 1;
    rs_place place = {t->path, 0, 0};
    if (t->section_lines.count)
        rs_log_warning(&t->loader->log, place, "unknown-config",
                       "there is no configuration '%.*s', so only the common part is built; the file has %u, "
                       "of which the first is '%.*s'",
                       RS_QUOTE(name), (unsigned)t->section_lines.count, RS_QUOTE(sections[first].name));
    else
        rs_log_warning(&t->loader->log, place, "unknown-config",
                       "the file has no configurations, so '%.*s' is ignored", RS_QUOTE(name));
    return 0;
}

// Leaves the common lines, and after them the section's.
static void select_lines(truck_list *list, uint32_t section) {
    truck_list common = {NULL, NULL}, own = {NULL, NULL};
    for (truck_line *line = list->first, *next; line; line = next) {
        next = line->next;
        line->next = NULL;
        if (!line->section || line->section == section)
            rs_truck_link(line->section ? &own : &common, line);
    }
    if (own.first) {
        rs_truck_link(&common, own.first);
        common.last = own.last;
    }
    *list = common;
}

void rs_truck_choose_section(truck *t) {
    const truck_section *sections = t->section_lines.items;
    uint32_t chosen = chosen_section(t);
    for (uint32_t i = 0; i < t->section_lines.count && !rs_truck_failed(t); i++) {
        rigsim_config *config =
            rs_truck_add(t, RIGSIM_TABLE_CONFIGS, &(truck_line){.number = sections[i].line});
        config->name = rs_truck_text(t, sections[i].name);
        config->flags = i + 1 == chosen ? RIGSIM_CONFIG_CHOSEN : 0;
    }
    // A flag holds for the whole file, wherever it stands.
    for (uint32_t keyword = 0; t->section_lines.count && keyword < KEY_NONE; keyword++)
        if (rs_truck_syntax[keyword].form != FLAG || keyword == KEY_BACKMESH)
            select_lines(&t->lists[keyword], chosen);
}
