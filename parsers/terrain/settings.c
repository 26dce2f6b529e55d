// Cuts a file into settings, and reads their values.
#include "terrain/settings.h"

#include "text/number.h"
#include "text/scan.h"
#include "text/typed.h"

#define MAX_SETTINGS 100000

bool rs_is_remark(rs_slice line) {
    return !line.length || rs_slice_has(rs_slice_of("#;@"), line.text[0]) || rs_slice_starts(line, "//");
}

static bool is_separator(char c) {
    return c == '=' || c == ':' || c == '\t';
}

// Reads the next line that says something. `setting` keeps its section from one call to the next.
static bool next_setting(rs_scanner *scanner, rs_setting *setting) {
    rs_slice line;
    do {
        if (!rs_next_line(scanner))
            return false;
        line = rs_slice_trim(scanner->line);
    } while (rs_is_remark(line));

    if (line.text[0] == '[') {
        rs_slice name = rs_slice_after(rs_slice_head(line, rs_slice_find(line, ']')), 1);
        *setting = (rs_setting){.section = rs_slice_trim(name), .place = rs_scanner_place(scanner, line)};
        return true;
    }
    uint32_t end = 0;
    while (end < line.length && !is_separator(line.text[end]))
        end++;
    setting->key = rs_bare_value(rs_slice_head(line, end));
    while (end < line.length && (is_separator(line.text[end]) || line.text[end] == ' '))
        end++;
    setting->text = rs_slice_after(line, end);
    setting->place = rs_scanner_place(scanner, setting->text.length ? setting->text : line);
    setting->value = rs_bare_value(setting->text);
    setting->text = rs_unquoted(setting->text);
    return true;
}

rigsim_status rs_read_settings(rs_loader *loader, const char *path, rs_settings *settings) {
    rs_slice text;
    rigsim_status status = rs_read_text(loader, path, &text);
    return status ? status : rs_parse_settings(loader, path, text, settings);
}

rigsim_status rs_parse_settings(rs_loader *loader, const char *path, rs_slice text, rs_settings *settings) {
    *settings = (rs_settings){.file = path, .log = &loader->log};
    text = rs_plain_spaces(text);
    rs_scanner scanner = {.file = path, .rest = text};
    rs_setting next = {0};
    while (next_setting(&scanner, &next)) {
        if (++settings->count > MAX_SETTINGS) {
            rs_log_error(&loader->log, next.place, "too-many-lines",
                         "a file of settings may have %d lines at most", MAX_SETTINGS);
            return RIGSIM_ERROR_LIMIT;
        }
    }
    settings->items = RS_TAKE(&loader->pool, rs_setting, settings->count);
    if (loader->pool.failed)
        return RIGSIM_ERROR_MEMORY;
    scanner = (rs_scanner){.file = path, .rest = text};
    next = (rs_setting){0};
    for (uint32_t i = 0; next_setting(&scanner, &next); i++)
        settings->items[i] = next;
    return RIGSIM_OK;
}

static bool is_setting_of(const rs_setting *setting, const char *section, const char *key) {
    return setting->value.length && rs_slice_is_any_case(setting->section, section) &&
           rs_slice_is_any_case(setting->key, key);
}

// Of a line that was meant to give this key its value, but does not.
static void warn_if_passed_over(const rs_settings *settings, const rs_setting *one, const char *section,
                                const char *key, const rs_setting *chosen) {
    rs_slice wanted = rs_slice_of(key);
    if (chosen && one != chosen && is_setting_of(one, section, key))
        rs_log_warning(settings->log, one->place, "duplicate-key",
                       "'%s' is given on line %u too, which is used", key, (unsigned)chosen->place.line);
    else if (!chosen && rs_slice_starts_any_case(one->key, key) &&
             rs_slice_at(one->key, wanted.length) == ' ')
        rs_log_warning(settings->log, one->place, "bad-value", "put '=' after '%s'; the line is ignored",
                       key);
    else if (!chosen && one->value.length && rs_slice_equal_any_case(one->key, wanted))
        rs_log_warning(settings->log, one->place, "misplaced-key", "'%s' is ignored here; move it %s%s%s",
                       key, *section ? "under [" : "above the first heading", section, *section ? "]" : "");
}

const rs_setting *rs_find_setting(const rs_settings *settings, const char *section, const char *key) {
    const rs_setting *chosen = NULL, *end = settings->items + settings->count;
    for (const rs_setting *one = settings->items; one < end; one++)
        if (is_setting_of(one, section, key) &&
            (!chosen || (!rs_slice_is(chosen->key, key) && rs_slice_is(one->key, key))))
            chosen = one;
    for (const rs_setting *one = settings->items; one < end; one++)
        warn_if_passed_over(settings, one, section, key, chosen);
    return chosen;
}

bool rs_is_general(const rs_setting *setting) {
    return rs_slice_is_any_case(setting->section, "general") ||
           rs_slice_is_any_case(setting->section, "config");
}

bool rs_setting_numbers(rs_log *log, const rs_setting *setting, double min, double max, double *values,
                        uint32_t count) {
    if (!setting)
        return false;
    double numbers[RS_MOST_NUMBERS];
    bool good = rs_read_numbers(setting->value, numbers, count);
    for (uint32_t i = 0; good && i < count; i++)
        good = numbers[i] >= min && numbers[i] <= max;
    if (!good) {
        rs_log_warning(log, setting->place, "bad-value",
                       "'%.*s' takes %s from %g to %g, with a point for decimals and no thousands separator; "
                       "'%.*s' is ignored",
                       RS_QUOTE(setting->key), count == 1 ? "one number" : "three numbers", min, max,
                       RS_QUOTE(setting->value));
        return false;
    }
    for (uint32_t i = 0; i < count; i++)
        values[i] = numbers[i];
    return true;
}

bool rs_setting_is_on(rs_log *log, const rs_setting *setting) {
    static const char *const OFF[] = {"0", "false", "no", "off"};
    if (!setting || rs_reads_as_true(setting->value))
        return setting != NULL;
    for (uint32_t i = 0; i < RS_COUNT_OF(OFF); i++)
        if (rs_slice_starts_any_case(setting->value, OFF[i]))
            return false;
    rs_log_warning(log, setting->place, "bad-value", "'%.*s' takes 1 or 0; '%.*s' is taken as 0",
                   RS_QUOTE(setting->key), RS_QUOTE(setting->value));
    return false;
}
