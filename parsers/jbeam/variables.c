// Gives each variable of the fitted parts its value, and lists them for the host.
#include "jbeam/front.h"
#include "text/number.h"

// What is known of the variables while they are gathered.
typedef struct settler {
    jbeam *j;
    rs_names defined;
    rs_names given;      // to the host's values, by their names without the '$'
    rs_names configured; // the same, to the configuration's
    const jbeam_value *vars;
} settler;

typedef struct range {
    double usual, low, high;
} range;

static rs_slice bare(rs_slice name) {
    return rs_slice_after(name, rs_slice_at(name, 0) == '$');
}

static bool read_range(jbeam *j, const jbeam_value *row, range *limits) {
    double a = 0, b = 0;
    bool is_whole = rs_slice_is_any_case(rs_jbeam_text(j, row, "type"), "range") &&
                    rs_jbeam_read_number(j, rs_jbeam_get(row, "default"), &limits->usual) &&
                    rs_jbeam_read_number(j, rs_jbeam_get(row, "min"), &a) &&
                    rs_jbeam_read_number(j, rs_jbeam_get(row, "max"), &b);
    limits->low = a < b ? a : b;
    limits->high = a < b ? b : a;
    return is_whole;
}

static double limited(jbeam *j, rs_place place, rs_slice name, double wanted, range limits) {
    double value = rs_clamp_double(wanted, limits.low, limits.high);
    if (rs_to_float(value) != rs_to_float(wanted))
        rs_log_warning(&j->loader->log, place, "value-out-of-range",
                       "%.*s may be from %g to %g, so it is set to %g and not to %g", RS_QUOTE(name),
                       limits.low, limits.high, value, wanted);
    return value;
}

static double value_of(const settler *s, rs_slice name, range limits) {
    jbeam *j = s->j;
    uint32_t given = rs_names_find(&s->given, bare(name)),
             configured = rs_names_find(&s->configured, bare(name));
    if (given != RIGSIM_NONE)
        return limited(j, (rs_place){j->path, 0, 0}, name, j->loader->options.variables[given].value, limits);
    const jbeam_value *set = configured == RIGSIM_NONE ? NULL : &s->vars->items[configured];
    double wanted;
    if (set && !rs_jbeam_is_unset(set) && rs_jbeam_read_number(j, set, &wanted))
        return limited(j, set->place, name, wanted, limits);
    rs_jbeam_as_number(j, set, 0); // for its warning
    return rs_clamp_double(limits.usual, limits.low, limits.high);
}

static void define(const settler *s, const jbeam_value *row, rs_slice name, range limits) {
    jbeam *j = s->j;
    double value = value_of(s, name, limits);
    rs_jbeam_push_as(j, name, &(jbeam_value){.kind = JBEAM_NUMBER, .place = row->place, .number = value});
    rs_names_add(&j->any_case_variables, bare(name), 0);

    rigsim_variable *listed = rs_jbeam_add(j, RIGSIM_TABLE_VARIABLES, row);
    listed->name = rs_jbeam_add_text(j, name);
    listed->title = rs_jbeam_add_text(j, rs_jbeam_text(j, row, "title"));
    listed->category = rs_jbeam_add_text(j, rs_jbeam_text(j, row, "category"));
    listed->unit = rs_jbeam_add_text(j, rs_jbeam_text(j, row, "unit"));
    listed->value = rs_to_float(value);
    listed->default_value = rs_to_float(limits.usual);
    listed->min = rs_to_float(limits.low);
    listed->max = rs_to_float(limits.high);
}

static jbeam_table variables_of(jbeam *j, const jbeam_value *part) {
    jbeam_expander e = {.j = j};
    rs_jbeam_start_table(&e);
    rs_jbeam_feed_table(&e, rs_jbeam_get(part, "variables"), true);
    return rs_jbeam_finish_table(&e);
}

