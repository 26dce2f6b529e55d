// Reads a vehicle's parts and its configuration from the files that its folders list.
#include "jbeam/front.h"
#include "jbeam/listing.h"

#include <string.h>

static const jbeam_value *read_file(jbeam *j, const char *path) {
    rs_slice text;
    rigsim_status status = rs_read_text(j->loader, path, &text);
    if (status == RIGSIM_ERROR_MEMORY)
        j->status = status;
    return status ? NULL : rs_jbeam_read_syntax(j, path, text);
}

// For a file that the vehicle may do without. A fault that stops the load stays an error.
static const jbeam_value *try_file(jbeam *j, const char *path) {
    rs_held held;
    rs_hold_diagnostics(j->loader, &held);
    const jbeam_value *root = read_file(j, path);
    rigsim_diagnostic fault;
    if (!j->first_fault.file && rigsim_report_get(held.report, 0, &fault, sizeof fault) == RIGSIM_OK)
        j->first_fault = (rs_place){path, fault.line, fault.column};
    if (j->status)
        rs_pass_on_by_line(j->loader, &held, path);
    else
        rs_pass_on_as_skipped(j->loader, &held);
    return root;
}

static void warn_of_stray(jbeam *j, const jbeam_value *entry) {
    if (!rs_jbeam_check_case(j, entry) && !rs_jbeam_is_unset(entry))
        rs_jbeam_warn(
            j, entry->place, "extra-brace",
            "'%.*s' is ignored, as it is no part: give it a \"slotType\" or, if it belongs to the part "
            "above, remove the } that closes that too early",
            RS_QUOTE(entry->key));
}

// Pushes the parts whose names are new.
static void push_parts(jbeam *j, const jbeam_value *root, rs_names *names) {
    for (uint32_t i = 0; root && i < root->count; i++) {
        const jbeam_value *part = &root->items[i];
        if (!rs_jbeam_get(part, "slotType")) {
            if (!j->is_in_common_folder)
                warn_of_stray(j, part);
            continue;
        }
        uint32_t count = names->count;
        rs_names_add(&j->any_case_parts, part->key, count);
        if (rs_names_add(names, part->key, count) == count)
            rs_jbeam_push(j, part);
        else if (!j->is_in_common_folder)
            rs_jbeam_warn(j, part->place, "duplicate-part",
                          "an earlier file has a part '%.*s' too, so this one is ignored",
                          RS_QUOTE(part->key));
    }
}

static void push_listed_parts(const jbeam_listing *files, rs_names *names) {
    for (uint32_t i = 0; i < files->paths.count && !rs_jbeam_failed(files->j); i++)
        if (rs_path_ends(rs_jbeam_listed(files, i), ".jbeam"))
            push_parts(files->j, try_file(files->j, rs_jbeam_listed(files, i)), names);
}

static void read_library(jbeam_listing *files, const jbeam_value *lone_file) {
    jbeam *j = files->j;
    rs_names names = {.pool = j->pool};
    uint32_t mark = rs_jbeam_mark(j);
    push_parts(j, lone_file, &names);
    push_listed_parts(files, &names);
    uint32_t own_count = names.count;
    j->is_in_common_folder = true;
    for (uint32_t i = 0; i < j->loader->options.common_folder_count; i++) {
        files->paths.count = 0;
        rs_jbeam_list_folder(files, j->loader->options.common_folders[i]);
        push_listed_parts(files, &names);
    }
    j->library = rs_jbeam_keep(j, rs_jbeam_close(j, mark, JBEAM_OBJECT, (rs_place){j->path, 0, 0}));
    j->own_part_count = j->library->count ? own_count : 0;
}

static void note_sign_of_vehicle(void *context, const char *name, uint32_t kind) {
    (void)kind;
    *(bool *)context |= rs_path_ends(name, "jbeam") || rs_slice_is_any_case(rs_slice_of(name), "info.json");
}

// A .pc lies in its vehicle's folder, or in a folder just inside that.
static const char *list_beside_config(jbeam_listing *files) {
    jbeam *j = files->j;
    const char *folder = rs_jbeam_bare_folder(j, rs_path_folder(j->path));
    rs_jbeam_list_folder(files, folder);
    if (rs_jbeam_has_listed(files, ".jbeam"))
        return folder;
    rs_slice name = rs_path_name(folder);
    const char *parent = name.length && name.text[name.length - 1] != '.'
                             ? rs_jbeam_bare_folder(j, rs_path_folder(folder))
                             : rs_path_join(j->pool, rs_slice_of(folder), rs_slice_of(".."));
    if (!parent)
        return folder;
    rs_slice model = rs_jbeam_text(j, j->config, "model");
    bool is_vehicle = model.length && rs_slice_equal(rs_path_name(parent), model);
    rs_list_folder(j->loader, parent, note_sign_of_vehicle, &is_vehicle);
    if (!is_vehicle)
        return folder;
    files->paths.count = 0;
    rs_jbeam_list_folder(files, parent);
    return parent;
}

static rs_slice without_extension(rs_slice name) {
    return rs_path_stem(name, ".pc");
}

