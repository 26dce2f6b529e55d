#include "loader.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static path_list files_read;

void note_read(const char *path) {
    add_path(&files_read, copy_text(path, strlen(path)));
}

bool was_read(const char *path) {
    for (size_t i = 0; i < files_read.count; i++) {
        if (is_same_file(path, files_read.paths[i]))
            return true;
    }
    return false;
}

static void note_library_read(void *user, const char *path) {
    (void)user;
    if (is_plain_file(path)) // and not in an archive
        note_read(path);
}

static void forget_load(loader *from) {
    rigsim_report_destroy(from->report);
    free(from->fault_path);
    free(from->skipped_link);
    free(from->doubtful_archive);
    free_paths(&from->choices);
    *from = (loader){.archives = from->archives, .allowance = MAX_UNPACKED_BYTES};
}

void close_archives(loader *from) {
    for (archive *zip; (zip = from->archives);) {
        from->archives = zip->next;
        close_archive(zip);
    }
}

void close_loader(loader *from) {
    forget_load(from);
    close_archives(from);
}

static void blame(loader *from, const char *path) {
    from->fault_path = copy_text(path, strlen(path));
}

// This spares a look at the disk for each of an archive's folders.
static char *open_archive_of(const loader *from, const char *path) {
    for (const archive *zip = from->archives; zip; zip = zip->next) {
        size_t length = strlen(zip->path);
        if (!strncmp(path, zip->path, length) && path[length] == '/')
            return copy_text(path, length);
    }
    return archive_of(path);
}

// The archive that a path leads into. NULL for a path on disk, and once there is a fault.
static archive *enter(loader *from, const char *path) {
    char *file = from->fault.code ? NULL : open_archive_of(from, path);
    if (!file)
        return NULL;
    archive *zip = from->archives;
    while (zip && strcmp(zip->path, file) != 0)
        zip = zip->next;
    if (!zip && (zip = open_archive(file, &from->fault))) {
        zip->next = from->archives, from->archives = zip;
        note_read(file);
    }
    if (zip && zip->has_assumed_names && !from->doubtful_archive)
        from->doubtful_archive = copy_text(file, strlen(file));
    if (!zip)
        blame(from, file);
    free(file);
    return zip;
}

static bool is_foreign(const char *text) {
    while (*text && (unsigned char)*text < 0x80)
        text++;
    return *text != 0;
}

static const char *inside(const archive *zip, const char *path) {
    path += strlen(zip->path);
    return path + (*path != 0);
}

// One callback serves both, since a mod's common parts may be on disk, or the other way round.
static rigsim_status read_any(void *user, const char *path, const void **bytes, uint64_t *size) {
    loader *from = user;
    const archive *zip = enter(from, path);
    const archive_entry *found = zip ? find_entry(zip, inside(zip, path)) : NULL;
    if (from->fault.code)
        return RIGSIM_ERROR_INPUT;
    if (zip ? !found : !is_plain_file(path))
        return RIGSIM_ERROR_NOT_FOUND;
    size_t length = 0;
    from->has_foreign_path |= zip && is_foreign(found->name);
    if (zip)
        *bytes = unzip_entry(zip->zip, found->index, &length, &from->allowance, &from->fault);
    else if (!(*bytes = read_file(path, RIGSIM_MAX_BINARY_BYTES, &length)))
        SET_FAULT(&from->fault, "unreadable-file", "this cannot be read (%s)", strerror(errno));
    if (from->is_model)
        from->fault.code = NULL;
    else if (!*bytes)
        blame(from, path);
    *size = length;
    return *bytes ? RIGSIM_OK : RIGSIM_ERROR_INPUT;
}

static void release_any(void *user, const void *bytes, uint64_t size) {
    (void)user, (void)size;
    free((void *)bytes);
}

static rigsim_status list_any(void *user, const char *folder, rigsim_entry_visitor visit, void *context) {
    loader *from = user;
    const archive *zip = enter(from, folder);
    bool listed = zip ? list_entries(zip, inside(zip, folder), !from->is_model, visit, context)
                      : list_folder(folder, visit, context, &from->skipped_link);
    return listed ? RIGSIM_OK : RIGSIM_ERROR_NOT_FOUND;
}