// The first definition wins, so children come before their parent, and a part's rows run backwards.
static void define_subtree(settler *s, uint32_t index) {
    jbeam *j = s->j;
    const jbeam_part *part = rs_jbeam_part(j, index);
    for (uint32_t child = index + 1; child < part->end; child = rs_jbeam_part(j, child)->end)
        define_subtree(s, child);
    jbeam_table table = variables_of(j, part->written);
    for (uint32_t i = table.count; i-- && !rs_jbeam_failed(j);) {
        const jbeam_value *row = &table.rows[i];
        rs_slice name = rs_jbeam_text(j, row, "name");
        uint32_t count = s->defined.count;
        range limits;
        if (rs_slice_at(name, 0) != '$' || !read_range(j, row, &limits))
            rs_jbeam_warn(
                j, row->place, "bad-variable",
                "this variable is skipped: it needs a name that starts with $, the type \"range\", and "
                "numbers for its default, min and max");
        else if (rs_names_add(&s->defined, bare(name), count) == count)
            define(s, row, name, limits);
    }
}

// Of all parts, fitted or not.
static rs_names variables_of_library(jbeam *j) {
    rs_names names = {.pool = j->pool};
    for (uint32_t i = 0; i < j->library->count && !rs_jbeam_failed(j); i++) {
        jbeam_table table = variables_of(j, &j->library->items[i]);
        for (uint32_t row = 0; row < table.count; row++)
            rs_names_add(&names, bare(rs_jbeam_text(j, &table.rows[row], "name")), 0);
    }
    return names;
}

// A configuration keeps its values for parts that have been taken off, so those are not faulted.
static void report_unknown(const settler *s) {
    jbeam *j = s->j;
    for (uint32_t i = 0; i < j->loader->options.variable_count && !rs_jbeam_failed(j); i++) {
        rs_slice name = rs_slice_of(j->loader->options.variables[i].name);
        if (rs_names_find(&s->defined, bare(name)) == RIGSIM_NONE)
            rs_log_warning(&j->loader->log, (rs_place){j->path, 0, 0}, "unknown-variable",
                           "a value was given for '%.*s', but no fitted part has that variable%s",
                           RS_QUOTE(name), rs_jbeam_case_hint(&j->any_case_variables, bare(name)));
    }
    rs_names known = {0};
    for (uint32_t i = 0; s->vars && i < s->vars->count && !rs_jbeam_failed(j); i++) {
        const jbeam_value *set = &s->vars->items[i];
        if (rs_names_find(&s->defined, bare(set->key)) != RIGSIM_NONE)
            continue;
        known = known.pool ? known : variables_of_library(j);
        if (rs_names_find(&known, bare(set->key)) == RIGSIM_NONE)
            rs_jbeam_warn(j, set->place, "unknown-variable",
                          "this value is ignored: no part has a variable '%.*s'%s", RS_QUOTE(set->key),
                          rs_jbeam_case_hint(&j->any_case_variables, bare(set->key)));
    }
}

static void index_values(settler *s) {
    const rigsim_load_options *options = &s->j->loader->options;
    for (uint32_t i = options->variable_count; i--;)
        rs_names_add(&s->given, bare(rs_slice_of(options->variables[i].name)), i);
    s->vars = rs_jbeam_get(s->j->config, "vars");
    s->vars = rs_jbeam_is(s->vars, JBEAM_OBJECT) ? s->vars : NULL;
    for (uint32_t i = s->vars ? s->vars->count : 0; i--;)
        rs_names_add(&s->configured, bare(s->vars->items[i].key), i);
}

void rs_jbeam_settle_variables(jbeam *j) {
    settler s = {.j = j, .defined.pool = j->pool, .given.pool = j->pool, .configured.pool = j->pool};
    index_values(&s);
    uint32_t mark = rs_jbeam_mark(j);
    define_subtree(&s, 0);
    rs_jbeam_part(j, 0)->scope =
        rs_jbeam_keep(j, rs_jbeam_close(j, mark, JBEAM_OBJECT, (rs_place){j->path, 0, 0}));
    report_unknown(&s);
}
