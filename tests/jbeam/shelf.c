#include "shelf.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_FILES = 16,
    NAME_BYTES = 128,
};

rigsim_desc *desc;
rigsim_report *report;

static struct {
    const char *path;
    char *text;
} files[MAX_FILES];
static uint32_t file_count;
static rigsim_load_options shelf_options;

static rigsim_status read_file(void *user, const char *path, const void **bytes, uint64_t *size) {
    (void)user;
    for (uint32_t i = 0; i < file_count; i++) {
        if (!strcmp(files[i].path, path)) {
            *bytes = files[i].text, *size = strlen(files[i].text);
            return RIGSIM_OK;
        }
    }
    return RIGSIM_ERROR_NOT_FOUND;
}

// Files in one subfolder must be shelved together.
static rigsim_status list_folder(void *user, const char *folder, rigsim_entry_visitor visit, void *context) {
    (void)user;
    size_t length = strlen(folder);
    char name[NAME_BYTES], previous[NAME_BYTES] = "";
    for (uint32_t i = 0; i < file_count; i++) {
        if (strncmp(files[i].path, folder, length) != 0 || files[i].path[length] != '/')
            continue;
        const char *rest = files[i].path + length + 1;
        snprintf(name, sizeof name, "%.*s", (int)strcspn(rest, "/"), rest);
        if (strcmp(name, previous) != 0)
            visit(context, name, strchr(rest, '/') != NULL);
        memcpy(previous, name, sizeof name);
    }
    return RIGSIM_OK;
}

rigsim_load_options *clear_shelf(void) {
    while (file_count)
        free(files[--file_count].text);
    rigsim_load_options_init(&shelf_options, sizeof shelf_options);
    shelf_options.files = (rigsim_files){.read = read_file, .list = list_folder};
    return &shelf_options;
}

void shelve(const char *path, const char *text) {
    CHECK(file_count < MAX_FILES);
    size_t size = strlen(text) + 1;
    char *copy = malloc(size);
    CHECK(copy);
    for (size_t i = 0; i < size; i++)
        copy[i] = (char)(text[i] == '\'' ? '"' : text[i] == '`' ? '\'' : text[i]);
    files[file_count].path = path, files[file_count++].text = copy;
}

rigsim_status load_path(const char *path, const rigsim_load_options *options) {
    rigsim_desc_destroy(take_desc());
    rigsim_report_destroy(report);
    report = NULL;
    return rigsim_load_file(path, options, &desc, &report);
}

rigsim_status load_from_shelf(const char *path) {
    return load_path(path, &shelf_options);
}

rigsim_status try_text(const char *text) {
    clear_shelf();
    shelve("car/car.jbeam", text);
    return load_from_shelf("car/car.jbeam");
}

void load_text(const char *text) {
    rigsim_diagnostic first = {.message = ""};
    rigsim_status status = try_text(text);
    rigsim_report_get(report, 0, &first, sizeof first);
    CHECK_THAT(status == RIGSIM_OK, "%u:%u: %s", (unsigned)first.line, (unsigned)first.column, first.message);
}

rigsim_desc *take_desc(void) {
    rigsim_desc *taken = desc;
    desc = NULL;
    return taken;
}

uint32_t rows_of(uint32_t table) {
    return rigsim_desc_count(desc, table);
}

const char *text_of(rigsim_text text) {
    return rigsim_desc_text(desc, text);
}

uint32_t index_in(rigsim_list list, uint32_t n) {
    CHECK(n < list.count);
    return rigsim_desc_indices(desc, &list)[n];
}

rigsim_node node_named(const char *name) {
    rigsim_node node;
    for (uint32_t i = 0; rigsim_desc_get(desc, RIGSIM_TABLE_NODES, i, &node, sizeof node) == RIGSIM_OK; i++)
        if (!strcmp(text_of(node.name), name))
            return node;
    test_fail(__FILE__, __LINE__, "there is no node %s", name);
}

rigsim_beam beam_at(uint32_t index) {
    ROW_AT(rigsim_beam, beam, RIGSIM_TABLE_BEAMS, index);
    return beam;
}

uint32_t count_diagnostics(const char *code) {
    uint32_t count = 0;
    rigsim_diagnostic one;
    for (uint32_t i = 0; rigsim_report_get(report, i, &one, sizeof one) == RIGSIM_OK; i++)
        count += !strcmp(one.code, code);
    return count;
}

uint32_t fitted_parts(void) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < rows_of(RIGSIM_TABLE_SLOTS); i++) {
        ROW_AT(rigsim_slot, slot, RIGSIM_TABLE_SLOTS, i);
        count += slot.part != RIGSIM_NONE;
    }
    return count;
}

bool is_said(const char *code, const char *words) {
    rigsim_diagnostic one;
    for (uint32_t i = 0; rigsim_report_get(report, i, &one, sizeof one) == RIGSIM_OK; i++)
        if (!strcmp(one.code, code) && strstr(one.message, words))
            return true;
    return false;
}

double total_mass(void) {
    double mass = 0;
    for (uint32_t i = 0; i < rows_of(RIGSIM_TABLE_NODES); i++) {
        ROW_AT(rigsim_node, node, RIGSIM_TABLE_NODES, i);
        mass += node.mass;
    }
    return mass;
}