static rigsim_files files_of(loader *from) {
    return (rigsim_files){.read = read_any, .release = release_any, .list = list_any, .user = from};
}

typedef struct finding {
    uint32_t kind;
    path_list paths;
} finding;

static void note_content(void *context, const char *path, uint32_t kind) {
    finding *wanted = context;
    if (kind == wanted->kind)
        add_path(&wanted->paths, copy_text(path, strlen(path)));
}

static path_list find_contents(loader *from, const archive *zip, uint32_t kind) {
    rigsim_load_options options;
    rigsim_load_options_init(&options, sizeof options);
    options.files = files_of(from);
    finding wanted = {.kind = kind};
    char *top = join_path(zip->path, ""); // its '/' tells the top folder from the archive
    require_memory(rigsim_find_contents(top, &options, note_content, &wanted, NULL), "search the archive");
    free(top);
    return wanted.paths;
}

path_list list_contents(loader *from, const char *path, uint32_t kind) {
    forget_load(from);
    archive *zip = enter(from, path);
    if (!zip || strcmp(zip->path, path) != 0)
        return (path_list){0};
    path_list found = find_contents(from, zip, kind);
    // The model of each vehicle searches the whole archive, and has no use for the other vehicles' files.
    if (kind == RIGSIM_CONTENT_VEHICLE)
        set_aside(zip, found);
    return found;
}

bool has_file(loader *from, const char *path) {
    forget_load(from);
    const archive *zip = enter(from, path);
    return zip ? find_entry(zip, inside(zip, path)) != NULL : is_plain_file(path);
}

static bool holds(loader *from, const archive *zip, uint32_t kind) {
    path_list found = find_contents(from, zip, kind);
    bool any = found.count > 0;
    free_paths(&found);
    return any;
}

static const char *advice_for_empty(loader *from, const archive *zip, uint32_t kind) {
    if (kind == RIGSIM_CONTENT_VEHICLE && holds(from, zip, RIGSIM_CONTENT_TERRAIN))
        return "its terrain is for `rigsim run --terrain`";
    if (holds(from, zip, RIGSIM_CONTENT_ARCHIVE))
        return "it is a pack of .zip files, so unpack it and give one of those";
    if (holds(from, zip, RIGSIM_CONTENT_ADD_ON))
        return "it holds add-on parts, which alter another mod's vehicle and are not read; give that vehicle";
    if (holds(from, zip, RIGSIM_CONTENT_COMMON_PARTS))
        return "it holds parts for other vehicles, so give it to one of those with --common";
    return "name any other file in it as ARCHIVE.zip/PATH";
}

static const char *choose(loader *from, const archive *zip, uint32_t kind) {
    static const struct {
        const char *plural, *none;
    } WORDS[] = {
        [RIGSIM_CONTENT_VEHICLE] = {"vehicles",
                                    "vehicle (a .truck, .boat or the like, or a folder of .jbeam files)"},
        [RIGSIM_CONTENT_TERRAIN] = {"terrains", "terrain (a .terrn2 or .terrn)"},
        [RIGSIM_CONTENT_SCENERY] = {"sceneries", "scenery (an objects.txt)"},
        [RIGSIM_CONTENT_SURFACES] = {".cfg files", "ground-model file (a .cfg)"},
    };
    from->choices = find_contents(from, zip, kind);
    if (from->choices.count == 1)
        return from->choices.paths[0];
    const char *advice = from->choices.count ? NULL : advice_for_empty(from, zip, kind);
    if (from->choices.count)
        SET_FAULT(&from->fault, "several-in-archive", "this holds %u %s; give the path of one in its place",
                  (unsigned)from->choices.count, WORDS[kind].plural);
    else
        SET_FAULT(&from->fault, "nothing-in-archive", "this holds no %s; %s", WORDS[kind].none, advice);
    blame(from, zip->path);
    return NULL;
}