static rs_slice inside(const char *folder, const char *path) {
    rs_slice rest = rs_slice_after(rs_slice_of(path), (uint32_t)strlen(folder));
    return rs_slice_after(rest, rs_slice_at(rest, 0) == '/');
}

// Whether a path ends with the parts of `tail`, in any case and with either separator.
static bool ends_with_parts(rs_slice path, rs_slice tail) {
    if (tail.length > path.length)
        return false;
    uint32_t start = path.length - tail.length;
    for (uint32_t i = 0; i < tail.length; i++) {
        char a = path.text[start + i], b = tail.text[i];
        if (rs_lower(a) != rs_lower(b) && !(rs_is_path_separator(a) && rs_is_path_separator(b)))
            return false;
    }
    return !start || rs_is_path_separator(path.text[start - 1]);
}

// How well a name suits a .pc at this path inside the folder: 0 for not at all. The game's own names, such as
// vehicles/car/race.pc, end with that path, and the longest such ending suits best.
static uint32_t fitness(rs_slice name, rs_slice inner) {
    if (rs_slice_equal(name, inner))
        return UINT32_MAX;
    if (ends_with_parts(name, inner))
        return 1 + inner.length;
    return name.length && ends_with_parts(inner, name);
}

static const char *find_config(const jbeam_listing *files, const char *folder, rs_slice name) {
    const char *found = NULL;
    uint32_t best = 0;
    for (uint32_t i = 0; i < files->paths.count; i++) {
        const char *path = rs_jbeam_listed(files, i);
        uint32_t fit = fitness(without_extension(name), without_extension(inside(folder, path)));
        if (rs_path_ends(path, ".pc") && fit > best) {
            found = path;
            best = fit;
        }
    }
    return found;
}

// Players keep their own configurations outside the vehicle's folder, so the host may name any file.
static const char *find_wanted(const jbeam_listing *files, const char *folder, const char *wanted,
                               const char **listed) {
    *listed = find_config(files, folder, rs_slice_of(wanted));
    if (!rs_path_ends(wanted, ".pc") || (*listed && rs_slice_is(inside(folder, *listed), wanted)) ||
        (*listed && !rs_path_folder(wanted).length))
        return *listed;
    const char *itself = rs_find_beside(files->j->loader, wanted, rs_path_name(wanted));
    return itself ? itself : *listed;
}

static const char *default_config(jbeam_listing *files, const char *folder) {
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

// Gives the chosen one's path in the listing, or NULL.
static const char *choose_config(jbeam_listing *files, const char *folder) {
    jbeam *j = files->j;
    const char *wanted = j->loader->options.config;
    if (!wanted && j->config)
        return j->path;
    bool wants_none = wanted && (!*wanted || !strcmp(wanted, "-"));
    const char *listed = wanted ? NULL : default_config(files, folder);
    const char *path = wanted ? find_wanted(files, folder, wanted, &listed) : listed;
    if (wanted && !wants_none && !path)
        rs_jbeam_fail(
            j, RIGSIM_ERROR_NOT_FOUND, (rs_place){j->path, 0, 0}, "unknown-config",
            "there is no configuration '%.*s'; name one of the folder's .pc files, or give the path of one",
            RS_QUOTE(rs_slice_of(wanted)));
    j->config = NULL;
    if (path)
        j->config = wanted ? read_file(j, path) : try_file(j, path);
    if (wanted && path && !j->config && !j->status)
        j->status = RIGSIM_ERROR_INPUT;
    return j->config ? listed : NULL;
}

static void read_configs(jbeam_listing *files, const char *folder) {
    jbeam *j = files->j;
    for (uint32_t i = 0; i < files->paths.count && !rs_jbeam_failed(j); i++)
        if (rs_path_ends(rs_jbeam_listed(files, i), ".json"))
            j->info = try_file(j, rs_jbeam_listed(files, i));
    const char *chosen = rs_jbeam_failed(j) ? NULL : choose_config(files, folder);
    for (uint32_t i = 0; i < files->paths.count && !rs_jbeam_failed(j); i++) {
        const char *path = rs_jbeam_listed(files, i);
        if (!rs_path_ends(path, ".pc"))
            continue;
        rigsim_text name = rs_jbeam_add_text(j, inside(folder, path));
        rigsim_config *row = rs_jbeam_add(j, RIGSIM_TABLE_CONFIGS, &(jbeam_value){.place = {path, 1, 1}});
        row->name = name;
        row->flags = chosen && !strcmp(chosen, path) ? RIGSIM_CONFIG_CHOSEN : 0;
    }
}

void rs_jbeam_read_files(jbeam *j, rs_slice text) {
    jbeam_listing files = {.j = j};
    const jbeam_value *root = text.text ? rs_jbeam_read_syntax(j, j->path, text) : NULL;
    const char *folder = "";
    if (text.text && !root) {
        j->status = j->status ? j->status : RIGSIM_ERROR_INPUT;
        return;
    }
    if (!root) {
        folder = rs_jbeam_bare_folder(j, rs_slice_of(j->path));
        rs_jbeam_list_folder(&files, folder);
    } else if (rs_path_ends(j->path, ".pc")) {
        j->config = root;
        root = NULL;
        folder = list_beside_config(&files);
    }
    if (!root && !rs_jbeam_has_listed(&files, ".jbeam"))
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
