// Finds a vehicle's files, and reads its parts and its configuration. Only names that a folder's listing
// gives are opened, so no text in a file can lead out of the folders.
#include "jbeam/front.h"

#include <string.h>

enum {
    MAX_FOLDER_DEPTH = 16,
    MAX_ENTRIES = 200000, // of all the folders together
};

typedef struct listing {
    jbeam *j;
    rs_array paths; // of const char *: the .jbeam and .pc files and info.json
    const char *folder;
    uint32_t depth, entries;
} listing;

static bool has_extension(const char *path, const char *extension) {
    return rs_slice_ends_any_case(rs_slice_of(path), extension);
}

static void list_folder(listing *files, const char *folder);

// Hidden entries are left out: they are tools' records, such as the ._ files of macOS.
static void note_entry(void *context, const char *name, uint32_t kind) {
    listing *files = context;
    jbeam *j = files->j;
    if (++files->entries > MAX_ENTRIES)
        rs_jbeam_fail(j, RIGSIM_ERROR_LIMIT, (rs_place){files->folder, 0, 0}, "too-many-files",
                      "the folders hold more than the limit of %d entries; give one vehicle's own",
                      MAX_ENTRIES);
    bool is_wanted = kind == RS_ENTRY_FOLDER || has_extension(name, ".jbeam") || has_extension(name, ".pc") ||
                     (!files->depth && rs_slice_is_any_case(rs_slice_of(name), "info.json"));
    if (rs_jbeam_failed(j) || !name[0] || name[0] == '.' || rs_path_folder(name).length ||
        (!is_wanted && (kind != RS_ENTRY_LINK || strchr(name, '.'))))
        return;
    const char *path = rs_path_join(j->pool, rs_slice_of(files->folder), rs_slice_of(name));
    if (path && kind == RS_ENTRY_LINK)
        rs_jbeam_warn(j, (rs_place){path, 0, 0}, "link-skipped",
                      "this link is skipped, as it could lead out of the folder; put a copy in its place");
    else if (path) {
        const char **kept = JBEAM_GROW(j, &files->paths, const char *);
        if (kept)
            *kept =
                kind == RS_ENTRY_FOLDER ? rs_path_join(j->pool, rs_slice_of(path), rs_slice_of("")) : path;
    }
}

static void sift_down(const char **paths, uint32_t at, uint32_t count) {
    for (uint32_t child; (child = 2 * at + 1) < count; at = child) {
        child += child + 1 < count && strcmp(paths[child + 1], paths[child]) > 0;
        if (strcmp(paths[child], paths[at]) <= 0)
            return;
        const char *held = paths[at];
        paths[at] = paths[child], paths[child] = held;
    }
}

// Listings come in any order, and the vehicle must not depend on it.
static void sort_paths(const char **paths, uint32_t count) {
    for (uint32_t at = count / 2; at--;)
        sift_down(paths, at, count);
    while (count > 1) {
        const char *greatest = paths[0];
        paths[0] = paths[--count], paths[count] = greatest;
        sift_down(paths, 0, count);
    }
}

static const char *path_at(const listing *files, uint32_t index) {
    return ((const char **)files->paths.items)[index];
}

// As a listing wants it: without a last separator, unless that is all of it.
static const char *bare_folder(jbeam *j, rs_slice folder) {
    while (folder.length > 1 && rs_slice_has(rs_slice_of("/\\"), folder.text[folder.length - 1]))
        folder.length--;
    const char *copy = rs_pool_string(j->pool, folder.text, folder.length);
    return copy ? copy : "";
}

// A folder's files come before those of the folders in it.
static void list_folder(listing *files, const char *folder) {
    jbeam *j = files->j;
    uint32_t first = files->paths.count;
    files->folder = bare_folder(j, rs_slice_of(folder));
    rigsim_status status = rs_list_folder(j->loader, files->folder, note_entry, files);
    if (status == RIGSIM_ERROR_MEMORY)
        j->status = status;
    else if (status)
        rs_jbeam_warn(j, (rs_place){folder, 0, 0}, "unreadable-folder", "this folder cannot be listed");
    uint32_t end = files->paths.count;
    if (rs_jbeam_failed(j) || first == end)
        return;
    sort_paths((const char **)files->paths.items + first, end - first);
    files->depth++;
    for (uint32_t i = first; i < end && !rs_jbeam_failed(j); i++) {
        const char *path = path_at(files, i);
        if (has_extension(path, "/") && files->depth <= MAX_FOLDER_DEPTH)
            list_folder(files, path);
        else if (has_extension(path, "/"))
            rs_jbeam_warn(j, (rs_place){path, 0, 0}, "folders-too-deep",
                          "this is skipped: folders nest deeper than the limit of %d", MAX_FOLDER_DEPTH);
    }
    files->depth--;
}

