// Splits a line, and reads its fields as the game does.
#include "truck/fields.h"

#include "text/number.h"
#include "text/scan.h"
#include "text/typed.h"
#include "truck/commas.h"

#include <rigsim/visuals.h>
#include <string.h>

enum {
    MAX_LIST_FIELDS = 65536, // of the keywords that list nodes between commas
};

static const char *comment_of(rs_slice data) {
    uint32_t end = rs_slice_find(data, ';');
    if (rs_slice_has(rs_slice_head(data, end), '/'))
        end = rs_slice_find_word(rs_slice_head(data, end), "//");
    return data.text + end;
}

// A pair may enclose several fields, as a spreadsheet's does. A mark that opens nothing stands for inches.
static void strip_quotes(truck_fields *in, rs_slice *items) {
    bool is_open = false;
    for (uint32_t i = 0; i < in->count && !rs_truck_in_comment(in, items[i]); i++) {
        uint32_t opening = rs_is_word_character(rs_slice_at(items[i], 0)) ? 0 : rs_opening_quote(items[i]);
        if (!opening && !is_open)
            continue;
        rs_slice inside = rs_slice_after(items[i], opening);
        uint32_t closing = rs_closing_quote(inside);
        inside.length -= closing;
        is_open = inside.length ? !closing : false;
        in->had_quotes |= inside.length > 0;
        items[i] = inside.length ? inside : items[i];
    }
}

void rs_truck_split(truck_fields *in, truck_line *line) {
    truck *t = in->truck;
    in->line = line;
    in->defaults = line->defaults;
    in->data = rs_slice_after(line->text, line->start);
    in->comment = comment_of(in->data);
    in->has_complained = in->had_quotes = false;
    in->count = 0;

    bool by_commas = rs_truck_syntax[line->keyword].form & COMMAS, is_rail = line->keyword == KEY_SLIDENODES;
    uint32_t room = by_commas || is_rail ? MAX_LIST_FIELDS : TRUCK_MAX_FIELDS;
    room = in->data.length < room ? in->data.length + 1 : room;
    if (room > t->fields.count && !rs_truck_push(t, &t->fields, sizeof(rs_slice), room - t->fields.count))
        return;
    rs_slice *items = t->fields.items;
    in->items = items;
    const char *separators = is_rail ? ", \t" : TRUCK_SEPARATORS;
    in->count = rs_split(in->data, by_commas ? "," : separators, items, room);
    for (uint32_t i = 0; by_commas && i < in->count; i++)
        items[i] = rs_slice_trim(items[i]);
    while (in->count && !items[in->count - 1].length)
        in->count--;
    strip_quotes(in, items);
    if (line->commas != COMMAS_PART_FIELDS)
        rs_truck_join_numbers(in);
}

static void visit_from(truck *t, truck_line *line, truck_visitor visit, void *context) {
    truck_fields in = {.truck = t, .context = context};
    for (; line && !rs_truck_failed(t); line = line->next) {
        rs_truck_split(&in, line);
        if (!rs_truck_failed(t))
            visit(&in);
    }
}

void rs_truck_each(truck *t, truck_keyword keyword, truck_visitor visit, void *context) {
    visit_from(t, t->lists[keyword].first, visit, context);
}

void rs_truck_last(truck *t, truck_keyword keyword, truck_visitor visit, void *context) {
    visit_from(t, t->lists[keyword].last, visit, context);
}

static rs_place place_of(const truck_fields *in, rs_slice part) {
    rs_scanner at = {.file = in->truck->path, .line = in->line->text, .line_number = in->line->number};
    return rs_scanner_place(&at, part);
}

static void warn(truck_fields *in, rs_slice part, const char *code, const char *pattern, va_list arguments) {
    rs_log_list(&in->truck->loader->log, RIGSIM_SEVERITY_WARNING, place_of(in, part), code, pattern,
                arguments);
    in->has_complained = true;
}

