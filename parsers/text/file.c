// Reads, lists and finds files, through the host or the file system.
#include "text/file.h"

#include "text/decode.h"
#include "text/scan.h"

#include <string.h>

enum {
    MAX_NAME_BYTES = 1024,
};

// A search of one folder for a name in any case.
typedef struct search {
    rs_pool *pool;
    rs_slice name;
    rs_slice best; // without a pointer until one is found
} search;

static rigsim_status check_size(rs_loader *loader, const char *path, uint64_t size, uint32_t limit) {
    if (size <= limit)
        return RIGSIM_OK;
    rs_log_error(&loader->log, (rs_place){path, 0, 0}, "file-too-large",
                 "the file is larger than the limit of %u MiB", (unsigned)(limit >> 20));
    return RIGSIM_ERROR_LIMIT;
}

rigsim_status rs_check_file_size(rs_loader *loader, const char *path, uint64_t size) {
    return check_size(loader, path, size, RIGSIM_MAX_FILE_BYTES);
}

static rigsim_status report_unread(rs_loader *loader, const char *path, rigsim_status status) {
    rs_place place = {path, 0, 0};
    if (status == RIGSIM_ERROR_NOT_FOUND)
        rs_log_error(&loader->log, place, "file-not-found", "there is no such file");
    else if (status != RIGSIM_ERROR_MEMORY)
        rs_log_error(&loader->log, place, "unreadable-file",
                     "this cannot be read; check that it is a file, not a folder, and that you may read it");
    return status == RIGSIM_ERROR_NOT_FOUND || status == RIGSIM_ERROR_MEMORY ? status : RIGSIM_ERROR_INPUT;
}

// Room for a file's bytes, and a NUL after them.
static rigsim_status make_room(rs_loader *loader, const char *path, uint64_t size, uint32_t limit,
                               char **room) {
    rigsim_status status = check_size(loader, path, size, limit);
    if (status)
        return status;
    *room = RS_TAKE(&loader->pool, char, (size_t)size + 1);
    return *room ? RIGSIM_OK : RIGSIM_ERROR_MEMORY;
}

static rigsim_status read_up_to(rs_loader *loader, const char *path, uint32_t limit, rs_slice *bytes) {
    const rigsim_files *host = &loader->options.files;
    const void *lent = NULL;
    uint64_t size = 0;
    rigsim_status status =
        host->read ? host->read(host->user, path, &lent, &size) : rs_system_file_size(path, &size);
    if (status)
        return report_unread(loader, path, status);

    char *copy = NULL;
    status = make_room(loader, path, size, limit, &copy);
    if (!status && lent)
        memcpy(copy, lent, (size_t)size);
    else if (!status && !host->read && !rs_system_read(path, copy, (size_t)size))
        status = report_unread(loader, path, RIGSIM_ERROR_INPUT);
    if (host->read && host->release)
        host->release(host->user, lent, size);
    if (!status && loader->options.note_read)
        loader->options.note_read(loader->options.note_user, path);
    *bytes = (rs_slice){copy, status ? 0 : (uint32_t)size};
    return status;
}

rigsim_status rs_read_bytes(rs_loader *loader, const char *path, rs_slice *bytes) {
    return read_up_to(loader, path, RIGSIM_MAX_FILE_BYTES, bytes);
}

rigsim_status rs_read_large_bytes(rs_loader *loader, const char *path, rs_slice *bytes) {
    return read_up_to(loader, path, RIGSIM_MAX_BINARY_BYTES, bytes);
}

rigsim_status rs_read_text(rs_loader *loader, const char *path, rs_slice *text) {
    rs_slice bytes = {NULL, 0};
    rigsim_status status = rs_read_bytes(loader, path, &bytes);
    return status ? status : rs_decode_text(bytes, path, &loader->pool, &loader->log, text);
}

