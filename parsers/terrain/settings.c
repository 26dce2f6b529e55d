// Cuts a file into settings, and reads their values.
#include "terrain/settings.h"

#include "text/number.h"
#include "text/scan.h"

#define MAX_SETTINGS 100000
#define MAX_NUMBERS 3

static bool is_comment(rs_slice line) {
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
    } while (is_comment(line));

    if (line.text[0] == '[') {
        rs_slice name = rs_slice_after(rs_slice_head(line, rs_slice_find(line, ']')), 1);
        *setting = (rs_setting){.section = rs_slice_trim(name), .place = rs_scanner_place(scanner, line)};
        return true;
    }
    uint32_t end = 0;
    while (end < line.length && !is_separator(line.text[end]))
        end++;
    setting->key = rs_slice_trim(rs_slice_head(line, end));
    while (end < line.length && (is_separator(line.text[end]) || line.text[end] == ' '))
        end++;
    setting->value = rs_slice_after(line, end);
    setting->place = rs_scanner_place(scanner, setting->value.length ? setting->value : line);
    return true;
}

rigsim_status rs_read_settings(rs_loader *loader, const char *path, rs_settings *settings) {
    rs_slice text;
    rigsim_status status = rs_read_text(loader, path, &text);
    return status ? status : rs_parse_settings(loader, path, text, settings);
}

rigsim_status rs_parse_settings(rs_loader *loader, const char *path, rs_slice text, rs_settings *settings) {
    *settings = (rs_settings){.file = path, .log = &loader->log};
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

const rs_setting *rs_find_setting(const rs_settings *settings, const char *section, const char *key) {
    for (uint32_t i = 0; i < settings->count; i++) {
        const rs_setting *one = &settings->items[i];
        if (one->value.length && rs_slice_is(one->section, section) && rs_slice_is(one->key, key))
            return one;
    }
    return NULL;
}

static bool starts_remark(rs_slice field) {
    return field.length && is_comment(field);
}

bool rs_setting_numbers(rs_log *log, const rs_setting *setting, double min, double max, double *values,
                        uint32_t count) {
    if (!setting)
        return false;
    rs_slice fields[MAX_NUMBERS + 1];
    double numbers[MAX_NUMBERS];
    uint32_t found = rs_split(setting->value, " \t,", fields, count + 1);
    bool good = found == count || (found > count && starts_remark(fields[count]));
    for (uint32_t i = 0; good && i < count; i++)
        good = rs_parse_real(fields[i], &numbers[i]) && numbers[i] >= min && numbers[i] <= max;
    if (!good) {
        rs_log_warning(log, setting->place, "bad-value",
                       "'%.*s' takes %s from %g to %g, with a point for decimals; '%.*s' is ignored",
                       RS_QUOTE(setting->key), count == 1 ? "one number" : "three numbers", min, max,
                       RS_QUOTE(setting->value));
        return false;
    }
    for (uint32_t i = 0; i < count; i++)
        values[i] = numbers[i];
    return true;
}

bool rs_setting_is_on(const rs_setting *setting) {
    return setting && rs_reads_as_true(setting->value);
}