void rs_truck_warn(truck_fields *in, rs_slice part, const char *code, const char *pattern, ...) {
    va_list arguments;
    va_start(arguments, pattern);
    warn(in, part, code, pattern, arguments);
    va_end(arguments);
}

void rs_truck_complain(truck_fields *in, rs_slice part, const char *code, const char *pattern, ...) {
    if (in->has_complained)
        return;
    va_list arguments;
    va_start(arguments, pattern);
    warn(in, part, code, pattern, arguments);
    va_end(arguments);
}

void *rs_truck_owner_row(const truck_fields *in, uint32_t table) {
    uint32_t row = in->line->owner->row;
    if (row == RIGSIM_NONE)
        return NULL;
    return (char *)rs_desc_rows(in->truck->desc, table) + (size_t)row * rs_table_of(table)->row_size;
}

void rs_truck_pass_limit(truck_fields *in, const char *code, const char *what, uint32_t limit) {
    if (rs_truck_failed(in->truck))
        return;
    rs_log_error(&in->truck->loader->log, place_of(in, in->data), code, "this passes the limit of %u %s",
                 (unsigned)limit, what);
    in->truck->desc->failure = RIGSIM_ERROR_LIMIT;
}

// `length` bytes of the text were read as `value`.
static void check_number(truck_fields *in, rs_slice text, uint32_t length, double value, double absent) {
    rs_slice rest = rs_slice_after(text, length);
    if (rs_truck_in_comment(in, text)) {
        if (value != absent)
            rs_truck_complain(in, text, "comment-read-as-value",
                              "'%.*s' looks like a comment, but is read as the number %g; put comments on "
                              "lines of their own",
                              RS_QUOTE(text), value);
    } else if (rest.length && !rs_truck_in_comment(in, rs_slice_trim(rest)) && !rs_slice_is(rest, "f")) {
        rs_truck_complain(in, text, "not-a-number", "a number belongs here, so '%.*s' is read as %g",
                          RS_QUOTE(text), value);
    }
}

// For a field that is no plain number. False if it is none in another notation either.
static bool read_typed(truck_fields *in, rs_slice text, double *value) {
    if (rs_truck_in_comment(in, text))
        return false;
    text = rs_slice_head(text, (uint32_t)(in->comment - text.text));
    double typed;
    rs_typing typing = rs_read_typed(text, &typed);
    if (typing == RS_TYPED_NO_NUMBER || typing == RS_TYPED_PLAINLY)
        return false;
    *value =
        typing == RS_TYPED_EITHER_WAY && in->line->commas == COMMAS_PART_THOUSANDS ? typed * 1000 : typed;
    if (in->line->commas == COMMAS_PART_FIELDS)
        rs_truck_complain(in, text, "odd-notation",
                          "'%.*s' is read as %.9g, but not by the game; write it like that", RS_QUOTE(text),
                          *value);
    return true;
}

float rs_truck_real_of(truck_fields *in, rs_slice text, float absent) {
    double exact = 0;
    uint32_t length = rs_parse_real(text, &exact);
    if (length < text.length && read_typed(in, text, &exact))
        length = text.length;
    float value = rs_to_float(exact);
    if (fabs(exact) > RIGSIM_UNLIMITED)
        rs_truck_complain(in, text, "value-out-of-range", "'%.*s' is too large, and is read as %g",
                          RS_QUOTE(text), value);
    check_number(in, text, length, value, absent);
    return value;
}

float rs_truck_real_or(truck_fields *in, uint32_t index, float absent) {
    return index < in->count ? rs_truck_real_of(in, in->items[index], absent) : absent;
}

float rs_truck_real(truck_fields *in, uint32_t index) {
    return rs_truck_real_or(in, index, 0);
}

void rs_truck_reals(truck_fields *in, uint32_t first, uint32_t count, float *values) {
    for (uint32_t i = 0; i < count; i++)
        values[i] = rs_truck_real(in, first + i);
}

float rs_truck_radians(truck_fields *in, uint32_t index) {
    return rs_to_radians(rs_truck_real(in, index));
}

