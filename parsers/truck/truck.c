// Runs the stages, and holds what they all use.
#include "truck/truck.h"

static void (*const STAGES[])(truck *) = {
    rs_truck_choose_section,  rs_truck_build_structure,  rs_truck_build_beams,
    rs_truck_build_engine,    rs_truck_build_drivetrain, rs_truck_build_brakes,
    rs_truck_build_aero,      rs_truck_build_actuators,  rs_truck_build_couplings,
    rs_truck_build_animators, rs_truck_build_surfaces,   rs_truck_build_groups,
    rs_truck_settle_masses,   rs_truck_build_props,      rs_truck_build_flexbodies,
    rs_truck_build_flares,    rs_truck_build_skin,       rs_truck_build_cameras,
    rs_truck_build_effects,   rs_truck_build_properties, rs_truck_describe_vehicle,
    rs_truck_limit_values,    rs_truck_find_slips,       rs_truck_build_damage_groups,
};

void *rs_truck_push(truck *t, rs_array *array, size_t item_size, uint32_t count) {
    void *items = rs_array_push(array, &t->desc->allocator, item_size, count);
    if (!items)
        t->desc->failure = RIGSIM_ERROR_MEMORY;
    return items;
}

void *rs_truck_add(truck *t, uint32_t table, const truck_line *line) {
    if (rs_truck_failed(t))
        return t->spare_row;
    void *row = rs_add_row(t->desc, table, rs_truck_source(t, line), &t->loader->log,
                           (rs_place){t->path, line->number, 1});
    return row ? row : t->spare_row;
}

rigsim_text rs_truck_spaced_text(truck *t, rs_slice text) {
    rigsim_text added = rs_slice_is(text, "_") ? 0 : rs_truck_text(t, text);
    for (char *c = (char *)t->desc->text.items + added; *c; c++)
        if (*c == '_')
            *c = ' ';
    return added;
}

void rs_truck_link(truck_list *list, truck_line *line) {
    if (list->last)
        list->last->next = line;
    else
        list->first = line;
    list->last = line;
}

uint32_t rs_truck_count_lines(const truck *t, truck_keyword keyword) {
    uint32_t count = 0;
    for (const truck_line *line = t->lists[keyword].first; line; line = line->next)
        count++;
    return count;
}

rigsim_status rs_truck_parse(rs_loader *loader, const char *path, rs_slice text, rigsim_desc *desc) {
    rs_pool *pool = &loader->pool;
    truck *t = RS_TAKE(pool, truck, 1);
    if (!t)
        return RIGSIM_ERROR_MEMORY;
    t->loader = loader;
    t->desc = desc;
    t->path = path;
    t->path_text = rs_add_slice(desc, rs_slice_of(path));
    t->sections.pool = t->node_names.pool = pool;
    t->loose_node_names = (rs_names){.pool = pool, .any_case = true};
    t->last_inertia_row = RIGSIM_NONE;
    t->spare_row = RS_TAKE(pool, rs_spare_row, 1);

    // The stages go by kind of part, so what they say is held back and then put in the file's order.
    rs_held held;
    rs_hold_diagnostics(loader, &held);
    rs_truck_read(t, text);
    for (uint32_t i = 0; i < RS_COUNT_OF(STAGES) && !rs_truck_failed(t); i++)
        STAGES[i](t);
    rs_pass_on_by_line(loader, &held, path);

    rs_array_release(&t->section_lines, &desc->allocator);
    rs_array_release(&t->fields, &desc->allocator);
    rs_array_release(&t->references, &desc->allocator);
    rs_array_release(&t->beams, &desc->allocator);
    if (desc->failure)
        return desc->failure;
    return t->is_refused ? RIGSIM_ERROR_INPUT : RIGSIM_OK;
}