rigsim_status rs_read_optional_text(rs_loader *loader, const char *path, rs_slice *text) {
    rs_held held;
    rs_hold_diagnostics(loader, &held);
    rigsim_status status = rs_read_text(loader, path, text);
    rs_pass_on_as_skipped(loader, &held);
    if (status)
        *text = rs_slice_of("");
    return status == RIGSIM_ERROR_MEMORY ? status : RIGSIM_OK;
}

typedef struct relay {
    rigsim_entry_visitor visit;
    void *context;
} relay;

// A host may say "yes" with any number.
static void relay_entry(void *context, const char *name, uint32_t is_folder) {
    const relay *to = context;
    to->visit(to->context, name, is_folder ? RS_ENTRY_FOLDER : RS_ENTRY_FILE);
}

rigsim_status rs_list_folder(rs_loader *loader, const char *folder, rigsim_entry_visitor visit,
                             void *context) {
    const rigsim_files *host = &loader->options.files;
    if (!host->read)
        return rs_system_list(folder, visit, context);
    relay to = {visit, context};
    return host->list ? host->list(host->user, folder, relay_entry, &to) : RIGSIM_ERROR_UNSUPPORTED;
}

static bool file_exists(const rs_loader *loader, const char *path) {
    const rigsim_files *host = &loader->options.files;
    const void *lent = NULL;
    uint64_t size = 0;
    if (!host->read)
        return rs_system_file_size(path, &size) == RIGSIM_OK;
    if (host->read(host->user, path, &lent, &size) != RIGSIM_OK)
        return false;
    if (host->release)
        host->release(host->user, lent, size);
    return true;
}

static void note_any_entry(void *context, const char *name, uint32_t is_folder) {
    (void)name;
    (void)is_folder;
    *(bool *)context = true;
}

bool rs_is_folder(rs_loader *loader, const char *path) {
    const char *folder = rs_path_bare(&loader->pool, rs_slice_of(path));
    bool has_entries = false;
    // A host's listing of a file, or of nothing, may succeed and be empty.
    return folder && rs_list_folder(loader, folder, note_any_entry, &has_entries) == RIGSIM_OK &&
           (loader->options.files.read ? has_entries : *path != 0);
}

static void consider_entry(void *context, const char *name, uint32_t is_folder) {
    (void)is_folder;
    search *wanted = context;
    rs_slice entry = rs_slice_of(name), best = wanted->best;
    if (!rs_slice_equal_any_case(entry, wanted->name))
        return;
    if (best.text && !rs_slice_equal(entry, wanted->name) &&
        (rs_slice_equal(best, wanted->name) || rs_slice_compare(entry, best) >= 0))
        return;
    const char *copy = rs_pool_string(wanted->pool, name, entry.length);
    wanted->best = copy ? rs_slice_of(copy) : best;
}

// Appends the name's parts to the folder one by one. NULL if it would leave the folder.
static const char *descend(rs_loader *loader, rs_slice folder, rs_slice name, bool in_any_case) {
    folder.length -= folder.length > 1; // folders are listed without their last separator
    const char *path = rs_path_join(&loader->pool, (rs_slice){"", 0}, folder);
    for (rs_slice part; path && rs_next_field(&name, "/\\", &part);) {
        if (rs_slice_is(part, "."))
            continue;
        search wanted = {.pool = &loader->pool, .name = part};
        if (rs_slice_is(rs_slice_trim(part), ".."))
            return NULL;
        if (in_any_case)
            rs_list_folder(loader, path, consider_entry, &wanted);
        path = rs_path_join(&loader->pool, rs_slice_of(path), wanted.best.text ? wanted.best : part);
    }
    return path;
}

const char *rs_find_beside(rs_loader *loader, const char *path, rs_slice name) {
    if (!name.length || name.length > MAX_NAME_BYTES || rs_is_path_separator(name.text[0]) ||
        rs_slice_has(name, ':'))
        return NULL;
    const char *found = descend(loader, rs_path_folder(path), name, false);
    if (!found || file_exists(loader, found))
        return found;
    found = descend(loader, rs_path_folder(path), name, true);
    return found && file_exists(loader, found) ? found : NULL;
}
