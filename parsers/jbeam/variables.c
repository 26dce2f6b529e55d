// Gives each variable of the fitted parts its value, and lists them for the host.
#include "jbeam/front.h"
#include "text/number.h"

static bool is_range(const jbeam_value *row) {
    return rs_jbeam_lists(rs_jbeam_get(row, "type"), rs_slice_of("range")) &&
           rs_jbeam_is(rs_jbeam_get(row, "default"), JBEAM_NUMBER) &&
           rs_jbeam_is(rs_jbeam_get(row, "min"), JBEAM_NUMBER) &&
           rs_jbeam_is(rs_jbeam_get(row, "max"), JBEAM_NUMBER);
}

// The host may leave out the '$'.
static bool is_called(rs_slice name, const char *given) {
    return rs_slice_is(name, given) || rs_slice_is(rs_slice_after(name, 1), given);
}

static double wanted_value(jbeam *j, rs_slice name, double usual) {
    const rigsim_load_options *options = &j->loader->options;
    for (uint32_t i = options->variable_count; i--;)
        if (is_called(name, options->variables[i].name))
            return options->variables[i].value;
    const jbeam_value *set = rs_jbeam_find(rs_jbeam_get(j->config, "vars"), name);
    if (!set)
        return usual;
    return set->kind == JBEAM_NUMBER ? set->number : rs_jbeam_as_number(j, set, rs_to_float(usual));
}

static void define(jbeam *j, const jbeam_value *row, rs_slice name) {
    double usual = rs_jbeam_get(row, "default")->number;
    double a = rs_jbeam_get(row, "min")->number, b = rs_jbeam_get(row, "max")->number;
    double low = a < b ? a : b, high = a < b ? b : a;
    double value = rs_clamp_double(wanted_value(j, name, usual), low, high);
    rs_jbeam_push_as(j, name, &(jbeam_value){.kind = JBEAM_NUMBER, .place = row->place, .number = value});

    rigsim_variable *listed = rs_jbeam_add(j, RIGSIM_TABLE_VARIABLES, row);
    listed->name = rs_jbeam_add_text(j, name);
    listed->title = rs_jbeam_add_text(j, rs_jbeam_text(j, row, "title"));
    listed->category = rs_jbeam_add_text(j, rs_jbeam_text(j, row, "category"));
    listed->unit = rs_jbeam_add_text(j, rs_jbeam_text(j, row, "unit"));
    listed->value = rs_to_float(value);
    listed->default_value = rs_to_float(usual);
    listed->min = rs_to_float(low);
    listed->max = rs_to_float(high);
}

// The first definition wins, so children come before their parent, and a part's rows run backwards.
static void define_subtree(jbeam *j, uint32_t index, rs_names *defined) {
    const jbeam_part *part = rs_jbeam_part(j, index);
    for (uint32_t child = index + 1; child < part->end; child = rs_jbeam_part(j, child)->end)
        define_subtree(j, child, defined);
    jbeam_expander e = {.j = j};
    rs_jbeam_start_table(&e);
    rs_jbeam_feed_table(&e, rs_jbeam_get(part->written, "variables"), true);
    jbeam_table table = rs_jbeam_finish_table(&e);
    for (uint32_t i = table.count; i-- && !rs_jbeam_failed(j);) {
        const jbeam_value *row = &table.rows[i];
        rs_slice name = rs_jbeam_text(j, row, "name");
        uint32_t count = defined->count;
        if (rs_slice_at(name, 0) != '$' || !is_range(row))
            rs_jbeam_warn(
                j, row->place, "bad-variable",
                "this variable is skipped: it needs a name that starts with $, the type \"range\", and "
                "numbers for its default, min and max");
        else if (rs_names_add(defined, name, count) == count)
            define(j, row, name);
    }
}

void rs_jbeam_settle_variables(jbeam *j) {
    rs_names defined = {.pool = j->pool};
    uint32_t mark = rs_jbeam_mark(j);
    define_subtree(j, 0, &defined);
    const jbeam_value *scope =
        rs_jbeam_keep(j, rs_jbeam_close(j, mark, JBEAM_OBJECT, (rs_place){j->path, 0, 0}));
    rs_jbeam_part(j, 0)->scope = scope;

    for (uint32_t i = 0; i < j->loader->options.variable_count && !rs_jbeam_failed(j); i++) {
        const char *name = j->loader->options.variables[i].name;
        bool is_known = false;
        for (uint32_t v = 0; v < scope->count; v++)
            is_known |= is_called(scope->items[v].key, name);
        if (!is_known)
            rs_log_warning(&j->loader->log, scope->place, "unknown-variable",
                           "a value was given for '%.*s', but no fitted part has that variable",
                           RS_QUOTE(rs_slice_of(name)));
    }
}
