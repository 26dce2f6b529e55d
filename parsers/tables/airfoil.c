// Finds the airfoil that a vehicle names: in a file beside it, or among those built in.
#include "tables/airfoil.h"

#include "tables/polar.h"
#include "text/file.h"

#include <rigsim/aero.h>

static const struct {
    const char *name;
    uint32_t shape;
} STOCK[] = {
    {"NACA0009.afl", RIGSIM_AIRFOIL_NACA_0009},
    {"Clark-Y.afl", RIGSIM_AIRFOIL_CLARK_Y},
    {"NACA64.1.412.afl", RIGSIM_AIRFOIL_NACA_64_412},
    {"NACA64.3.618.afl", RIGSIM_AIRFOIL_NACA_64_618},
};

static uint32_t stock_shape(rs_slice name) {
    for (uint32_t i = 0; i < RS_COUNT_OF(STOCK); i++)
        if (rs_slice_is_any_case(name, STOCK[i].name))
            return STOCK[i].shape;
    return RIGSIM_AIRFOIL_POLAR;
}

// Its own loader keeps quiet, since an airfoil that cannot be read must not refuse the rig.
static void look_up(rs_loader *outer, rigsim_desc *desc, rs_slice name, rigsim_airfoil *airfoil) {
    rs_log *log = &outer->log;
    rs_loader loader = {.options = outer->options,
                        .pool = {.allocator = desc->allocator},
                        .log = {.allocator = desc->allocator}};
    const char *path = rs_find_beside(&loader, rigsim_desc_text(desc, airfoil->source.file), name);
    rs_polar_fault found = path ? rs_read_polar(&loader, path, desc, &airfoil->polar) : (rs_polar_fault){0};
    if (!path || found.reason)
        airfoil->shape = stock_shape(name);
    bool built_in = airfoil->shape != RIGSIM_AIRFOIL_POLAR;
    const char *fallback =
        built_in ? "the built-in airfoil of that name is used" : "it will give no lift or drag";
    if (loader.pool.failed)
        desc->failure = desc->failure ? desc->failure : RIGSIM_ERROR_MEMORY;
    else if (found.reason)
        rs_log_warning(log, found.place, "bad-airfoil", "%s; until airfoil \"%.*s\" is mended, %s",
                       found.reason, RS_QUOTE(name), fallback);
    else if (!path && !built_in)
        rs_log_warning(log, rs_desc_place(desc, airfoil->source), "unknown-airfoil",
                       "airfoil \"%.*s\" is not built in; until its file is put beside this one, %s",
                       RS_QUOTE(name), fallback);
    rs_pool_release(&loader.pool);
}

uint32_t rs_airfoil_named(rs_loader *loader, rigsim_desc *desc, rs_slice name, rigsim_source source) {
    uint32_t count = rs_desc_count(desc, RIGSIM_TABLE_AIRFOILS);
    const rigsim_airfoil *known = rs_desc_rows(desc, RIGSIM_TABLE_AIRFOILS);
    for (uint32_t i = 0; i < count; i++)
        if (rs_slice_is(name, rigsim_desc_text(desc, known[i].name)))
            return i;
    rigsim_airfoil *airfoil =
        rs_add_row(desc, RIGSIM_TABLE_AIRFOILS, source, &loader->log, rs_desc_place(desc, source));
    if (!airfoil)
        return RIGSIM_NONE;
    airfoil->name = rs_add_slice(desc, name);
    look_up(loader, desc, name, airfoil);
    return desc->failure ? RIGSIM_NONE : count;
}