int32_t rs_truck_integer_or(truck_fields *in, uint32_t index, int32_t absent) {
    if (index >= in->count)
        return absent;
    int32_t value = 0;
    double exact = 0;
    rs_slice text = in->items[index];
    uint32_t length = rs_parse_integer(text, &value);
    if (length < text.length && read_typed(in, text, &exact))
        return (int32_t)rs_clamp_double(exact, -INT32_MAX, INT32_MAX);
    if (length < text.length) // a fraction is cut off without a word
        length = rs_parse_real(text, &exact);
    check_number(in, text, length, value, absent);
    return value;
}

int32_t rs_truck_integer(truck_fields *in, uint32_t index) {
    return rs_truck_integer_or(in, index, 0);
}

bool rs_truck_boolean_or(truck_fields *in, uint32_t index, bool absent) {
    if (index >= in->count)
        return absent;
    rs_slice text = in->items[index];
    bool value = rs_reads_as_true(text);
    if (rs_truck_in_comment(in, text))
        check_number(in, text, 0, value, absent);
    return value;
}

void rs_truck_placement(truck_fields *in, uint32_t first, float offset[3], float rotation[3]) {
    rs_truck_reals(in, first, 3, offset);
    for (uint32_t i = 0; i < 3; i++)
        rotation[i] = rs_truck_radians(in, first + 3 + i);
}

int32_t rs_truck_view(truck_fields *in, uint32_t index) {
    int32_t view = rs_truck_integer(in, index);
    return view < RIGSIM_VIEW_ALWAYS ? RIGSIM_VIEW_ALWAYS : view;
}

rigsim_text rs_truck_asset(truck_fields *in, uint32_t index) {
    rs_slice name = rs_truck_field(in, index);
    return rs_slice_is_any_case(name, "default") || rs_truck_in_comment(in, name)
               ? 0
               : rs_truck_text(in->truck, name);
}

void rs_truck_warn_of_case(truck_fields *in, rs_slice word, rs_slice known) {
    if (!rs_slice_equal(word, known))
        rs_truck_complain(in, word, "letter-case",
                          "'%.*s' is read as '%.*s', but the game knows only the latter", RS_QUOTE(word),
                          RS_QUOTE(known));
}

bool rs_truck_is(truck_fields *in, rs_slice word, const char *list) {
    for (rs_slice rest = rs_slice_of(list), listed; rs_next_field(&rest, " ", &listed);) {
        if (rs_slice_equal_any_case(word, listed)) {
            rs_truck_warn_of_case(in, word, listed);
            return true;
        }
    }
    return false;
}

truck_letters rs_truck_options(truck_fields *in, uint32_t index, const char *known, const char *idle) {
    rs_slice text = rs_truck_field(in, index);
    truck_letters letters = 0;
    for (rs_slice rest = text; rest.length; rest = rs_slice_after(rest, 1)) {
        char letter = rest.text[0];
        bool is_known = strchr(known, letter) != NULL, is_comment = rs_truck_in_comment(in, rest);
        if (is_known && is_comment && !rs_truck_has(letters, letter))
            rs_truck_complain(in, text, "comment-read-as-options",
                              "'%.*s' looks like a comment, but its '%c' is read as an option; put comments "
                              "on lines of their own",
                              RS_QUOTE(text), letter);
        else if (!is_known && !is_comment && rs_is_letter(letter) && !strchr(idle, letter))
            rs_truck_complain(in, rest, "unknown-option", "'%c' is not an option of %s, and is ignored",
                              letter, rs_truck_keyword_name(in));
        letters |= is_known ? rs_truck_letter(letter) : 0;
    }
    return letters;
}

bool rs_truck_vet(truck_fields *in, const char *fault) {
    bool is_dropped = fault && !in->line->section && !in->follows_drop;
    in->follows_drop = is_dropped;
    if (fault)
        rs_truck_warn(in, in->data, "bad-value", "%s, %s", fault,
                      is_dropped ? "so the line is skipped" : "though the line is built as written");
    return !is_dropped;
}
