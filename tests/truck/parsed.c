#include "parsed.h"

#include "desc/desc.h"

#include <stdio.h>
#include <string.h>

rigsim_desc *parsed;
rigsim_report *report;

rigsim_status try_bytes(const void *bytes, size_t size, const rigsim_load_options *options) {
    rigsim_desc_destroy(parsed);
    rigsim_report_destroy(report);
    parsed = NULL, report = NULL;
    return rigsim_load_memory("test.truck", bytes, size, options, &parsed, &report);
}

void parse_config(const char *text, const char *config) {
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    options.config = config;
    static char whole[1 << 16];
    CHECK(snprintf(whole, sizeof whole, "%s\nend", text) < (int)sizeof whole);
    CHECK_OK(try_bytes(whole, strlen(whole), &options));
}

void parse(const char *text) {
    parse_config(text, NULL);
}

const char *source_text(const char *relative) {
    static char text[1 << 16];
    FILE *file = fopen(source_path(relative), "rb");
    CHECK_THAT(file, "cannot open %s", relative);
    size_t size = fread(text, 1, sizeof text, file);
    fclose(file);
    CHECK(size < sizeof text);
    text[size] = 0;
    return text;
}

const char *every_keyword(void) {
    return source_text("tests/truck/every_keyword.truck");
}

uint32_t count_of(uint32_t table) {
    return rigsim_desc_count(parsed, table);
}

const void *row_at(uint32_t table, uint32_t index) {
    CHECK_THAT(index < count_of(table), "there is no %s %u", rs_table_of(table)->name, (unsigned)index);
    return (const char *)rs_desc_rows(parsed, table) + (size_t)index * rs_table_of(table)->row_size;
}

bool text_is(rigsim_text text, const char *want) {
    return strcmp(rigsim_desc_text(parsed, text), want) == 0;
}

static bool list_is(rigsim_list list, bool of_numbers, const char *want) {
    char got[1024] = "";
    size_t length = 0;
    for (uint32_t i = 0; i < list.count && length < sizeof got - 32; i++) {
        double value =
            of_numbers ? (double)rs_desc_numbers(parsed, list)[i] : rs_desc_indices(parsed, list)[i];
        length += (size_t)snprintf(got + length, 32, "%s%g", i ? " " : "", value);
    }
    if (strcmp(got, want) != 0)
        printf("# the list is: %s\n", got);
    return strcmp(got, want) == 0;
}

bool indices_are(rigsim_list list, const char *want) {
    return list_is(list, false, want);
}

bool numbers_are(rigsim_list list, const char *want) {
    return list_is(list, true, want);
}

static bool show_report(void) {
    rigsim_diagnostic found;
    for (uint32_t i = 0; rigsim_report_get(report, i, &found, sizeof found) == RIGSIM_OK; i++)
        printf("# %u:%u: %s [%s]\n", (unsigned)found.line, (unsigned)found.column, found.message, found.code);
    return false;
}

bool warned(const char *code, uint32_t line, uint32_t column) {
    rigsim_diagnostic found;
    for (uint32_t i = 0; rigsim_report_get(report, i, &found, sizeof found) == RIGSIM_OK; i++)
        if (!strcmp(found.code, code) && found.line == line && (!column || found.column == column) &&
            !strcmp(found.file, "test.truck"))
            return true;
    return show_report();
}

bool is_quiet(void) {
    return rigsim_report_count(report) == 0 || show_report();
}

static uint64_t hash_array(uint64_t hash, const rs_array *array, size_t item_size) {
    for (size_t i = 0; i < array->count * item_size; i++)
        hash = (hash ^ ((const unsigned char *)array->items)[i]) * 0x100000001b3u + 1;
    return hash;
}

uint64_t parsed_hash(void) {
    uint64_t hash = hash_array(0, &parsed->text, 1);
    hash = hash_array(hash_array(hash, &parsed->indices, 4), &parsed->numbers, 4);
    for (uint32_t table = 0; table < RS_TABLE_COUNT; table++)
        if (count_of(table))
            hash = hash_array(hash, &parsed->tables[table], rs_table_of(table)->row_size);
    return hash;
}