static const jbeam_value *read_file(jbeam *j, const char *path) {
    rs_slice text;
    rigsim_status status = rs_read_text(j->loader, path, &text);
    if (status == RIGSIM_ERROR_MEMORY)
        j->status = status;
    return status ? NULL : rs_jbeam_read_syntax(j, path, text);
}

// For a file that the vehicle may do without: its errors are passed on as warnings.
static const jbeam_value *try_file(jbeam *j, const char *path) {
    rs_log *log = &j->loader->log, held = *log;
    rigsim_report *faults = NULL;
    log->report = &faults;
    const jbeam_value *root = read_file(j, path);
    held.out_of_memory |= log->out_of_memory;
    *log = held;
    rigsim_diagnostic fault;
    for (uint32_t i = 0; rigsim_report_get(faults, i, &fault, sizeof fault) == RIGSIM_OK; i++) {
        rs_place place = {path, fault.line, fault.column};
        if (j->status)
            rs_log_error(log, place, fault.code, "%s", fault.message);
        else
            rs_log_warning(log, place, fault.code, "%s%s", fault.message,
                           root ? "" : "; the file is skipped");
        j->first_fault = root || j->first_fault.file ? j->first_fault : place;
    }
    rigsim_report_destroy(faults);
    return root;
}

// Pushes the parts whose names are new.
static void push_parts(jbeam *j, const jbeam_value *root, rs_names *names, bool is_common) {
    for (uint32_t i = 0; root && i < root->count; i++) {
        const jbeam_value *part = &root->items[i];
        if (!rs_jbeam_get(part, "slotType"))
            continue;
        uint32_t count = names->count;
        if (rs_names_add(names, part->key, count) == count)
            rs_jbeam_push(j, part);
        else if (!is_common)
            rs_jbeam_warn(j, part->place, "duplicate-part",
                          "an earlier file has a part '%.*s' too, so this one is ignored",
                          RS_QUOTE(part->key));
    }
}

static void push_listed_parts(const listing *files, rs_names *names, bool is_common) {
    for (uint32_t i = 0; i < files->paths.count && !rs_jbeam_failed(files->j); i++)
        if (has_extension(path_at(files, i), ".jbeam"))
            push_parts(files->j, try_file(files->j, path_at(files, i)), names, is_common);
}

static void read_library(listing *files, const jbeam_value *lone_file) {
    jbeam *j = files->j;
    rs_names names = {.pool = j->pool};
    uint32_t mark = rs_jbeam_mark(j);
    push_parts(j, lone_file, &names, false);
    push_listed_parts(files, &names, false);
    uint32_t own_count = names.count;
    for (uint32_t i = 0; i < j->loader->options.common_folder_count; i++) {
        files->paths.count = 0;
        list_folder(files, j->loader->options.common_folders[i]);
        push_listed_parts(files, &names, true);
    }
    j->library = rs_jbeam_keep(j, rs_jbeam_close(j, mark, JBEAM_OBJECT, (rs_place){j->path, 0, 0}));
    j->own_part_count = j->library->count ? own_count : 0;
}

static bool lists_any(const listing *files, const char *extension) {
    for (uint32_t i = 0; i < files->paths.count && !rs_jbeam_failed(files->j); i++)
        if (has_extension(path_at(files, i), extension))
            return true;
    return false;
}

static void note_sign_of_vehicle(void *context, const char *name, uint32_t kind) {
    (void)kind;
    *(bool *)context |= has_extension(name, "jbeam") || rs_slice_is_any_case(rs_slice_of(name), "info.json");
}

// A .pc lies in its vehicle's folder, or in a folder just inside that.
static const char *list_beside_config(listing *files) {
    jbeam *j = files->j;
    const char *folder = bare_folder(j, rs_path_folder(j->path));
    list_folder(files, folder);
    if (lists_any(files, ".jbeam"))
        return folder;
    rs_slice name = rs_path_name(folder);
    const char *parent = name.length && name.text[name.length - 1] != '.'
                             ? bare_folder(j, rs_path_folder(folder))
                             : rs_path_join(j->pool, rs_slice_of(folder), rs_slice_of(".."));
    if (!parent)
        return folder;
    rs_slice model = rs_jbeam_text(j, j->config, "model");
    bool is_vehicle = model.length && rs_slice_equal(rs_path_name(parent), model);
    rs_list_folder(j->loader, parent, note_sign_of_vehicle, &is_vehicle);
    if (!is_vehicle)
        return folder;
    files->paths.count = 0;
    list_folder(files, parent);
    return parent;
}