const char *begin_load(loader *from, const char *path, uint32_t kind, rigsim_load_options *options) {
    forget_load(from);
    const archive *zip = enter(from, path);
    bool zipped = zip != NULL;
    for (uint32_t i = 0; i < options->common_folder_count; i++)
        zipped |= enter(from, options->common_folders[i]) != NULL;
    if (from->fault.code)
        return NULL;
    if (zipped)
        options->files = files_of(from);
    options->note_read = note_library_read;
    return zip && !strcmp(zip->path, path) ? choose(from, zip, kind) : path;
}

rigsim_desc *load_description(loader *from, const char *path, const rigsim_load_options *options) {
    rigsim_load_options chosen;
    rigsim_load_options_init(&chosen, sizeof chosen);
    chosen = options ? *options : chosen;
    rigsim_desc *desc = NULL;
    path = begin_load(from, path, RIGSIM_CONTENT_VEHICLE, &chosen);
    if (path)
        require_memory(rigsim_load_file(path, &chosen, &desc, &from->report), "load the vehicle");
    if (!from->fault.code)
        return desc;
    rigsim_desc_destroy(desc);
    return NULL;
}

rigsim_rig *compile_desc(loader *from, rigsim_desc *desc) {
    rigsim_rig *rig = NULL;
    if (desc)
        require_memory(rigsim_rig_create(desc, NULL, &rig, &from->report), "compile the vehicle");
    rigsim_desc_destroy(desc);
    return rig;
}

rigsim_rig *load_rig(loader *from, const char *path, const rigsim_load_options *options) {
    return compile_desc(from, load_description(from, path, options));
}

// After a fault the library could only add that files are missing, which would mislead.
static uint32_t count_diagnostics(const loader *from) {
    return from->fault.code ? 1 : rigsim_report_count(from->report);
}

// The code page matters only if a name with more than ASCII was wanted, and much only if something went
// wrong.
static bool doubt_names(const loader *from, rigsim_diagnostic *one) {
    bool went_wrong = from->fault.code != NULL;
    for (uint32_t n = 0; rigsim_report_get(from->report, n, one, sizeof *one) == RIGSIM_OK; n++)
        went_wrong |=
            is_foreign(one->message) || (one->severity == RIGSIM_SEVERITY_ERROR && is_foreign(one->file));
    *one = (rigsim_diagnostic){
        .severity = went_wrong ? RIGSIM_SEVERITY_WARNING : RIGSIM_SEVERITY_NOTE,
        .code = "zip-names",
        .file = from->doubtful_archive,
        .message = "some names in this archive are in a local code page, and are read as code page 437; give "
                   "theirs, as in --zip-names CP866, and save any file that names them as UTF-8"};
    return went_wrong || from->has_foreign_path;
}

bool get_diagnostic(const loader *from, uint32_t n, rigsim_diagnostic *one) {
    uint32_t count = count_diagnostics(from);
    if (n == count && from->skipped_link) {
        *one = (rigsim_diagnostic){.severity = RIGSIM_SEVERITY_WARNING,
                                   .code = "link-skipped",
                                   .file = from->skipped_link,
                                   .message = "this link is skipped, like any other, as it could lead out of "
                                              "the folder; put a copy in its place"};
        return true;
    }
    if (n >= count)
        return n == count + (from->skipped_link != NULL) && from->doubtful_archive && doubt_names(from, one);
    if (!from->fault.code)
        return rigsim_report_get(from->report, n, one, sizeof *one) == RIGSIM_OK;
    *one = (rigsim_diagnostic){.severity = RIGSIM_SEVERITY_ERROR,
                               .code = from->fault.code,
                               .file = from->fault_path,
                               .message = from->fault.message};
    return true;
}

void put_choices(FILE *out, const loader *from) {
    for (size_t i = 0; from->choices.count > 1 && i < from->choices.count; i++) {
        fputs("  ", out);
        put_plain(out, from->choices.paths[i]);
        fputc('\n', out);
    }
}

void put_diagnostics(FILE *out, const loader *from, uint32_t least_severity) {
    rigsim_diagnostic one;
    for (uint32_t n = 0; get_diagnostic(from, n, &one); n++) {
        if (one.severity >= least_severity)
            put_diagnostic(out, &one);
    }
    put_choices(out, from);
}