static rs_slice without_extension(rs_slice name) {
    return rs_slice_ends_any_case(name, ".pc") ? rs_slice_head(name, name.length - 3) : name;
}

static rs_slice inside(const char *folder, const char *path) {
    rs_slice rest = rs_slice_after(rs_slice_of(path), (uint32_t)strlen(folder));
    return rs_slice_after(rest, rs_slice_at(rest, 0) == '/');
}

// By its path inside the folder, or else by its bare name in any case.
static const char *find_config(const listing *files, const char *folder, rs_slice name) {
    const char *found = NULL;
    for (uint32_t i = 0; i < files->paths.count; i++) {
        const char *path = path_at(files, i);
        if (!has_extension(path, ".pc"))
            continue;
        if (rs_slice_equal(without_extension(inside(folder, path)), without_extension(name)) ||
            rs_slice_is(name, path))
            return path;
        if (!found && rs_slice_equal_any_case(without_extension(rs_path_name(path)), without_extension(name)))
            found = path;
    }
    return found;
}

static const char *default_config(listing *files, const char *folder) {
    jbeam *j = files->j;
    const jbeam_value *name = rs_jbeam_get(j->info, "default_pc");
    rs_slice text = rs_jbeam_as_text(j, name);
    const char *path = name ? find_config(files, folder, text) : NULL;
    if (name && !path)
        rs_jbeam_warn(j, name->place, "unknown-config",
                      "the folder has no configuration '%.*s', so the slots take their defaults",
                      RS_QUOTE(text));
    return path;
}

// Gives the chosen one's path, or NULL.
static const char *choose_config(listing *files, const char *folder) {
    jbeam *j = files->j;
    const char *wanted = j->loader->options.config;
    if (!wanted && j->config)
        return j->path;
    bool wants_none = wanted && (!*wanted || !strcmp(wanted, "-"));
    const char *path =
        wanted ? find_config(files, folder, rs_slice_of(wanted)) : default_config(files, folder);
    if (wanted && !wants_none && !path)
        rs_jbeam_fail(j, RIGSIM_ERROR_NOT_FOUND, (rs_place){j->path, 0, 0}, "unknown-config",
                      "there is no configuration '%.*s'; name one of the folder's .pc files",
                      RS_QUOTE(rs_slice_of(wanted)));
    j->config = !path ? NULL : wanted ? read_file(j, path) : try_file(j, path);
    if (wanted && path && !j->config && !j->status)
        j->status = RIGSIM_ERROR_INPUT;
    return j->config ? path : NULL;
}

static void read_configs(listing *files, const char *folder) {
    jbeam *j = files->j;
    for (uint32_t i = 0; i < files->paths.count && !rs_jbeam_failed(j); i++)
        if (has_extension(path_at(files, i), ".json"))
            j->info = try_file(j, path_at(files, i));
    const char *chosen = rs_jbeam_failed(j) ? NULL : choose_config(files, folder);
    for (uint32_t i = 0; i < files->paths.count && !rs_jbeam_failed(j); i++) {
        const char *path = path_at(files, i);
        if (!has_extension(path, ".pc"))
            continue;
        rigsim_text name = rs_jbeam_add_text(j, inside(folder, path));
        rigsim_config *row = rs_jbeam_add(j, RIGSIM_TABLE_CONFIGS, &(jbeam_value){.place = {path, 1, 1}});
        row->name = name;
        row->flags = chosen && !strcmp(chosen, path) ? RIGSIM_CONFIG_CHOSEN : 0;
    }
}

void rs_jbeam_read_files(jbeam *j, rs_slice text) {
    listing files = {.j = j};
    const jbeam_value *root = text.text ? rs_jbeam_read_syntax(j, j->path, text) : NULL;
    const char *folder = "";
    if (text.text && !root) {
        j->status = j->status ? j->status : RIGSIM_ERROR_INPUT;
        return;
    }
    if (!root) {
        folder = bare_folder(j, rs_slice_of(j->path));
        list_folder(&files, folder);
    } else if (has_extension(j->path, ".pc")) {
        j->config = root, root = NULL;
        folder = list_beside_config(&files);
    }
    if (!root && !lists_any(&files, ".jbeam"))
        rs_jbeam_fail(
            j, RIGSIM_ERROR_INPUT, (rs_place){j->path, 0, 0}, "no-jbeam-files",
            j->config ? "there is no .jbeam file beside this configuration; keep it in its vehicle's folder"
                      : "this folder has no .jbeam file; give a vehicle's file, or a JBeam vehicle's folder");
    if (!rs_jbeam_failed(j))
        read_configs(&files, folder);
    if (!rs_jbeam_failed(j))
        read_library(&files, root);
    rs_array_release(&files.paths, &j->pool->allocator);
}
